use pitcrew_hub::Tab;
use pitcrew_hub::egui::Key;
use pitcrew_kit::set::Surface;

use crate::user::{TestDir, User};

const DECK: f64 = 0.15;

impl User {
    fn pick_piece(&mut self, name: &str) -> &mut Self {
        self.type_into("Search the pieces", name).click(name)
    }
}

#[test]
fn a_walled_floor_is_built_saved_and_fought_in() {
    let dir = TestDir::with(&["bots/millrace.toml", "bots/heron.toml"]).with_library();
    let mut user = dir.open(Tab::Sets);
    user.type_into("Set name", "Back room").click("From above").pick_piece("Steel floor").click("Area");
    user.click_set([-1.1, 0.0, -0.9]).click_set([0.8, 0.0, 1.2]);
    assert_eq!(user.figure("Pieces"), 4.0);

    // Each row starts on a socket, and no click is exactly on one.
    user.pick_piece("Low clear wall");
    let rows =
        [[-1.0, -1.8, 1.0, -1.8], [-1.0, 1.8, 1.0, 1.8], [-1.7, -1.1, -1.7, 1.0], [1.7, -1.1, 1.7, 1.0]];
    for [x, z, to_x, to_z] in rows {
        user.click_set([x, DECK, z]).click_set([to_x, DECK, to_z]);
    }
    assert_eq!(user.figure("Pieces"), 12.0);
    assert_eq!(user.press_with_ctrl(Key::Z).figure("Pieces"), 10.0);
    user.click("Redo")
        .pick_piece("Skull sign")
        .click_set([0.0, DECK, 0.0])
        .expect("It goes on walls, and this is a floor");
    user.expect("3.92 × 3.92 m").click("Save");

    let project = dir.project();
    let site = project
        .site(&project.set("back_room".as_ref()).unwrap(), &Default::default(), &Default::default())
        .unwrap();
    let surfaces = Vec::from_iter(site.blocks.iter().map(|block| block.surface));
    assert_eq!(surfaces, [&[Surface::Floor][..], &[Surface::Wall; 4], &[Surface::Ground]].concat());

    user.tap("Fight here").watch_for("Heron").expect("Back room");
    let health = |user: &User| Vec::from_iter(user.words().into_iter().filter(|text| text.ends_with('%')));
    let whole = health(&user);
    assert!((0..100).any(|_| health(user.play(2)) != whole), "nobody was hurt: {:?}", user.words());
}

#[test]
fn a_files_pieces_are_painted_copied_moved_and_removed_and_its_mistakes_are_kept() {
    let dir = TestDir::with(&[]).with_library();
    let pieces = "{ id = 'floor', at = [0, 0, 0] },\n  { id = 'crate', at = [0, 0.15, 0] },\n  { id = 'barrel', at = [-3, 2, 0] },";
    dir.write("sets/pad.toml", format!("format = 1\n# Mine.\npiece = [\n  {pieces}\n]\n"));
    let mut user = dir.open(Tab::Home);
    user.drop_file("sets/pad.toml").expect("nothing holds it up").click("From above");
    user.click("Paint").click("Racing red").click_set([0.0, 0.75, 0.0]);
    user.click("Move")
        .click_set([0.7, DECK, 0.7])
        .click_set([2.5, 0.0, 0.0])
        .expect("it holds up 1 other piece");
    user.press(Key::Escape).click_set([0.0, 0.75, 0.0]).click_set([0.5, DECK, 0.5]);
    user.click("Copy").click_set([-0.7, DECK, -0.7]).expect("2 pieces in hand");
    user.type_into("Blueprint name", "Pad").click("Save the blueprint").press(Key::Escape);
    assert_eq!(user.click("Pad").click_set([1.2, 0.0, 0.0]).figure("Pieces"), 4.0);
    user.click("Remove")
        .click_set([-0.7, DECK, -0.7])
        .expect("1 piece that it held up went with it")
        .click("Save");

    let saved = dir.text("sets/pad.toml");
    assert!(
        ["# Mine.", "'barrel'", "at = [2.0, 0.0, 0.0]", "look = \"red\""].iter().all(|it| saved.contains(it)),
        "{saved}"
    );
    assert_eq!(saved.matches("id =").count(), 3);
}
