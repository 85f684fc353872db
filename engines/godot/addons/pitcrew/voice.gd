extends Node3D
## The sounds of the robot that is its parent.

const Robot := preload("robot.gd")

## From this strength up, a blow takes the heavy sound.
const HEAVY := 0.45

var _drive: AudioStreamPlayer3D
var _whirs: Array[AudioStreamPlayer3D]

@onready var _robot: Robot = get_parent()


func _ready() -> void:
	await _robot.ready
	_drive = _play(_robot.design.sounds.drive, 0.0)
	for rotor in _robot.rotors:
		_whirs.append(_play(rotor.data.sounds, 0.0))
	_robot.hit.connect(_on_hit)
	_robot.bit_wall.connect(_on_blow)
	_robot.fired.connect(func(link: int) -> void: _play(_robot.links[link].data.sounds, 0.9))


func _process(_delta: float) -> void:
	global_position = _robot.before.centre
	var pace := minf(absf(_robot.drive.ahead) + absf(_robot.drive.right), 1)
	_drive.volume_linear = 0.5 * sqrt(pace)
	_drive.pitch_scale = 0.45 + 0.75 * pace
	for index in _whirs.size():
		var charge := maxf(_robot.rotors[index].charge(), 0)
		_whirs[index].volume_linear = 0.6 * sqrt(charge)
		_whirs[index].pitch_scale = maxf(charge, 0.01)


func _on_hit(_attacker: Node3D, at: Vector3, strength: float, _damage: float) -> void:
	_on_blow(at, strength)


func _on_blow(_at: Vector3, strength: float) -> void:
	_play(_robot.design.sounds["light" if strength < HEAVY else "heavy"], 0.8 + 0.7 * strength)


## One of some files. Those that start silent are loops, and are kept.
func _play(paths: Array, volume: float) -> AudioStreamPlayer3D:
	var player := AudioStreamPlayer3D.new()
	player.volume_linear = volume
	add_child(player)
	player.finished.connect(player.queue_free if volume > 0 else player.play)
	if paths:
		var library := _robot.file.resource_path.get_base_dir().get_base_dir()
		player.stream = load(library.path_join(paths.pick_random()))
		player.play()
	return player
