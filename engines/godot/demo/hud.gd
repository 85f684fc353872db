extends CanvasLayer
## Two robots' names and health, and the keys.

const Robot := preload("../addons/pitcrew/robot.gd")

const COLOURS: Array[Color] = [Color("e5484d"), Color("3e8bff")]
const KEYS := "WASD drive · E spinner · Space fire · R self-right · F foe fights · N next robot"

var _labels: Array[Label]
var _bars: Array[ProgressBar]


func _ready() -> void:
	for side in 2:
		var bar := ProgressBar.new()
		var fill := StyleBoxFlat.new()
		fill.bg_color = COLOURS[side]
		bar.add_theme_stylebox_override("fill", fill)
		bar.show_percentage = false
		_bars.append(_place(bar, Rect2(0.02 + 0.66 * side, 0.075, 0.3, 0.015)))
		_labels.append(_place(_label(20), Rect2(0.02 + 0.66 * side, 0.025, 0.3, 0.04)))
	_place(_label(16), Rect2(0.02, 0.94, 0.96, 0.04)).text = KEYS + " · Enter restart"


func tell(pair: Array[Robot]) -> void:
	for side in 2:
		var robot := pair[side]
		var words: Array[String] = [robot.design.title.to_upper()]
		words.append("%.1f m/s" % robot.before.velocity.length() if robot.hit_points > 0 else "out")
		for rotor in robot.rotors:
			words.append("%d rpm" % absf(rotor.speed * 60 / TAU))
		_labels[side].text = " · ".join(words)
		_bars[side].ratio = robot.health()


func _label(size: int) -> Label:
	var label := Label.new()
	label.label_settings = LabelSettings.new()
	label.label_settings.font_size = size
	label.label_settings.outline_size = 6
	label.label_settings.outline_color = Color.BLACK
	return label


## The rectangle is in shares of the window.
func _place(control: Control, shares: Rect2) -> Control:
	control.anchor_left = shares.position.x
	control.anchor_top = shares.position.y
	control.anchor_right = shares.end.x
	control.anchor_bottom = shares.end.y
	add_child(control)
	return control
