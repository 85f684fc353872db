//! The CAD as an audit needs it, and how hitboxes are lined up with it and shared among its parts.

use glam::{DMat3, DVec3};
use pitcrew_base::{Warning, Warnings};
use pitcrew_colliders::Role;
use pitcrew_convex_decomp::Hull;
use pitcrew_convex_decomp::advanced::Solid;
use pitcrew_geometry::{Aabb, Mesh, Moments};

use super::read::{AuditedCollider, HitboxFile};
use super::warning::AuditWarning;
use crate::assembly::solid_of;
use crate::mass::{self, Weighed};
use crate::plan::Plan;
use crate::{FitError, Robot, Segmentation};

/// Points just under the surface of the whole model, and as many again shared evenly among its parts.
const SAMPLES: usize = 20_000;

pub(super) struct Reference {
    pub plan: Plan,
    pub solid: Solid,
    /// Each part, in place.
    pub meshes: Vec<Mesh>,
    pub centre_of_mass: DVec3,
    /// As `pitcrew hitbox` would turn and scale the file.
    plain_from_file: DMat3,
    /// For each part, the area that one sample stands for, and the samples.
    samples: Vec<(f64, Vec<DVec3>)>,
}

/// The turn, without the scale.
fn rotation_of(matrix: DMat3) -> DMat3 {
    matrix / matrix.x_axis.length()
}

impl Reference {
    /// It stands as a rigged set says. Otherwise its wheels decide, and failing those the set again.
    pub fn new(
        robot: &Robot,
        hitboxes: &HitboxFile,
        segmentation: Segmentation,
        warnings: &Warnings,
    ) -> Result<Self, FitError> {
        let guesses = segmentation.doubts.clone();
        let mut plan = segmentation.into_plan(robot);
        let has_wheels = plan.bodies.iter().any(|body| body.role == Role::Wheel);
        if hitboxes.output_from_file.is_some() || has_wheels {
            warnings.withdraw(|warning| matches!(warning, Warning::GuessedUp { .. }));
        }
        if let Some(stated) = hitboxes.output_from_file.filter(|_| hitboxes.is_rigged || !has_wheels) {
            let rotation = rotation_of(stated) * rotation_of(plan.model.output_from_file()).transpose();
            plan = plan.rotated(rotation);
        } else {
            warnings
                .extend(guesses.into_iter().filter(|warning| matches!(warning, Warning::GuessedAxes { .. })));
        }

        let solid = solid_of(&plan.model)?;
        let weighed = |(part, &volume): (usize, &Moments)| Weighed {
            volume,
            role: plan.bodies[plan.body_of(part)].role,
            stated: plan.rules[part].material,
        };
        let weighed: Vec<Weighed> = solid.source_volumes().iter().enumerate().map(weighed).collect();
        let total = plan.mass.and_then(|total| total.target(&weighed));
        let mass: Moments = mass::of_parts(&weighed, total, &Warnings::default()).into_iter().sum();
        let meshes: Vec<Mesh> = plan.model.parts().iter().map(|part| plan.model.placed_mesh(part)).collect();
        Ok(Self {
            samples: meshes.iter().map(|mesh| samples(mesh, solid.mesh(), meshes.len())).collect(),
            centre_of_mass: if mass.amount > 0.0 { mass.centre } else { solid.bounds().centre() },
            plain_from_file: robot.model.output_from_file(),
            plan,
            solid,
            meshes,
        })
    }

    /// A mesh file does not say how it was turned, so the likeliest of three ways is taken: as `hitbox`
    /// writes, as `rig` does, or as the model's own file is drawn.
    pub fn lined_up(&self, hitboxes: &HitboxFile, warnings: &Warnings) -> HitboxFile {
        let ours = self.plan.model.output_from_file();
        let from = |theirs: DMat3| hitboxes.transformed(rotation_of(ours) * rotation_of(theirs).transpose());
        if let Some(stated) = hitboxes.output_from_file {
            return from(stated);
        }
        let ways = [from(self.plain_from_file), from(ours), hitboxes.transformed(ours)];
        let misfits = ways.each_ref().map(|way| self.misfit(way));
        let best =
            (1..ways.len()).fold(0, |best, way| if misfits[way] < 0.7 * misfits[best] { way } else { best });
        if best == 2 {
            warnings.push(AuditWarning::HitboxesInFileFrame { file: hitboxes.name.clone() });
        }
        ways[best].clone()
    }

    /// Roughly how far apart the parts and the hitboxes are.
    fn misfit(&self, hitboxes: &HitboxFile) -> f64 {
        let parts: Vec<Aabb> = self.meshes.iter().map(Mesh::bounds).collect();
        let hulls: Vec<Aabb> = hitboxes.colliders.iter().map(|collider| collider.hull.bounds()).collect();
        let stray = |these: &[Aabb], those: &[Aabb]| {
            let to_nearest =
                |corner| those.iter().map(|other| other.gap(Aabb::of([corner]))).fold(f64::MAX, f64::min);
            these.iter().flat_map(|own| own.corners()).map(to_nearest).sum::<f64>() / these.len() as f64
        };
        stray(&parts, &hulls) + stray(&hulls, &parts)
    }

    /// The parts with these ids. `id` and its pieces `id/1`, `id/2` stand for each other.
    pub fn named(&self, ids: &[String]) -> Vec<usize> {
        let is_piece =
            |piece: &str, whole: &str| piece.rsplit_once('/').is_some_and(|(stem, _)| stem == whole);
        let matches = |own: &str| ids.iter().any(|id| id == own || is_piece(id, own) || is_piece(own, id));
        self.plan.model.part_ids().enumerate().filter(|(_, id)| matches(id)).map(|(part, _)| part).collect()
    }

    /// For each part, its area inside any of the hulls, and its whole area.
    pub fn held_by(&self, hulls: &[&Hull]) -> Vec<[f64; 2]> {
        let held = |(area, points): &(f64, Vec<DVec3>)| {
            let inside = points.iter().filter(|&&point| hulls.iter().any(|hull| hull.contains(point, 0.0)));
            [inside.count(), points.len()].map(|count| area * count as f64)
        };
        self.samples.iter().map(held).collect()
    }

    /// The parts that a collider names, or else the one that it seems to be drawn round.
    pub fn owners(&self, collider: &AuditedCollider) -> Vec<usize> {
        if let named @ [_, ..] = &self.named(&collider.parts)[..] {
            return named.to_vec();
        }
        // Holding much of a part counts, and so does holding all of it.
        let claims: Vec<f64> = self
            .held_by(&[&collider.hull])
            .iter()
            .map(|[held, whole]| held * (held / whole).sqrt())
            .collect();
        let best = (0..claims.len())
            .filter(|&part| claims[part] > 0.0)
            .max_by(|&a, &b| claims[a].total_cmp(&claims[b]));
        best.into_iter().collect()
    }
}

/// They lie a little inside, so that a neighbour's hull, which only touches the part, holds none.
fn samples(mesh: &Mesh, whole: &Mesh, parts: usize) -> (f64, Vec<DVec3>) {
    let Ok(solid) = Solid::new([mesh.clone()]) else { return (0.0, Vec::new()) };
    let share = mesh.triangles.len() as f64 / whole.triangles.len() as f64;
    let points = solid.surface_points((SAMPLES as f64 * share) as usize + (SAMPLES / parts).max(8));
    let area: f64 = (0..mesh.triangles.len()).map(|triangle| mesh.area_vector(triangle).length()).sum();
    let depth = 0.002 * mesh.bounds().diagonal();
    (area / points.len() as f64, points.into_iter().map(|(point, normal)| point - normal * depth).collect())
}
