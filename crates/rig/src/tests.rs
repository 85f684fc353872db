use std::f64::consts::{FRAC_PI_2, PI, TAU};

use glam::{DAffine3, DMat3, DVec2, DVec3};
use pitcrew_cad::Model;
use pitcrew_convex_decomp::advanced::Rim;
use pitcrew_geometry::{Aabb, Axis, Mesh, weld};

use crate::element::Element;
use crate::graph::ContactGraph;
use crate::min_cut::FlowNetwork;
use crate::*;

const Y_AXIS: Axis = Axis { point: DVec3::ZERO, direction: DVec3::Y };

fn cuboid(min: [f64; 3], max: [f64; 3]) -> Mesh {
    Mesh::cuboid(Aabb { min: min.into(), max: max.into() })
}

/// About the Y axis. With no bore, it is a shaft.
fn ring([bore, radius]: [f64; 2], [from, to]: [f64; 2], sides: u32) -> Mesh {
    weld(&Mesh::lathe(&[[bore, from], [radius, from], [radius, to], [bore, to], [bore, from]], sides))
}

/// Its solids are the meshes, in order.
fn graph_of(meshes: impl IntoIterator<Item = Mesh>) -> ContactGraph {
    ContactGraph::of(&model_of(meshes))
}

fn model_of(meshes: impl IntoIterator<Item = Mesh>) -> Model {
    let mut model = Model::new(String::new(), Vec::new(), Vec::new(), DMat3::IDENTITY);
    for (index, mesh) in meshes.into_iter().enumerate() {
        model.add_part(index.to_string(), mesh);
    }
    model
}

fn circles_on(outline: impl Iterator<Item = DVec2>) -> Vec<circles::Circle> {
    circles::on(&Rim { normal: DVec3::Z, points: outline.map(|point| point.extend(5.0)).collect() })
}

/// `count` vertices of a regular polygon with a radius of 2, about (3, 4).
fn arc(count: u32, sides: u32) -> impl Iterator<Item = DVec2> {
    let spoke = move |vertex| DVec2::from_angle(TAU * f64::from(vertex) / f64::from(sides));
    (0..count).map(move |vertex| DVec2::new(3.0, 4.0) + 2.0 * spoke(vertex))
}

#[test]
fn a_bore_is_a_circle_though_it_is_hexagonal_or_has_a_flat() {
    for (count, sides) in [(40, 40), (6, 6), (28, 40)] {
        let [circle] = circles_on(arc(count, sides))[..] else { panic!("{count} of {sides}") };
        assert!(
            circle.axis.point.distance(DVec3::new(3.0, 4.0, 5.0)) < 1e-9
                && (circle.radius - 2.0).abs() < 1e-9
        );
    }
}

#[test]
fn a_fillet_a_pentagon_and_an_ellipse_are_not_circles() {
    assert!(circles_on(arc(11, 40).chain([DVec2::new(-9.0, 6.0), DVec2::new(5.0, -9.0)])).is_empty());
    assert!(circles_on(arc(5, 5)).is_empty());
    assert!(circles_on(arc(40, 40).map(|point| point * DVec2::new(1.1, 1.0))).is_empty());
}

#[test]
fn the_minimum_cut_is_the_cheapest_of_all_partitions() {
    const NODES: usize = 6;
    for seed in 1..40 {
        let capacity =
            |a: usize, b: usize| ((seed * (a + 3) * (b + 5) + a * a + b) % 11).saturating_sub(4) as f64;
        let pairs = || (0..NODES + 2).flat_map(|a| (0..a).map(move |b| (a, b)));
        let mut network = FlowNetwork::new(NODES);
        let source = 1 << network.source();
        pairs().for_each(|(a, b)| network.link(a, b, capacity(a, b)));

        let cost = |side: usize| {
            let is_across =
                |&(a, b): &(usize, usize)| ((side | source) >> a & 1) != ((side | source) >> b & 1);
            pairs().filter(is_across).map(|(a, b)| capacity(a, b)).sum::<f64>()
        };
        let found = network.source_side().into_iter().map(|node| 1 << node).sum();
        assert_eq!(cost(found), (0..1 << NODES).map(cost).fold(f64::MAX, f64::min), "{seed}");
    }
}

