//! Which sounds a robot makes.

use pitcrew_arena::design::Mount;
use pitcrew_kit::{Armour, Kind};
use pitcrew_project::{LoadedBot, Origin, Project};

use super::Cue;
use crate::stage::ramp;

const PLASTIC: &str = "plastic";

pub struct Voice {
    /// For each part, the word in the names of its impacts.
    pub(super) materials: Vec<String>,
    /// For each link that is a powered spinner, its loop and the speed that it is played as baked at.
    pub(super) whirs: Vec<Option<(String, f32)>>,
    /// For each link, how it rings when it strikes or is struck.
    pub(super) rings: Vec<Option<String>>,
    /// For each link that is a turret, its sound.
    pub(super) shots: Vec<Option<String>>,
}

impl Voice {
    pub fn of(bot: &LoadedBot, project: &Project) -> Self {
        let (design, has) = (&bot.design, |name: &String| project.recipe("sounds", name).is_some());
        let of_armour = |armour: &Armour| match has(&format!("impact_{}_heavy", armour.id)) {
            true => armour.id.clone(),
            false => if armour.metallic < 0.5 { PLASTIC } else { "steel" }.to_owned(),
        };
        let material =
            |part: &pitcrew_arena::design::DesignPart| match (&design.links[part.link].mount, &bot.origin) {
                (Mount::Wheel(_), _) => PLASTIC.to_owned(),
                (Mount::Frame, Origin::Kit(layout)) => of_armour(&layout.armour),
                (Mount::Frame, Origin::Cad(_)) => "aluminium".to_owned(),
                _ => "steel".to_owned(),
            };
        let whir = |(index, link): (usize, &pitcrew_arena::design::Link)| {
            let Mount::Spinner(spinner) = &link.mount else { return None };
            Some((bot.whir(index, project)?, spinner.motor?.speed as f32))
        };
        let shot = |link: usize| {
            let Origin::Kit(layout) = &bot.origin else { return None };
            let mut own = layout.parts.iter().zip(&design.parts).filter(|(_, part)| part.link == link);
            own.find_map(|(placed, _)| {
                let Kind::Ranged(gun) = placed.part.kind else { return None };
                [&placed.part.id, gun.shot.weapon()].map(|name| format!("shot_{name}")).into_iter().find(has)
            })
        };
        let ring = |link: usize| match design.links[link].mount {
            Mount::Frame | Mount::Weld => Some(format!("hit/{}.frame", design.name)),
            _ => bot.spinner_number(link).map(|number| format!("hit/{}.{number}", design.name)),
        };
        Self {
            rings: (0..design.links.len()).map(ring).collect(),
            shots: (0..design.links.len()).map(shot).collect(),
            materials: design.parts.iter().map(material).collect(),
            whirs: design.links.iter().enumerate().map(whir).collect(),
        }
    }

    pub(crate) fn is_metal(&self, part: usize) -> bool {
        self.materials[part] != PLASTIC
    }

    /// A loop for each spinner. `speed` gives a link's speed from its top speed, and `place` a cue that is in the
    /// right place.
    pub fn whirs(&self, speed: impl Fn(usize, f32) -> f32, place: &Cue) -> impl Iterator<Item = (Cue, u64)> {
        self.whirs.iter().enumerate().filter_map(move |(link, whir)| {
            let (sound, top) = whir.clone()?;
            // A rotor that has nearly stopped would only tick.
            let share = (speed(link, top).abs() / top).min(1.5);
            Some((
                Cue {
                    sound,
                    gain: 0.6 * place.gain * share.sqrt() * ramp(share, 0.06, 0.25),
                    rate: place.rate * share,
                    ..*place
                },
                link as u64,
            ))
        })
    }
}
