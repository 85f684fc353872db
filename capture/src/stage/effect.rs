//! Plays baked effects. Each particle's flight is a formula of its age, so any moment can be drawn alone.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{FloatExt, UVec2, Vec2, Vec3, Vec4};
use pitcrew_base::{FileError, Random};
use pitcrew_render::{Frame, Sprite, Texture};
use serde::Deserialize;

use super::model::Files;

const GRAVITY: f32 = 9.81;
/// The most particles of one emitter that are drawn at once.
const MOST: usize = 1000;
/// A streak is drawn out by how far it flies in this long, in seconds.
const TRAIL: f32 = 0.022;

#[derive(Default)]
pub struct Effects {
    pub sparks: Effect,
    pub spray: Effect,
    pub smoke: Effect,
    pub fire: Effect,
    pub blast: Effect,
    pub muzzle: Effect,
    pub exhaust: Effect,
    pub trail: Effect,
    pub explosion: Effect,
}

#[derive(Default)]
pub struct Effect(Vec<(Emitter, Arc<Texture>)>);

#[derive(Deserialize)]
struct Baked {
    emitters: Vec<Emitter>,
}

/// See docs/recipes.md.
#[derive(Deserialize)]
struct Emitter {
    sprite: String,
    burst: f32,
    rate: f32,
    life: [f32; 2],
    speed: [f32; 2],
    cone: f32,
    width: [f32; 2],
    gravity: f32,
    drag: f32,
    glows: bool,
    sheet: String,
    frames: UVec2,
}

/// Where an effect comes from, and how much of it.
#[derive(Clone, Copy, Debug)]
pub struct Spout {
    pub position: Vec3,
    pub direction: Vec3,
    /// It multiplies lengths, and its root multiplies times, so that the effect looks the same under gravity.
    pub scale: f32,
    /// The share of the particles that are drawn.
    pub amount: f32,
    pub seed: u64,
}

impl Effects {
    pub const NAMES: [&str; 9] =
        ["sparks", "spray", "smoke", "fire", "blast", "muzzle", "exhaust", "trail", "explosion"];

    pub fn new(files: &Files) -> Result<Self, FileError> {
        let [sparks, spray, smoke, fire, blast, muzzle, exhaust, trail, explosion] =
            Self::NAMES.map(|name| Effect::new(name, files));
        Ok(Self {
            sparks: sparks?,
            spray: spray?,
            smoke: smoke?,
            fire: fire?,
            blast: blast?,
            muzzle: muzzle?,
            exhaust: exhaust?,
            trail: trail?,
            explosion: explosion?,
        })
    }
}

impl Spout {
    pub fn upward(position: Vec3, scale: f32, seed: u64) -> Self {
        Self { position, direction: Vec3::Y, scale, amount: 1.0, seed }
    }
}

impl Effect {
    /// It draws nothing if it was not baked.
    pub fn new(name: &str, files: &Files) -> Result<Self, FileError> {
        let path = format!("fx/{name}.json");
        let emitters =
            if files.0.contains_key(&path) { files.json::<Baked>(&path)?.emitters } else { Vec::new() };
        let with_sheet = |emitter: Emitter| {
            files.texture(&format!("fx/{}", emitter.sheet)).map(|sheet| (emitter, Arc::new(sheet)))
        };
        emitters.into_iter().map(with_sheet).collect::<Result<_, _>>().map(Self)
    }

    /// Whether it goes on after its bursts.
    pub fn is_steady(&self) -> bool {
        self.0.iter().any(|(emitter, _)| emitter.rate > 0.0)
    }

    /// The longest that a particle lives, in seconds.
    pub fn lifetime(&self) -> f32 {
        self.0.iter().map(|(emitter, _)| emitter.life[1]).fold(0.0, f32::max)
    }

    /// Its bursts, `age` seconds after they began.
    pub fn burst(&self, frame: &mut Frame, spout: Spout, age: f32) {
        self.play(frame, age, 0.0, |_| spout);
    }

