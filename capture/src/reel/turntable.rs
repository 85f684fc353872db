//! The scenes in which a camera circles one bot.

use std::collections::BTreeSet;

use glam::{Affine3A, FloatExt, Vec3};
use pitcrew_arena::design::Mount;
use pitcrew_arena::{Contest, Hit, Squad, fight};
use pitcrew_bakers::AssetLoader;
use pitcrew_kit::Kind;
use pitcrew_project::Origin;
use pitcrew_render::{Flash, Frame};

use super::cast::Cast;
use super::script::{Scene, Show};
use crate::CaptureError;
use crate::overlay::{Brand, Overlay};
use crate::sound::{Cue, Cues};
use crate::stage::draw::Guise;
use crate::stage::effect::Spout;
use crate::stage::exhibit::{Exhibit, Spin, looking_from};
use crate::stage::figure::{Figure, FigurePiece, Place};
use crate::stage::hitboxes::{DrawnColliders, Stage};
use crate::stage::props::Props;
use crate::stage::ramp;
use crate::stage::replay::Take;
use crate::stage::venue::Setting;
use crate::stage::wear::{Wear, nearest_on};

/// How much of a see-through shell is left.
const GLASS: f32 = 0.27;
/// The share of a `build` in which its parts arrive.
const ASSEMBLY: [f32; 2] = [0.06, 0.7];
/// How long a spinner takes to reach full speed, in seconds, and how fast that seems, in radians a second.
const SPIN_UP: f32 = 1.8;
const FULL_SPEED: f32 = 120.0;

pub struct Turntable {
    exhibit: Exhibit,
    act: Act,
    setting: Setting,
    seconds: f32,
    /// What the camera holds in the picture.
    points: Vec<Vec3>,
    /// Where it is halfway through: round from the nose, and up, in radians.
    from: [f32; 2],
}

enum Act {
    Hero,
    /// The pieces, in the order that they arrive.
    Build(Vec<usize>),
    /// The pieces that are named.
    Cutaway(Vec<usize>),
    Hitboxes(DrawnColliders),
    /// With where it burns.
    Worn(Wear, Vec3),
}

impl Turntable {
    pub fn new(
        scene: &Scene,
        cast: &Cast,
        props: &Props,
        has_dents: bool,
        loader: AssetLoader,
    ) -> Result<Self, CaptureError> {
        let figures = Vec::from_iter(cast.bots.iter().map(|&bot| &props.figures[bot]));
        let (figure, exhibit) = (figures[0], Exhibit::new(figures[0].clone()));
        let (act, from) = match scene.show {
            Show::Build => (Act::Build(assembly_order(figure)), [0.75, 0.55]),
            Show::Cutaway => (Act::Cutaway(worth_naming(figure, -0.7)), [-0.7, 0.62]),
            Show::Hitboxes => (Act::Hitboxes(DrawnColliders::of(figure.design())), [0.7, 0.45]),
            Show::Worn => {
                let mut hits: Vec<Hit> = Vec::new();
                for &foe in &figures[1..] {
                    let (duel, site) =
                        (Squad::duel([figure, foe].map(|it| it.design().clone())), &props.venue.sets[0].site);
                    let bout = fight(
                        Contest { squads: &duel, site, feel: loader.project.feel },
                        scene.seed(),
                        0.0,
                        loader.progress,
                    )?;
                    hits.extend(bout.track.hits().filter(|(event, _)| event.robot == 0).map(|(_, hit)| *hit));
                }
                let mut wear = Wear::new(figure, has_dents);
                wear.show(&hits, figure, &props.scars);
                let worst: glam::DVec3 =
                    hits.iter().map(|hit| (hit.place - figure.bounds.centre()) * hit.damage).sum();
                let round = libm::atan2(worst.x, worst.z) as f32 + 0.5;
                (
                    Act::Worn(wear, exhibit.pose().transform_point3(far_side_of_lid(figure, round))),
                    [round, 0.42],
                )
            }
            _ => (Act::Hero, [0.55, 0.33]),
        };
        // Smoke and the names of parts need room above it.
        let mut points = exhibit.turntable();
        let room = if matches!(act, Act::Worn(..) | Act::Cutaway(_)) { 0.3 * figure.size() } else { 0.0 };
        points.push(Vec3::Y * (figure.shell_bounds().max.y as f32 + room));
        let in_set =
            |set: usize| Setting::Set(set, props.venue.sets[set].site.for_class(&figure.design().class).ring);
        let setting = cast.set.map_or(Setting::Studio, in_set);
        Ok(Self { setting, points, exhibit, act, seconds: scene.length() as f32, from })
    }

