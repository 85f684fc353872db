extends "res://addons/pitcrew/trial.gd"
## Takes the place of the baked project's main scene. measure_web.js does the same on the web.

const RawLoader := preload("res://demo/raw_loader.gd")
const Shapes := preload("res://addons/pitcrew/shapes.gd")

var _loader := RawLoader.new()


func _ready() -> void:
	super()
	ResourceLoader.add_resource_format_loader(_loader)
	var figures := {"bots": {}}
	for bot: String in load("res://bots.json").data:
		figures.bots[bot] = (await measure(_scene(bot))).merged(await _rest(bot))
	for check: String in ["drum", "probe", "flipper", "righting"]:
		figures[check] = await call("_" + check)
		await _clear()
	ResourceLoader.remove_resource_format_loader(_loader)
	print(JSON.stringify(figures))
	get_tree().quit()


func _scene(bot: String) -> PackedScene:
	return load("res://robots/%s.tscn" % bot)


func _clear() -> void:
	for child in get_children():
		if child is Robot:
			child.queue_free()
			await child.tree_exited


func _rest(bot: String) -> Dictionary:
	var robot := await stand(_scene(bot))
	await run(2.0)
	var lowest := INF
	for part: Dictionary in robot.design.parts:
		for vertex: Array in part.vertices:
			lowest = minf(lowest, robot.links[part.link].body.to_global(Shapes.vector(vertex)).y)
	var tilt := rad_to_deg(robot.up().angle_to(Vector3.UP))
	var creep := 0.0
	for rotor in robot.rotors:
		creep = maxf(creep, absf(rotor.speed))
	await _clear()
	return {"creep": creep, "tilt": tilt, "sink": -lowest}


func _spun_up(bot: String) -> Robot:
	var robot := await stand(_scene(bot))
	robot.spin = 1.0
	await run(10.0, func() -> bool: return robot.rotors[0].charge() > 0.99)
	return robot


func _drum() -> Dictionary:
	var robot := await _spun_up("waist_drum")
	var place := (robot.whole().centre + robot.forward() * 0.6).slide(Vector3.UP)
	var foe := await stand(_scene("undercutter"), Transform3D(Basis(), place))
	var height := foe.whole().centre.y
	var figures := {"hits": 0, "rise": 0.0}
	foe.hit.connect((func() -> void: figures.hits += 1).unbind(4))
	robot.throttle = 1.0
	await run(1.2, func() -> void: figures.rise = maxf(figures.rise, foe.whole().centre.y - height))
	return figures


func _probe() -> Dictionary:
	var robot := await _spun_up("twin_ring")
	var rotor := robot.rotors[0]
	var radius: float = rotor.mount.radius
	var is_ring := func(band: Dictionary) -> bool: return band.radius > 0.95 * radius
	var rings: Array = rotor.mount.bands.filter(is_ring)
	var meets := func(point: Vector3) -> bool:
		var from := robot.frame.to_global(point + Vector3(0, -0.7, 2) * radius)
		var to := from - robot.forward() * 2.5 * radius
		var ray := PhysicsRayQueryParameters3D.create(from, to, 1, [robot.frame.get_rid()])
		return get_world_3d().direct_space_state.intersect_ray(ray).get("collider") == rotor.body
	var ring := Shapes.vector(rings[0].axis.point)
	var middle := ring.lerp(Shapes.vector(rings[-1].axis.point), 0.5)
	return {"swept": rotor.is_swept, "at_ring": meets.call(ring), "between": meets.call(middle)}


func _flipper() -> Dictionary:
	var robot := await stand(_scene("springtail"))
	var arm: Robot.Link = robot.links.filter(func(it: Robot.Link) -> bool: return it is Robot.Arm)[0]
	var tip := Shapes.vector(arm.mount.tip)
	var lift := func() -> float: return robot.frame.to_local(arm.body.to_global(tip)).y - tip.y
	var figures := {"rise": 0.0}
	robot.fire = true
	await run(0.4, func() -> void: figures.rise = maxf(figures.rise, lift.call()))
	robot.fire = false
	await run(3.0)
	return figures.merged({"after": lift.call()})


func _righting() -> Dictionary:
	var over := Transform3D(Basis(Vector3.BACK, PI), Vector3.UP * 0.5)
	var robot := await stand(_scene("springtail"), over)
	await run(2.0)
	var before := robot.up().y
	robot.self_right = true
	await run(6.0)
	return {"before": before, "after": robot.up().y}
