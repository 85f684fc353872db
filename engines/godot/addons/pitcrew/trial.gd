extends Node3D
## The same measurements as `pitcrew trial`.

const Robot := preload("robot.gd")


func _ready() -> void:
	var ground := StaticBody3D.new()
	var collider := CollisionShape3D.new()
	collider.shape = WorldBoundaryShape3D.new()
	ground.add_child(collider)
	add_child(ground)


func measure(scene: PackedScene) -> Dictionary:
	var speed := func(robot: Robot) -> float: return robot.whole().velocity.slide(Vector3.UP).length()
	var turning := func(robot: Robot) -> float: return robot.whole().spin.y
	return {
		"top_speed": await _mean(scene, &"throttle", 1.0, speed),
		"turn_rate": await _mean(scene, &"steer", 0.5, turning),
		"spin_up": await _spin_up(scene),
	}


## A silent robot that has found its feet. The caller frees it.
func stand(scene: PackedScene, place := Transform3D.IDENTITY) -> Robot:
	var robot: Robot = scene.instantiate()
	robot.get_node("Voice").free()
	robot.transform = place
	add_child(robot)
	await run(0.5)
	return robot


## Waits for some seconds, or until `watch` returns true. Returns how long that took, or else null.
func run(seconds: float, watch := Callable()) -> Variant:
	var rate := float(Engine.physics_ticks_per_second)
	for step in roundi(seconds * rate):
		await get_tree().physics_frame
		if watch and watch.call():
			return (step + 1) / rate
	return null


func _mean(scene: PackedScene, control: StringName, share: float, figure: Callable) -> float:
	var robot := await stand(scene)
	robot.set(control, share)
	await run(3.0)
	var samples: Array[float]
	await run(2.0, func() -> void: samples.append(figure.call(robot)))
	robot.queue_free()
	await robot.tree_exited
	return absf(samples.reduce(func(sum: float, it: float) -> float: return sum + it)) / samples.size()


func _spin_up(scene: PackedScene) -> Variant:
	var robot := await stand(scene)
	var driven := robot.rotors.filter(func(it: Robot.Rotor) -> bool: return it.mount.motor != null)
	var is_full := func(it: Robot.Rotor) -> bool: return it.charge() >= 0.99
	var seconds: Variant = null
	robot.spin = 1.0
	if driven:
		seconds = await run(60.0, func() -> bool: return driven.all(is_full))
	robot.queue_free()
	await robot.tree_exited
	return seconds
