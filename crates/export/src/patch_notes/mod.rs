//! What has changed in a roster between two bakes.

mod figures;
mod page;

use std::collections::{BTreeMap, BTreeSet};

use pitcrew_base::markdown_escaped;
use pitcrew_colliders::Hitboxes;
use pitcrew_hitbox::Table;
use serde::Serialize;

use figures::Figure;

/// A library's robots, by name.
pub type Roster = BTreeMap<String, BakedRobot>;

#[derive(PartialEq)]
pub enum BakedRobot {
    Cad(Box<Hitboxes>),
    /// The hash of what its file says, which only one release can compare.
    Kit {
        recipe: String,
        release: String,
    },
}

pub struct PatchNotes<'a>(pub Vec<Note<'a>>);

#[derive(Serialize)]
pub struct Note<'a> {
    name: &'a str,
    title: &'a str,
    state: State,
    figures: Vec<Row>,
    /// Before and after. A kit bot has none.
    #[serde(skip)]
    sets: [Option<&'a Hitboxes>; 2],
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
enum State {
    New,
    Changed,
    Removed,
    Unchanged,
    #[strum(to_string = "Not compared")]
    NotCompared,
}

#[derive(Serialize)]
struct Row {
    label: String,
    before: Option<String>,
    after: Option<String>,
    /// A percentage, or else whether it differs at all.
    change: Option<String>,
}

impl<'a> PatchNotes<'a> {
    pub fn between(before: &'a Roster, after: &'a Roster) -> Self {
        let names = BTreeSet::from_iter(before.keys().chain(after.keys()));
        let mut notes =
            Vec::from_iter(names.into_iter().map(|name| Note::of(name, [before.get(name), after.get(name)])));
        notes.sort_by_key(|note| note.state);
        Self(notes)
    }

    /// The Markdown and the page, each with its name.
    pub fn files(&self) -> [(String, Vec<u8>); 2] {
        let files = [("md", self.markdown()), ("html", self.html())];
        files.map(|(ending, text)| (format!("patch_notes.{ending}"), text.into_bytes()))
    }

    pub fn markdown(&self) -> String {
        let mut text = "# Patch notes\n\n".to_owned();
        text.extend(
            self.lists().map(|(state, titles)| format!("- **{state}:** {}\n", markdown_escaped(&titles))),
        );
        for note in self.told() {
            text += &format!(
                "\n## {} ({})\n\n",
                markdown_escaped(note.title),
                note.state.to_string().to_lowercase()
            );
            text.extend(
                note.remark()
                    .map(|remark| format!("{remark}\n{}", if note.figures.is_empty() { "" } else { "\n" })),
            );
            text.extend(note.table().iter().flat_map(Table::markdown).map(|line| line + "\n"));
        }
        text
    }

    /// For each state that any robot is in, their titles.
    fn lists(&self) -> impl Iterator<Item = (State, String)> {
        let alike = self.0.chunk_by(|a, b| a.state == b.state);
        alike.map(|notes| (notes[0].state, Vec::from_iter(notes.iter().map(|note| note.title)).join(", ")))
    }

    /// Those that there is more to say of.
    fn told(&self) -> impl Iterator<Item = &Note<'a>> {
        self.0.iter().filter(|note| {
            note.state == State::Changed || (note.state != State::Unchanged && !note.figures.is_empty())
        })
    }
}

impl<'a> Note<'a> {
    fn of(name: &'a str, robots: [Option<&'a BakedRobot>; 2]) -> Self {
        let sets = robots.map(|robot| match robot? {
            BakedRobot::Cad(set) => Some(&**set),
            BakedRobot::Kit { .. } => None,
        });
        let figures = rows(sets.map(|set| set.map(figures::of).unwrap_or_default()));
        let is_same = match sets {
            [Some(before), Some(after)] => {
                before.shapes().eq(after.shapes()) && figures.iter().all(|row| row.change.is_none())
            }
            _ => robots[0] == robots[1],
        };
        let state = match robots {
            [None, _] => State::New,
            [_, None] => State::Removed,
            [Some(BakedRobot::Kit { release, .. }), Some(BakedRobot::Kit { release: other, .. })]
                if release != other =>
            {
                State::NotCompared
            }
            _ if is_same => State::Unchanged,
            _ => State::Changed,
        };
        let title = sets.iter().rev().find_map(|set| set.as_ref()?.rig.as_ref()?.title.as_deref());
        Self { name, title: title.unwrap_or(name), state, figures, sets }
    }

    /// For a change that no figure shows.
    fn remark(&self) -> Option<&'static str> {
        let is_unseen = self.state == State::Changed && self.figures.iter().all(|row| row.change.is_none());
        is_unseen.then_some(if self.figures.is_empty() {
            "This kit bot's file was edited."
        } else {
            "Its shapes were fitted again."
        })
    }

    pub fn table(&self) -> Option<Table> {
        let cells = |row: &Row| {
            let [before, after] = [&row.before, &row.after].map(|it| it.clone().unwrap_or("none".to_owned()));
            match self.state {
                State::New => vec![row.label.clone(), after],
                State::Removed => vec![row.label.clone(), before],
                _ => vec![row.label.clone(), before, after, row.change.clone().unwrap_or_default()],
            }
        };
        let heading: &[&str] = match self.state {
            State::New => &["", "After"],
            State::Removed => &["", "Before"],
            _ => &["", "Before", "After", "Change"],
        };
        let heading = heading.iter().map(|&cell| cell.to_owned()).collect();
        (!self.figures.is_empty())
            .then(|| Table([heading].into_iter().chain(self.figures.iter().map(cells)).collect()))
    }
}

/// A figure that either set leaves unsaid is left out, as an earlier release's does with many.
fn rows([before, after]: [Vec<Figure>; 2]) -> Vec<Row> {
    let find = |figures: &[Figure], label: &str| figures.iter().find(|it| it.label == label).cloned();
    let gone = before.iter().filter(|was| find(&after, &was.label).is_none());
    let row = |Figure { label, .. }: &Figure| {
        let pair = [find(&before, label), find(&after, label)];
        let values = pair.each_ref().map(|figure| figure.as_ref()?.value);
        let is_said = pair.iter().flatten().all(|figure| figure.shown.is_some());
        let [before, after] = pair.map(|figure| figure?.shown);
        let percentage = || Table::change(values[0]?, values[1]?);
        let change = (before != after).then(|| percentage().unwrap_or("changed".to_owned()));
        is_said.then(|| Row { label: label.clone(), before, after, change })
    };
    after.iter().chain(gone).filter_map(row).collect()
}
