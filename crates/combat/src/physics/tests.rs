use super::*;
use crate::design::{Class, cuboid};

/// How fast a puck still goes after it has crossed the seam between two hulls of a robot, which it is sunk into a little.
fn speed_past_the_seam(has_seams: bool) -> f64 {
    let (mut world, mut registry) = (PhysicsWorld::new(), Registry::default());
    configure(&mut world, &Class::new("light", 27.2));
    set_effort(&mut world, false);
    let mut physics = Physics { world: &mut world, registry: &mut registry };
    let mut add = |robot, boxes: &[Convex]| {
        let body = physics.add_body(DAffine3::IDENTITY);
        physics.add_collider(body, boxes.iter(), has_seams, LinkId { robot, link: 0 }, 0.0);
        body
    };
    let halves = [-1.0, 0.0].map(|x| cuboid(DVec3::new(x, -0.2, -1.0), DVec3::new(x + 1.0, 0.0, 1.0)));
    let deck = add(0, &halves);
    let puck = add(1, &[cuboid(DVec3::new(-0.5, -0.002, -0.1), DVec3::new(-0.3, 0.1, 0.1))]);
    physics.world.bodies[deck].set_body_type(RigidBodyType::Fixed, true);
    physics
        .set_mass(puck, Moments::of_inertia(1.0, DVec3::new(-0.4, 0.05, 0.0), glam::DMat3::IDENTITY * 0.005));
    physics.set_velocities(puck, &Motion { velocity: 3.0 * DVec3::X, ..Motion::default() });
    (0..60).for_each(|_| physics.world.step());
    physics.motion(puck).velocity.x
}

#[test]
fn nothing_catches_on_a_seam_that_rapier_is_told_of() {
    let [told, untold] = [true, false].map(speed_past_the_seam);
    assert!(told > 2.99 && untold < 2.9, "{told} and {untold} m/s");
}
