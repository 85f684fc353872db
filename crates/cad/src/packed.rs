//! Finds the one model in a zip, among the notes, renders and spare parts that come with it.

use std::path::Path;

use pitcrew_base::listed;
use rustc_hash::FxHashMap;

use crate::archive::Archive;
use crate::error::{Result, bail, quoted};
use crate::format::Format;
use crate::neighbours::{Neighbours, beside, file_name};
use crate::{limits, step};

/// Each has to be parsed to find which of the others it names.
const MOST_STEP_FILES: usize = 10_000;

pub(crate) enum Contents<'a> {
    /// The others are the same model in other formats, or its parts as they are printed or made.
    Model { name: &'a str, others: Vec<String> },
    /// Each is a part.
    Stls(Vec<&'a str>),
}

pub(crate) fn contents<'a>(archive: &'a Archive<'a>) -> Result<Contents<'a>> {
    let format = |name: &str| Format::by_ending(Path::new(name));
    let is_litter =
        |name: &str| name.split(['/', '\\']).any(|part| part.starts_with('.') || part == "__MACOSX");
    let is_model =
        |name: &&str| !is_litter(name) && format(name).is_some_and(|format| format != Format::Packed);
    let mut models = Vec::from_iter(archive.names().filter(is_model));
    models.sort_by_key(|&name| (Format::rank(Path::new(name)), name));
    let (stls, mut mains): (Vec<&str>, Vec<&str>) =
        models.iter().partition(|name| format(name) == Some(Format::Stl));
    if mains.is_empty() {
        if stls.is_empty() {
            bail!("the archive holds no model that can be read; export one as STEP or glTF");
        }
        let mut seen = FxHashMap::default();
        if let Some((one, other)) =
            stls.iter().find_map(|&name| Some((seen.insert(file_name(name), name)?, name)))
        {
            bail!(
                "it holds both {} and {}, which may be two versions; unpack it, and name a folder",
                quoted(one),
                quoted(other)
            );
        }
        return Ok(Contents::Stls(stls));
    }

    // An assembly is the model, rather than any of the parts that are beside it.
    let steps = Vec::from_iter(mains.iter().copied().filter(|name| format(name) == Some(Format::Step)));
    limits::check(steps.len(), MOST_STEP_FILES, "STEP files")?;
    let (mut assemblies, mut inner) = (Vec::new(), Vec::new());
    for name in steps.into_iter().filter(|_| models.len() > 1) {
        let neighbours = Neighbours::in_archive(archive, name);
        // A fault is reported if it is the one to be read.
        let parts = archive.read(name).and_then(|bytes| step::count_parts(&bytes, &neighbours));
        assemblies.extend((!matches!(parts, Ok(0 | 1))).then_some(name));
        inner.extend(neighbours.sought().iter().filter_map(|part| archive.find(&beside(name, part))));
    }
    mains.retain(|name| !inner.contains(name));
    assemblies.retain(|name| !inner.contains(name));

    let stem = |name: &str| Path::new(file_name(name)).file_stem().map(|stem| stem.to_ascii_lowercase());
    let is_twin = |name: &&str| {
        mains.first().is_some_and(|first| {
            stem(name) == stem(first) && (name == first || format(name) != format(first))
        })
    };
    let name = match (&mains[..], &assemblies[..]) {
        ([first, ..], _) if mains.iter().chain(&stls).all(is_twin) => first,
        (_, [assembly]) => assembly,
        // Beside STL files, a lone part in STEP is only one more part.
        ([first, ..], []) if mains.iter().all(is_twin) && format(first) != Some(Format::Step) => first,
        _ => {
            let names =
                Vec::from_iter(models.iter().filter(|it| !inner.contains(it)).map(|&name| name.to_owned()));
            bail!(
                "{} in the archive, and none is plainly the whole model; unpack it, and name one",
                listed(&names, "is", "are all")
            );
        }
    };
    let others = models.iter().filter(|other| *other != name && !inner.contains(other));
    Ok(Contents::Model { name, others: others.map(|&other| other.to_owned()).collect() })
}
