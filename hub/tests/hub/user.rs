//! Someone at the hub, who finds things by their names and waits for work to end.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use glam::DVec3;
use pitcrew_bakers::{AssetLoader, BakeOptions};
use pitcrew_base::TomlDocument;
use pitcrew_hub::egui::{self, Key, Modifiers, Pos2, Role};
use pitcrew_hub::{Hub, Options, Tab};
use pitcrew_project::Project;
use tempfile::TempDir;

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(300);

/// A project in `game`, and the hub's own folder beside it.
#[derive(Clone)]
pub struct TestDir(Arc<TempDir>);

pub struct User {
    pub dir: TestDir,
    pub window: Harness<'static, Option<Hub>>,
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

/// Each file at or below a path, named as if the path were `name`.
fn files_in(path: &Path, name: &str) -> Vec<(String, Vec<u8>)> {
    let Ok(entries) = path.read_dir() else { return vec![(name.to_owned(), std::fs::read(path).unwrap())] };
    let below = |entry: std::fs::DirEntry| {
        files_in(&entry.path(), &format!("{name}/{}", entry.file_name().display()))
    };
    entries.map(Result::unwrap).flat_map(below).collect()
}

impl TestDir {
    /// The project has only these of the built-in files.
    pub fn with(files: &[&str]) -> Self {
        let dir = Self(Arc::new(tempfile::tempdir().unwrap()));
        dir.write("pitcrew.toml", "format = 1\nname = \"Test game\"\n");
        let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets");
        files.iter().for_each(|name| dir.write(name, std::fs::read(assets.join(name)).unwrap()));
        dir
    }

    /// Gives it what every fight and set is drawn with, which is baked once for all the tests.
    pub fn with_library(self) -> Self {
        static LIBRARY: LazyLock<Vec<(String, Vec<u8>)>> = LazyLock::new(|| {
            let (folder, project) = (tempfile::tempdir().unwrap(), Project::built_in());
            let (library, progress, warnings) = (folder.path(), &Default::default(), &Default::default());
            let only = ["atlas", "audio/*", "fx/*", "sets/arena", "sets/yard"].map(String::from).into();
            let cache = Some(Path::new(env!("CARGO_TARGET_TMPDIR")).join("bake_cache"));
            let options = BakeOptions { only, cache, ..BakeOptions::default() };
            pitcrew_bakers::bake(AssetLoader { project: &project, library, progress, warnings }, &options)
                .unwrap();
            files_in(library, "baked")
        });
        LIBRARY.iter().for_each(|(name, bytes)| self.write(name, bytes));
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("game").join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn toml(&self, name: &str) -> TomlDocument {
        self.text(name).parse().unwrap()
    }

    pub fn project(&self) -> Project {
        Project::open(Some(&self.path(""))).unwrap()
    }

    pub fn open(&self, tab: Tab) -> User {
        self.start(self.project(), Some(tab))
    }

    pub fn start(&self, project: Project, tab: Option<Tab>) -> User {
        let (mut options, home) = (
            Some(Options { project: Ok(project), tab, file: None, theme: None }),
            self.0.path().join("home"),
        );
        let frame = move |ui: &mut egui::Ui, hub: &mut Option<Hub>| match hub {
            Some(hub) => hub.ui(ui),
            None => *hub = options.take().map(|options| Hub::new(ui.ctx(), options, &home)),
        };
        // Few pixels keep the 3D views quick. The dock's splitters have no names, which the check would refuse.
        let builder =
            Harness::builder().with_size([1280.0, 900.0]).with_pixels_per_point(0.5).with_step_dt(0.1);
        let window = builder.with_accessibility_check(false).with_max_steps(1).build_ui_state(frame, None);
        let mut user = User { dir: self.clone(), window };
        user.wait();
        user
    }
}

/// A thread that is still drawing when the process ends can crash it.
impl Drop for User {
    fn drop(&mut self) {
        let since = Instant::now();
        while !std::thread::panicking() && !self.hub().is_idle() && since.elapsed() < PATIENCE {
            std::thread::sleep(Duration::from_millis(2));
        }
    }
}

impl User {
    fn hub(&self) -> &Hub {
        self.window.state().as_ref().unwrap()
    }

    /// Until nothing has been started for a few frames.
    pub fn wait(&mut self) -> &mut Self {
        let (since, mut quiet) = (Instant::now(), 0);
        while quiet < 3 {
            let before = self.hub().tasks_started();
            self.play(1);
            quiet = if self.hub().tasks_started() == before { quiet + 1 } else { 0 };
            assert!(since.elapsed() < PATIENCE, "the hub never came to rest");
        }
        self
    }

    /// Some frames of a tenth of a second, each after the last one's tasks have ended.
    pub fn play(&mut self, frames: usize) -> &mut Self {
        for _ in 0..frames {
            let since = Instant::now();
            while !self.hub().is_idle() {
                assert!(since.elapsed() < PATIENCE, "a task never ended");
                std::thread::sleep(Duration::from_millis(2));
            }
            self.window.step();
        }
        self
    }

    /// Frames go by, whatever is running, until some words are on the screen.
    pub fn watch_for(&mut self, words: &str) -> &mut Self {
        let since = Instant::now();
        while !self.sees(words) {
            assert!(since.elapsed() < PATIENCE, "never saw `{words}` among {:?}", self.words());
            std::thread::sleep(Duration::from_millis(10));
            self.window.step();
        }
        self
    }

