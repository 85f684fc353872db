//! Kit parts that are a team's own models.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DMat3, DVec3, Vec3Swizzles};
use pitcrew_base::{FileError, Progress, TomlFile, Warnings};
use pitcrew_cad::Model;
use pitcrew_geometry::{Aabb, Mesh, Moments};
use pitcrew_hitbox::{Look, Settings};
use pitcrew_kit::placement::Collider;
use pitcrew_kit::{Catalogue, Form, Kind, Spinner};

use crate::files::{PARTS, Root};
use crate::{CATALOGUE, CadSource, File};

/// A ramp is fitted if no vertex is above its slope by more than this share of its height.
const RAMP_SLACK: f64 = 0.1;

pub struct PartModel {
    pub file: File,
    /// Turned into the part's frame.
    pub model: Model,
    /// One for each of its parts.
    pub looks: Vec<Look>,
    /// The point of the model that is the part's origin.
    pub origin: DVec3,
    pub collider: Collider,
}

type Models = BTreeMap<String, Arc<PartModel>>;

/// The built-in catalogue with a project's added, and the model of each part that names one.
pub(crate) fn catalogue(text: &TomlFile, root: &Root) -> Result<(Catalogue, Models), FileError> {
    let mut models = Models::new();
    let catalogue = Catalogue::built_in().with_models(text, |part, name| {
        // The folder is the limit of what may be named.
        let file = root.file(format!("{PARTS}/{CATALOGUE}")).beside(name)?;
        let model = PartModel::read(&file, &part.kind, &Progress::default(), &Warnings::default())?;
        Ok(models.entry(part.id.clone()).insert_entry(Arc::new(model)).get().collider)
    })?;
    Ok((catalogue, models))
}

impl PartModel {
    /// A robot file beside it gives its units, its axes and its finishes.
    pub(crate) fn read(
        file: &File,
        kind: &Kind,
        progress: &Progress,
        warnings: &Warnings,
    ) -> Result<Self, FileError> {
        let robot =
            CadSource::open(file, &Settings::default(), Catalogue::built_in())?.robot(progress, warnings)?;
        // A part need not be the size of a robot.
        warnings.withdraw(|warning| matches!(warning, pitcrew_base::Warning::ImplausibleSize { .. }));
        let fitted = |rotation: DMat3| {
            let model = robot.model().rotated(rotation);
            let (origin, collider) = fit(&model, kind);
            Self { file: file.clone(), model, looks: robot.looks(), origin, collider }
        };
        // What turns does so about its own y, whichever way it was modelled.
        let sweep = |it: &Self| it.collider.radius().powi(2) * it.collider.half_extents().y;
        let cost = match kind {
            Kind::Wheel { .. } | Kind::Spinner(Spinner { form: Form::Drum, .. }) => sweep,
            Kind::Spinner(_) => |it: &Self| it.collider.half_extents().y,
            _ => return Ok(fitted(DMat3::IDENTITY)),
        };
        let [x, y, z] = DVec3::AXES;
        let others = [DMat3::from_cols(y, -x, z), DMat3::from_cols(x, -z, y)].map(fitted);
        Ok(others
            .into_iter()
            .fold(fitted(DMat3::IDENTITY), |best, it| if cost(&it) < 0.99 * cost(&best) { it } else { best }))
    }

    /// All of it, about the part's origin.
    pub fn mesh(&self) -> Mesh {
        whole(&self.model).transformed(glam::DAffine3::from_translation(-self.origin))
    }
}

fn whole(model: &Model) -> Mesh {
    let mut mesh = Mesh::default();
    model.parts().iter().for_each(|part| mesh.append(&model.placed_mesh(part)));
    mesh
}

/// Its origin, and a collider about that which holds it. A spinner is balanced, so its centroid is on its axis.
fn fit(model: &Model, kind: &Kind) -> (DVec3, Collider) {
    let (mesh, middle) = (whole(model), model.bounds().centre());
    let volume: Moments = model.parts().iter().map(|part| Moments::of_mesh(&model.placed_mesh(part))).sum();
    let origin = if matches!(kind, Kind::Spinner(_)) && volume.amount > 0.0 {
        volume.centre.with_y(middle.y)
    } else {
        middle
    };
    let points = || mesh.positions.iter().map(|point| point - origin);
    let half = Aabb::of(points().map(DVec3::abs)).max.max(DVec3::splat(0.000_5));
    let collider = match kind {
        Kind::Spinner(Spinner { form: Form::Bar, .. }) => Collider::Box((2.0 * half).into()),
        Kind::Wheel { .. } | Kind::Spinner(_) | Kind::Ranged(_) => Collider::Cylinder {
            radius: points().map(|point| point.xz().length()).fold(0.0, f64::max),
            length: 2.0 * half.y,
        },
        _ if points().all(|point| point.y / half.y + point.z / half.z <= 2.0 * RAMP_SLACK) => {
            Collider::Wedge((2.0 * half).into())
        }
        _ => Collider::Box((2.0 * half).into()),
    };
    (origin, collider)
}
