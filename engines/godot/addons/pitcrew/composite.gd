extends RefCounted
## A robot as one rigid body at one moment, in the world's frame.

const Shapes := preload("shapes.gd")

var mass: float
var centre: Vector3
var inverse_inertia: Basis
var velocity: Vector3
var spin: Vector3


func _init(inertia: Dictionary, frame: RigidBody3D) -> void:
	var axes := frame.global_basis * Shapes.basis(inertia.axes)
	mass = inertia.mass
	centre = frame.to_global(Shapes.vector(inertia.centre))
	inverse_inertia = axes.scaled_local(Shapes.vector(inertia.moments).inverse()) * axes.transposed()
	spin = frame.angular_velocity
	velocity = frame.linear_velocity + spin.cross(centre - frame.to_global(frame.center_of_mass))


func velocity_at(point: Vector3) -> Vector3:
	return velocity + spin.cross(point - centre)


## The angular part of an impulse at a point.
func moment(point: Vector3, linear: Vector3) -> Vector3:
	return (point - centre).cross(linear)


## An impulse that is scaled by k adds x k + y k² joules.
func work(linear: Vector3, angular: Vector3) -> Vector2:
	var own := linear.length_squared() / mass + angular.dot(inverse_inertia * angular)
	return Vector2(velocity.dot(linear) + spin.dot(angular), own / 2.0)


## The mass that a point seems to have along a unit vector.
func mass_along(point: Vector3, direction: Vector3) -> float:
	return 0.5 / work(direction, moment(point, direction)).y


## It changes only this copy.
func take(linear: Vector3, angular: Vector3) -> void:
	velocity += linear / mass
	spin += inverse_inertia * angular


func take_at(point: Vector3, linear: Vector3) -> void:
	take(linear, moment(point, linear))