#[test]
fn a_square_shaft_holds_far_better_than_a_press_fit_and_that_than_a_running_fit() {
    let weight = |sides: u32, clearance: f64| {
        let graph = graph_of([
            ring([1.0 + clearance, 10.0], [0.0, 2.0], sides),
            ring([0.0, 1.0], [-2.0, 4.0], sides),
        ]);
        edges::about(&graph, Y_AXIS, 0, &[Element::Other; 2], |_| true)[0].weight
    };
    let [keyed, pressed, running] = [weight(4, 0.0), weight(48, 0.0), weight(48, 0.03)];
    assert!(
        keyed > 2.0 * pressed && pressed > 10.0 * running && running > 0.0,
        "{keyed}, {pressed}, {running}"
    );
}

#[test]
fn a_bar_strikes_only_what_is_in_its_path() {
    let bar = cuboid([-10.0, 0.0, -1.0], [10.0, 2.0, 1.0]);
    let post = |y: f64, z: f64| cuboid([-2.0, y, z], [2.0, y + 4.0, z + 3.0]);
    let graph = graph_of([bar, post(-1.0, 6.0), post(-1.0, 10.2), post(2.1, 6.0)]);
    let mut turning = interference::Turning::about(&graph, Y_AXIS);
    assert_eq!([1, 2, 3].map(|post| turning.struck_areas([0, post], 0.0)[0] > 0.0), [true, false, false]);
    for (angles, strikes) in [(vec![FRAC_PI_2], true), (vec![0.3, PI], false)] {
        turning.set_angles(angles);
        assert_eq!(turning.struck_areas([0, 1], 0.0)[0] > 0.0, strikes);
    }
}

#[test]
fn a_flap_swings_until_it_meets_a_stop() {
    let flap = cuboid([-0.1, 0.0, 1.0], [0.1, 4.0, 10.0]);
    let stops =
        [cuboid([1.0, -1.0, -12.0], [12.0, 5.0, 0.0]), cuboid([-20.0, -1.0, -12.0], [-5.0, 5.0, 12.0])];
    let [back, forth] =
        hinges::swing(&graph_of([flap].into_iter().chain(stops)), &[0], Y_AXIS).map(f64::to_degrees);
    assert!((-30.1..-24.9).contains(&back) && (84.9..90.1).contains(&forth), "{back} to {forth}");
}

/// A chassis, two rear wheels with an axle each, and a round badge. It stands on Y = 0, and faces +Z.
fn cart() -> Vec<Mesh> {
    let mut parts = vec![cuboid([-5.0, 0.2, -4.0], [5.0, 5.0, 12.0])];
    for side in [-1.0, 1.0] {
        let place = DAffine3::from_translation(DVec3::Y * 2.0) * DAffine3::from_rotation_z(side * FRAC_PI_2);
        let wheel = [ring([0.4, 2.0], [5.5, 7.0], 48), ring([0.0, 0.38], [4.0, 7.0], 24)];
        parts.extend(wheel.map(|mesh| mesh.transformed(place)));
    }
    parts.push(ring([0.0, 1.5], [5.0, 5.2], 48));
    parts
}

#[test]
fn wheels_up_and_forward_are_found_however_the_file_is_rotated() {
    for rotation in
        [DMat3::IDENTITY, DMat3::from_rotation_x(PI), DMat3::from_euler(glam::EulerRot::XYZ, 0.4, 2.0, -1.1)]
    {
        let model = model_of(cart().iter().map(|mesh| mesh.transformed(DAffine3::from_mat3(rotation))));
        let (graph, given) = (ContactGraph::of(&model), Given::default());
        let survey = Survey::of(&model, &graph, &given);
        let best @ &Machine { up, forward, .. } = &survey.machines(Weights::fitted())[0];
        let wheels = survey.bodies_of(best).wheels;
        let mut seeds = Vec::from_iter(wheels.iter().map(|wheel| wheel.seed));
        seeds.sort_unstable();
        assert_eq!(seeds, [1, 3]);
        assert!(wheels.iter().all(|wheel| wheel.axis.direction.cross(rotation.x_axis).length() < 1e-6));

        assert!(
            up.distance(rotation.y_axis) < 1e-6 && forward.distance(rotation.z_axis) < 1e-6,
            "{up}, {forward}"
        );
    }
}
