use super::*;
use crate::{Warning, Warnings};

fn files(pairs: &[(&str, &str)]) -> Vec<(String, Vec<u8>)> {
    pairs.iter().map(|(name, text)| ((*name).to_owned(), text.as_bytes().to_vec())).collect()
}

fn names(folder: &Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap();
    let mut names = Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

fn text(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(path).unwrap()
}

#[test]
fn one_failure_leaves_every_earlier_file_and_no_litter() {
    let (folder, warnings) = (tempfile::tempdir().unwrap(), Warnings::default());
    write_outputs(folder.path(), &files(&[("a", "old")]), &warnings).unwrap();
    std::fs::create_dir(folder.path().join("b")).unwrap();

    let error = write_outputs(folder.path(), &files(&[("a", "new"), ("b", "")]), &warnings).unwrap_err();
    assert!(matches!(error, WriteError::Io { path, .. } if path == folder.path().join("b")));
    assert_eq!(text(folder.path().join("a")), "old");
    assert_eq!(names(folder.path()), [".pitcrew-outputs.json", "a", "b"]);
}

#[test]
fn a_refusal_names_every_file_in_the_way_and_writes_none() {
    let folder = tempfile::tempdir().unwrap();
    create_files(folder.path(), &files(&[("a", "mine"), ("c", "mine")])).unwrap();

    let error = create_files(folder.path(), &files(&[("a", "1"), ("b/b", "2"), ("c", "3")])).unwrap_err();
    assert!(
        matches!(error, WriteError::InTheWay(paths) if paths == ["a", "c"].map(|it| folder.path().join(it)))
    );
    assert_eq!(names(folder.path()), ["a", "c"]);
}

#[test]
fn only_an_edit_is_backed_up_and_no_backup_replaces_another() {
    let (folder, warnings) = (tempfile::tempdir().unwrap(), Warnings::default());
    let write = |text| write_outputs(folder.path(), &files(&[("a", text)]), &warnings).unwrap();
    write("1");
    write("2");
    assert_eq!(warnings.to_vec(), []);

    for edit in ["first edit", "second edit"] {
        std::fs::write(folder.path().join("a"), edit).unwrap();
        write("3");
    }
    let kept = ["a", "a.1.bak", "a.2.bak"].map(|name| text(folder.path().join(name)));
    assert_eq!(kept, ["3", "first edit", "second edit"]);
    assert!(matches!(warnings.to_vec()[..], [Warning::SetAside { .. }, Warning::SetAside { .. }]));
}

#[test]
fn a_subfolder_loses_only_its_stale_files() {
    let (folder, warnings) = (tempfile::tempdir().unwrap(), Warnings::default());
    write_outputs(folder.path(), &files(&[("m/0", ""), ("m/1", ""), ("m/2", "")]), &warnings).unwrap();
    ["m/2", "m/mine"].iter().for_each(|name| std::fs::write(folder.path().join(name), "edit").unwrap());

    write_outputs(folder.path(), &files(&[("m/0", "")]), &warnings).unwrap();
    assert_eq!(names(&folder.path().join("m")), ["0", "2", "mine"]);
}

#[test]
fn writers_take_turns_so_none_is_left_off_the_record() {
    let (folder, warnings) = (tempfile::tempdir().unwrap(), Warnings::default());
    std::thread::scope(|scope| {
        for name in ["a", "b", "c", "d"] {
            let (folder, warnings) = (folder.path(), &warnings);
            scope.spawn(move || {
                for round in 0..25 {
                    write_outputs(folder, &files(&[(name, &round.to_string())]), warnings).unwrap();
                }
            });
        }
    });
    assert_eq!(names(folder.path()), [".pitcrew-outputs.json", "a", "b", "c", "d"]);
}
