//! Takes a project's still pictures, and compares them with a baseline.

mod baseline;
mod difference;
mod record;
mod report;
mod subjects;

use std::collections::BTreeSet;
use std::path::PathBuf;

use pitcrew_bakers::AssetLoader;
use pitcrew_base::{FileError, Progress, invalid};
use pitcrew_render::{Adapter, Fingerprints, Gpu, Look, Renderer};
use wildmatch::WildMatch;

use crate::overlay::Brand;
use crate::reuse::Still;
use crate::stage::props::{Props, Wants};
use crate::{CaptureError, Quality, Size};
pub use baseline::{Accepted, ShotChange, ShotVerdict, USUAL_THRESHOLD, accept, review};
use record::{Conditions, Record, ShotFolder, file_name};
use subjects::{Studio, Subject};

#[derive(Clone, Debug, smart_default::SmartDefault)]
pub struct ShotOptions {
    pub output: PathBuf,

    /// What hero shots are taken in: a name in the project, or a file.
    #[default(pitcrew_project::ARENA.into())]
    pub set: PathBuf,
    pub size: Size,
    pub quality: Quality,
    pub transparent: bool,
    /// Globs for shots' names. With none, every shot is taken.
    pub only: Vec<String>,
    pub baseline: Option<PathBuf>,
    /// The share of a shot's pixels that may look different.
    #[default(USUAL_THRESHOLD)]
    pub threshold: f64,
}

#[derive(Clone, Debug)]
pub struct Shots {
    pub files: Vec<PathBuf>,
    /// How many of them were not in the cache.
    pub drawn: usize,
    pub adapter: Adapter,
    pub comparison: Option<Comparison>,
}

#[derive(Clone, Debug)]
pub struct Comparison {
    /// One for each shot of the run or of the baseline.
    pub changes: Vec<ShotChange>,
    /// How the baseline was drawn differently, in words.
    pub mismatches: Vec<String>,
    pub report: PathBuf,
}

/// Nothing is written until every shot is drawn.
pub fn shots(options: &ShotOptions, loader: AssetLoader) -> Result<Shots, CaptureError> {
    let AssetLoader { project, warnings, .. } = loader;
    let ShotOptions { output, size, quality, transparent, only, baseline, .. } = options;
    let bots = project.bots()?;
    let mut all = subjects::all(&bots);
    for script in project.recipes(pitcrew_project::SHOTS)? {
        if all.iter().any(|(name, _)| name.eq_ignore_ascii_case(&script.stem())) {
            return Err(FileError::new(&script.path, "another shot has that name; rename it").into());
        }
        all.push((script.stem(), Subject::Scripted(script)));
    }
    if let Some(glob) =
        only.iter().find(|glob| !all.iter().any(|(name, _)| WildMatch::new(glob).matches(name)))
    {
        return Err(
            invalid!("only" => "`{glob}` matches no shot; they have names like `{}`", all[0].0).into()
        );
    }
    baseline.iter().try_for_each(|baseline| baseline::check_apart(output, baseline))?;
    let stored = baseline.as_deref().map(Record::read).transpose()?.flatten();
    // A record that is in the way is found before anything is drawn.
    Record::read(output)?;

    let gpu = Gpu::headless()?;
    gpu.check_size(size.0)?;
    let conditions = Conditions {
        adapter: gpu.adapter().clone(),
        size: *size,
        quality: *quality,
        transparent: *transparent,
    };
    let mut wants = Wants { sets: vec![project.set(&options.set)?], ..Wants::default() };
    let taken = all.into_iter().filter(|(name, _)| record::is_picked(name, only));
    let taken: Vec<(String, Subject<usize>)> =
        taken.map(|(name, subject)| (name, subject.want(&mut wants))).collect();
    let props = Props::gather(&wants, loader)?;
    let (mut files, mut changes, drawn) = draw(&taken, &props, gpu, options, loader)?;

    let mut record = Record::of(taken.iter().map(|(name, _)| (name.clone(), conditions.clone())).collect());
    (record.baseline, record.only) =
        (baseline.as_ref().map(|it| baseline::portable(it, project)), only.clone());
    let comparison = baseline.as_ref().map(|baseline| {
        changes.extend(record.lacks(stored.as_ref()).iter().map(|name| ShotChange::gone(name, baseline)));
        let mismatches =
            taken.iter().filter_map(|(name, _)| conditions.mismatch(stored.as_ref()?.shots.get(name)?));
        let mismatches = Vec::from_iter(mismatches.collect::<BTreeSet<_>>());
        files.push((
            record::REPORT.to_owned(),
            report::page(&project.name, &changes, &mismatches).into_bytes(),
        ));
        Comparison { changes, mismatches, report: output.join(record::REPORT) }
    });
    let mut folder = ShotFolder::open(output)?;
    // A picture of a shot's name is most likely an earlier take, so it is backed up and not refused.
    taken.iter().for_each(|(shot, _)| folder.files.claim(&file_name(shot), None));
    let gone = record.lacks(folder.earlier.as_ref());
    let unwanted = gone.iter().map(|shot| file_name(shot)).chain([record::REPORT.to_owned()]);
    let mut files = folder.commit(&files, record, unwanted, warnings)?;
    files.truncate(taken.len());
    Ok(Shots { files, drawn, adapter: conditions.adapter, comparison })
}

type Files = Vec<(String, Vec<u8>)>;

/// Each shot is compressed and compared while the next is drawn. Also returns how many were.
fn draw(
    shots: &[(String, Subject<usize>)],
    props: &Props,
    gpu: Gpu,
    options: &ShotOptions,
    loader: AssetLoader,
) -> Result<(Files, Vec<ShotChange>, usize), CaptureError> {
    let (look, progress, unseen) = (options.quality.of_stills(), loader.progress, Progress::default());
    let mut studio = Studio {
        props,
        size: options.size,
        look,
        is_transparent: options.transparent,
        brand: Brand::default(),
    };
    let (mut renderer, mut fingerprints, mut drawn) = (Renderer::new(gpu), Fingerprints::default(), 0);
    let finish = |(name, still): (&str, Still)| {
        let png = still.into_png();
        let change = options.baseline.as_ref().map(|baseline| {
            let picture = image::load_from_memory(&png).unwrap_or_default().into_rgba8();
            ShotChange::of(name, &picture, &png, baseline, options.threshold)
        });
        ((file_name(name), png), change)
    };
    progress.begin("drawing", shots.len() as u64);
    let (sender, pictures) = std::sync::mpsc::sync_channel(1);
    std::thread::scope(|scope| {
        let finisher = scope.spawn(|| pictures.into_iter().map(finish).unzip::<_, _, Files, Vec<_>>());
        for (name, subject) in shots {
            progress.check()?;
            // A plan is flat, and gains nothing from more passes.
            let look = if matches!(subject, Subject::Plan(..)) { Look::Smooth } else { look };
            let exposure = studio.exposure(subject, AssetLoader { progress: &unseen, ..loader })?;
            let still = Still::of(&exposure, look, &mut renderer, &mut fingerprints)?;
            drawn += usize::from(still.is_drawn());
            // It fails only if the other thread has panicked, which the join passes on.
            let _ = sender.send((name.as_str(), still));
            progress.advance(1);
        }
        drop(sender);
        let (files, changes) = finisher.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        Ok((files, changes.into_iter().flatten().collect(), drawn))
    })
}
