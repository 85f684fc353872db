extends RefCounted
## Turns the lists and shapes of a baked file into Godot's own.


static func vector(list: Array) -> Vector3:
	return Vector3(list[0], list[1], list[2])


static func basis(list: Array) -> Basis:
	return Basis(Quaternion(list[0], list[1], list[2], list[3]).normalized())


## A shape with no `kind` is a cylinder. It is resized about the origin.
static func collider(convex: Dictionary, size := 1.0) -> CollisionShape3D:
	var node := CollisionShape3D.new()
	match convex.get("kind"):
		"hull":
			var hull := ConvexPolygonShape3D.new()
			hull.points = convex.positions.map(func(it: Array) -> Vector3: return vector(it) * size)
			node.shape = hull
		"box":
			var box := BoxShape3D.new()
			box.size = vector(convex.half_extents) * 2.0 * size
			node.shape = box
			node.transform = Transform3D(basis(convex.rotation), vector(convex.centre) * size)
		_:
			var cylinder := CylinderShape3D.new()
			cylinder.radius = convex.radius * size
			cylinder.height = convex.half_height * 2.0 * size
			node.shape = cylinder
			node.position = vector(convex.axis.point) * size
			node.quaternion = Quaternion(Vector3.UP, vector(convex.axis.direction))
	return node