    /// How long its spinners have had power.
    fn powered(&self, time: f32) -> f32 {
        let start = match self.act {
            Act::Hero => 0.2,
            Act::Build(_) => 0.8,
            Act::Cutaway(_) => 0.45,
            Act::Hitboxes(_) => 0.6,
            Act::Worn(..) => return 0.0,
        };
        (time - start * self.seconds).max(0.0)
    }

    fn spin(&self, time: f32, shutter: f32) -> Spin {
        let spun = (self.powered(time) / SPIN_UP).min(1.0);
        Spin { angle: FULL_SPEED * SPIN_UP * spun.powi(3) / 3.0, sweep: FULL_SPEED * spun * spun * shutter }
    }

    /// When one of some pieces lands, in seconds, and how long it falls for.
    fn landing(&self, turn: usize, count: usize) -> (f32, f32) {
        let step = (ASSEMBLY[1] - ASSEMBLY[0]) * self.seconds / count as f32;
        (ASSEMBLY[0] * self.seconds + step * (turn + 1) as f32, (1.3 * step).min(0.5))
    }

    pub fn frame(&self, time: f32, take: Take, props: &Props, brand: &mut Brand) -> Frame {
        let (along, spin, exhibit) = (time / self.seconds, self.spin(time, take.shutter), &self.exhibit);
        let round = self.from[0] + (along - 0.5) * (0.2 * self.seconds).min(std::f32::consts::TAU);
        let camera =
            looking_from(round, self.from[1]).framing(&self.points, take.size.aspect(), 0.8.lerp(0.9, along));
        let mut frame = exhibit.empty_frame(camera, self.setting, take);
        frame.defocus = if take.look.is_layered() { 0.8 } else { 0.0 };
        if let Setting::Set(_, ring) = self.setting {
            frame.lighting.pool = 2.0 * ring.half.max_element() as f32;
        }
        match &self.act {
            Act::Hero => exhibit.draw(&mut frame, take, spin, None, Guise::usual),
            Act::Build(order) => self.build(&mut frame, order, time, take, brand),
            Act::Cutaway(named) => {
                let shell = 1.0.lerp(GLASS, ramp(along, 0.08, 0.3));
                exhibit.draw(&mut frame, take, spin, None, |_, piece| {
                    Guise::faded(if piece.place == Place::Shell { shell } else { 1.0 })
                });
                for (turn, &piece) in named.iter().enumerate() {
                    let presence = ramp(along - 0.07 * turn as f32, 0.28, 0.36);
                    self.call_out(
                        &mut frame,
                        piece,
                        (turn as f32 + 1.0) / (named.len() as f32 + 1.0),
                        presence,
                        brand,
                    );
                }
            }
            Act::Hitboxes(hitboxes) => self.hitboxes(&mut frame, hitboxes, time, take, brand),
            Act::Worn(wear, spot) => {
                exhibit.draw(&mut frame, take, spin, Some(wear), Guise::usual);
                self.smoulder(&mut frame, *spot, time, props);
            }
        }
        props.venue.draw(&mut frame, self.setting, take.look);
        frame
    }

    fn call_out(&self, frame: &mut Frame, piece: usize, across: f32, presence: f32, brand: &mut Brand) {
        let figure = &self.exhibit.figure;
        let centre = self.exhibit.pose().transform_point3(figure.pieces[piece].centre());
        if let Some(pixel) = frame.camera.pixel(centre, frame.extent()).filter(|_| presence > 0.0) {
            Overlay::on(frame, brand).callout(name(figure, &figure.pieces[piece]), across, pixel, presence);
        }
    }

