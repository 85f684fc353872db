//! What a model's surfaces are made of.

use pitcrew_base::Colour;
use pitcrew_cad::display::{Material, Primitive};
use pitcrew_geometry::Mesh;

/// What a piece of a part is made of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Finish {
    /// The part's own colour, as paint or plastic.
    Painted,
    /// The part's own colour, as metal.
    Anodised,
    Steel,
    DarkSteel,
    Copper,
    Rubber,
    Black,
    Red,
    Yellow,
    White,
}

pub(super) type Pieces = Vec<(Finish, Mesh)>;

impl Finish {
    pub fn material(self, own: Colour) -> Material {
        let (name, colour, metallic, roughness) = match self {
            Self::Painted => ("paint", own.0, 0.0, 0.45),
            Self::Anodised => ("anodised", own.0, 0.75, 0.38),
            Self::Steel => ("steel", [200, 204, 210], 1.0, 0.28),
            Self::DarkSteel => ("dark steel", [74, 78, 86], 1.0, 0.45),
            Self::Copper => ("copper", [216, 128, 74], 1.0, 0.35),
            Self::Rubber => ("rubber", [32, 33, 35], 0.0, 0.9),
            Self::Black => ("black plastic", [24, 25, 28], 0.0, 0.5),
            Self::Red => ("red plastic", [200, 30, 30], 0.0, 0.5),
            Self::Yellow => ("yellow plastic", [240, 190, 24], 0.0, 0.5),
            Self::White => ("label", [232, 232, 226], 0.0, 0.6),
        };
        Material::plain(name, Colour(colour), metallic, roughness)
    }
}

pub(super) fn primitive_of(primitives: &mut Vec<Primitive>, material: usize) -> &mut Primitive {
    let index = primitives.iter().position(|primitive| primitive.material == material).unwrap_or_else(|| {
        primitives.push(Primitive { material, ..Primitive::default() });
        primitives.len() - 1
    });
    &mut primitives[index]
}
