//! Runs the fuzz targets on the inputs that are kept under `tests/data/fuzz/TARGET/`.

#[path = "../../fuzz/src/lib.rs"]
mod targets;

use crate::common;

macro_rules! replay {
    ($($target:ident),*) => {$(
        #[test]
        fn $target() {
            let folder = common::repository(concat!("tests/data/fuzz/", stringify!($target)));
            let inputs = common::files(&folder, "input");
            assert!(!inputs.is_empty());
            for input in inputs {
                println!("{}", input.display());
                targets::$target(&std::fs::read(input).unwrap());
            }
        }
    )*};
}

replay!(notation, compile, language, diagram, ini, fen, moves, pgn, epd, engine, lsp, tables);
