//! What each spinning body's hitboxes sweep, beside what its parts do.

use pitcrew_colliders::Role;
use pitcrew_geometry::{Axis, Band, Mesh};
use serde::Serialize;

use super::read::HitboxFile;
use super::reference::Reference;
use crate::bands::{Profile, hausdorff_distance, outline};
use crate::rig;

/// A spinning body, with its parts and its colliders.
pub(super) struct AuditedRotor {
    pub name: String,
    pub role: Role,
    pub axis: Axis,
    pub parts: Vec<usize>,
    pub colliders: Vec<usize>,
    bands: Vec<Band>,
}

/// The hitboxes' size beside the CAD's.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Ratio {
    #[serde(rename = "metal")]
    pub cad: f64,
    pub hitboxes: f64,
    /// 100 is a perfect match.
    pub percent: f64,
}

/// What something sweeps about an axis.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Sweep {
    /// Along the axis, from end to end.
    pub width: Ratio,
    /// From the axis.
    pub reach: Ratio,
    /// Of the outline, turned right round. A gap between rings is not in it; a bore is.
    pub swept_volume: Ratio,
}

#[derive(Clone, Debug, Serialize)]
pub struct RotorAudit {
    pub name: String,
    pub role: Role,
    /// Of its shapes. `None` if it has none.
    #[serde(flatten)]
    pub shapes: Option<Sweep>,
    /// Of its swept stage, if the set has one.
    pub bands: Option<BandAudit>,
}

/// A swept stage against the volume that the parts sweep. Distances are in metres.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct BandAudit {
    #[serde(flatten)]
    pub sweep: Sweep,
    /// How far the bands reach out of that solid.
    pub excess: f64,
    /// How far it sticks out of them.
    pub miss: f64,
}

impl Ratio {
    pub(super) fn new(cad: f64, hitboxes: f64) -> Self {
        Self { cad, hitboxes, percent: 100.0 * hitboxes / cad }
    }
}

impl Sweep {
    /// `None` if either side has nothing.
    fn of_bands(cad: &[Band], hitboxes: &[Band]) -> Option<Self> {
        let width = |bands: &[Band]| {
            bands.iter().map(|band| band.to).fold(f64::MIN, f64::max)
                - bands.iter().map(|band| band.from).fold(f64::MAX, f64::min)
        };
        let reach = |bands: &[Band]| bands.iter().map(|band| band.radius).fold(0.0, f64::max);
        let volume = |bands: &[Band]| {
            bands.iter().map(|band| std::f64::consts::PI * band.radius.powi(2) * (band.to - band.from)).sum()
        };
        let ratio = |measure: &dyn Fn(&[Band]) -> f64| Ratio::new(measure(cad), measure(hitboxes));
        (!cad.is_empty() && !hitboxes.is_empty()).then(|| Self {
            width: ratio(&width),
            reach: ratio(&reach),
            swept_volume: ratio(&volume),
        })
    }

    pub(super) fn of(
        cad: &Reference,
        hitboxes: &HitboxFile,
        axis: Axis,
        parts: &[usize],
        colliders: &[usize],
    ) -> Option<Self> {
        let hulls = colliders.iter().map(|&collider| hitboxes.colliders[collider].hull.mesh());
        Self::of_bands(&slices(parts.iter().map(|&part| &cad.meshes[part]), axis), &slices(hulls, axis))
    }
}

fn slices<'a>(meshes: impl Iterator<Item = &'a Mesh>, axis: Axis) -> Vec<Band> {
    let whole = Mesh::from_iter(meshes.cloned());
    if whole.triangles.is_empty() { Vec::new() } else { Profile::of(&whole, axis).slices().to_vec() }
}

impl AuditedRotor {
    /// The set's own spinning bodies, then those found in the CAD that it does not state. `owners` has each
    /// collider's parts.
    pub fn all(cad: &Reference, hitboxes: &HitboxFile, owners: &[Vec<usize>]) -> Vec<Self> {
        let in_body = |name: &str| -> Vec<usize> {
            (0..owners.len())
                .filter(|&collider| hitboxes.colliders[collider].body.as_deref() == Some(name))
                .collect()
        };
        let mut rotors = Vec::new();
        for (stated, joint) in hitboxes.rotors.iter().filter_map(|body| Some((body, body.joint.as_ref()?))) {
            let (colliders, mut parts) = (in_body(&stated.name), cad.named(&stated.parts));
            if parts.is_empty() {
                parts = likely_parts(cad, colliders.iter().flat_map(|&collider| &owners[collider]));
            }
            let (name, role, axis) = (stated.name.clone(), stated.role, joint.axis.into());
            // A weapon with no band covers nothing at speed, and is measured so.
            let nothing = (role == Role::Weapon && joint.bands.is_empty()).then_some(Band {
                from: 0.0,
                to: 0.0,
                radius: 0.0,
            });
            let bands = joint.bands.iter().copied().chain(nothing).collect();
            rotors.push(Self { name, role, axis, parts, colliders, bands });
        }

        let plan = &cad.plan;
        let mut found: Vec<(&str, Role, Axis, &[usize])> = (plan.bodies.iter())
            .filter_map(|body| Some((body.name.as_str(), body.role, body.joint?.axis, &body.parts[..])))
            .collect();
        if let [lone] = plan.model.parts() {
            found.extend(
                rig::lone_axis(&plan.model).map(|axis| (lone.id.as_str(), Role::Weapon, axis, &[0][..])),
            );
        }
        for (name, role, axis, parts) in found {
            if !hitboxes.is_rigged
                && rotors.iter().all(|known| !known.parts.iter().any(|part| parts.contains(part)))
            {
                let is_its = |&collider: &usize| {
                    !owners[collider].is_empty() && owners[collider].iter().all(|part| parts.contains(part))
                };
                let colliders = (0..owners.len()).filter(is_its).collect();
                rotors.push(Self {
                    name: name.to_owned(),
                    role,
                    axis,
                    parts: parts.to_vec(),
                    colliders,
                    bands: Vec::new(),
                });
            }
        }
        rotors.retain(|rotor| matches!(rotor.role, Role::Wheel | Role::Weapon));
        rotors
    }

    pub fn audit(&self, cad: &Reference, hitboxes: &HitboxFile, resolution: f64) -> RotorAudit {
        let own = slices(self.parts.iter().map(|&part| &cad.meshes[part]), self.axis);
        RotorAudit {
            name: self.name.clone(),
            role: self.role,
            shapes: Sweep::of(cad, hitboxes, self.axis, &self.parts, &self.colliders),
            bands: Sweep::of_bands(&own, &self.bands).map(|sweep| BandAudit {
                sweep,
                excess: hausdorff_distance(&self.bands, &outline(&own, self.role), resolution),
                miss: hausdorff_distance(&own, &self.bands, resolution),
            }),
        }
    }
}

/// These parts, and all that were found to turn with them.
fn likely_parts<'a>(cad: &Reference, owners: impl Iterator<Item = &'a usize>) -> Vec<usize> {
    let with_body = |&part: &usize| match cad.plan.body_of(part) {
        0 => vec![part],
        body => cad.plan.bodies[body].parts.clone(),
    };
    let mut parts: Vec<usize> = owners.flat_map(with_body).collect();
    parts.sort_unstable();
    parts.dedup();
    parts
}
