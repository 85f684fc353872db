//! Sets, built as an editor would build them.

mod batches;
mod files;
mod reasons;
mod requests;
mod sites;
mod spots;

use std::sync::Arc;

use glam::DVec3;
use pitcrew_base::{FileError, TomlFile};
use pitcrew_geometry::Ray;
use pitcrew_kit::Catalogue;
use pitcrew_kit::set::*;

/// The top of a floor that is on the ground.
const DECK: f64 = 0.15;

struct Yard {
    catalogue: Catalogue,
    authority: Authority,
    builder: Builder,
}

fn text(body: &str) -> TomlFile {
    TomlFile::new("test.toml", format!("format = 1\n{body}").as_bytes())
}

fn load(file: &TomlFile, catalogue: &Catalogue) -> Result<Loaded, FileError> {
    SetFile::read(file)?.build(file, catalogue, set_rules())
}

/// Straight down, from above everything.
fn down(x: f64, z: f64) -> Ray {
    Ray { origin: DVec3::new(x, 20.0, z), direction: DVec3::NEG_Y }
}

fn toward(from: [f64; 3], to: [f64; 3]) -> Ray {
    Ray { origin: from.into(), direction: (DVec3::from(to) - DVec3::from(from)).normalize() }
}

#[track_caller]
fn assert_near(found: DVec3, wanted: [f64; 3]) {
    assert!(found.abs_diff_eq(wanted.into(), 1e-3), "{found} is not {wanted:?}");
}

impl Yard {
    /// From the TOML of some more pieces for the catalogue, and of a legal set.
    #[track_caller]
    fn of(pieces: &str, set: &str) -> Self {
        let catalogue = Catalogue::built_in().with(&text(pieces)).unwrap();
        let Loaded { authority, refused } = load(&text(set), &catalogue).unwrap();
        assert_eq!(Vec::from_iter(refused.iter().map(Refused::message)), [""; 0]);
        Self { catalogue, authority, builder: Builder::new(1) }
    }

    /// One floor, from -1 to 1 each way, and some more entries.
    #[track_caller]
    fn floored(more: &str) -> Self {
        Self::of("", &format!("piece = [{{ id = 'floor', at = [0, 0, 0] }}, {more}]"))
    }

    fn set(&self) -> &Set {
        self.authority.set()
    }

    fn piece(&self, id: &str) -> Arc<Piece> {
        self.catalogue.piece(id).unwrap().clone()
    }

    fn hold(&mut self, id: &str) -> &mut Self {
        self.builder.select(self.piece(id));
        self
    }

    fn aim(&mut self, aim: Ray) -> &Preview {
        self.builder.refresh(&self.authority, aim)
    }

    /// Where the piece in hand would go, which it must fit.
    #[track_caller]
    fn ghost(&mut self, aim: Ray, mode: Mode) -> Placement {
        let preview = self.aim(aim);
        assert_eq!((&preview.reasons[..], preview.mode), (&[][..], Some(mode)));
        preview.ghosts[0].placement.clone()
    }

    /// The reasons against an aim, in words. The authority must give the same.
    #[track_caller]
    fn refusal(&mut self, aim: Ray) -> String {
        let Preview { reasons, ghosts, .. } = self.aim(aim);
        let (reasons, ghost) = (reasons.clone(), ghosts[0].placement.clone());
        assert_eq!(self.ask(Change::Place(ghost)), Outcome::Refused(reasons.clone()));
        Vec::from_iter(reasons.iter().map(Reason::to_string)).join("; ")
    }

    fn ask(&mut self, change: Change) -> Outcome {
        self.authority.submit(self.builder.request(change))
    }

    /// Builds what fits of the preview. Returns what was placed or moved.
    #[track_caller]
    fn confirm(&mut self) -> Vec<PieceId> {
        let applied = |request| match self.authority.submit(request) {
            Outcome::Applied(pieces) => pieces,
            other => panic!("the preview passed it, and the authority said {other:?}"),
        };
        self.builder.confirm().into_iter().flat_map(applied).collect()
    }

    #[track_caller]
    fn build(&mut self, id: &str, aim: Ray) -> PieceId {
        assert_eq!(self.hold(id).aim(aim).reasons, []);
        self.confirm()[0]
    }

    fn find(&self, id: &str) -> PieceId {
        self.set().pieces().find(|(_, it)| it.piece().id == id).unwrap().0
    }
}
