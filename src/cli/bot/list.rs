//! `pitcrew bot list` and `pitcrew bot parts`.

use pitcrew_hitbox::Settings;
use pitcrew_kit::{Bot, Catalogue, Layout, Part};
use pitcrew_project::{BotKind, Project};
use serde_json::{Value, json};

use crate::cli::console::{Console, dimensions, extend};
use crate::cli::{Failure, Status};

/// A bot that cannot be read is still listed, with a warning.
pub fn bots(project: &Project, console: Console) -> Result<Status, Failure> {
    let (mut rows, mut entries) = (Vec::new(), Vec::new());
    for bot in project.bots()? {
        let mut entry =
            json!({"name": bot.name, "source": bot.kind, "file": bot.file.path.to_string_lossy()});
        let mut row = [bot.name, "cad".to_owned(), String::new(), String::new()];
        if bot.kind == BotKind::Kit {
            row[1] = "kit".to_owned();
            match bot.file.toml().and_then(|file| Layout::load(&file, &project.catalogue)) {
                Ok(layout) => {
                    let Bot { name, description, sparring, .. } = layout.bot;
                    extend(
                        &mut entry,
                        json!({"title": name, "class": layout.class.id, "description": description, "sparring": sparring}),
                    );
                    (row[2], row[3]) = (layout.class.id, description);
                }
                Err(error) => console.warning(&error.to_string()),
            }
        } else {
            let file = bot.file.robot_file(&Settings::default());
            match file.and_then(|file| Ok((file.class(&project.catalogue)?, file))) {
                Ok((class, file)) => {
                    let class = class.map(|class| class.id.clone());
                    extend(&mut entry, json!({"title": file.title(), "class": class}));
                    (row[2], row[3]) =
                        (class.unwrap_or_default(), file.title().unwrap_or_default().to_owned());
                }
                Err(error) => console.warning(&error.to_string()),
            }
        }
        rows.push(row);
        entries.push(entry);
    }
    console.table(&rows);
    console.document(&entries.into());
    Ok(Status::Done)
}

pub fn catalogue(catalogue: &Catalogue, console: Console) -> Status {
    let Catalogue { parts, armours, classes, paints, stickers, .. } = catalogue;
    let row = |part: &Part| {
        let sockets: Vec<&str> = part.sockets.iter().map(|socket| socket.name.as_str()).collect();
        [
            part.id.clone(),
            part.mass.to_string(),
            dimensions(size(part)),
            part.fits().join(", "),
            sockets.join(", "),
            part.summary().unwrap_or_default(),
        ]
    };
    let heading = ["id", "kg", "size (mm)", "fits", "sockets", ""].map(str::to_owned);
    console.table(&[heading].into_iter().chain(parts.iter().map(|part| row(part))).collect::<Vec<_>>());

    let details = |part: &Part| {
        let sockets: Value =
            part.sockets.iter().map(|socket| json!({"name": socket.name, "type": socket.kind})).collect();
        json!({"id": part.id, "name": part.name, "mass": part.mass, "size": size(part), "fits": part.fits(), "sockets": sockets})
    };
    let mut document = json!({"parts": parts.iter().map(|part| details(part)).collect::<Value>()});
    let ids: [(&str, Vec<&str>); 4] = [
        ("armour", armours.iter().map(|armour| armour.id.as_str()).collect()),
        ("classes", classes.iter().map(|class| class.id.as_str()).collect()),
        ("paints", paints.iter().map(|paint| paint.id.as_str()).collect()),
        ("stickers", stickers.iter().map(|sticker| sticker.id.as_str()).collect()),
    ];
    console.say("");
    console.table(&ids.each_ref().map(|(kind, ids)| [(*kind).to_owned(), ids.join(", ")]));
    ids.into_iter().for_each(|(kind, ids)| document[kind] = json!(ids));
    console.document(&document);
    Status::Done
}

fn size(part: &Part) -> [f64; 3] {
    (2.0 * part.collider.half_extents()).to_array()
}
