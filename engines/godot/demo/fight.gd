extends Node3D
## Two robots in the arena. The first is on the keyboard.

const Arena := preload("../addons/pitcrew/set.gd")
const Hud := preload("hud.gd")
const Robot := preload("../addons/pitcrew/robot.gd")

var _robots: Array
var _chosen: int
var _foe_fights := false
var _pair: Array[Robot]
var _arena: Arena
var _stage: Node3D
var _camera := Camera3D.new()
var _hud := Hud.new()
## The way that the camera looks, on the floor.
var _heading: Vector3


## Each robot has a `name` and a `class`.
func _init(robots: Array, chosen: int) -> void:
	_robots = robots
	_chosen = chosen


func _ready() -> void:
	var sun := DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-60, -60, 0)
	sun.light_energy = 0.4
	sun.shadow_enabled = true
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	sun.directional_shadow_max_distance = 8.0
	_camera.fov = 55.0
	_camera.near = 0.02
	_camera.environment = _environment()
	for node: Node in [sun, _camera, _hud]:
		add_child(node)
	_start()


func _unhandled_key_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	match (event as InputEventKey).physical_keycode:
		KEY_E:
			_pair[0].spin = 1 - _pair[0].spin
		KEY_F:
			_foe_fights = not _foe_fights
		KEY_ENTER:
			_start()
		KEY_N:
			_chosen = (_chosen + 1) % _robots.size()
			_start()


func _physics_process(_step: float) -> void:
	var own := _pair[0]
	own.throttle = _held(KEY_W, KEY_UP) - _held(KEY_S, KEY_DOWN)
	own.steer = 0.6 * (_held(KEY_D, KEY_RIGHT) - _held(KEY_A, KEY_LEFT))
	own.fire = Input.is_physical_key_pressed(KEY_SPACE)
	own.self_right = Input.is_physical_key_pressed(KEY_R)

	var foe := _pair[1]
	var toward := (own.before.centre - foe.before.centre).slide(Vector3.UP)
	var off := toward.signed_angle_to(foe.forward().slide(Vector3.UP), Vector3.UP)
	var is_facing := _foe_fights and absf(off) < 0.5
	foe.spin = float(_foe_fights)
	foe.steer = clampf(off, -0.6, 0.6) * foe.spin
	foe.throttle = 0.6 * float(is_facing)
	foe.fire = is_facing and toward.length() < 1.1 * foe.design.size
	foe.self_right = true


func _process(delta: float) -> void:
	var size: float = _pair[0].design.size
	var at := _pair[0].before.centre.slide(Vector3.UP)
	_heading = _heading.lerp(_pair[0].forward().slide(Vector3.UP), 1 - exp(-2 * delta)).normalized()
	var room := 0.97 * _arena.half_width
	var eye := (at - _heading * 2.4 * size).clampf(-room, room) + Vector3.UP * 1.5 * size
	_camera.look_at_from_position(eye, at + _heading * 0.9 * size)
	_hud.tell(_pair)


func _start() -> void:
	if _stage:
		_stage.free()
	_stage = Node3D.new()
	add_child(_stage)
	var own: Dictionary = _robots[_chosen]
	var is_peer := func(it: Dictionary) -> bool: return it != own and it["class"] == own["class"]
	_pair.clear()
	for entry: Dictionary in [own, (_robots.filter(is_peer) + [own])[0]]:
		_pair.append(load("res://robots/%s.tscn" % entry.name).instantiate())
	_arena = load("res://sets/arena.tscn").instantiate()
	_arena.width = _pair[0].file.data.usual.arena
	_stage.add_child(_arena)
	# The roof would put everything in shadow.
	for mesh: MeshInstance3D in _arena.find_children("*", "MeshInstance3D", true, false):
		mesh.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	for side in 2:
		var robot := _pair[side]
		robot.position.z = (side - 0.5) * 0.8 * _arena.half_width
		robot.rotation.y = side * PI
		_stage.add_child(robot)
		robot.hit.connect(_on_hit)
		robot.bit_wall.connect(func(at: Vector3, _strength: float) -> void: _burst("sparks", at))
		robot.knocked_out.connect(func() -> void: _burst("blast", robot.before.centre))
	_heading = Vector3.BACK


func _on_hit(_attacker: Node3D, at: Vector3, _strength: float, _damage: float) -> void:
	_burst("sparks", at)


func _burst(effect: String, at: Vector3) -> void:
	var node: Node3D = load("res://fx/%s.tscn" % effect).instantiate()
	node.position = at
	node.scale *= _pair[0].design.usual.scale
	_stage.add_child(node)
	get_tree().create_timer(4.0).timeout.connect(node.queue_free)


func _held(key: Key, other: Key) -> float:
	return float(Input.is_physical_key_pressed(key) or Input.is_physical_key_pressed(other))


## Bare metal is black unless it has something to reflect.
func _environment() -> Environment:
	var studio := ProceduralSkyMaterial.new()
	studio.sky_top_color = Color(0.6, 0.62, 0.66)
	studio.sky_horizon_color = Color(0.3, 0.31, 0.34)
	studio.ground_horizon_color = studio.sky_horizon_color
	studio.ground_bottom_color = Color(0.2, 0.2, 0.22)
	var environment := Environment.new()
	environment.sky = Sky.new()
	environment.sky.sky_material = studio
	environment.background_mode = Environment.BG_SKY
	return environment
