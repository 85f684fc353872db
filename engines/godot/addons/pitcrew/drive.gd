extends RefCounted
## Tank drive. A wheel is a ray, since no solver can follow a small, fast tyre.

const Composite := preload("composite.gd")
const Link := preload("link.gd")
const Shapes := preload("shapes.gd")

const GRAVITY := 9.81
## The throttle asks for no more than this, in m/s².
const ACCELERATION := 0.6 * GRAVITY
## It runs no further ahead of the floor than this share of top speed.
const SLIP := 0.03
## In a turn, each tyre gives way sideways by this share of what the turn asks of it.
const SQUIRM := 0.5
## A motor's torque is whole until this share of its speed is left.
const TAPER := 0.25
## A wheel with no motor drags with this share of the robot's weight.
const ROLLING_DRAG := 0.01
## A tyre is a soft spring, whose ray makes up this share of its sag, at this rate a step. All of
## it would set a tall robot rocking.
const MADE_UP := 0.5
const LEVELLING := 0.05
## Of the stiffest that is stable. It pushes no harder past this depth, in metres.
const STIFFNESS := 0.9
const TRAVEL := 0.003
const ITERATIONS := 6

## What is asked of the wheels, as shares of the top speed.
var ahead := 0.0
var right := 0.0
## Whether a wheel that can drive is on something.
var grips := false

var _design: Dictionary
var _wheels: Array[Link]
var _ray := PhysicsRayQueryParameters3D.new()
var _trim := 0.0
var _strayed := 0.0


## Where a tyre touches.
class Patch:
	var body: RigidBody3D
	var point: Vector3
	var normal: Vector3
	var ahead: Vector3
	var left: Vector3
	var depth: float
	var grip: float
	var mass: float
	## The mean distance of its tread from its middle.
	var lever: float
	## Forward and to the left: the velocity that it should have, and its impulse so far.
	var wanted: Vector2
	var push: Vector2
	## Impulses: along its normal, and the most that its motor gives.
	var bearing: float
	var most: float


func _init(design: Dictionary, links: Array[Link]) -> void:
	_design = design
	_wheels.assign(links.filter(func(link: Link) -> bool: return link.mount.kind == "wheel"))
	var own: Array[RID]
	own.assign(links.map(func(link: Link) -> RID: return link.body.get_rid()))
	_ray.exclude = own


func obey(throttle: float, steer: float, step: float) -> void:
	var handling: Dictionary = _design.handling
	var most: float = ACCELERATION * step / maxf(_design.top_speed, 0.001)
	ahead = move_toward(ahead, clampf(throttle, -1, 1) * handling.straight, most)
	right = move_toward(right, clampf(steer * handling.steering, -1, 1) * handling.turn, 3 * most)


## Limits wheelspin. With no steering it holds its heading, as a drive with a rate gyro does.
func assist(is_free: bool, speed: float, turning: float, step: float) -> void:
	var strayed := _strayed
	_strayed = 0.0
	_trim = 0.0
	if not (is_free and grips) or ahead == 0.0:
		return
	var top: float = _design.top_speed
	var slip := SLIP + absf(right)
	ahead = clampf(ahead, minf(speed / top, 0) - slip, maxf(speed / top, 0) + slip)
	if absf(right) < 0.005:
		_strayed = clampf(strayed + turning * step, -0.2, 0.2)
		_trim = clampf((20 * _strayed + turning) * _design.half_track / top, -0.15, 0.15)