    fn build(&self, frame: &mut Frame, order: &[usize], time: f32, take: Take, brand: &mut Brand) {
        let (figure, shell) = (&self.exhibit.figure, GLASS.lerp(1.0, ramp(time / self.seconds, 0.73, 0.85)));
        let guise = |index: usize, _: &FigurePiece| match order.iter().position(|&piece| piece == index) {
            None => Guise::faded(shell),
            Some(turn) => {
                let (lands, falling) = self.landing(turn, order.len());
                let left = ((lands - time) / falling).clamp(0.0, 1.0);
                Guise { shift: Vec3::Y * 0.2 * figure.size() * left * left, opacity: ramp(left, 1.0, 0.6) }
            }
        };
        self.exhibit.draw(frame, take, self.spin(time, take.shutter), None, guise);
        let arrived =
            (0..order.len()).filter(|&turn| self.landing(turn, order.len()).0 <= time + 0.1).count();
        let latest = arrived.checked_sub(1).filter(|_| shell < 1.0);
        let latest = latest.map_or("", |turn| name(figure, &figure.pieces[order[turn]]));
        let count = format!("{arrived} of {} parts", order.len());
        let detail = if latest.is_empty() { count } else { format!("{count}: {latest}") };
        Overlay::on(frame, brand).heading(&figure.bot.title(), &detail);
    }

    /// The shapes fill in from the nose back. Once the spinners are fast, their bands take over.
    fn hitboxes(
        &self,
        frame: &mut Frame,
        hitboxes: &DrawnColliders,
        time: f32,
        take: Take,
        brand: &mut Brand,
    ) {
        let (along, spin, figure) =
            (time / self.seconds, self.spin(time, take.shutter), &self.exhibit.figure);
        if along < 0.56 {
            self.exhibit.draw(frame, take, spin, None, Guise::usual);
        } else {
            frame.blobs.push(figure.blob(self.exhibit.pose()));
        }
        let (links, swept) = (self.exhibit.links(spin), ramp(self.powered(time) / SPIN_UP, 0.3, 0.45));
        for shape in hitboxes.all() {
            let back = (figure.bounds.max.z as f32 - shape.centre.z) / figure.bounds.size().z as f32;
            let (outline, fill) =
                (ramp(along - 0.15 * back, 0.1, 0.18), ramp(along - 0.15 * back, 0.28, 0.4));
            let (share, pose): (f32, Affine3A) = match shape.stage {
                Some(Stage::Bands) => (swept, self.exhibit.pose()),
                Some(Stage::Sectors) => (1.0 - ramp(swept, 0.7, 1.0), links[shape.link].world_from_design),
                None => (1.0, links[shape.link].world_from_design),
            };
            shape.outline.draw(frame, pose, share * fill, share * outline);
        }
        let legend = hitboxes.legend(if swept < 0.5 { Stage::Sectors } else { Stage::Bands });
        Overlay::on(frame, brand).legend(&legend, ramp(along, 0.12, 0.22));
    }

    fn smoulder(&self, frame: &mut Frame, spot: Vec3, time: f32, props: &Props) {
        let scale = self.exhibit.figure.design().class.scale() as f32;
        for (effect, size) in [(&props.effects.smoke, 0.45), (&props.effects.fire, 0.4)] {
            effect.play(frame, time + 4.0, f32::MAX, |_| Spout {
                amount: 0.6,
                ..Spout::upward(spot, size * scale, 1)
            });
        }
        let flicker = 1.0 + 0.2 * libm::sinf(23.0 * time) + 0.15 * libm::sinf(37.0 * time);
        let position = spot + Vec3::Y * 0.08 * scale;
        frame.lighting.flash =
            Flash { position, colour: Vec3::new(1.0, 0.42, 0.1) * flicker, reach: 0.2 * scale };
    }

    pub fn cues(&self, [from, to]: [f32; 2]) -> Cues {
        let (mut cues, place) = (Cues::default(), Cue::centred("", 1.0));
        let share = (self.powered(from) / SPIN_UP).min(1.0);
        cues.loops
            .extend(self.exhibit.figure.voice.whirs(|_, top| top * share, &place).filter(|_| share > 0.0));
        let moments: Vec<(f32, &str)> = match &self.act {
            Act::Build(order) => {
                let snaps = (0..order.len()).map(|turn| (self.landing(turn, order.len()).0, "ui_snap"));
                snaps.chain([(0.8 * self.seconds, "ui_confirm")]).collect()
            }
            Act::Cutaway(named) => {
                let clicks =
                    (0..named.len()).map(|turn| ((0.33 + 0.07 * turn as f32) * self.seconds, "ui_click"));
                clicks.chain([(0.08 * self.seconds, "servo")]).collect()
            }
            Act::Hitboxes(_) => vec![(0.1 * self.seconds, "servo"), (0.45 * self.seconds, "ui_confirm")],
            Act::Worn(..) => {
                cues.loops.push((Cue::centred("fire", 1.2), 0));
                Vec::new()
            }
            Act::Hero => Vec::new(),
        };
        let due = moments.into_iter().zip(0..).filter(|((time, _), _)| (from..to).contains(time));
        cues.starts.extend(due.map(|((time, sound), turn)| {
            (Cue::centred(sound, 0.9), ((time - from) / (to - from)).into(), turn)
        }));
        cues
    }
}

