extends RefCounted
## One contact of a weapon, and what it does. A spinner pays for each impulse from its own energy.

const Arm := preload("arm.gd")
const Link := preload("link.gd")
const Robot := preload("robot.gd")
const Rotor := preload("rotor.gd")
const Shapes := preload("shapes.gd")

## The most of a rotor's lost energy that comes out as motion.
const EFFICIENCY := 0.8
## The deepest bite takes no more joules than this for each kilogram of the class's limit.
const TOUGHNESS := 80.0
## Under this share of its top speed, a spinner only scrapes a wall.
const SCRAPING := 1.0 / 3.0
## A fixed weapon does nothing under this share of its class's top speed.
const NUDGE := 0.15
## For a lightweight, in metres a second: the most that a bite gives a robot's centre and the
## point that is struck, and what a wall gives.
const THROW := 4.0
const POINT_THROW := 9.0
const BUMPER_THROW := 2.6

var robot: Robot
var link: Link
## Null for scenery.
var foe: Robot
var point: Vector3
## From the link into the other.
var normal: Vector3


func land() -> void:
	if not link.data.bite or link.rest > 0:
		return
	if link is Rotor:
		if link.is_swept and foe:
			_bite_robot(link)
		elif link.is_swept and absf(normal.y) < 0.7:
			_bite_wall(link)
	elif link is Arm:
		if foe and link.swing == Arm.Swing.FIRING and not link.has_struck:
			_swing(link)
	elif foe and _haste() >= NUDGE:
		link.rest = 0.35
		_wound(_haste())


## How fast the two were closing, as a share of the class's top speed.
func _haste() -> float:
	var closing := (robot.before.velocity_at(point) - foe.before.velocity_at(point)).dot(normal)
	return clampf(closing / robot.design.usual.top_speed, 0, 1)


func _bite_robot(rotor: Rotor) -> void:
	var usual: Dictionary = robot.design.usual
	var radius: float = rotor.mount.radius
	# Now and then a tooth catches, however slowly they met. The flat of a rotor only grazes.
	var depth := 1 - 0.85 * (1 - _haste()) * (1 - randf() ** 4)
	if absf(rotor.axis().dot(normal)) >= 0.8:
		depth = 0.1
	var strength := depth * minf(rotor.charge(), rotor.speed * radius / (usual.tip_speed / 2))
	var lost := rotor.slow(robot.design.tuning.bite_cost * depth, TOUGHNESS * usual.limit * depth)
	rotor.rest = 0.25

	var own := robot.whole()
	var other := foe.whole()
	var direction := (rotor.tangent(point) + normal / 2).normalized()
	var recoil := rotor.through_bearing(own, point, -direction)
	var own_work := own.work(-direction, recoil)
	var other_work := other.work(direction, other.moment(point, direction))
	var at_point := POINT_THROW / (2 * maxf(own_work.y, other_work.y))
	var bearable := minf(THROW * minf(own.mass, other.mass), at_point) * sqrt(usual.scale * strength)
	var lever := maxf((point - rotor.pivot()).cross(rotor.axis()).length(), radius / 2)
	var impulse := minf(minf(lost.x / lever, bearable), _affordable(own_work + other_work, lost.y))
	own.take(-direction * impulse, recoil * impulse)
	other.take_at(point, direction * impulse)
	robot.move_as(own)
	foe.move_as(other)
	_wound(strength)


func _bite_wall(rotor: Rotor) -> void:
	var strength := minf((rotor.charge() - SCRAPING) / (1 - SCRAPING), 1)
	if strength <= 0:
		return
	var tuning: Dictionary = robot.design.tuning
	var whole := robot.whole()
	var speed: float = tuning.bumper_throw * strength * strength * sqrt(robot.design.usual.scale)
	var shove := rotor.tangent(point).slide(Vector3.UP) * -speed / 2 * whole.mass
	var leap := (Vector3.UP - normal.slide(Vector3.UP)) * BUMPER_THROW * speed
	var linear := shove + (leap - normal * maxf(whole.velocity.dot(normal), 0)) * whole.mass
	var angular := rotor.through_bearing(whole, point, shove)
	var lost := rotor.slow(tuning.bumper_cost * strength)
	var share := minf(_affordable(whole.work(linear, angular), lost.y), 1)
	whole.take(linear * share, angular * share)
	robot.move_as(whole)
	rotor.rest = 0.06
	robot.bit_wall.emit(point, strength)


## A flipper brings its victim up to a speed, off its centre so that it tumbles.
func _swing(arm: Arm) -> void:
	if arm.tangent(point).dot(normal) * signf(arm.mount.stroke) < 0.2:
		return
	arm.has_struck = true
	if arm.mount.action.kind != "flipper":
		_wound(clampf(absf(arm.speed) / (0.8 * arm.mount.motor.speed), 0.1, 1))
		return
	var other := foe.whole()
	var direction := (robot.up() + 0.3 * robot.forward()).normalized()
	var speed: float = arm.mount.action.launch_speed * robot.design.tuning.flipper_launch
	var missing := clampf(speed - other.velocity.dot(direction), 0, speed)
	other.take_at(other.centre.lerp(point, 0.2), direction * missing * other.mass)
	foe.move_as(other)
	_wound(1.0)


func _wound(strength: float) -> void:
	var bite: Dictionary = link.data.bite
	var damage: float = 18390 * bite.piercing / (100 + foe.design.hardness) + 100 * bite.concussion
	if bite.face:
		var facing := link.body.global_basis * Shapes.vector(bite.face.direction)
		if rad_to_deg(normal.angle_to(facing)) > bite.face.cone:
			damage *= bite.face.floor
	var ratio: float = robot.design.heft / foe.design.heft
	damage *= strength * ratio ** (2.0 if ratio < 1 else 2.0 / 3.0) * robot.design.tuning.damage
	if damage > 0:
		foe.hurt(robot, point, strength, damage)


## The most that an impulse can be scaled by, for the energy that a rotor lost.
func _affordable(work: Vector2, energy: float) -> float:
	if work.y <= 0:
		return 0.0
	return (sqrt(work.x * work.x + 4 * work.y * EFFICIENCY * energy) - work.x) / (2 * work.y)
