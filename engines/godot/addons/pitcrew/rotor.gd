extends "link.gd"
## A slow spinner is a body on a hinge. No solver can follow a fast one, so then its bands
## collide, and its speed is kept here.

const Composite := preload("composite.gd")

## The fastest that sectors may turn, in radians a second. Bands take over by a fifth of top speed.
const SECTOR_SPEED := 36.0
## The sectors come back at this share of the speed at which they left.
const HYSTERESIS := 0.6
## A bearing's dry friction, as a share of the rotor's weight at its rim.
const BEARING := 0.015
## The share of its speed that an unpowered rotor loses each second: as bands, and as sectors.
const COASTING := 0.35
const COGGING := 2.5
## Precession fades to nothing at the lean with this cosine.
const LEANING := 0.94

var is_swept := false
## In radians a second.
var speed := 0.0

var _bands: Array[CollisionShape3D]
var _top_speed := INF


func _init(link: Dictionary, on: RigidBody3D, robot: Node3D, stance: Transform3D) -> void:
	super(link, on, robot, stance)
	_bands = add_colliders(mount.bands)
	if mount.motor:
		_top_speed = mount.motor.speed
	_restage(false)


## The share of its top speed that it has.
func charge() -> float:
	return speed / _top_speed


## Gives `whole` the motor's recoil.
func run(share: float, whole: Composite, step: float) -> void:
	var is_on: bool = share > 0 and mount.motor != null
	var wanted := _top_speed * minf(share, 1) if is_on else 0.0
	var swap := minf(SECTOR_SPEED, 0.2 * _top_speed)
	var moment: float = mount.moment
	var friction: float = BEARING * body.mass * 9.81 * mount.radius
	if not is_swept:
		speed = hinge_speed()
	if speed < HYSTERESIS * swap if is_swept else is_on and speed >= swap:
		_restage(not is_swept)
	if not is_swept:
		var torque: float = mount.motor.torque if is_on else friction + COGGING * moment * absf(speed)
		turn_hinge(minf(wanted, 1.1 * swap), torque, step)
		return
	# The blow of a bite stalls the motor for a moment.
	var drive: float = mount.motor.torque / moment if is_on and rest <= 0 else 0.0
	var gain := clampf(wanted - speed, -(friction / moment + COASTING * speed) * step, drive * step)
	angle += speed * step
	speed += gain
	turn_hinge(0, friction, step)
	whole.take(Vector3.ZERO, -axis() * moment * gain)


## Gives `whole` a share of its precession, as a leapfrog step, which gains no energy.
func precess(share: float, whole: Composite, up: Vector3, step: float) -> void:
	var guide := carrier.global_basis.z if absf(up.dot(axis())) > 0.9 else up
	var second := axis().cross(guide).normalized()
	var first := second.cross(axis())
	var level := maxf((absf(up.y) - LEANING) / (1 - LEANING), 0)
	var eases := first.dot(whole.inverse_inertia * first) * second.dot(whole.inverse_inertia * second)
	var coupling := minf(share * level * mount.moment * speed * step, 1 / sqrt(eases))
	whole.take(Vector3.ZERO, first * -coupling * whole.spin.dot(second))
	whole.take(Vector3.ZERO, second * coupling * whole.spin.dot(first))


## Takes a share of its speed, but `most` joules at most. Returns the angular momentum and the
## energy that it lost.
func slow(share: float, most := INF) -> Vector2:
	var momentum: float = mount.moment * speed
	var energy := momentum * speed / 2
	var kept := maxf(1 - share, sqrt(maxf(1 - most / energy, 0)))
	speed *= kept
	return Vector2(momentum * (1 - kept), energy * (1 - kept * kept))


## The angular impulse that a robot feels of one on its rotor. The rest only slows the rotor.
func through_bearing(whole: Composite, point: Vector3, linear: Vector3) -> Vector3:
	return whole.moment(point, linear) - (point - pivot()).cross(linear).project(axis())


func _restage(sweeps: bool) -> void:
	is_swept = sweeps
	angle = 0.0
	for band in _bands:
		band.disabled = not sweeps
	for sector in colliders:
		sector.disabled = sweeps
	# A bite is what drags on a band, so it has no friction.
	body.physics_material_override.friction = 0.0 if sweeps else FRICTION
	body.angular_velocity = carrier.angular_velocity + axis() * (0.0 if sweeps else speed)
