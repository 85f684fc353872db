//! Builds robots to test with. Lengths here are millimetres, with +Y up and +Z forward.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::TAU;

use glam::{DAffine3, DMat3, DVec2, DVec3};
use pitcrew::{HitboxSet, Model, RigOptions, Warning};
use pitcrew_geometry::Mesh;

use crate::solids::{block, convex, moved, turned};

/// A circle in a side view, where a point is z and then y.
pub fn circle(centre: [f64; 2], radius: f64) -> Vec<DVec2> {
    polar(centre, 32, |_| radius)
}

pub fn polar(centre: [f64; 2], corners: u32, radius: impl Fn(u32) -> f64) -> Vec<DVec2> {
    let corner =
        |i| DVec2::from(centre) + DVec2::from_angle(TAU * f64::from(i) / f64::from(corners)) * radius(i);
    (0..corners).map(corner).collect()
}

pub fn gear(centre: [f64; 2], teeth: u32, radius: f64) -> Vec<DVec2> {
    polar(centre, 4 * teeth, |i| if (i + 1) % 4 < 2 { radius + 1.5 } else { radius - 1.7 })
}

pub fn rectangle([z0, y0]: [f64; 2], [z1, y1]: [f64; 2]) -> Vec<DVec2> {
    [[z0, y0], [z1, y0], [z1, y1], [z0, y1]].map(DVec2::from).to_vec()
}

/// An outline and then its holes, all counter-clockwise, cut from a sheet that lies between two values of x.
pub fn plate(rings: &[Vec<DVec2>], [from, to]: [f64; 2]) -> Mesh {
    let points = rings.concat();
    let count = points.len() as u32;
    let starts: Vec<usize> = (0..rings.len()).map(|ring| rings[..ring].concat().len()).collect();
    let flat: Vec<f64> = points.iter().flat_map(DVec2::to_array).collect();
    let positions =
        [from, to].into_iter().flat_map(|x| points.iter().map(move |point| DVec3::new(x, point.y, point.x)));
    let mut mesh = Mesh { positions: positions.collect(), triangles: Vec::new() };
    for &ear in earcutr::earcut(&flat, &starts[1..], 2).unwrap().as_chunks::<3>().0 {
        let [a, b, c] = ear.map(|corner| corner as u32);
        mesh.triangles.extend([[a, b, c], [count + a, count + c, count + b]]);
    }
    for (ring, start) in rings.iter().zip(starts) {
        for corner in 0..ring.len() {
            let ends = [corner, (corner + 1) % ring.len()].map(|corner| (start + corner) as u32);
            let [a, b] = if start == 0 { ends } else { [ends[1], ends[0]] };
            mesh.triangles.extend([[b, a, count + a], [b, count + a, count + b]]);
        }
    }
    mesh
}

/// A profile of radius and x, turned about a line along x through a point of the side view.
pub fn spun([z, y]: [f64; 2], profile: &[[f64; 2]]) -> Mesh {
    let x_from_y = DMat3::from_cols(DVec3::Z, DVec3::X, DVec3::Y);
    turned(profile, 32).transformed(DAffine3::from_mat3_translation(x_from_y, DVec3::new(0.0, y, z)))
}

pub fn pin(centre: [f64; 2], radius: f64, [from, to]: [f64; 2]) -> Mesh {
    spun(centre, &[[0.0, from], [radius, from], [radius, to], [0.0, to]])
}

pub fn ring(centre: [f64; 2], [inner, outer]: [f64; 2], [from, to]: [f64; 2]) -> Mesh {
    spun(centre, &[[inner, from], [outer, from], [outer, to], [inner, to], [inner, from]])
}

pub const AXLE: [f64; 2] = [-35.0, 24.0];
pub const SPINDLE: [f64; 2] = [100.0, 40.0];

/// Each part's name, the body that it belongs in, and its mesh.
#[derive(Clone, Default)]
pub struct Build(pub Vec<(String, String, Mesh)>);

impl Build {
    /// Two wheels on gearmotors, in a box with a lip at the front.
    pub fn pusher() -> Self {
        let motor = [[0.0, 10.0], [8.0, 10.0], [8.0, 46.0], [2.0, 46.0], [2.0, 66.0], [0.0, 66.0]];
        let lip = [[60.0, 6.0], [60.0, 14.0], [90.0, 0.0]]
            .map(|[z, y]| [DVec3::new(-50.0, y, z), DVec3::new(50.0, y, z)]);
        Self::default()
            .with("base", "frame", block([-50.0, 6.0, -60.0], [50.0, 9.0, 60.0]))
            .with("lid", "frame", block([-50.0, 39.0, -60.0], [50.0, 41.0, 60.0]))
            .with("battery", "frame", block([-30.0, 9.0, -10.0], [30.0, 25.0, 25.0]))
            .with("lip", "frame", convex(lip.as_flattened()))
            .pair(
                "side",
                "frame",
                plate(&[rectangle([-60.0, 9.0], [60.0, 39.0]), circle(AXLE, 3.0)], [46.0, 50.0]),
            )
            .pair("gearmotor", "frame", spun(AXLE, &motor))
            .pair("hub", "wheel", ring(AXLE, [2.0, 14.0], [54.0, 68.0]))
            .pair("tyre", "wheel", ring(AXLE, [14.0, 24.0], [54.0, 68.0]))
    }

