class_name PitcrewRobot
extends Node3D
## A baked robot. It stands where this node is when it enters the tree, and its bodies then move
## by themselves. Set its controls, which hold until they are changed.

## It was struck. Strengths are from 0 to 1.
signal hit(attacker: Node3D, at: Vector3, strength: float, damage: float)
signal bit_wall(at: Vector3, strength: float)
signal fired(link: int)
signal knocked_out

const Arm := preload("arm.gd")
const Composite := preload("composite.gd")
const Drive := preload("drive.gd")
const Link := preload("link.gd")
const Rotor := preload("rotor.gd")
const Shapes := preload("shapes.gd")
const Strike := preload("strike.gd")

## How long it must be stranded before it can self-right, in seconds.
const WAIT := 1.2
## Every robot is in it.
const GROUP := &"pitcrew_robots"

@export var file: JSON
## From full reverse to full ahead. At zero the wheels are braked.
@export_range(-1, 1) var throttle := 0.0
## From full left to full right.
@export_range(-1, 1) var steer := 0.0
## The share of their top speed to run the spinners at.
@export_range(0, 1) var spin := 0.0
@export var fire := false
@export var self_right := false

var design: Dictionary
var hit_points: float
var frame: RigidBody3D
var bodies: Array[RigidBody3D]
var links: Array[Link]
var rotors: Array[Rotor]
var drive: Drive
## How it moved before the last step's collisions.
var before: Composite

var _touches_foe := false
var _touches_scenery := false
var _stranded := 0.0


func _ready() -> void:
	add_to_group(GROUP)
	design = file.data
	hit_points = design.hit_points
	var stance := Transform3D(
		Shapes.basis(design.stance.rotation), Shapes.vector(design.stance.position)
	)
	for data: Dictionary in design.links:
		var kind: GDScript = {"spinner": Rotor, "arm": Arm}.get(data.mount.kind, Link)
		var link: Link = kind.new(data, links[data.parent].body if links else null, self, stance)
		link.model = find_child("link %d" % links.size(), true, false)
		if link.model:
			link.model.reparent(link.body, false)
		links.append(link)
		if link is Rotor:
			rotors.append(link)
		if link.body not in bodies:
			# A rotor's shapes may overlap its shaft.
			for other in bodies:
				other.add_collision_exception_with(link.body)
			bodies.append(link.body)
	frame = bodies[0]
	drive = Drive.new(design, links)
	before = whole()
	# Every robot's blows land before any robot acts.
	get_tree().physics_frame.connect(_sense)


func _physics_process(step: float) -> void:
	var on := 1.0 if hit_points > 0 else 0.0
	var motion := whole()
	drive.obey(throttle * on, steer * on, step)
	drive.assist(not _touches_foe, motion.velocity.dot(forward()), motion.spin.y, step)
	for link in links:
		link.rest = maxf(link.rest - step, 0)
		if link is Arm and link.run(fire and on > 0, step):
			fired.emit(links.find(link))
	for rotor in rotors:
		rotor.run(spin * on, motion, step)
		if rotor.is_swept:
			rotor.precess(design.tuning.gyroscopic, motion, up(), step)
	var is_going: bool = up().y < -0.5 and motion.velocity.length() > 0.1 * design.top_speed
	_stranded = 0.0 if drive.grips and (up().y > 0.5 or is_going) else _stranded + step
	if self_right and on > 0 and can_self_right():
		_pop(motion)
	move_as(motion)
	before = motion
	drive.push(whole(), up().y < 0, step)


func _process(_delta: float) -> void:
	for link in links:
		link.draw()


## The share of its hit points that is left.
func health() -> float:
	return hit_points / design.hit_points


func up() -> Vector3:
	return frame.global_basis * Shapes.vector(design.up)


## A robot faces its own +Z.
func forward() -> Vector3:
	return frame.global_basis.z


func whole() -> Composite:
	return Composite.new(design.inertia, frame)


## Changes every body's motion as one from `whole()` was changed, which strains no joint.
func move_as(motion: Composite) -> void:
	var now := whole()
	for body in bodies:
		var centre := body.to_global(body.center_of_mass)
		body.linear_velocity += motion.velocity_at(centre) - now.velocity_at(centre)
		body.angular_velocity += motion.spin - now.spin


func hurt(attacker: Node3D, at: Vector3, strength: float, damage: float) -> void:
	var was_in := hit_points > 0
	hit_points = maxf(hit_points - damage, 0)
	hit.emit(attacker, at, strength, damage)
	if was_in and hit_points == 0:
		knocked_out.emit()


func can_self_right() -> bool:
	var is_down := _stranded > WAIT and (_touches_scenery or drive.grips)
	return is_down and design.tuning.self_righting and design.can_self_right


## Throws it just high enough to turn over, with the spin that lands it upright.
func _pop(motion: Composite) -> void:
	for rotor in rotors:
		if rotor.is_swept:
			rotor.slow(1.0)
	var rise := sqrt(Drive.GRAVITY * design.size * 1.2)
	var about := up().cross(Vector3.UP)
	about = about.normalized() if about.length() > 0.001 else forward()
	motion.velocity = Vector3.UP * rise
	motion.spin = about * up().angle_to(Vector3.UP) * Drive.GRAVITY / (2 * rise)
	_stranded = 0.0


func _sense() -> void:
	if not is_inside_tree() or not can_process():
		return
	_touches_foe = false
	_touches_scenery = false
	for body in bodies:
		var state := PhysicsServer3D.body_get_direct_state(body.get_rid())
		for index in state.get_contact_count():
			var other := state.get_contact_collider_object(index) as Node
			var foe := other.get_parent() if other else null
			var is_foe := foe != null and foe.is_in_group(GROUP)
			_touches_foe = _touches_foe or is_foe
			_touches_scenery = _touches_scenery or not is_foe
			if state.get_contact_impulse(index) == Vector3.ZERO:
				continue
			var strike := Strike.new()
			strike.robot = self
			strike.foe = foe if is_foe else null
			strike.link = _link_of(body, state.get_contact_local_shape(index))
			strike.point = state.get_contact_collider_position(index)
			strike.normal = -state.get_contact_local_normal(index)
			strike.land()


func _link_of(body: RigidBody3D, shape: int) -> Link:
	var collider := body.shape_owner_get_owner(body.shape_find_owner(shape))
	for link in links:
		if link.body == body and (link is Rotor or collider in link.colliders):
			return link
	return links[0]
