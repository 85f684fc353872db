extends "link.gd"
## A flipper, a lifter or a hammer.

enum Swing { IDLE, FIRING, HOLDING, RETURNING }

## In seconds.
const HOLD := 0.15
const RELOAD := 0.5
## It comes back at this share of its speed.
const RETURN_PACE := 0.35
## It is there when it is this close, in radians.
const NEAR := 0.03

var swing := Swing.IDLE
## Each firing strikes once.
var has_struck := false
## Before the last step's collisions, in radians a second.
var speed := 0.0

var _lasted := 0.0


## Returns whether it has just fired.
func run(fire: bool, step: float) -> bool:
	var turned := hinge_angle((mount.range[0] + mount.range[1]) / 2)
	var before := swing
	if _is_over(fire, turned):
		swing = (swing + 1) % Swing.size() as Swing
		has_struck = false
		_lasted = 0.0
	_lasted += step
	speed = hinge_speed()
	var is_out := swing == Swing.FIRING or swing == Swing.HOLDING
	var pace: float = mount.motor.speed * (1.0 if is_out else RETURN_PACE)
	var goal: float = mount.stroke if is_out else 0.0
	turn_hinge(clampf((goal - turned) / (4 * step), -pace, pace), mount.motor.torque, step)
	return before == Swing.IDLE and swing == Swing.FIRING


## A blocked arm gives up.
func _is_over(fire: bool, turned: float) -> bool:
	var allowed: float = 2.5 * absf(mount.stroke) / mount.motor.speed
	match swing:
		Swing.FIRING:
			return absf(turned - mount.stroke) < NEAR or _lasted > allowed
		Swing.HOLDING:
			return _lasted > HOLD and not (fire and mount.action.kind == "lifter")
		Swing.RETURNING:
			return _lasted > RELOAD and (absf(turned) < NEAR or _lasted > allowed / RETURN_PACE)
	return fire
