//! A real client, set up by the manual's own lines.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::common::{read, repository};

#[test]
#[ignore = "needs Neovim"]
fn the_lines_of_the_manual_set_up_neovim() {
    let manual = read(repository("docs/editors.md"));
    let lines = manual.split_once("```lua\n").unwrap().1.split_once("```").unwrap().0;
    let folder = tempfile::Builder::new().prefix("my games é").tempdir().unwrap();
    let game = "game g extends chess\r\npiece   \"😀\" tower = rokk\r\npromote P to tower\r\n";
    let files =
        [("init.lua", lines), ("g.betza", game), ("variants.ini", "[a:chess]\ncastlin = false\n")];
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());

    let ours = Path::new(env!("CARGO_BIN_EXE_betza")).parent().unwrap().to_owned();
    let others = std::env::var_os("PATH").unwrap();
    let path = std::env::join_paths([ours].into_iter().chain(std::env::split_paths(&others)));
    let output = Command::new("nvim")
        .args(["--headless", "-n", "-i", "NONE", "-u", "init.lua", "g.betza", "-S"])
        .arg(repository("tests/lsp/neovim.lua"))
        .envs(
            ["CACHE", "CONFIG", "DATA", "STATE"]
                .map(|it| (format!("XDG_{it}_HOME"), folder.path())),
        )
        .env("PATH", path.unwrap())
        .current_dir(folder.path())
        .stdin(Stdio::null())
        .output()
        .expect("nvim is installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let mended = game.replace("rokk", "rook").replace("   ", " ") + "royal king\r\n";
    assert_eq!(read(folder.path().join("g.betza")), mended);
}
