//! The hash of the source, which is part of every job's key.

#[path = "../../crates/project/build/sources.rs"]
#[expect(dead_code, reason = "only build scripts tell cargo")]
mod sources;

#[test]
fn it_follows_a_dependency_of_a_dependency_and_not_line_endings_or_other_crates() {
    let workspace = tempfile::tempdir().unwrap();
    let hash_with = |files: &[(&str, &str)]| {
        for (name, text) in files {
            let path = workspace.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        sources::hash(workspace.path(), &sources::of(workspace.path(), "bakers").unwrap()).unwrap()
    };
    let first = hash_with(&[
        ("Cargo.lock", ""),
        ("assets/catalogue.toml", ""),
        ("bakers/Cargo.toml", "[dependencies]\npitcrew_hitbox.workspace = true"),
        ("bakers/src/lib.rs", ""),
        ("crates/hitbox/Cargo.toml", "[dependencies]\npitcrew_decomp = { workspace = true }"),
        ("crates/hitbox/src/lib.rs", ""),
        ("decomp/Cargo.toml", ""),
        ("decomp/src/cut/mod.rs", "one\n"),
    ]);
    assert_eq!(hash_with(&[("decomp/src/cut/mod.rs", "one\r\n"), ("hub/src/lib.rs", "new")]), first);
    assert_ne!(hash_with(&[("decomp/src/cut/mod.rs", "two\n")]), first);
}
