extends RefCounted
## Parts that move as one. A wheel and a weld are on their parent's body.

const Shapes := preload("shapes.gd")

## Of metal on anything.
const FRICTION := 0.12
## A wheel's collider has this share of its radius, and leaves the floor to its ray.
const CORE := 0.94

var data: Dictionary
var mount: Dictionary
var body: RigidBody3D
var carrier: RigidBody3D
var joint: HingeJoint3D
var colliders: Array[CollisionShape3D]
var model: Node3D
## The turning that a wheel or a fast spinner is drawn with, on top of its body's.
var angle := 0.0
## The seconds until its weapon can strike again.
var rest := 0.0
## How far a wheel's ray reaches past its tyre.
var sag := 0.0

var _point: Vector3
var _direction := Vector3.UP


## The frame has no `on`.
func _init(link: Dictionary, on: RigidBody3D, robot: Node3D, stance: Transform3D) -> void:
	data = link
	mount = link.mount
	carrier = on
	body = on
	if mount.has("axis"):
		_point = Shapes.vector(mount.axis.point)
		_direction = Shapes.vector(mount.axis.direction)
	if link.inertia:
		_add_body(robot, stance)
	if link.inertia and carrier:
		_add_joint()
	if mount.kind == "wheel":
		colliders = add_colliders([mount.tread.merged({"radius": CORE * mount.radius}, true)])
	else:
		colliders = add_colliders(link.solids.map(func(it: Dictionary) -> Variant: return it.convex))


func add_colliders(convexes: Array) -> Array[CollisionShape3D]:
	var added: Array[CollisionShape3D]
	added.assign(convexes.map(Shapes.collider))
	for collider in added:
		body.add_child(collider)
	return added


## A point on its axis, in the world.
func pivot() -> Vector3:
	return body.to_global(_point)


func axis() -> Vector3:
	return body.global_basis * _direction


## The way that a right-handed turn moves a point.
func tangent(point: Vector3) -> Vector3:
	return axis().cross(point - pivot()).normalized()


## How fast its body turns on its carrier, in radians a second.
func hinge_speed() -> float:
	return (body.angular_velocity - carrier.angular_velocity).dot(axis())


## How far its body has turned on its carrier, within half a turn of `middle`.
func hinge_angle(middle: float) -> float:
	var turn := (carrier.global_basis.inverse() * body.global_basis).get_rotation_quaternion()
	var turned := 2.0 * atan2(Vector3(turn.x, turn.y, turn.z).dot(_direction), turn.w)
	return wrapf(turned, middle - PI, middle + PI)


## Toward a speed, with no more than a torque. Godot counts a hinge's angle the other way.
func turn_hinge(speed: float, torque: float, step: float) -> void:
	joint.set_param(HingeJoint3D.PARAM_MOTOR_TARGET_VELOCITY, -speed)
	joint.set_param(HingeJoint3D.PARAM_MOTOR_MAX_IMPULSE, torque * step)


func draw() -> void:
	angle = fmod(angle, TAU)
	var turn := Basis(_direction, angle)
	if model:
		model.transform = Transform3D(turn, _point - turn * _point)


func _add_body(robot: Node3D, stance: Transform3D) -> void:
	body = RigidBody3D.new()
	body.name = data.name.validate_node_name()
	body.transform = stance
	body.mass = data.inertia.mass
	body.center_of_mass_mode = RigidBody3D.CENTER_OF_MASS_MODE_CUSTOM
	body.center_of_mass = Shapes.vector(data.inertia.centre)
	# Godot has no products of inertia.
	body.inertia = Shapes.vector(data.inertia.diagonal)
	body.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	body.angular_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	body.can_sleep = false
	body.max_contacts_reported = 16
	body.physics_material_override = PhysicsMaterial.new()
	body.physics_material_override.friction = FRICTION
	robot.add_child(body, true)


func _add_joint() -> void:
	joint = HingeJoint3D.new()
	joint.transform = Transform3D(Basis(Quaternion(Vector3.BACK, _direction)), _point)
	joint.set_flag(HingeJoint3D.FLAG_ENABLE_MOTOR, mount.kind != "free_hinge")
	if mount.has("range"):
		joint.set_flag(HingeJoint3D.FLAG_USE_LIMIT, true)
		joint.set_param(HingeJoint3D.PARAM_LIMIT_LOWER, -mount.range[1])
		joint.set_param(HingeJoint3D.PARAM_LIMIT_UPPER, -mount.range[0])
	carrier.add_child(joint)
	joint.node_a = joint.get_path_to(carrier)
	joint.node_b = joint.get_path_to(body)
