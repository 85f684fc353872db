use std::path::Path;

use pitcrew_base::TomlDocument;

use crate::files::{BOTS, CAD, PIECES, SHOTS};
use crate::{CATALOGUE, File, MATCHES, PARTS, SETS};

const REELS: &str = "reels";

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum AssetKind {
    Decal,
    Texture,
    Sound,
    Effect,
    Part,
    Bot,
    Set,
    Reel,
}

impl AssetKind {
    pub fn folder(self) -> &'static str {
        match self {
            Self::Decal => "decals",
            Self::Texture => "textures",
            Self::Sound => "sounds",
            Self::Effect => "effects",
            Self::Part => PARTS,
            Self::Bot => BOTS,
            Self::Set => SETS,
            Self::Reel => REELS,
        }
    }

    /// By what is in it. A texture may be just like a decal, and is then known only by its folder.
    pub fn of_toml(path: &Path) -> Option<Self> {
        let file = File::on_disk(path.to_owned());
        let is_toml = path.extension()?.eq_ignore_ascii_case("toml");
        let toml: TomlDocument = is_toml.then(|| file.toml())?.ok()?.text().parse().ok()?;
        let signs = [
            (Self::Sound, &["voice"][..]),
            (Self::Effect, &["emitter"]),
            (Self::Reel, &["scene"]),
            (Self::Bot, &["chassis"]),
            (Self::Set, &["piece.0.at"]),
            (Self::Texture, &["colour", "roughness", "metallic", "layer.*.roughness", "layer.*.metallic"]),
            (
                if file.folder_name() == "textures" { Self::Texture } else { Self::Decal },
                &["layer", "image", "svg"],
            ),
        ];
        signs
            .into_iter()
            .find(|(_, keys)| keys.iter().any(|key| !toml.matching(key).is_empty()))
            .map(|it| it.0)
    }

    /// Where other files name one: a folder or a file of the project, and a pattern for paths in it.
    pub(super) fn references(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Decal => &[
                (BOTS, "sticker.*.id"),
                (CAD, "sticker.*.id"),
                (PIECES, "sticker.*.id"),
                (CATALOGUE, "sticker.*.id"),
            ],
            Self::Texture => &[(CATALOGUE, "piece.*.texture")],
            Self::Part => &[(BOTS, "part.*.id")],
            Self::Bot => {
                &[(REELS, "scene.*.bots.*"), (SHOTS, "scene.*.bots.*"), (MATCHES, "team.*.robot.*.bot")]
            }
            Self::Set => &[(REELS, "scene.*.set"), (SHOTS, "scene.*.set"), (MATCHES, "set")],
            Self::Sound | Self::Effect | Self::Reel => &[],
        }
    }

    /// What follows `format` in a new one. Bots and sets are begun in their editors, and parts from a model.
    pub(super) fn starter(self) -> Option<&'static str> {
        Some(match self {
            Self::Decal => "\n[[layer]]\ncolour = \"#f2b705\"\nshapes = [{ circle = 0.8 }]\n",
            Self::Texture => "colour = \"#8a8f98\"\nroughness = 0.5\nmetallic = 1\n",
            Self::Sound => {
                "family = \"impact\"\nseconds = 1\n\n[[voice]]\n\
                 source.plate = { material = \"steel\", size = 0.25, thickness = 0.003, hardness = 0.8 }\n"
            }
            Self::Effect => {
                "\n[[emitter]]\nsprite = \"streak\"\ncolours = [\"#ffd25a\", \"#a8200a\"]\nburst = 40\n\
                 life = [0.4, 0.9]\nspeed = [1, 4]\ncone = 50\nwidth = [0.05, 0.02]\ngravity = 1\nglows = true\n"
            }
            Self::Reel => "\n[[scene]]\nshow = \"showcase\"\n",
            Self::Part | Self::Bot | Self::Set => return None,
        })
    }
}
