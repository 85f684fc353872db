//! Which shots a project has, and how each is set up.

use glam::{DAffine3, DVec2, DVec3, Vec3};
use pitcrew_base::Colour;
use pitcrew_geometry::Aabb;
use pitcrew_kit::set::Site;
use pitcrew_project::{BotEntry, BotKind, File};
use pitcrew_render::{Camera, Flash, Frame, Lens, Look};

use crate::exposure::Exposure;
use crate::overlay::{Brand, Overlay};
use crate::stage::draw::Guise;
use crate::stage::effect::Spout;
use crate::stage::exhibit::{Exhibit, Spin, looking_from};
use crate::stage::hitboxes::{DrawnColliders, Stage};
use crate::stage::props::{Props, Wants};
use crate::stage::replay::Take;
use crate::stage::venue::{HALL, Setting, Venue};
use crate::{AssetLoader, CaptureError, Size};

const DRAWING_BOARD: Colour = Colour([24, 28, 36]);
/// Each plan's name, where it is seen from, and its up.
const PLANS: [(&str, Vec3, Vec3); 3] =
    [("front", Vec3::Z, Vec3::Y), ("side", Vec3::NEG_X, Vec3::Y), ("top", Vec3::Y, Vec3::X)];

/// `B` is a bot: its entry, and then its index among the figures.
pub enum Subject<B> {
    Hero(B),
    Side(B),
    Plan(B, Stage, usize),
    Effects,
    Showcase,
    /// One of the project's `shots`.
    Scripted(File),
}

/// Each with its name.
pub fn all(bots: &[BotEntry]) -> Vec<(String, Subject<&BotEntry>)> {
    let mut all = Vec::new();
    for bot in bots {
        let name = &bot.name;
        all.extend([
            (format!("{name}.hero"), Subject::Hero(bot)),
            (format!("{name}.side"), Subject::Side(bot)),
        ]);
        for (stage, word) in [(Stage::Sectors, "sectors"), (Stage::Bands, "bands")] {
            let plan = |(plan, (view, ..)): (usize, (&str, _, _))| {
                (format!("{name}.{word}.{view}"), Subject::Plan(bot, stage, plan))
            };
            all.extend(PLANS.into_iter().enumerate().map(plan).filter(|_| bot.kind == BotKind::Cad));
        }
    }
    all.push(("effects".to_owned(), Subject::Effects));
    all.extend((!bots.is_empty()).then(|| ("showcase".to_owned(), Subject::Showcase)));
    all
}

impl Subject<&BotEntry> {
    /// Adds what it needs.
    pub fn want(self, wants: &mut Wants) -> Subject<usize> {
        match self {
            Self::Hero(bot) => Subject::Hero(wants.bot(bot.clone(), false)),
            Self::Side(bot) => Subject::Side(wants.bot(bot.clone(), false)),
            Self::Plan(bot, stage, plan) => Subject::Plan(wants.bot(bot.clone(), false), stage, plan),
            Self::Scripted(file) => Subject::Scripted(file),
            Self::Effects => {
                wants.damage = true;
                Subject::Effects
            }
            Self::Showcase => {
                wants.showcase = true;
                Subject::Showcase
            }
        }
    }
}

pub struct Studio<'a> {
    pub props: &'a Props,
    pub size: Size,
    pub look: Look,
    pub is_transparent: bool,
    pub brand: Brand,
}

/// Where a robot of some size has the most of a set behind it: a corner of an arena, or the back of an open stage.
fn hero_spot(site: &Site, size: DVec3) -> DVec3 {
    let back = (site.ring.half - 1.35 * size.length()).max(DVec2::ZERO);
    let wanted = back * if site.is_walled() { DVec2::new(-0.85, -1.0) } else { DVec2::new(0.6, -0.8) };
    let spot = site.clear_spot(wanted, 0.7 * size.length(), size.y, &[]).unwrap_or(wanted);
    DVec3::new(spot.x, 0.0, spot.y)
}