    /// The same, and what it has sent out steadily for its first `lasting` seconds. `spout` gives where it was
    /// some seconds ago.
    pub fn play(&self, frame: &mut Frame, age: f32, lasting: f32, spout: impl Fn(f32) -> Spout) {
        let Spout { scale, amount, seed, .. } = spout(0.0);
        for (index, (emitter, sheet)) in (0..).zip(&self.0) {
            let (oldest, rate) = (emitter.life[1] * scale.sqrt(), emitter.rate * amount / scale.sqrt());
            let burst = if (0.0..oldest).contains(&age) { (emitter.burst * amount).ceil() as u64 } else { 0 };
            let [first, last] = [age - oldest, age.min(lasting)].map(|time| (time * rate).ceil() as u64);
            let steady = (first..last).map(|number| (!number, age - number as f32 / rate));
            for (number, age) in (0..burst).map(|number| (number, age)).chain(steady).take(MOST) {
                let sprite =
                    emitter.particle(frame, sheet, spout(age), age, Random::new([seed, index, number]));
                frame.sprites.extend(sprite);
            }
        }
    }
}

impl Emitter {
    fn particle(
        &self,
        frame: &Frame,
        sheet: &Arc<Texture>,
        spout: Spout,
        age: f32,
        mut random: Random,
    ) -> Option<Sprite> {
        let [life, speed, wide, round, roll] = std::array::from_fn(|_| random.unit() as f32);
        let age = age / spout.scale.sqrt();
        let spent = Some(age / self.life[0].lerp(self.life[1], life)).filter(|&spent| spent < 1.0)?;

        let rise = 1.0.lerp(libm::cosf(self.cone.min(180.0).to_radians()), wide);
        let ((across, along), aside) =
            (spout.direction.any_orthonormal_pair(), Vec2::from_angle(TAU * round));
        let way = spout.direction * rise
            + (across * aside.x + along * aside.y) * (1.0 - rise * rise).max(0.0).sqrt();
        let launch = way * self.speed[0].lerp(self.speed[1], speed);
        // Each puff has its own size and its own eddy, or smoke would be a string of beads.
        let is_puff = self.sprite == "puff";
        let [bulk, eddy @ ..]: [f32; 4] =
            std::array::from_fn(|_| if is_puff { random.signed() as f32 } else { 0.0 });
        let width =
            self.width[0].lerp(self.width[1], if is_puff { spent.midpoint(spent.sqrt()) } else { spent });
        let drift = Vec3::from(eddy) * 0.45 * width;
        let at = |age: f32| {
            let point = spout.position + (self.flight(launch, age) + drift) * spout.scale;
            // The floor gives back a little of the fall.
            point.with_y(point.y.max(-0.25 * point.y))
        };
        let (centre, [right, up, forward]) = (at(age), frame.camera.axes());
        let half = width * (1.0 + 0.35 * bulk) * spout.scale / 2.0;
        let (up, length) = match self.sprite.as_str() {
            "streak" => {
                let trail = (centre - at((age - TRAIL).max(0.0))).reject_from_normalized(forward);
                (trail.normalize_or(up), half + trail.length() / 2.0)
            }
            "flame" => (up, half),
            _ => {
                let rotation = Vec2::from_angle(TAU * roll);
                (up * rotation.x + right * rotation.y, half)
            }
        };
        let cell = (spent * self.frames.element_product() as f32) as u32;
        let corner = UVec2::new(cell % self.frames.x, cell / self.frames.x);
        // What is about to fill the lens fades out.
        let clear = super::ramp((centre - frame.camera.eye).dot(forward), 1.5 * half, 5.0 * half);
        (clear > 0.0).then(|| Sprite {
            centre,
            half_axes: [forward.cross(up) * half, up * length],
            texture: sheet.clone(),
            uv: [corner, corner + 1].map(|corner| corner.as_vec2() / self.frames.as_vec2()),
            colour: Vec4::ONE.with_w(
                clear * if is_puff && self.rate > 0.0 { 0.55 * super::ramp(spent, -0.02, 0.1) } else { 1.0 },
            ),
            glows: self.glows,
        })
    }

    /// How far it has gone, under gravity and a drag that goes with its speed.
    fn flight(&self, launch: Vec3, age: f32) -> Vec3 {
        let (fall, drag) = (Vec3::NEG_Y * GRAVITY * self.gravity, self.drag.max(0.01));
        let coasted = -libm::expm1f(-drag * age) / drag;
        launch * coasted + fall * (age - coasted) / drag
    }
}
