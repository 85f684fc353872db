//! Holds any hitboxes against the CAD.

mod floor;
mod read;
mod reference;
mod sweep;
mod table;
mod warning;

use glam::DVec3;
use pitcrew_base::{Length, Progress, Warnings};
use pitcrew_cad::Model;
use pitcrew_colliders::Role;
use pitcrew_convex_decomp::Excess;
use pitcrew_convex_decomp::advanced::Union;
use pitcrew_geometry::Aabb;
use rayon::prelude::*;
use serde::Serialize;

use crate::{FitError, Robot, Segmentation};
use floor::{FloorAudit, NamedMesh};
pub use read::HitboxFile;
use reference::Reference;
use sweep::{AuditedRotor, Ratio, RotorAudit, Sweep};
pub use table::Table;
use warning::AuditWarning;

/// The least distance that is sure to be found, as a share of the diagonal: by default, and at best.
const RESOLUTION: f64 = 5e-4;
const FINEST_RESOLUTION: f64 = 5e-5;

/// One set of hitboxes against the CAD, and perhaps an earlier one too.
pub struct Audit {
    /// Upright, as every position here is measured.
    pub model: Model,
    pub after: Findings,
    pub before: Option<Findings>,
}

/// Lengths are metres.
#[derive(Clone, Debug, Serialize)]
pub struct Findings {
    pub shapes: usize,
    #[serde(flatten)]
    pub errors: Errors,
    /// A distance under this may be measured as smaller than it is.
    pub resolution: f64,
    /// The diameter of the ball that the excess is measured by, if it is not by a point.
    pub probe: Option<f64>,
    /// The width, height and length of the box round everything.
    pub size: [Ratio; 3],
    pub bodies: Vec<RotorAudit>,
    pub floor: Vec<FloorAudit>,
    pub parts: Vec<PartAudit>,
    /// It says what it was fitted to, and that is not this model. Its errors and its ratios then mean little.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_of_other_cad: bool,
    #[serde(skip)]
    pub hitboxes: HitboxFile,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Errors {
    /// How far the hitboxes reach into empty space.
    pub excess: f64,
    pub excess_at: Option<DVec3>,
    /// How far the model sticks out of them.
    pub miss: f64,
    pub miss_at: Option<DVec3>,
}

#[derive(Clone, Debug, Serialize)]
pub struct PartAudit {
    pub id: String,
    pub shapes: usize,
    #[serde(flatten)]
    pub errors: Errors,
    /// If it spins, and has shapes of its own.
    #[serde(flatten)]
    pub sweep: Option<Sweep>,
}

impl Findings {
    /// Each distance that a limit holds to, by what it is called.
    pub fn distances(&self) -> Vec<(String, f64)> {
        let stages = self.bodies.iter().filter_map(|body| {
            let bands = body.bands?;
            Some((format!(" of `{}` at speed", body.name), [bands.excess, bands.miss]))
        });
        let all = [(String::new(), [self.errors.excess, self.errors.miss])].into_iter().chain(stages);
        all.flat_map(|(of, [excess, miss])| [(format!("excess{of}"), excess), (format!("miss{of}"), miss)])
            .collect()
    }
}

impl Errors {
    fn worst(excesses: impl Iterator<Item = Excess>, misses: impl Iterator<Item = Excess>) -> Self {
        fn worst(points: impl Iterator<Item = Excess>) -> (f64, Option<DVec3>) {
            let worst =
                points.filter(|point| point.distance > 0.0).max_by(|a, b| a.distance.total_cmp(&b.distance));
            worst.map_or((0.0, None), |worst| (worst.distance, Some(worst.at)))
        }
        let ((excess, excess_at), (miss, miss_at)) = (worst(excesses), worst(misses));
        Self { excess, excess_at, miss, miss_at }
    }
}

/// Measures finely enough to tell whether either error is over `max_error`. With no `probe`, it takes that of `after`.
pub fn audit(
    (robot, segmentation): (&Robot, Segmentation),
    (after, before): (&HitboxFile, Option<&HitboxFile>),
    [max_error, probe]: [Option<Length>; 2],
    progress: &Progress,
    warnings: &Warnings,
) -> Result<Audit, FitError> {
    let mut cad = Reference::new(robot, after, segmentation, warnings)?;
    let diagonal = cad.plan.model.bounds().diagonal();
    let probe = probe.map(|length| length.resolve(diagonal)).or(after.probe);
    cad.solid = cad.solid.with_probe(probe);
    let wanted = max_error.map_or(f64::MAX, |limit| limit.resolve(diagonal) / 2.0);
    let resolution = wanted.clamp(FINEST_RESOLUTION * diagonal, RESOLUTION * diagonal);
    progress.begin("measuring", 0);
    let measure = |hitboxes| {
        progress.check()?;
        let findings = Findings { probe, ..findings(&cad, cad.lined_up(hitboxes, warnings), resolution)? };
        let scale = DVec3::from(findings.size.map(|ratio| ratio.hitboxes)).length() / diagonal;
        if !(0.05..9.0).contains(&scale) {
            warnings.push(AuditWarning::HitboxesOutOfScale {
                file: hitboxes.name.clone(),
                percent: format!("{:.1}", 100.0 * scale),
            });
        }
        Ok::<_, FitError>(findings)
    };
    let (after, before) = (measure(after)?, before.map(measure).transpose()?);
    let other = before.iter().filter(|before| before.is_of_other_cad);
    warnings.extend(other.map(|before| AuditWarning::OtherCad { file: before.hitboxes.name.clone() }));
    Ok(Audit { after, before, model: cad.plan.model })
}

fn findings(cad: &Reference, hitboxes: HitboxFile, resolution: f64) -> Result<Findings, FitError> {
    let colliders = &hitboxes.colliders;
    let union = Union::new(colliders.iter().map(|collider| &collider.hull).collect(), resolution)
        .map_err(|cause| FitError::bad_part(&hitboxes.name, &cause))?;
    let excesses: Vec<Excess> =
        (0..colliders.len()).into_par_iter().map(|index| union.excess(index, &cad.solid)).collect();
    let misses: Vec<Excess> = cad.meshes.par_iter().map(|mesh| union.miss(mesh)).collect();
    let owners: Vec<Vec<usize>> = colliders.par_iter().map(|collider| cad.owners(collider)).collect();
    let rotors = AuditedRotor::all(cad, &hitboxes, &owners);

    let part = |(part, id): (usize, &str)| {
        let own: Vec<usize> =
            (0..owners.len()).filter(|&collider| owners[collider].contains(&part)).collect();
        let is_alone = own.iter().all(|&collider| owners[collider].len() == 1);
        let rotor = rotors.iter().find(|rotor| is_alone && rotor.parts.contains(&part));
        PartAudit {
            id: id.to_owned(),
            shapes: own.len(),
            errors: Errors::worst(own.iter().map(|&collider| excesses[collider]), [misses[part]].into_iter()),
            sweep: rotor.and_then(|rotor| Sweep::of(cad, &hitboxes, rotor.axis, &[part], &own)),
        }
    };
    let bounds = colliders.iter().map(|collider| collider.hull.bounds()).fold(Aabb::EMPTY, Aabb::union);
    let bodies = Vec::from_iter(rotors.iter().map(|rotor| rotor.audit(cad, &hitboxes, resolution)));
    Ok(Findings {
        is_of_other_cad: is_of_other_cad(cad, &hitboxes, &bodies),
        shapes: colliders.len(),
        errors: Errors::worst(excesses.iter().copied(), misses.iter().copied()),
        resolution,
        probe: None,
        size: [0, 1, 2].map(|axis| Ratio::new(cad.plan.model.size()[axis], bounds.size()[axis])),
        bodies,
        floor: floors(cad, &hitboxes, &rotors),
        parts: cad.plan.model.part_ids().enumerate().map(part).collect(),
        hitboxes,
    })
}

/// The volume has changed, or a rotor's parts are no longer round the axis that it has.
fn is_of_other_cad(cad: &Reference, hitboxes: &HitboxFile, bodies: &[RotorAudit]) -> bool {
    let Some(then) = hitboxes.volume else { return false };
    let now: f64 = cad.solid.source_volumes().iter().map(|volume| volume.amount).sum();
    let has_moved = |body: &RotorAudit| {
        let joint = hitboxes.rotors.iter().find(|rotor| rotor.name == body.name)?.joint.as_ref()?;
        Some(body.shapes?.reach.cad > 1.02 * joint.radius)
    };
    (now / then - 1.0).abs() > 0.002 || bodies.iter().filter_map(has_moved).any(|has_moved| has_moved)
}

/// A collider goes by its part's name, if it states just one.
fn floors(cad: &Reference, hitboxes: &HitboxFile, rotors: &[AuditedRotor]) -> Vec<FloorAudit> {
    let model = &cad.plan.model;
    let axis = |holds: &dyn Fn(&AuditedRotor) -> bool| {
        rotors.iter().find(|rotor| rotor.role == Role::Weapon && holds(rotor)).map(|rotor| rotor.axis)
    };
    let part = |(index, id)| (id, &cad.meshes[index], axis(&|rotor| rotor.parts.contains(&index)));
    let collider = |index: usize| {
        let collider = &hitboxes.colliders[index];
        let name = if let [part] = &collider.parts[..] { part } else { &collider.name };
        (name.as_str(), collider.hull.mesh(), axis(&|rotor| rotor.colliders.contains(&index)))
    };
    let parts: Vec<NamedMesh> = model.part_ids().enumerate().map(part).collect();
    let colliders: Vec<NamedMesh> = (0..hitboxes.colliders.len()).map(collider).collect();
    floor::audit(&parts, &colliders, cad.centre_of_mass, model.bounds().diagonal())
}