fn name<'a>(figure: &'a Figure, piece: &FigurePiece) -> &'a str {
    match (&figure.bot.origin, piece.part) {
        (Origin::Kit(layout), Some(part)) => {
            layout.parts.get(part).map_or("Shell", |placed| &placed.part.name)
        }
        _ => &figure.design().links[piece.link].name,
    }
}

/// As seen from an angle round from the nose. Smoke from there hides none of the damage.
fn far_side_of_lid(figure: &Figure, round: f32) -> Vec3 {
    let bounds = figure.shell_bounds();
    let away = -Vec3::new(libm::sinf(round), 0.0, libm::cosf(round)) * 0.25 * bounds.size().as_vec3();
    let over = bounds.centre().with_y(bounds.max.y).as_vec3() + away;
    let shell =
        figure.pieces.iter().filter(|piece| piece.place == Place::Shell).flat_map(|piece| &piece.levels[2]);
    let upward =
        shell.flat_map(|surface| surface.mesh.iter_triangles()).filter(|[vertex, ..]| vertex.normal.y > 0.7);
    let spots = upward.map(|vertices| nearest_on(vertices.map(|vertex| vertex.position), over));
    // Height counts for less, so that a tall horn does not win over the lid that is below.
    let gap = |spot: &Vec3| ((spot - over) * Vec3::new(1.0, 0.2, 1.0)).length();
    spots.min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(over)
}

/// What is inside comes first, and each part comes after the one that it is on.
fn assembly_order(figure: &Figure) -> Vec<usize> {
    let mut order: Vec<usize> =
        (0..figure.pieces.len()).filter(|&piece| figure.pieces[piece].place != Place::Shell).collect();
    if let Origin::Kit(layout) = &figure.bot.origin {
        order.sort_by_key(|&piece| {
            let FigurePiece { part, place, .. } = figure.pieces[piece];
            (part.map(|part| layout.chain(part).count()), place != Place::Inside)
        });
    }
    order
}

/// The kinds of piece that a cutaway labels.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Battery,
    Board,
    Drive,
    Weapon,
    Arm,
    Attachment,
}

fn role(figure: &Figure, piece: &FigurePiece) -> Option<Role> {
    match (&figure.bot.origin, &figure.design().links[piece.link].mount) {
        (Origin::Kit(layout), _) => match layout.parts.get(piece.part?)?.part.kind {
            Kind::Battery(_) => Some(Role::Battery),
            Kind::Board { .. } => Some(Role::Board),
            Kind::DriveMotor(_) => Some(Role::Drive),
            Kind::WeaponMotor(_) | Kind::Actuated(_) | Kind::Ranged(_) => Some(Role::Weapon),
            _ => None,
        },
        (_, Mount::Frame) => None,
        (_, Mount::Wheel(_)) => Some(Role::Drive),
        (_, Mount::Spinner(_) | Mount::Turret(_)) => Some(Role::Weapon),
        (_, Mount::Arm(_)) => Some(Role::Arm),
        (_, Mount::Weld | Mount::FreeHinge(_)) => Some(Role::Attachment),
    }
}

/// The nearest piece in each role, from left to right as seen from an angle round from the nose.
fn worth_naming(figure: &Figure, round: f32) -> Vec<usize> {
    let [right, _, forward] = looking_from(round, 0.0).axes();
    let along = |piece: usize, axis: Vec3| figure.pieces[piece].centre().dot(axis);
    let mut named: Vec<usize> = (0..figure.pieces.len()).collect();
    named.sort_by(|&a, &b| along(a, forward).total_cmp(&along(b, forward)));
    let mut seen = BTreeSet::new();
    named.retain(|&piece| role(figure, &figure.pieces[piece]).is_some_and(|role| seen.insert(role)));
    named.sort_by(|&a, &b| along(a, right).total_cmp(&along(b, right)));
    named
}
