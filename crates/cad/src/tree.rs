//! The sub-assemblies of a model.

use crate::names::{is_collider, is_descriptive, is_meaningful};

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Assembly {
    /// It may be empty.
    pub name: String,
    /// The index of an earlier one.
    pub parent: Option<usize>,
}

/// The tree as a reader finds it, with every group in the file.
#[derive(Default)]
pub(crate) struct Tree(Vec<Group>);

struct Group {
    assembly: Assembly,
    /// The nearest group at or above it with such a name.
    meaningful: Option<usize>,
    descriptive: Option<usize>,
    is_collider: bool,
}

impl Tree {
    /// Returns its index.
    pub fn add(&mut self, name: Option<&str>, parent: Option<usize>) -> usize {
        let (name, index, above) =
            (name.unwrap_or_default(), self.0.len(), parent.map(|parent| &self.0[parent]));
        self.0.push(Group {
            assembly: Assembly { name: name.to_owned(), parent },
            meaningful: is_meaningful(name).then_some(index).or(above.and_then(|above| above.meaningful)),
            descriptive: is_descriptive(name).then_some(index).or(above.and_then(|above| above.descriptive)),
            is_collider: is_collider(name) || above.is_some_and(|above| above.is_collider),
        });
        index
    }

    /// For a part of this group: the name of the copy, of what it is a copy of, or of a group above.
    pub fn part_name(
        &self,
        copy: Option<&str>,
        original: Option<&str>,
        group: Option<usize>,
    ) -> Option<String> {
        let inherited = group.and_then(|group| self.0[group].meaningful).map(|above| self.name(above));
        let [good_copy, good_original] = [copy, original].map(|name| name.filter(|name| is_meaningful(name)));
        let names = [good_copy, good_original, inherited, original, copy];
        names.into_iter().flatten().find(|name| !name.trim().is_empty()).map(str::to_owned)
    }

    /// The nearest name that says what a group's bodies are.
    pub fn description(&self, group: usize) -> Option<&str> {
        self.0[group].descriptive.map(|above| self.name(above))
    }

    /// Whether it, or a group above it, is named as an engine's collider.
    pub fn is_collider(&self, group: usize) -> bool {
        self.0[group].is_collider
    }

    fn name(&self, group: usize) -> &str {
        &self.0[group].assembly.name
    }

    /// Only these groups and those above them. Also returns the new index of each group.
    pub fn pruned(self, used: impl Iterator<Item = usize>) -> (Vec<Assembly>, Vec<Option<usize>>) {
        let mut is_kept = vec![false; self.0.len()];
        for group in used {
            let mut next = Some(group);
            while let Some(group) = next.filter(|&group| !is_kept[group]) {
                is_kept[group] = true;
                next = self.0[group].assembly.parent;
            }
        }
        let (mut assemblies, mut new_index) = (Vec::new(), Vec::new());
        for (Group { assembly: Assembly { name, parent }, .. }, is_kept) in self.0.into_iter().zip(is_kept) {
            new_index.push(is_kept.then_some(assemblies.len()));
            if is_kept {
                assemblies.push(Assembly { name, parent: parent.and_then(|parent| new_index[parent]) });
            }
        }
        (assemblies, new_index)
    }
}
