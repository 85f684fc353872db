//! Picks parts by id, by glob, or by a point inside them.

use glam::{DAffine3, DVec3};
use pitcrew_base::{Invalid, invalid, suggestion};
use pitcrew_cad::Model;
use pitcrew_convex_decomp::advanced::Solid;
use pitcrew_geometry::Axis;
use pitcrew_kit::placement::Point;
use wildmatch::WildMatch;

use super::schema::Ids;

#[derive(derive_more::Display)]
pub(super) enum Selector<'a> {
    #[display("id = {_0:?}")]
    Id(&'a str),
    #[display("glob = {_0:?}")]
    Glob(&'a str),
    /// In the file's coordinates.
    #[display("at = {_0}")]
    At(DVec3),
}

impl<'a> Selector<'a> {
    /// A rule has exactly one of the three keys.
    pub fn all_of(
        id: Option<&'a Ids>,
        glob: Option<&'a String>,
        at: Option<Point>,
    ) -> Result<Vec<Self>, Invalid> {
        match (id, glob, at) {
            (Some(Ids::One(id)), None, None) => Ok(vec![Self::Id(id)]),
            (Some(Ids::Many(ids)), None, None) => Ok(ids.iter().map(|id| Self::Id(id)).collect()),
            (None, Some(glob), None) => Ok(vec![Self::Glob(glob)]),
            (None, None, Some(Point(point))) => Ok(vec![Self::At(point)]),
            _ => Err(invalid!("it needs exactly one of `id`, `glob` and `at`")),
        }
    }

    /// One or more, unless it names what the reader left out. A rule that matched nothing would be dropped unseen, and change the hitboxes.
    pub fn parts(&self, model: &Model) -> Result<Vec<usize>, Invalid> {
        let parts = self.matches(model)?;
        let advice = match *self {
            _ if !parts.is_empty() || model.omitted().iter().any(|id| self.names(id)) => return Ok(parts),
            Self::Id(id) => suggestion(id, model.part_ids()),
            Self::Glob(_) => "`pitcrew parts` lists the ids, once the rule is taken out".to_owned(),
            Self::At(_) => "there is nothing solid there, in the model file's own units and axes".to_owned(),
        };
        Err(invalid!("{self} matches nothing; {advice}"))
    }

    fn names(&self, id: &str) -> bool {
        match *self {
            Self::Id(wanted) => id == wanted,
            Self::Glob(glob) => WildMatch::new(glob).matches(id),
            Self::At(_) => false,
        }
    }

    pub fn picks(&self, model: &Model, part: usize) -> bool {
        let part = &model.parts()[part];
        let Self::At(point) = *self else {
            return self.names(&part.id) || part.alias.as_ref().is_some_and(|alias| self.names(alias));
        };
        let point = model.output_from_file() * point;
        model.bounds_of(part).contains(point)
            && Solid::new([model.placed_mesh(part)]).is_ok_and(|solid| solid.contains(point))
    }

    /// A point inside two parts is an error.
    fn matches(&self, model: &Model) -> Result<Vec<usize>, Invalid> {
        let parts = (0..model.parts().len()).filter(|&part| self.picks(model, part)).collect();
        if let Self::At(_) = self { self.at_most_one(model, parts) } else { Ok(parts) }
    }

    pub fn at_most_one(&self, model: &Model, parts: Vec<usize>) -> Result<Vec<usize>, Invalid> {
        if parts.len() > 1 {
            let candidates: Vec<String> =
                parts.iter().map(|&part| format!("`{}`", model.parts()[part].id)).collect();
            return Err(invalid!("{self} could mean {}; pick one", candidates.join(" or ")));
        }
        Ok(parts)
    }
}

pub(super) fn line(model: &Model, point: DVec3, direction: DVec3) -> Axis {
    Axis { point, direction }.transformed(DAffine3::from_mat3(model.output_from_file()))
}

/// Catches a point that was typed in millimetres for a file in metres.
pub(super) fn near(model: &Model, axis: Axis) -> Result<Axis, Invalid> {
    let bounds = model.bounds();
    if axis.point.distance(bounds.centre()) < 3.0 * bounds.diagonal() {
        return Ok(axis);
    }
    let file_from_output = model.output_from_file().inverse();
    let (point, centre) = (file_from_output * axis.point, file_from_output * bounds.centre());
    Err(invalid!(
        "{point:.3} is far from the model, whose middle is at {centre:.3}; points are in the model file's own units"
    ))
}