    /// All that is on the screen, in order.
    pub fn words(&self) -> Vec<String> {
        let nodes = self
            .window
            .root()
            .children_recursive()
            .filter(|node| node.accesskit_node().role() != Role::TextRun);
        let words = nodes.flat_map(|node| {
            let label = node.accesskit_node().label();
            let shows_value = label.is_none() || node.accesskit_node().role() == Role::ComboBox;
            [label, node.value().filter(|_| shows_value)]
        });
        words.flatten().collect()
    }

    pub fn sees(&self, words: &str) -> bool {
        self.words().iter().any(|text| text.contains(words))
    }

    #[track_caller]
    pub fn expect(&mut self, words: &str) -> &mut Self {
        assert!(self.sees(words), "`{words}` is not among {:?}", self.words());
        self
    }

    /// The number that follows the first figure with a name.
    pub fn figure(&self, name: &str) -> f64 {
        let words = self.words();
        let place = words.iter().position(|text| text == name).unwrap();
        let number = |text: &String| text.split([' ', '%']).next()?.parse().ok();
        [place - 1, place + 1].into_iter().find_map(|beside| number(&words[beside])).unwrap()
    }

    /// The last control with a name, which is the one on top.
    #[track_caller]
    fn control<'a>(&'a self, name: &'a str) -> Node<'a> {
        let is_control = |node: &Node| node.accesskit_node().role() != Role::Label;
        let found = self.window.query_all_by_label(name).rfind(is_control);
        found.unwrap_or_else(|| panic!("there is no `{name}` among {:?}", self.words()))
    }

    /// It does not wait for what that starts.
    #[track_caller]
    pub fn tap(&mut self, name: &str) -> &mut Self {
        self.control(name).click();
        self.window.run_steps(2);
        self
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) -> &mut Self {
        self.tap(name).wait()
    }

    /// In place of what the field held.
    #[track_caller]
    pub fn type_into(&mut self, name: &str, text: &str) -> &mut Self {
        self.begin_typing(name, text).press(Key::Enter)
    }

    /// The field keeps the keyboard.
    #[track_caller]
    pub fn begin_typing(&mut self, name: &str, text: &str) -> &mut Self {
        self.control(name).focus();
        self.window.run_steps(2);
        self.window.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.window.event(egui::Event::Text(text.to_owned()));
        self.wait()
    }

    /// Clicks a slider's rail, a share of the way along.
    pub fn slide(&mut self, name: &str, share: f32) -> &mut Self {
        let rail = self.window.get_by_role_and_label(Role::Slider, name).rect();
        self.click_at(rail.lerp_inside([share, 0.5]))
    }

    pub fn press(&mut self, key: Key) -> &mut Self {
        self.window.key_press(key);
        self.wait()
    }

    pub fn press_with_ctrl(&mut self, key: Key) -> &mut Self {
        self.window.key_press_modifiers(Modifiers::COMMAND, key);
        self.wait()
    }

    pub fn middle_of(&self, name: &str) -> Pos2 {
        self.control(name).rect().center()
    }

    pub fn click_at(&mut self, place: Pos2) -> &mut Self {
        self.drag(place, place)
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) -> &mut Self {
        let button = |pos, pressed| egui::Event::PointerButton {
            pos,
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let moves = [0.5, 1.0, 1.0].map(|share| egui::Event::PointerMoved(from.lerp(to, share)));
        for event in [egui::Event::PointerMoved(from), button(from, true)]
            .into_iter()
            .chain(moves)
            .chain([button(to, false)])
        {
            self.window.event(event);
            self.window.step();
        }
        self.wait()
    }

    /// Where a point of the workshop's bot is.
    pub fn on_bot(&self, point: [f64; 3]) -> Pos2 {
        self.hub().workshop_place(DVec3::from(point)).unwrap()
    }

    pub fn click_bot(&mut self, point: [f64; 3]) -> &mut Self {
        self.click_at(self.on_bot(point))
    }

    /// Clicks a point of the set that is being built.
    pub fn click_set(&mut self, point: [f64; 3]) -> &mut Self {
        self.click_at(self.hub().set_place(DVec3::from(point)).unwrap())
    }

    /// Clicks a point of the open model, in its file's own units and axes.
    pub fn click_model(&mut self, point: [f64; 3]) -> &mut Self {
        self.click_at(self.hub().model_place(DVec3::from(point)).unwrap())
    }

    pub fn right_click(&mut self, name: &str) -> &mut Self {
        self.control(name).click_secondary();
        self.wait()
    }

    /// From a list that drops down.
    #[track_caller]
    pub fn pick(&mut self, name: &str, choice: &str) -> &mut Self {
        self.click(name).click(choice)
    }

    /// Through the command palette.
    pub fn command(&mut self, words: &str) -> &mut Self {
        self.press_with_ctrl(Key::K).type_into("Command", words)
    }

    pub fn drop_file(&mut self, name: &str) -> &mut Self {
        self.window.input_mut().dropped_files.push(Arc::new(Dropped(self.dir.path(name))));
        self.wait()
    }
}
