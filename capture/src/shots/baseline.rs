//! Compares a run with stored pictures, and replaces those.

use std::path::{Path, PathBuf};

use image::codecs::png::CompressionType;
use pitcrew_base::{FileError, Progress, Warnings, invalid, read_file};
use pitcrew_project::{File, Project};
use pitcrew_render::Texture;
use serde::Serialize;
use wildmatch::WildMatch;

use super::difference;
use super::record::{self, Record, ShotFolder, file_name};
use crate::{CaptureError, picture};

/// Where pictures are accepted into, if neither the command nor the run names a baseline.
const USUAL: &str = "baseline";
/// The share of a shot's pixels that may look different, if no other is given.
pub const USUAL_THRESHOLD: f64 = 0.000_1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ShotVerdict {
    Same,
    Changed,
    /// The baseline lacks it.
    New,
    /// Only the baseline has it.
    Gone,
}

/// What became of one shot.
#[derive(Clone, Debug, Serialize)]
pub struct ShotChange {
    pub name: String,
    pub verdict: ShotVerdict,
    /// The share of its pixels that look different.
    pub share: f64,
    /// In words.
    pub detail: String,
    /// PNG files: expected, actual and difference. One that is the same has none.
    #[serde(skip)]
    pub pictures: [Option<Vec<u8>>; 3],
}

#[derive(Clone, Debug)]
pub struct Accepted {
    pub baseline: PathBuf,
    pub shots: Vec<String>,
    pub removed: Vec<String>,
}

impl ShotChange {
    /// `threshold` is the share of the pixels that may differ.
    pub(super) fn of(
        name: &str,
        actual: &image::RgbaImage,
        png: &[u8],
        baseline: &Path,
        threshold: f64,
    ) -> Self {
        let change = |verdict, share, detail: String, [expected, difference]: [Option<Vec<u8>>; 2]| {
            let pictures = if verdict == ShotVerdict::Same {
                Default::default()
            } else {
                [expected, Some(png.to_vec()), difference]
            };
            Self { name: name.to_owned(), verdict, share, detail, pictures }
        };
        let Ok(stored) = std::fs::read(baseline.join(file_name(name))) else {
            return change(
                ShotVerdict::New,
                1.0,
                "the baseline has no such picture".to_owned(),
                [None, None],
            );
        };
        match Texture::decode(&stored) {
            _ if stored == png => change(ShotVerdict::Same, 0.0, "it is identical".to_owned(), [None, None]),
            Err(_) if stored.starts_with(b"version https://git-lfs") => change(
                ShotVerdict::Changed,
                1.0,
                "the baseline's file is a Git LFS pointer; run `git lfs pull`".to_owned(),
                [None, None],
            ),
            Err(error) => change(
                ShotVerdict::Changed,
                1.0,
                format!("the baseline's picture cannot be read: {error}"),
                [None, None],
            ),
            Ok(Texture(expected)) if expected.dimensions() != actual.dimensions() => {
                let [was, is] = [&expected, actual].map(|it| crate::Size(it.dimensions().into()));
                change(
                    ShotVerdict::Changed,
                    1.0,
                    format!("it was {was}, and is now {is}"),
                    [Some(stored), None],
                )
            }
            Ok(Texture(expected)) => {
                let difference::Difference { share, picture } = difference::between(&expected, actual);
                let verdict = if share > threshold { ShotVerdict::Changed } else { ShotVerdict::Same };
                let marked = (verdict == ShotVerdict::Changed)
                    .then(|| picture::png(picture, CompressionType::Default));
                change(
                    verdict,
                    share,
                    format!("{:.3}% of its pixels look different", 100.0 * share),
                    [Some(stored), marked],
                )
            }
        }
    }

    pub(super) fn gone(name: &str, baseline: &Path) -> Self {
        let pictures = [std::fs::read(baseline.join(file_name(name))).ok(), None, None];
        Self {
            name: name.to_owned(),
            verdict: ShotVerdict::Gone,
            share: 1.0,
            detail: "it is no longer taken".to_owned(),
            pictures,
        }
    }
}

