extends Node3D
## Plays the demo, or with `-- trial BOT` prints that robot's trial as JSON. `-- BOT` drives it.

const Fight := preload("fight.gd")
const RawLoader := preload("raw_loader.gd")
const Trial := preload("../addons/pitcrew/trial.gd")

var _loader := RawLoader.new()


func _ready() -> void:
	# An exported game has only what the editor imported. Elsewhere that may be older than the bake.
	if FileAccess.file_exists("res://sets/arena.glb"):
		ResourceLoader.add_resource_format_loader(_loader, true)
	var words := Array(OS.get_cmdline_user_args())
	var robots: Array = load("res://library.json").data.robots
	var names := robots.map(func(it: Dictionary) -> String: return it.name)
	var chosen := names.find(words[-1]) if words else mini(0, names.size() - 1)
	if chosen < 0:
		printerr("There is no such robot. The project has: ", ", ".join(names))
		get_tree().quit(2)
	elif words.size() == 2 and words[0] == "trial":
		var trial := Trial.new()
		add_child(trial)
		print(JSON.stringify(await trial.measure(load("res://robots/%s.tscn" % words[1]))))
		get_tree().quit()
	else:
		add_child(Fight.new(robots, chosen))
