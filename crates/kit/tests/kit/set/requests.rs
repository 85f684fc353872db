//! The authority: requests, edits and undo.

use super::*;

const HUT: &str =
    "{ id = 'wall', at = [0, 0.15, -0.95] }, { id = 'roof', at = [0, 2.35, 0], repeat = [2, 1] }";

#[test]
fn a_request_is_applied_once_however_often_it_comes() {
    let mut yard = Yard::floored("");
    // Paint overlaps nothing, so no rule would stop a second.
    yard.hold("start_pad").aim(down(0.0, 0.0));
    let place = yard.builder.confirm().remove(0);
    assert!(matches!(yard.authority.submit(place.clone()), Outcome::Applied(_)));
    assert_eq!((yard.authority.submit(place.clone()), yard.set().count()), (Outcome::Repeated, 2));

    yard.build("crate", down(0.0, 0.0));
    let undo = yard.builder.request(Change::Undo);
    [undo.clone(), undo].into_iter().for_each(|request| _ = yard.authority.submit(request));
    assert_eq!(yard.set().count(), 2);
    yard.ask(Change::Undo);
    assert_eq!((yard.authority.submit(place), yard.set().count()), (Outcome::Repeated, 1));
    assert_eq!(yard.ask(Change::Undo), Outcome::Refused(vec![Reason::NoStep]));
}

#[test]
fn a_preview_that_has_gone_stale_is_not_trusted() {
    let mut yard = Yard::floored("");
    yard.hold("crate").aim(down(0.0, 0.0));
    let late = yard.builder.confirm().remove(0);
    yard.build("barrel", down(0.0, 0.0));
    assert!(
        matches!(yard.authority.submit(late), Outcome::Refused(reasons) if reasons[0].kind() == "overlap")
    );
}

#[test]
fn removing_a_piece_takes_what_only_it_held_and_one_undo_brings_all_back() {
    let mut yard = Yard::floored(&format!("{HUT}, {{ id = 'crate', at = [0, 0.15, 0] }}"));
    let (before, wall) = (yard.set().clone(), yard.find("wall"));
    // The two roofs are joined to each other, which holds neither.
    assert!(matches!(yard.ask(Change::Remove(wall)), Outcome::Applied(gone) if gone.len() == 3));
    assert_eq!(yard.ask(Change::Remove(wall)), Outcome::Refused(vec![Reason::Gone]));
    yard.ask(Change::Undo);
    assert_eq!(*yard.set(), before);
    yard.ask(Change::Redo);
    assert_eq!(yard.set().count(), 2);
}

#[test]
fn a_piece_is_not_moved_from_under_others() {
    let mut yard = Yard::floored(HUT);
    let (before, piece) = (yard.set().clone(), yard.find("wall"));
    let Outcome::Refused(reasons) = yard.ask(Change::Move { piece, at: DVec3::X * 9.0, turn: DVec3::ZERO })
    else {
        panic!()
    };
    assert_eq!((reasons[0].to_string(), yard.set()), ("it holds up 2 other pieces".to_owned(), &before));
    // Nor can it hang from a roof that it alone holds up.
    let hung = yard.ask(Change::Move { piece, at: DVec3::new(2.95, DECK, 0.0), turn: DVec3::Y * 90.0 });
    assert_eq!((hung, yard.set()), (Outcome::Refused(vec![Reason::HoldsUp(2)]), &before));
}

#[test]
fn paint_is_undone_and_keeps_to_a_pieces_looks() {
    let door =
        "[[piece]]\nid = 'door'\nname = 'Door'\nform = 'wall'\nsize = [1, 2, 0.1]\nlooks = ['red', 'steel']";
    let mut yard = Yard::of(door, "piece = [{ id = 'door', at = [0, 0, 0] }]");
    let (door, [steel, blue]) = (yard.find("door"), ["steel", "blue"].map(|id| yard.catalogue.look(id).ok()));
    yard.ask(Change::Paint(door, steel.clone()));
    let Outcome::Refused(reasons) = yard.ask(Change::Paint(door, blue.clone())) else { panic!() };
    assert_eq!(
        (reasons[0].to_string().as_str(), &yard.set().get(door).unwrap().look),
        ("it does not come in cobalt blue", &steel)
    );
    yard.ask(Change::Undo);
    assert_eq!(yard.set().get(door).unwrap().look, None);

    yard.builder.look.clone_from(&blue);
    assert_eq!(
        ["door", "crate"].map(|id| yard.hold(id).aim(down(5.0, 5.0)).ghosts[0].placement.look.clone()),
        [None, blue]
    );
}

#[test]
fn new_rules_must_hold_for_what_is_already_built() {
    let mut yard = Yard::floored("");
    let with_budget = |budget| Settings {
        rules: HouseRules { budget: Some(budget), ..HouseRules::default() },
        ..Settings::default()
    };
    assert!(
        matches!(yard.ask(Change::Settle(with_budget(39))), Outcome::Refused(reasons) if reasons[0].kind() == "budget")
    );
    assert_eq!(yard.ask(Change::Settle(with_budget(40))), Outcome::Applied(Vec::new()));
    yard.ask(Change::Undo);
    assert_eq!(yard.set().settings().rules.budget, None);
}