## Finds the tyres' impulses on `whole`, and applies them: springs, and then Coulomb friction.
func push(whole: Composite, is_inverted: bool, step: float) -> void:
	var patches: Array[Patch]
	grips = false
	for wheel in _wheels:
		var wanted := _tread(wheel, is_inverted) if wheel.mount.motor else Vector2.ZERO
		var rolling := wanted.x if wheel.mount.motor else whole.velocity.dot(wheel.body.global_basis.z)
		wheel.angle += rolling / wheel.mount.radius * step
		var patch := _touch(wheel)
		if not patch:
			continue
		var velocity := whole.velocity_at(patch.point)
		var lift := minf(patch.depth, TRAVEL) / step - velocity.dot(patch.normal)
		var mass := whole.mass_along(patch.point, patch.normal)
		patch.bearing = maxf(STIFFNESS * mass * lift / _wheels.size(), 0)
		patch.wanted = wanted
		patch.most = _force(wheel.mount, velocity.dot(patch.ahead), wanted.x) * step
		mass = whole.mass_along(patch.point, patch.ahead)
		patch.mass = minf(mass, whole.mass_along(patch.point, patch.left))
		grips = grips or wheel.mount.motor != null
		patches.append(patch)
	for patch in patches:
		whole.take_at(patch.point, patch.normal * patch.bearing)
		# A tread has width, so it scrubs as the robot turns.
		var most := patch.lever * patch.grip * patch.bearing
		var stopping := (whole.inverse_inertia.inverse() * whole.spin).dot(patch.normal)
		var scrub := patch.normal * -clampf(stopping / patches.size(), -most, most)
		whole.take(Vector3.ZERO, scrub)
		patch.body.apply_torque_impulse(scrub)
	whole.velocity.y -= GRAVITY * step
	for _iteration in ITERATIONS:
		for patch in patches:
			var velocity := whole.velocity_at(patch.point)
			var slip := patch.wanted - Vector2(velocity.dot(patch.ahead), velocity.dot(patch.left))
			var next := patch.push + slip * patch.mass
			# A motor that cannot keep its wheel's speed leaves the rest of the grip to the side.
			var grip := patch.grip * patch.bearing
			var along := clampf(next.limit_length(grip).x, -patch.most, patch.most)
			var spare := sqrt(maxf(grip * grip - along * along, 0))
			var change := Vector2(along, clampf(next.y, -spare, spare)) - patch.push
			patch.push += change
			whole.take_at(patch.point, patch.ahead * change.x + patch.left * change.y)
	for patch in patches:
		var friction := patch.ahead * patch.push.x + patch.left * patch.push.y
		var offset := patch.point - patch.body.global_position
		patch.body.apply_impulse(patch.normal * patch.bearing + friction, offset)


## How fast a tread carries its wheel forward and to the left. Turning comes first.
func _tread(wheel: Link, is_inverted: bool) -> Vector2:
	var turn := right + _trim
	var offset := Shapes.vector(wheel.mount.tread.axis.point) - Shapes.vector(_design.middle)
	var room := maxf(1 - absf(turn), 0)
	var way := -1.0 if is_inverted else 1.0
	var shares := Vector2(way * clampf(ahead, -room, room), 0)
	var half_track: float = _design.half_track
	if absf(offset.x) > 0.1 * half_track and half_track >= 0.001:
		shares += Vector2(signf(offset.x), -way * SQUIRM * offset.z / half_track) * turn
	return shares * _design.top_speed


## Null if it touches nothing.
func _touch(wheel: Link) -> Patch:
	var axle := wheel.axis().normalized()
	var down := Vector3.DOWN.slide(axle).normalized()
	_ray.from = wheel.body.to_global(Shapes.vector(wheel.mount.tread.axis.point))
	_ray.to = _ray.from + down * (wheel.mount.tread.radius + wheel.sag)
	wheel.sag -= LEVELLING * wheel.sag
	var hit := wheel.body.get_world_3d().direct_space_state.intersect_ray(_ray)
	if absf(axle.y) > 0.9 or not hit:
		return null
	var patch := Patch.new()
	patch.body = wheel.body
	patch.point = hit.position
	patch.normal = hit.normal
	patch.ahead = axle.cross(patch.normal).normalized()
	patch.left = patch.normal.cross(patch.ahead)
	patch.depth = (patch.point - _ray.to).dot(patch.normal)
	wheel.sag += LEVELLING * MADE_UP * minf(patch.depth, TRAVEL)
	patch.grip = wheel.mount.grip
	patch.lever = wheel.mount.tread.half_height / 2
	return patch


## The most that a wheel can push with, in newtons.
func _force(wheel: Dictionary, speed: float, wanted: float) -> float:
	if not wheel.motor:
		return ROLLING_DRAG * _design.inertia.mass * GRAVITY
	var spare: float = 1 - speed * signf(wanted - speed) / (wheel.motor.speed * wheel.radius)
	return wheel.motor.torque / wheel.radius * clampf(spare / TAPER, 0.05, 1)
