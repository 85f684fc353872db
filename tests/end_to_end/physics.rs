//! What rapier makes of the shapes.

use pitcrew::{FitOptions, Primitive, Shape};
use rapier3d::prelude::*;

use crate::{fit, solids};

fn vector(point: [f64; 3]) -> Vector {
    Vector::from(point.map(|value| value as f32))
}

fn hull_collider(shape: &Shape) -> ColliderBuilder {
    ColliderBuilder::convex_mesh(
        shape.hull.points.iter().copied().map(vector).collect(),
        &shape.hull.triangles,
    )
    .unwrap()
}

/// By both routes: with our triangles, and from the points alone.
pub fn assert_loads(shape: &Shape) {
    let points: Vec<Vector> = shape.hull.points.iter().copied().map(vector).collect();
    for collider in [hull_collider(shape), ColliderBuilder::convex_hull(&points).unwrap()] {
        assert!(collider.build().mass() > 0.0, "rapier finds no mass in {:?}", shape.hull.points);
    }
}

/// Drops a collider whose lowest point is at zero, and returns where that ends up and how fast it moves.
fn settle(collider: ColliderBuilder) -> (f32, f32) {
    let mut world = PhysicsWorld::new();
    world.insert(RigidBodyBuilder::fixed().translation(-Vector::Y), ColliderBuilder::cuboid(20.0, 1.0, 20.0));
    let (body, _) = world.insert(RigidBodyBuilder::dynamic().translation(0.1 * Vector::Y), collider);
    (0..300).for_each(|_| world.step());
    let body = &world.bodies[body];
    (body.translation().y, body.linvel().length() + body.angvel().length())
}

/// rapier#223.
#[test]
fn finely_divided_discs_load_and_rest() {
    for sides in [239, 240, 720] {
        let fitted = fit(&solids::rod(1.0, 0.5, sides), &FitOptions::default());
        let shape = fitted.set.shapes().next().unwrap();
        let Some(Primitive::Cylinder { centre, radius, half_height, .. }) = shape.primitive else {
            panic!("{sides} sides gave {:?}", fitted.kinds());
        };
        let cylinder =
            ColliderBuilder::cylinder(half_height as f32, radius as f32).translation(vector(centre));
        for collider in [cylinder, hull_collider(shape)] {
            let (height, speed) = settle(collider);
            assert!(height.abs() < 0.01 && speed < 0.01, "{sides} sides: at {height}, moving at {speed}");
        }
    }
}
