//! What a click on the model does.

use glam::DVec3;
use pitcrew_colliders::Body;
use pitcrew_hitbox::{Editor, RoundFace};

use super::scene::Hit;

#[derive(Clone, Default, PartialEq)]
pub enum Tool {
    #[default]
    Select,
    /// Of the selected body.
    Axis,
    /// With its decal's name.
    Sticker(String),
    Wheel,
    Bore,
    Box,
}

impl Tool {
    pub fn advice(&self) -> Option<&'static str> {
        Some(match self {
            Self::Select => return None,
            Self::Axis => "Click the bore, shaft or rim that it turns about.",
            Self::Sticker(_) => "Click where the sticker goes.",
            Self::Wheel => "Click the shaft that the wheel goes on.",
            Self::Bore => "Click the bore that must stay open.",
            Self::Box => "Click a face beside the gap that must stay open.",
        })
    }

    /// `up` is the way that the top of the view is.
    pub fn apply(
        &self,
        hit: Hit,
        up: DVec3,
        body: Option<&Body>,
        editor: &mut Editor,
    ) -> Result<(), &'static str> {
        let (model, spot) = (editor.model(), [hit.point, hit.normal]);
        let round = || {
            RoundFace::at(model, hit.part, hit.point)
                .ok_or("Nothing is round there. Click nearer to a circle.")
        };
        match self {
            Self::Select => {}
            Self::Axis => {
                let (body, mut axis) = (body.ok_or("Select a body first.")?, round()?.axis);
                // A face has no sense of rotation, and a range has.
                axis.direction *=
                    editor.axis_of(body).map_or(1.0, |old| old.direction.dot(axis.direction).signum());
                editor.state_axis_of(body, axis);
            }
            Self::Sticker(decal) => drop(editor.add_sticker(decal, spot, up)),
            Self::Wheel => drop(editor.add_wheel(round()?, hit.point)),
            Self::Bore => drop(editor.keep_bore_open(round()?)),
            Self::Box => drop(editor.keep_box_open(spot)),
        }
        Ok(())
    }
}
