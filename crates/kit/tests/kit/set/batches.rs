//! Rows, areas and blueprints.

use super::*;

impl Yard {
    /// Whether each piece fits.
    fn stretch(&mut self, id: &str, batch: Batch, [from, to]: [Ray; 2]) -> Vec<bool> {
        self.hold(id).builder.batch = batch;
        self.aim(from);
        assert!(self.builder.begin_batch());
        self.aim(to).ghosts.iter().map(|ghost| ghost.fits).collect()
    }
}

#[test]
fn what_does_not_fit_is_left_out_of_a_row_and_one_undo_takes_back_the_rest() {
    let mut yard = Yard::of("", "piece = [{ id = 'barrel', at = [-4, 0, 0] }]");
    let before = yard.set().clone();
    // A wall's row runs along it, wherever the aim strays.
    assert_eq!(
        yard.stretch("wall", Batch::Area, [down(0.0, 0.0), down(-6.2, 9.0)]),
        [true, true, false, true]
    );
    assert_eq!(yard.builder.preview().reasons[0].kind(), "overlap");
    assert_eq!((yard.confirm().len(), yard.set().count()), (3, 4));
    yard.ask(Change::Undo);
    assert_eq!((yard.set(), yard.authority.steps()), (&before, [false, true]));
}

#[test]
fn an_area_has_at_most_64_and_its_pieces_are_joined() {
    let mut yard = Yard::of("", "");
    assert_eq!(yard.stretch("floor", Batch::Row, [down(0.0, 0.0), down(3.0, 200.0)]).len(), MAX_BATCH);
    assert_eq!(yard.stretch("floor", Batch::Area, [down(0.0, 0.0), down(90.0, -70.0)]).len(), MAX_BATCH);
    assert_eq!(yard.stretch("floor", Batch::Area, [down(0.0, 0.0), down(4.0, -2.0)]), [true; 6]);
    yard.confirm();
    assert_eq!(
        yard.set().pieces().flat_map(|(id, _)| yard.set().open_sockets(id, None)).count(),
        6 * 12 - 2 * 7
    );
    yard.hold("post").aim(down(9.0, 9.0));
    assert!(!yard.builder.begin_batch());
}

#[test]
fn the_budget_and_the_limits_run_out_along_a_row() {
    for rules in ["budget = 125", "most_of_piece.floor = 3"] {
        let mut yard = Yard::of("", &format!("rules.{rules}"));
        assert_eq!(
            yard.stretch("floor", Batch::Row, [down(0.0, 0.0), down(8.0, 0.0)]),
            [true, true, true, false, false]
        );
        assert_eq!(yard.confirm().len(), 3);
    }
}

/// A wall that is joined, a crate that only stands, a sign that hangs, and a barrel that is apart.
fn hut() -> Yard {
    Yard::floored(
        "{ id = 'wall', at = [0, 0.15, -0.95], look = 'red' }, { id = 'crate', at = [0.5, 0.15, 0.5] },
         { id = 'skull_sign', at = [0, 1, -0.89] }, { id = 'barrel', at = [1.3, 0, 0] }",
    )
}

#[test]
fn a_copy_takes_all_that_is_joined_and_is_stamped_turned_and_undone_as_one() {
    let mut yard = hut();
    let before = yard.set().clone();
    yard.builder.stamp(Blueprint::copy(yard.authority.set(), yard.find("skull_sign")).unwrap());
    yard.builder.turn(&before, 1, false);
    yard.aim(down(10.1, 0.1));
    let placed = yard.confirm();
    let stamped = |id: &str| {
        placed.iter().map(|&it| yard.set().get(it).unwrap()).find(|it| it.piece().id == id).unwrap()
    };
    assert_eq!((placed.len(), stamped("wall").look.clone()), (4, yard.catalogue.look("red").ok()));
    assert_near(stamped("wall").at(), [9.05, DECK, 0.0]);
    assert_near(stamped("crate").at(), [10.5, DECK, -0.5]);
    yard.ask(Change::Undo);
    assert_eq!(*yard.set(), before);
}

#[test]
fn a_saved_blueprint_is_built_from_the_ground_up_and_what_is_blocked_is_left_out() {
    let mut yard = hut();
    let copy = Blueprint::copy(yard.set(), yard.find("floor")).unwrap();
    let reversed = Blueprint::new("Hut".to_owned(), copy.pieces().iter().rev().cloned().collect()).unwrap();
    let read =
        BlueprintFile::read(&TomlFile::new("", BlueprintFile::write(&reversed).as_bytes()), &yard.catalogue)
            .unwrap();
    assert_eq!(read, reversed);

    yard.builder.stamp(read);
    yard.aim(down(0.0, 10.0));
    assert_eq!(yard.confirm().len(), 4);
    assert_eq!(yard.aim(down(-1.1, 0.0)).fitting().count(), 4);
    // The barrel is in the floor's way, and the rest then have nothing to stand on.
    assert_eq!(yard.aim(down(1.9, 1.1)).fitting().count(), 0);
}
