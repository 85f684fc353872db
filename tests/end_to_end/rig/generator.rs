//! Untidy robots, each made from a seed. They are also written to `target/tmp/robots`, for fitting the weights.

use std::f64::consts::FRAC_PI_2;

use glam::{DAffine3, DMat3, DVec3};
use pitcrew::{HitboxSet, Role};
use pitcrew_base::Random;
use pitcrew_cad::SignedAxis;
use pitcrew_geometry::Mesh;
use serde_json::{Value, json};

use super::workshop::{Build, circle, pin, plate, polar, rectangle, ring, spun};
use crate::solids::{block, convex, moved, rod};

const SEEDS: u64 = 60;

/// A robot in the making. Lengths are millimetres, and it stands on y = 0.
struct Shop {
    random: Random,
    build: Build,
    /// Of the chassis: half its width and its length, and the heights of its underside and its top.
    half: [f64; 2],
    heights: [f64; 2],
    wheel_radii: Vec<f64>,
    spinner_radii: Vec<f64>,
    hinges: usize,
}

impl Shop {
    fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.random.unit()
    }

    fn one_of(&mut self, count: u64) -> u64 {
        self.random.bits() % count
    }

    fn add(&mut self, name: &str, mesh: Mesh) {
        self.build = std::mem::take(&mut self.build).with(name, "", mesh);
    }

    fn pair(&mut self, name: &str, mesh: Mesh) {
        self.build = std::mem::take(&mut self.build).pair(name, "", mesh);
    }

    fn chassis(&mut self) {
        let ([x, z], [low, top]) = (self.half, self.heights);
        if self.one_of(2) == 0 {
            return self.add("chassis", block([-x, low, -z], [x, top, z]));
        }
        self.add("base plate", block([-x, low, -z], [x, low + 2.0, z]));
        self.add("lid", block([-x, top - 2.0, -z], [x, top, z]));
        self.pair("side rail", block([x - 4.0, low + 2.0, -z], [x, top - 2.0, z]));
        self.add("front wall", block([4.0 - x, low + 2.0, z - 4.0], [x - 4.0, top - 2.0, z]));
        self.add("battery", block([-20.0, low + 2.0, -20.0], [20.0, low + 14.0, 15.0]));
        for (index, z) in [-0.8 * z, 0.0, 0.8 * z].into_iter().enumerate() {
            self.pair(&format!("screw {index}"), moved(&rod(1.5, 10.0, 12), [x - 2.0, top - 9.0, z]));
        }
    }

    fn drive(&mut self) {
        let ([x, z], axles) = (self.half, [1, 1, 2, 2, 3][self.one_of(5) as usize]);
        let radius =
            self.between(0.6, 0.8) * self.heights[1].min(if axles == 3 { 0.42 * z } else { 0.6 * z });
        let (width, [mount, style]) = (self.between(6.0, 22.0), [3, 3].map(|count| self.one_of(count)));
        for (index, along) in [-0.7, 0.7, 0.0].into_iter().take(axles).enumerate() {
            let (centre, span) = ([along * z, radius], [x + 2.0, x + 2.0 + width]);
            match mount {
                0 => self.pair(&format!("axle {index}"), pin(centre, 2.0, [x - 4.0, span[1]])),
                1 => {
                    let motor = [
                        [0.0, x - 30.0],
                        [7.0, x - 30.0],
                        [7.0, x - 4.0],
                        [2.0, x - 4.0],
                        [2.0, span[1]],
                        [0.0, span[1]],
                    ];
                    self.pair(&format!("drive motor {index}"), spun(centre, &motor));
                }
                _ => {}
            }
            let wheel = match style {
                0 => {
                    self.pair(&format!("hub {index}"), ring(centre, [2.0, 0.6 * radius], span));
                    ring(centre, [0.6 * radius, radius], span)
                }
                1 => plate(
                    &[
                        polar(centre, 48, |i| radius * if i % 2 == 0 { 1.0 } else { 0.92 }),
                        circle(centre, 2.0),
                    ],
                    span,
                ),
                _ if mount == 2 => pin(centre, radius, span),
                _ => ring(centre, [2.1, radius], span),
            };
            self.pair(&format!("wheel {index}"), wheel);
            self.wheel_radii.extend([radius; 2]);
        }
    }

    fn wedge(&mut self) {
        let ([x, z], [low, top], length) = (self.half, self.heights, self.between(35.0, 70.0));
        let ramp = |[left, right]: [f64; 2], height: f64| {
            let side = [[z, low], [z, height], [z + length, 0.0]];
            convex(side.map(|[z, y]| [DVec3::new(left, y, z), DVec3::new(right, y, z)]).as_flattened())
        };
        match self.spinner_radii.is_empty() && self.one_of(2) == 0 {
            true => self.add("wedge", ramp([-x, x], top)),
            false => self.pair("fork", ramp([x - 4.0, x], low + 10.0)),
        }
    }

    /// A blade about the x axis, with a bore or none.
    fn blade(&mut self, centre: [f64; 2], radius: f64, span: [f64; 2]) -> Mesh {
        let [z, y] = centre;
        let outline = match self.one_of(3) {
            0 => rectangle([z - 0.97 * radius, y - 0.243 * radius], [z + 0.97 * radius, y + 0.243 * radius]),
            teeth => polar(centre, 24, |i| if i % (24 / teeth as u32) == 0 { radius } else { 0.75 * radius }),
        };
        self.spinner_radii.push(radius);
        if self.one_of(4) == 0 {
            plate(&[outline], span)
        } else {
            plate(&[outline, circle(centre, 3.1)], span)
        }
    }

    fn vertical_spinner(&mut self) {
        let ([x, z], [low, top], radius) = (self.half, self.heights, self.between(22.0, 42.0));
        let (centre, half) =
            ([z + radius + 3.0, radius + 4.0], [3.0, 6.0, x - 12.0][self.one_of(3) as usize]);
        let outline =
            rectangle([z - 10.0, low.min(centre[1] - 8.0)], [centre[0] + 8.0, top.max(centre[1] + 8.0)]);
        let has_bores = self.one_of(3) > 0;
        let rings = if has_bores { vec![outline, circle(centre, 3.0)] } else { vec![outline] };
        self.pair("weapon upright", plate(&rings, [half + 3.0, half + 8.0]));
        let reach = half + if has_bores { 8.0 } else { 3.0 };
        self.add("weapon shaft", pin(centre, 3.0, [-reach, reach]));
        let blade = match half > 10.0 && self.one_of(2) == 0 {
            true => {
                self.spinner_radii.push(radius);
                ring(centre, [3.1, radius], [-half, half])
            }
            false => self.blade(centre, radius, [-half, half]),
        };
        self.add(if half > 10.0 { "drum" } else { "weapon" }, blade);
    }

    fn horizontal_spinner(&mut self) {
        let ([_, z], [low, top], is_overhead) = (self.half, self.heights, self.one_of(2) == 0);
        let radius = if is_overhead { self.between(80.0, 120.0) } else { self.between(45.0, 70.0) };
        let (height, along) = match is_overhead {
            true => ((2.0 * self.wheel_radii[0]).max(top) + 4.0, 0.3 * z),
            false => (low, z + radius + 3.0),
        };
        let upright =
            DAffine3::from_translation(DVec3::new(0.0, height, along)) * DAffine3::from_rotation_z(FRAC_PI_2);
        let (blade, foot) =
            (self.blade([0.0; 2], radius, [0.0, 5.0]), if is_overhead { top - height } else { -low });
        self.add("bar", blade.transformed(upright));
        self.add(
            "shaft",
            pin([0.0; 2], 3.0, [foot, if is_overhead { 8.0 } else { top - low - 5.0 }]).transformed(upright),
        );
        if !is_overhead {
            self.add("nose plate", block([-14.0, top - 5.0, z], [14.0, top, along + 10.0]));
        }
    }

    fn flipper(&mut self) {
        let ([x, z], top) = (self.half, self.heights[1]);
        let (pivot, half) = ([-0.4 * z, top + 6.0], 0.6 * x);
        let lug = plate(
            &[rectangle([pivot[0] - 6.0, top], [pivot[0] + 6.0, top + 11.0]), circle(pivot, 1.5)],
            [half + 0.5, half + 5.0],
        );
        self.pair("hinge bracket", lug);
        self.add("pin", pin(pivot, 1.5, [-half - 6.0, half + 6.0]));
        let side = rectangle([pivot[0] - 4.0, top + 2.0], [z + 20.0, top + 10.0]);
        self.add("flipper", plate(&[side, circle(pivot, 1.6)], [-half, half]));
        self.hinges += 1;
    }

    /// Things that look as if they might turn.
    fn clutter(&mut self, has_clear_top: bool) {
        let ([x, z], [low, top]) = (self.half, self.heights);
        if self.one_of(3) == 0 {
            self.pair("wheel guard", ring([0.0, low.midpoint(top)], [1.5, 0.4 * (top - low)], [x, x + 1.5]));
        }
        if self.one_of(3) == 0 {
            self.pair("bumper post", block([0.5 * x, low + 4.0, -z - 12.0], [0.5 * x + 5.0, low + 9.0, -z]));
            self.add("bumper", pin([-z - 15.0, low + 6.5], 4.0, [-x, x]));
        }
        match self.one_of(4) {
            0 if has_clear_top => {
                let length = self.between(100.0, 400.0);
                self.add("antenna", moved(&rod(1.0, length, 8), [0.5 * x, top, -0.5 * z]));
            }
            1 if has_clear_top => {
                for (index, [x, z]) in
                    [[0.0, 0.0], [25.0, 25.0], [-25.0, 25.0], [0.0, -30.0]].into_iter().enumerate()
                {
                    self.add(&format!("standoff {index}"), moved(&rod(2.5, 15.0, 16), [x, top, z]));
                }
                let deck =
                    plate(&[rectangle([-40.0, -35.0], [40.0, 35.0]), circle([0.0; 2], 1.5)], [0.0, 2.0]);
                self.add(
                    "deck",
                    moved(&deck.transformed(DAffine3::from_rotation_z(FRAC_PI_2)), [0.0, top + 15.0, 0.0]),
                );
            }
            2 if has_clear_top => self.add("lidar", moved(&rod(22.0, 18.0, 32), [0.0, top, 0.0])),
            _ => {}
        }
    }

    /// Nudges each part, loses or swaps the names, and turns, mirrors and reorders it all. Returns the file's up and forward.
    fn spoil(&mut self) -> [DVec3; 2] {
        let mut parts = std::mem::take(&mut self.build.0);
        let (slop, naming, count) = (self.between(-0.2, 0.3).max(0.0), self.one_of(5), parts.len());
        for (.., mesh) in &mut parts {
            *mesh = moved(mesh, [(); 3].map(|()| slop * self.random.signed()));
        }
        let mut names = Vec::from_iter(parts.iter().map(|(name, ..)| name.clone()));
        match naming {
            0 | 1 => names = (0..count).map(|number| format!("Part {number}")).collect(),
            2 => names.rotate_left(count / 2),
            _ => {}
        }
        parts.iter_mut().zip(names).for_each(|(part, name)| part.0 = name);
        parts.sort_by_cached_key(|_| self.random.bits());

        let axes = [DVec3::Y, DVec3::Z, DVec3::X, DVec3::NEG_Z, DVec3::NEG_Y, DVec3::NEG_X];
        let up = axes[[0, 0, 0, 1, 1, 1, 2, 3, 4][self.one_of(9) as usize]];
        let level = Vec::from_iter(axes.into_iter().filter(|axis| axis.dot(up) == 0.0));
        let (forward, hand) = (level[self.one_of(4) as usize], self.random.signed().signum());
        self.build = Build(parts).transformed(DAffine3::from_mat3(DMat3::from_cols(
            hand * up.cross(forward),
            up,
            forward,
        )));
        [up, forward]
    }
}