impl Studio<'_> {
    pub fn exposure(
        &mut self,
        subject: &Subject<usize>,
        loader: AssetLoader,
    ) -> Result<Exposure, CaptureError> {
        let exhibit = |bot: usize| Exhibit::new(self.props.figures[bot].clone());
        Ok(Exposure::of(match *subject {
            Subject::Scripted(ref file) => return crate::reel::still(file, self.size, self.look, loader),
            Subject::Hero(bot) => {
                let mut exhibit = exhibit(bot);
                let site = self.props.venue.sets[0].site.for_class(&exhibit.figure.design().class);
                let spot = DAffine3::from_translation(hero_spot(&site, exhibit.figure.bounds.size()));
                exhibit.world_from_design = spot * exhibit.world_from_design;
                self.portrait(
                    &exhibit,
                    Camera { lens: Lens::Perspective(0.62), ..looking_from(0.62, 0.36) },
                    Setting::Set(0, site.ring),
                )
            }
            Subject::Side(bot) => self.portrait(
                &exhibit(bot),
                looking_from(-std::f32::consts::FRAC_PI_2, 0.16),
                Setting::Studio,
            ),
            Subject::Plan(bot, stage, plan) => self.plan(exhibit(bot), stage, PLANS[plan]),
            Subject::Effects => self.effects(),
            Subject::Showcase => self.props.showcase.frame(
                self.size,
                0.0,
                0.98,
                self.is_transparent,
                &self.props.venue,
                self.look,
            ),
        }))
    }

    fn take(&self) -> Take {
        Take { size: self.size, look: self.look, shutter: 0.0, clock: 0.0 }
    }

    fn unless_transparent(&self, setting: Setting) -> Setting {
        if self.is_transparent { Setting::Transparent } else { setting }
    }

    fn portrait(&self, exhibit: &Exhibit, camera: Camera, setting: Setting) -> Frame {
        let (camera, setting) =
            (camera.framing(&exhibit.points(), self.size.aspect(), 0.8), self.unless_transparent(setting));
        let mut frame = exhibit.empty_frame(camera, setting, self.take());
        frame.defocus = 1.0;
        exhibit.draw(&mut frame, self.take(), Spin::default(), None, Guise::usual);
        self.props.venue.draw(&mut frame, setting, self.look);
        frame
    }

    /// Square to the CAD's own axes. Both stages are framed alike, so that one can flick between them.
    fn plan(&mut self, exhibit: Exhibit, stage: Stage, (view, from, up): (&str, Vec3, Vec3)) -> Frame {
        let exhibit = Exhibit { world_from_design: DAffine3::IDENTITY, ..exhibit };
        let hitboxes = DrawnColliders::of(exhibit.figure.design());
        let points: Vec<Vec3> = hitboxes.all().iter().flat_map(|shape| shape.outline.points()).collect();
        let camera = Camera { eye: from, focus: Vec3::ZERO, up, lens: Lens::Orthographic(1.0) };
        let camera = camera.framing(&points, self.size.aspect(), 0.72);
        let mut frame = exhibit.empty_frame(camera, Setting::Transparent, self.take());
        frame.backdrop = (!self.is_transparent).then_some(DRAWING_BOARD);
        (frame.lighting.key, frame.lighting.stage) =
            (from + 0.7 * up + 0.5 * from.cross(up), exhibit.figure.bounds);
        exhibit.draw(&mut frame, self.take(), Spin::default(), None, Guise::usual);
        frame.blobs.clear();
        for solid in &mut frame.solids {
            // The model is grey, so that the only colours are the legend's.
            let shade = 0.04 + 0.16 * solid.material.colour.truncate().element_sum() / 3.0;
            (solid.material.colour, solid.material.metallic) = (Vec3::splat(shade).extend(1.0), 0.0);
            solid.casts_shadow = false;
        }
        hitboxes.in_stage(stage).for_each(|shape| shape.outline.draw(&mut frame, exhibit.pose(), 0.3, 1.0));

        let scale = frame.camera.scale_at(Vec3::ZERO) * frame.extent().y;
        let weapon =
            if stage == Stage::Sectors { "slow weapon: sectors" } else { "fast weapon: swept bands" };
        let mut overlay = Overlay::on(&mut frame, &mut self.brand);
        overlay.heading(&exhibit.figure.design().name, &format!("{view}, {weapon}"));
        overlay.legend(&hitboxes.legend(stage), 1.0);
        overlay.ruler(scale);
        frame
    }

    /// Each in a row, caught at its best.
    fn effects(&mut self) -> Frame {
        let effects = &self.props.effects;
        let row = [
            ("smoke", &effects.smoke, -1.9, 2.5),
            ("sparks", &effects.sparks, -1.05, 0.055),
            ("blast", &effects.blast, 0.05, 0.13),
            ("spray", &effects.spray, 1.1, 0.13),
            ("fire", &effects.fire, 1.9, 2.5),
        ];
        let stage = Aabb { min: DVec3::new(-2.2, 0.0, -0.2), max: DVec3::new(2.2, 1.2, 0.2) };
        let corners = stage.corners().map(|corner| corner.as_vec3());
        let camera = looking_from(0.0, 0.25).framing(&corners, self.size.aspect(), 1.0);
        let mut frame = Venue::for_show(self.size, camera, stage, self.unless_transparent(Setting::Studio));
        (frame.backdrop, frame.lighting.pool) = (frame.backdrop.map(|_| HALL), 0.6 * frame.lighting.pool);
        frame.lighting.flash =
            Flash { position: Vec3::Y * 0.3, colour: Vec3::new(2.4, 1.2, 0.4), reach: 0.9 };
        for (seed, (name, effect, x, age)) in (0..).zip(row) {
            effect.play(&mut frame, age, f32::MAX, |_| {
                Spout::upward(Vec3::new(x, 0.1, 0.0), if name == "blast" { 0.7 } else { 1.0 }, seed)
            });
            if let Some(pixel) = camera.pixel(Vec3::new(0.87 * x, 0.0, 0.65), frame.extent()) {
                Overlay::on(&mut frame, &mut self.brand).note(name, pixel);
            }
        }
        self.props.venue.draw(&mut frame, self.unless_transparent(Setting::Studio), self.look);
        frame
    }
}