    /// The same, with a two-toothed disc on a dead shaft between uprights.
    pub fn spinner() -> Self {
        let upright = plate(&[rectangle([55.0, 14.0], [110.0, 52.0]), circle(SPINDLE, 4.0)], [22.0, 28.0]);
        Self::pusher()
            .with("lip", "frame", block([-50.0, 0.0, 52.0], [50.0, 14.0, 60.0]))
            .pair("fork", "frame", block([40.0, 0.0, 60.0], [44.0, 3.0, 140.0]))
            .pair("upright", "frame", upright)
            .with("shaft", "frame", pin(SPINDLE, 4.0, [-28.0, 28.0]))
            .with("disc", "weapon", Self::disc(SPINDLE, 4.0))
    }

    /// A pusher with an arm on a pin between two towers, which carries a saw on its motor.
    pub fn saw_on_an_arm() -> Self {
        let (pivot, arbor) = ([-35.0, 75.0], [45.0, 80.0]);
        let tower = plate(&[rectangle([-45.0, 41.0], [-25.0, 82.0]), circle(pivot, 2.0)], [8.5, 12.0]);
        let arm = plate(&[rectangle([-42.0, 69.0], [55.0, 88.0]), circle(pivot, 2.1)], [-8.0, -4.0]);
        let motor = [[0.0, -4.0], [9.0, -4.0], [9.0, 6.0], [2.0, 6.0], [2.0, 14.0], [0.0, 14.0]];
        let saw = plate(
            &[polar(arbor, 48, |i| if i % 2 == 0 { 34.0 } else { 28.0 }), circle(arbor, 2.0)],
            [9.0, 11.0],
        );
        Self::pusher()
            .pair("tower", "frame", tower)
            .with("pivot", "frame", pin(pivot, 2.0, [-13.0, 13.0]))
            .with("arm", "hinge", arm)
            .with("saw motor", "hinge", spun(arbor, &motor))
            .with("saw", "weapon", saw)
    }

    pub fn disc(bore: [f64; 2], radius: f64) -> Mesh {
        plate(
            &[polar(SPINDLE, 24, |i| if i % 12 == 0 { 35.0 } else { 26.0 }), circle(bore, radius)],
            [-4.0, 4.0],
        )
    }

    /// Adds a part, or replaces the one of that name.
    pub fn with(self, name: &str, body: &str, mesh: Mesh) -> Self {
        let mut build = self.without(name);
        build.0.push((name.to_owned(), body.to_owned(), mesh));
        build
    }

    /// A part on the left and its mirror image on the right. Wheels get a body each.
    pub fn pair(self, name: &str, body: &str, mesh: Mesh) -> Self {
        let side =
            |side: &str| if body.starts_with("wheel") { format!("{body} {side}") } else { body.to_owned() };
        let mirrored = mesh.transformed(DAffine3::from_scale(DVec3::new(-1.0, 1.0, 1.0)));
        self.with(&format!("{name} L"), &side("L"), mesh).with(&format!("{name} R"), &side("R"), mirrored)
    }

    /// Takes out a part, or a pair.
    pub fn without(mut self, name: &str) -> Self {
        self.0.retain(|(own, ..)| own != name && own.trim_end_matches([' ', 'L', 'R']) != name);
        self
    }

    pub fn nudged(mut self, name: &str, by: [f64; 3]) -> Self {
        self.0
            .iter_mut()
            .filter(|(own, ..)| own.starts_with(name))
            .for_each(|(.., mesh)| *mesh = moved(mesh, by));
        self
    }

    pub fn transformed(mut self, transform: DAffine3) -> Self {
        self.0.iter_mut().for_each(|(.., mesh)| *mesh = mesh.transformed(transform));
        self
    }

    pub fn parts(&self) -> Vec<(&str, Mesh)> {
        self.0.iter().map(|(name, _, mesh)| (name.as_str(), mesh.clone())).collect()
    }

    pub fn rig(&self, options: &RigOptions) -> (HitboxSet, Vec<Warning>) {
        let part = |(mesh, (id, ..)): (usize, &(String, _, _))| pitcrew_cad::ModelPart {
            id: id.clone(),
            mesh,
            world_from_part: DAffine3::IDENTITY,
            ..Default::default()
        };
        let meshes =
            self.0.iter().map(|(.., mesh)| mesh.transformed(DAffine3::from_scale(DVec3::splat(0.001))));
        let parts = self.0.iter().enumerate().map(part).collect();
        super::rig(&Model::new("robot".into(), parts, meshes.collect(), DMat3::IDENTITY).into(), options)
    }

    /// Rigs it unaided, and checks that every part is in its body.
    #[track_caller]
    pub fn sorted(&self) -> (HitboxSet, Vec<Warning>) {
        let (set, warnings) = self.rig(&super::rough());
        let mut bodies: BTreeMap<&str, BTreeSet<String>> = BTreeMap::new();
        for (name, body, _) in self.0.iter().filter(|(_, body, _)| body != "frame") {
            bodies.entry(body).or_default().insert(name.clone());
        }
        let role = |body: &str| body.split(' ').next().unwrap().to_owned();
        assert_eq!(
            super::moving(&set),
            bodies.into_iter().map(|(body, parts)| (role(body), parts)).collect()
        );
        (set, warnings)
    }
}