/// With its truth, in metres and the file's own axes.
fn robot(seed: u64) -> (Build, Value) {
    let mut random = Random::new([seed]);
    let mut between = |low: f64, high: f64| low + (high - low) * random.unit();
    let (half, heights) =
        ([between(40.0, 65.0), between(55.0, 85.0)], [between(3.0, 7.0), between(28.0, 42.0)]);
    let (build, wheel_radii, spinner_radii) = Default::default();
    let mut shop = Shop { random, build, half, heights, wheel_radii, spinner_radii, hinges: 0 };
    shop.chassis();
    shop.drive();
    let kind = shop.one_of(6);
    match kind {
        0 | 1 => shop.vertical_spinner(),
        2 => shop.horizontal_spinner(),
        3 => shop.flipper(),
        _ => {}
    }
    if kind != 2 {
        shop.wedge();
    }
    shop.clutter(![2, 3].contains(&kind));
    let [up, forward] = shop.spoil().map(|axis| SignedAxis::along(axis).unwrap().to_string());
    let metres = |radii: &[f64]| Vec::from_iter(radii.iter().map(|radius| radius / 1000.0));
    let spinners =
        Value::from_iter(metres(&shop.spinner_radii).into_iter().map(|radius| json!({"radius": radius})));
    let truth = json!({"up": up, "forward": forward, "wheel_radii": metres(&shop.wheel_radii), "spinners": spinners, "hinges": shop.hinges});
    (shop.build, truth)
}

