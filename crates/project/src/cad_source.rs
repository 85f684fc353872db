//! A CAD file with its robot file. It is read, segmented and fitted once, whichever command asks.

use pitcrew_arena::design::CadPart;
use pitcrew_base::{FileError, Length, Progress, Warnings};
use pitcrew_colliders::{Fit, Hitboxes, Hull};
use pitcrew_hitbox::{Audit, HitboxFile, HitboxSet, Look, Robot, RobotFile, Segmentation, Settings};
use pitcrew_kit::Catalogue;
use serde::{Deserialize, Serialize};

use crate::cached::Key;
use crate::{CadBot, File, ProjectWarning};

/// Each stage is cached by all that it depends on, and by nothing else.
pub struct CadSource<'a> {
    file: File,
    robot_file: RobotFile,
    catalogue: &'a Catalogue,
    reading: Key,
}

/// A fit, with all that the hitbox JSON leaves out of it.
#[derive(Serialize, Deserialize)]
struct Fitted {
    set: Hitboxes,
    mass: f64,
    has_seams: bool,
    tolerance: Option<f64>,
    is_within_tolerance: bool,
    /// For each shape, since a primitive is stored with none.
    hulls: Vec<Hull>,
    parts: Vec<CadPart>,
}

impl<'a> CadSource<'a> {
    /// The flags win over its robot file.
    pub fn open(file: &File, flags: &Settings, catalogue: &'a Catalogue) -> Result<Self, FileError> {
        Self::new(file, file.robot_file(flags)?, catalogue)
    }

    /// With a robot file that may not have been saved.
    pub fn new(file: &File, robot_file: RobotFile, catalogue: &'a Catalogue) -> Result<Self, FileError> {
        let reading =
            Key::new(&format!("{:?}", (file.name(), file.contents()?))).then(&robot_file.reading_inputs());
        Ok(Self { file: file.clone(), robot_file, catalogue, reading })
    }

    pub fn robot_file(&self) -> &RobotFile {
        &self.robot_file
    }

    /// Its model, corrected.
    pub fn robot(&self, progress: &Progress, warnings: &Warnings) -> Result<Robot, FileError> {
        self.unless_accepted(warnings, |warnings| self.read(progress, warnings))
    }

    pub fn segment(&self, robot: &Robot, progress: &Progress) -> Result<Segmentation, FileError> {
        self.segmenting().get_or_make(&Warnings::default(), |_| {
            let segmented = pitcrew_hitbox::segment(robot, &robot.options().weapon, progress);
            segmented.map_err(|error| error.of_file(&self.file.path))
        })
    }

    /// With only the figures that are stated.
    pub fn rig(&self, progress: &Progress, warnings: &Warnings) -> Result<HitboxSet, FileError> {
        let (set, _) = self.unless_accepted(warnings, |warnings| self.fit(progress, warnings))?;
        self.with_model(set, progress)
    }

    /// With every figure that a fight needs. Once it has been rigged, this does not so much as load its model.
    pub fn bot(&self, progress: &Progress, warnings: &Warnings) -> Result<CadBot, FileError> {
        self.unless_accepted(warnings, |warnings| {
            let (set, parts) = self.fit(progress, warnings)?;
            warnings.extend(ProjectWarning::of_missed_tolerance(set.fit));
            CadBot::new(&self.file.stem(), (set, parts), &self.robot_file, self.catalogue, warnings)
        })
    }

    /// Holds hitboxes, and perhaps earlier ones, against its CAD. The lengths are as for [`pitcrew_hitbox::audit`].
    pub fn audit(
        &self,
        sets: (&HitboxFile, Option<&HitboxFile>),
        lengths: [Option<Length>; 2],
        progress: &Progress,
        warnings: &Warnings,
    ) -> Result<Audit, FileError> {
        let robot = self.read(progress, &Warnings::default())?;
        let audit = pitcrew_hitbox::audit(
            (&robot, self.segment(&robot, progress)?),
            sets,
            lengths,
            progress,
            warnings,
        );
        audit.map_err(|error| error.of_file(&self.file.path))
    }

    /// Gives one of its own sets the parts that it was fitted to.
    pub fn with_model(&self, set: Hitboxes, progress: &Progress) -> Result<HitboxSet, FileError> {
        Ok(self.with_looks(set, progress)?.0)
    }

    /// The same, and the look of each of those parts.
    pub fn with_looks(
        &self,
        set: Hitboxes,
        progress: &Progress,
    ) -> Result<(HitboxSet, Vec<Look>), FileError> {
        let robot = self.read(progress, &Warnings::default())?;
        let segmentation = self.segment(&robot, progress)?;
        let looks = segmentation.looks(&robot);
        Ok((set.with_model(segmentation.model), looks))
    }

    fn segmenting(&self) -> Key {
        self.reading.then(&self.robot_file.segmenting_inputs())
    }

    fn read(&self, progress: &Progress, warnings: &Warnings) -> Result<Robot, FileError> {
        let File { path, embedded, .. } = &self.file;
        let model = self.reading.get_or_make(warnings, |warnings| {
            progress.begin("reading", 0);
            match embedded {
                Some(bytes) => pitcrew_cad::parse_model(
                    path,
                    bytes,
                    &self.robot_file.settings().read,
                    progress,
                    warnings,
                ),
                None => self.robot_file.read_model(path, progress, warnings),
            }
        })?;
        Robot::new(model, &self.robot_file, self.catalogue)
    }

    fn fit(&self, progress: &Progress, warnings: &Warnings) -> Result<(Hitboxes, Vec<CadPart>), FileError> {
        let limit = self.robot_file.class(self.catalogue)?.map(|class| class.limit);
        let key = self.segmenting().then(&format!("{limit:?}{}", self.robot_file.fitting_inputs()));
        let fitted = key.get_or_make(warnings, |warnings| {
            let robot = self.read(progress, warnings)?;
            let segmentation = self.segment(&robot, progress)?;
            let set = pitcrew_hitbox::fit_rig(&robot, segmentation, &robot.options(), progress, warnings);
            set.map(Fitted::of).map_err(|error| error.of_file(&self.file.path))
        })?;
        let (mut set, parts) = fitted.restored();
        self.robot_file.describe(&mut set);
        Ok((set, parts))
    }

    /// The robot file has no say over other robots' warnings.
    fn unless_accepted<T>(&self, warnings: &Warnings, work: impl FnOnce(&Warnings) -> T) -> T {
        let own = Warnings::default();
        let result = work(&own);
        self.robot_file.withdraw_accepted(&own);
        warnings.extend(own.to_vec());
        result
    }
}

impl Fitted {
    fn of(set: HitboxSet) -> Self {
        let model = set.model();
        Self {
            mass: set.mass,
            has_seams: set.has_seams,
            tolerance: set.fit.tolerance,
            is_within_tolerance: set.fit.is_within_tolerance,
            hulls: set.shapes().map(|shape| shape.hull.clone()).collect(),
            parts: model
                .parts()
                .iter()
                .map(|part| CadPart::new(&part.id, &model.placed_mesh(part)))
                .collect(),
            set: set.with_model(()),
        }
    }

    fn restored(self) -> (Hitboxes, Vec<CadPart>) {
        let Self { mut set, mass, has_seams, tolerance, is_within_tolerance, hulls, parts } = self;
        let shapes = set.bodies.iter_mut().flat_map(|body| &mut body.shapes);
        shapes.zip(hulls).for_each(|(shape, hull)| shape.hull = hull);
        (Hitboxes { mass, has_seams, fit: Fit { tolerance, is_within_tolerance, ..set.fit }, ..set }, parts)
    }
}
