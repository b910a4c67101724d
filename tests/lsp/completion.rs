//! The words that are offered at a cursor.

use super::client::{Client, GAME, INI, edited, fields, uri};

/// Each case is a text, words that must be offered, and words that must not.
fn assert_offers(uri: &str, before: &str, cases: &[(&str, &str, &str)]) {
    let mut client = Client::new();
    for (line, wanted, unwanted) in cases {
        let items = client.at("completion", uri, &format!("{before}{line}"));
        let labels = fields(items.as_array().unwrap(), "label");
        let is_right = wanted.split_whitespace().all(|word| labels.contains(&word))
            && !unwanted.split_whitespace().any(|word| labels.contains(&word));
        assert!(is_right, "{line}\n{labels:?}");
    }
}

#[test]
fn they_fit_their_place_in_a_game() {
    let game = "game g extends chess\nzone home = rank 1\npiece G griffon = [F?\nwithout piece B\n";
    let cases = [
        ("pro|", "promote piece shuffle pseudo-royal", "to pawn glue"),
        ("promote P to Q |", "G griffon rook on if respectively", "B home camel promote"),
        ("promote P to Q on |", "home rank ranks last everywhere", "rook if"),
        ("promote P to Q,\n  R # then\n  if |", "has capturing mated", "home promote"),
        ("piece A a = W + |", "griffon camel moves", "a G home"),
        ("piece A a = [{fe|}?R]", "ferz", "moves"),
        ("setup {\n  |\n}", "N home empty hand", "promote"),
        ("setup {\n  N b1\nconfine K to home for |", "white black", "K"),
        ("board 8x8 { gl| }", "glue holes", "piece"),
        ("game h extends chess |", "shogi", "rook"),
        ("without |", "piece royal promote", "drop"),
        ("expect line {\n  e4 |\n}", "check illegal", "piece"),
        ("# |", "", "piece"),
    ];
    assert_offers(GAME, game, &cases);
    assert_offers(GAME, "board hex4\n", &[("piece A a = |", "finch", "threeleaper")]);
}

#[test]
fn they_fit_their_place_in_a_variants_ini() {
    let cases = [
        ("[c:|\n[later:chess]", "b a shogi", "c later"),
        ("max|", "maxRank customPiece25 passWhite", "maxFile freeDrops"),
        ("castling = |", "true false", "maxRank"),
        ("wallingRule = d|", "duck none", "true"),
        ("promotionPieceTypes = q|", "w n", "s"),
        ("# |", "", "maxRank"),
    ];
    assert_offers(INI, "[a:chess]\ncustomPiece1 = w:WA\n[b:a]\nmaxFile = 8\n", &cases);
}

#[test]
fn one_replaces_the_whole_word() {
    let items = Client::new().at("completion", GAME, "piece \"😀\" a = W+night-r|id");
    let item = items.as_array().unwrap().iter().find(|item| item["label"] == "nightrider").unwrap();
    let text = edited("piece \"😀\" a = W+night-rid", &item["textEdit"]);
    assert_eq!(text, "piece \"😀\" a = W+nightrider");
}

#[test]
fn a_faulty_file_gives_its_names_only_if_it_is_a_betza_file() {
    let folder = tempfile::tempdir().unwrap();
    for (file, name) in [("notes.txt", "private"), ("zones.betza", "shared")] {
        std::fs::write(folder.path().join(file), format!("zone {name} = (\n")).unwrap();
    }
    let imports = "game g\nimport \"notes.txt\" \"zones.betza\"\n";
    assert_offers(&uri(folder.path(), "g.betza"), imports, &[("zone z = |", "shared", "private")]);
}
