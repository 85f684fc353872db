//! The files of a new project, and the schemas that let editors complete them.

use pitcrew_base::toml_edits::quoted;
use pitcrew_base::{FileError, PROJECT_FILE, schema_of};
use pitcrew_kit::set::{BlueprintFile, SetFile};
use pitcrew_kit::{Bot, Catalogue, Match};
use serde_json::{Value, json};

use crate::files::{FOLDERS, Root};
use crate::{CATALOGUE, FORMAT, Manifest};

pub const SCHEMAS: &str = "schemas";
const SAMPLE_ROBOT: &str = "cad/waist_drum.glb";

/// Each file's path in the project, and its contents: the presets and recipes to edit, and a sample of CAD.
pub fn starter_files(name: &str) -> Result<Vec<(String, Vec<u8>)>, FileError> {
    let with_schema =
        |schema: &str, text: &[u8]| [format!("#:schema {schema}.schema.json\n").as_bytes(), text].concat();
    let manifest = format!("format = {FORMAT}\nname = {}\n", quoted(name));
    let mut files = vec![
        (PROJECT_FILE.to_owned(), with_schema("./schemas/project", manifest.as_bytes())),
        (CATALOGUE.to_owned(), with_schema("./schemas/catalogue", include_bytes!("starter_catalogue.toml"))),
    ];
    files.extend(Root::Embedded.file(SAMPLE_ROBOT).copies()?);
    for (folder, schema) in FOLDERS {
        for file in Root::Embedded.list(folder)? {
            files.push((
                format!("{folder}/{}", file.name()),
                with_schema(&format!("../schemas/{schema}"), &file.bytes()?),
            ));
        }
    }
    Ok(files)
}

/// A JSON Schema for each kind of TOML file, and for `more`. The bot's offers this catalogue's ids.
pub fn schema_files(catalogue: &Catalogue, more: Vec<(&str, Value)>) -> Vec<(String, Vec<u8>)> {
    let mut bot = schema_of::<Bot>().to_value();
    let Catalogue { parts, armours, classes, paints, stickers, .. } = catalogue;
    let offers: [(&str, Vec<&String>); 5] = [
        ("/properties/class", classes.iter().map(|class| &class.id).collect()),
        ("/properties/paint", paints.iter().map(|paint| &paint.id).collect()),
        ("/definitions/Chassis/properties/armour", armours.iter().map(|armour| &armour.id).collect()),
        ("/definitions/Fitting/properties/id", parts.iter().map(|part| &part.id).collect()),
        ("/definitions/StickerPlacement/properties/id", stickers.iter().map(|sticker| &sticker.id).collect()),
    ];
    for (pointer, ids) in offers {
        // Any other id is allowed too, since the catalogue may have grown.
        bot.pointer_mut(pointer)
            .into_iter()
            .for_each(|field| field["anyOf"] = json!([{"enum": ids}, {"type": "string"}]));
    }
    let schemas: [(&str, Value); 7] = [
        ("project", schema_of::<Manifest>().into()),
        ("catalogue", schema_of::<Catalogue>().into()),
        ("bot", bot),
        ("set", schema_of::<SetFile>().into()),
        ("blueprint", schema_of::<BlueprintFile>().into()),
        ("match", schema_of::<Match>().into()),
        ("corrections", pitcrew_hitbox::corrections_schema().into()),
    ];
    let file =
        |(name, schema): (&str, Value)| (format!("{name}.schema.json"), format!("{schema:#}\n").into_bytes());
    schemas.into_iter().chain(more).map(file).collect()
}