/// The pictures of the last run into `output`, compared with a baseline as it is now. Nothing is drawn.
pub fn review(output: &Path, baseline: &Path, progress: &Progress) -> Result<Vec<ShotChange>, CaptureError> {
    let Some(run) = Record::read(output)? else { return Ok(Vec::new()) };
    let compare = |name: &String| {
        progress.check()?;
        let file = File::on_disk(output.join(file_name(name)));
        let png = file.bytes()?;
        let Texture(actual) = Texture::decode(&png).map_err(|error| FileError::new(&file.path, error))?;
        Ok(ShotChange::of(name, &actual, &png, baseline, USUAL_THRESHOLD))
    };
    let mut changes = run.shots.keys().map(compare).collect::<Result<Vec<_>, CaptureError>>()?;
    changes.extend(
        run.lacks(Record::read(baseline)?.as_ref()).iter().map(|name| ShotChange::gone(name, baseline)),
    );
    Ok(changes)
}

/// Makes the pictures of the last run into `output` the baseline, or `only` those whose names match a glob. Nothing is drawn.
pub fn accept(
    project: &Project,
    output: &Path,
    baseline: Option<&Path>,
    only: &[String],
    warnings: &Warnings,
) -> Result<Accepted, CaptureError> {
    let no_run = || {
        FileError::new(
            output,
            format!("it has no {}, so there is nothing to accept; run `pitcrew capture shots`", record::NAME),
        )
    };
    let mut run = Record::read(output)?.ok_or_else(no_run)?;
    let compared = run.baseline.as_ref().map(|path| project.folder().unwrap_or(Path::new("")).join(path));
    let baseline = baseline.or(compared.as_deref()).unwrap_or(Path::new(USUAL));
    check_apart(output, baseline)?;
    let folder = ShotFolder::open(baseline)?;
    let mut removed = run.lacks(folder.earlier.as_ref());
    let matches = |glob: &String, name: &String| WildMatch::new(glob).matches(name);
    if let Some(glob) =
        only.iter().find(|glob| !run.shots.keys().chain(&removed).any(|name| matches(glob, name)))
    {
        return Err(invalid!("only" => "`{glob}` matches no shot of the last run").into());
    }
    let is_wanted = |name: &String| only.is_empty() || only.iter().any(|glob| matches(glob, name));
    removed.retain(is_wanted);
    run.shots.retain(|name, _| is_wanted(name));
    let mut stored = folder.earlier.as_ref().map(|record| record.shots.clone()).unwrap_or_default();
    stored.retain(|name, _| !removed.contains(name));
    stored.extend(run.shots.clone());

    let read = |name: &String| Ok((file_name(name), read_file(&output.join(file_name(name)))?));
    let files = run.shots.keys().map(read).collect::<Result<Vec<_>, FileError>>()?;
    folder.commit(&files, Record::of(stored), removed.iter().map(|shot| file_name(shot)), warnings)?;
    Ok(Accepted { baseline: baseline.to_owned(), shots: run.shots.into_keys().collect(), removed })
}

/// A run that wrote over its own baseline would always pass.
pub(super) fn check_apart(output: &Path, baseline: &Path) -> Result<(), CaptureError> {
    if whole(output) == whole(baseline) {
        return Err(
            invalid!("output" => "{} is both the output folder and the baseline", output.display()).into()
        );
    }
    Ok(())
}

/// From the project's folder if it is in that, so that it holds wherever `accept` is run, and in another checkout.
pub(super) fn portable(baseline: &Path, project: &Project) -> PathBuf {
    let (baseline, root) = (whole(baseline), whole(project.folder().unwrap_or(Path::new(""))));
    baseline.strip_prefix(root).unwrap_or(&baseline).to_owned()
}

/// With no link and no `..` in as much of it as exists.
fn whole(path: &Path) -> PathBuf {
    let path = std::env::current_dir().unwrap_or_default().join(path);
    let resolve = |start: &Path| Some(start.canonicalize().ok()?.join(path.strip_prefix(start).ok()?));
    path.ancestors().find_map(resolve).map_or(path.clone(), |whole| whole.components().collect())
}
