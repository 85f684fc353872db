//! All that a store's page asks for, from one reel.

use std::path::{Path, PathBuf};

use pitcrew_bakers::AssetLoader;
use pitcrew_base::output::write_outputs;
use pitcrew_base::{FileError, invalid};
use pitcrew_render::{Fingerprints, Gpu, Renderer};
use strum::VariantArray;
use wildmatch::WildMatch;

use super::script::FOLDER;
use super::timeline::{Lettering, Timeline};
use super::{ReelOptions, reel};
use crate::overlay::Overlay;
use crate::reuse::Still;
use crate::{CaptureError, Quality, Size};

/// Steam asks for at least so many.
const SCREENSHOTS: u64 = 5;
const FULL_HD: [u32; 2] = [1920, 1080];

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Store {
    Steam,
    Itch,
}

#[derive(Clone, Debug, Default)]
pub struct StoreOptions {
    pub output: PathBuf,
    /// With none, it is for every store.
    pub stores: Vec<Store>,
    pub quality: Quality,
    /// Globs for names such as `steam.header_capsule`. With none, all are made.
    pub only: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Item {
    /// The best frame, with the game's logo or name.
    Capsule,
    /// The same, with no words.
    Backdrop,
    Screenshot(u64),
    Trailer,
}

impl Store {
    fn items(self) -> Vec<(String, Item, Size)> {
        let own: &[(&str, Item, [u32; 2])] = match self {
            Self::Steam => &[
                ("header_capsule", Item::Capsule, [920, 430]),
                ("small_capsule", Item::Capsule, [462, 174]),
                ("main_capsule", Item::Capsule, [1232, 706]),
                ("vertical_capsule", Item::Capsule, [748, 896]),
                ("library_capsule", Item::Capsule, [600, 900]),
                ("library_hero", Item::Backdrop, [3840, 1240]),
                ("page_background", Item::Backdrop, [1438, 810]),
                ("trailer", Item::Trailer, FULL_HD),
            ],
            Self::Itch => &[("cover", Item::Capsule, [630, 500]), ("banner", Item::Capsule, [960, 400])],
        };
        let screenshots =
            (0..SCREENSHOTS).map(|it| (format!("screenshot_{}", it + 1), Item::Screenshot(it), FULL_HD));
        let all = own.iter().map(|&(name, item, size)| (name.to_owned(), item, size)).chain(screenshots);
        all.map(|(name, item, size)| (format!("{self}.{name}"), item, Size(size))).collect()
    }
}

/// `name` is as for [`reel`]. Returns the files. A reel with too few moments gives fewer screenshots.
pub fn store(name: &Path, options: &StoreOptions, loader: AssetLoader) -> Result<Vec<PathBuf>, CaptureError> {
    let (AssetLoader { project, progress, warnings, .. }, StoreOptions { output, stores, quality, only }) =
        (loader, options);
    let mut items = Vec::from_iter(
        Store::VARIANTS
            .iter()
            .filter(|it| stores.is_empty() || stores.contains(it))
            .flat_map(|it| it.items()),
    );
    if let Some(glob) =
        only.iter().find(|glob| !items.iter().any(|(name, ..)| WildMatch::new(glob).matches(name)))
    {
        return Err(
            invalid!("only" => "`{glob}` matches nothing; they have names like `{}`", items[0].0).into()
        );
    }
    items.retain(|(name, ..)| only.is_empty() || only.iter().any(|glob| WildMatch::new(glob).matches(name)));

    let file = project.find_recipe(FOLDER, "reel", name)?;
    let (mut timeline, mut renderer) = (Timeline::of(&file, loader)?, Renderer::new(Gpu::headless()?));
    timeline.keep_stills(SCREENSHOTS as usize, false, Lettering::None);
    if timeline.frames() == 0 {
        return Err(FileError::new(&file.path, "it has no scene with a robot in it").into());
    }
    let (look, mut fingerprints, mut pictures) = (quality.of_stills(), Fingerprints::default(), Vec::new());
    progress.begin("drawing", items.len() as u64);
    for &(ref name, item, size) in &items {
        progress.check()?;
        let (frame, lettering) = match item {
            Item::Capsule | Item::Backdrop => (0, Lettering::None),
            Item::Screenshot(frame) if frame < timeline.frames() => (frame, Lettering::Score),
            _ => continue,
        };
        timeline.stills = Some(lettering);
        let mut exposure = timeline.exposure(frame, size, look);
        for frame in exposure.instants.iter_mut().filter(|_| item == Item::Capsule) {
            Overlay::on(frame, &mut timeline.brand).masthead(&project.name);
        }
        pictures.push((
            format!("{name}.png"),
            Still::of(&exposure, look, &mut renderer, &mut fingerprints)?.into_png(),
        ));
        progress.advance(1);
    }
    let mut files = write_outputs(output, &pictures, warnings)?;
    for (stem, _, size) in items.into_iter().filter(|(_, item, _)| *item == Item::Trailer) {
        let options = ReelOptions {
            output: output.clone(),
            name: Some(stem),
            size: Some(size),
            quality: *quality,
            ..ReelOptions::default()
        };
        files.extend(reel(name, &options, loader)?.files);
    }
    Ok(files)
}
