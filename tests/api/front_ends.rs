//! The front ends use the crate `betza` alone, and nothing below them speaks of the command.

use crate::common::{files, read, repository};

const INTERNAL: [&str; 7] = ["analysis", "compiler", "dsl", "export", "lab", "library", "runtime"];

/// Each line of code in some folders, with its file. Comments and unit tests are left out.
fn code(folders: &[&str]) -> Vec<(String, String)> {
    let mut lines = Vec::new();
    for path in folders.iter().flat_map(|folder| files(&repository(folder), "rs")) {
        let text = read(&path);
        let shipped = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let code = shipped.lines().filter(|line| !line.trim_start().starts_with("//"));
        lines.extend(code.map(|line| (path.display().to_string(), line.to_owned())));
    }
    assert!(!lines.is_empty());
    lines
}

/// Cargo cannot hold the command to this, since it is of the same package as the library.
#[test]
fn the_command_names_no_internal_crate() {
    for (file, line) in code(&["cli"]) {
        assert!(
            !INTERNAL.iter().any(|name| line.contains(&format!("betza_{name}"))),
            "{file}: {line}"
        );
    }
}

#[test]
fn the_other_front_ends_depend_on_no_internal_crate() {
    for manifest in ["compiler/macro/Cargo.toml", "bindings/js/wasm/Cargo.toml"] {
        let text = read(repository(manifest));
        let used = text.split("[dev-dependencies]").next().unwrap();
        assert!(!INTERNAL.iter().any(|name| used.contains(&format!("betza-{name}"))), "{manifest}");
    }
}

/// A path could reach an internal crate under any name, and `cli` would add the command's crates.
#[test]
fn the_webassembly_has_the_library_alone_and_only_the_feature_that_shrinks_it() {
    let manifest = read(repository("bindings/js/wasm/Cargo.toml"));
    let ours = Vec::from_iter(manifest.lines().filter(|line| line.contains("path =")));
    let bare =
        r#"betza = { path = "../../..", default-features = false, features = ["utf8-only"] }"#;
    assert_eq!(ours, [bare]);
}

#[test]
fn no_message_below_the_front_ends_names_a_flag_or_a_command() {
    let below =
        ["analysis/src", "compiler/src", "compiler/export/src", "dsl/src", "runtime/src", "src"];
    for (file, line) in code(&below) {
        assert!(!line.contains("`--") && !line.contains("`betza "), "{file}: {line}");
    }
}