fn is_right(set: &HitboxSet, truth: &Value) -> bool {
    let count = |role| set.bodies.iter().filter(|body| body.role == role).count();
    let [_, up, forward] = set.output_from_file.map(DVec3::from);
    let is_along = |found: DVec3, key: &str| {
        truth[key].as_str().unwrap().parse::<SignedAxis>().unwrap().direction().dot(found) > 0.99
    };
    let counts = ["wheel_radii", "spinners"].map(|key| truth[key].as_array().unwrap().len());
    is_along(up, "up")
        && is_along(forward, "forward")
        && [Role::Wheel, Role::Weapon].map(count) == counts
        && truth["hinges"] == count(Role::Hinge)
}

#[test]
fn nine_untidy_robots_in_ten_are_rigged_right_and_the_rest_say_that_they_are_unsure() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("robots");
    std::fs::create_dir_all(&folder).unwrap();
    let robots = Vec::from_iter((0..SEEDS).map(|seed| (format!("{seed}.obj"), robot(seed))));
    for (name, (build, _)) in &robots {
        let in_metres = build.clone().transformed(DAffine3::from_scale(DVec3::splat(0.001)));
        std::fs::write(folder.join(name), crate::obj_text(&in_metres.parts())).unwrap();
    }
    let truths = Value::from_iter(robots.iter().map(|(name, (_, truth))| (name.clone(), truth.clone())));
    std::fs::write(folder.join("truth.json"), truths.to_string()).unwrap();

    let (mut options, mut wrong) = (super::rough(), Vec::new());
    options.fit.tolerance = "20%".parse().ok();
    for (name, (build, truth)) in &robots {
        let (set, warnings) = build.rig(&options);
        if !is_right(&set, truth) {
            assert!(warnings.iter().any(|warning| warning.kind() == "unsure_choice"), "{name}");
            wrong.push(name);
        }
    }
    assert!(10 * wrong.len() <= robots.len(), "{wrong:?}");
}
