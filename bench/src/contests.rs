//! The positions that are timed on one thread, who counts them, and the ratios to reach.

use anyhow::{Result, ensure};
use betza::{Position, Source};

use crate::fairy_stockfish::Engine;
use crate::timing::{self, Counter, verdict};
use crate::{Options, rivals};

betza_macro::game!(mod chess, "chess");

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

/// How many times faster than the current Fairy-Stockfish the tables should be.
const CURRENT_RATIO: f64 = 5.0;

/// A position's name, its game, its FEN, the depth, and the rival.
struct Contest(&'static str, &'static str, Option<&'static str>, u32, Rival);

#[derive(Clone, Copy)]
enum Rival {
    /// With the ratio to reach against Debian's build.
    FairyStockfish(f64),
    Hexchess,
    /// No other program plays the game, so it is held against our own rate in chess.
    OwnChess,
}

const CONTESTS: [Contest; 10] = [
    Contest("chess", "chess", Some(START), 6, Rival::FairyStockfish(10.0)),
    Contest("kiwipete", "chess", Some(KIWIPETE), 5, Rival::FairyStockfish(10.0)),
    Contest("capablanca", "capablanca", None, 5, Rival::FairyStockfish(10.0)),
    Contest("grand", "grand", None, 4, Rival::FairyStockfish(14.0)),
    Contest("xiangqi", "xiangqi", None, 5, Rival::FairyStockfish(5.0)),
    Contest("shogi", "shogi", None, 5, Rival::FairyStockfish(6.0)),
    Contest("glinski", "glinski", None, 4, Rival::Hexchess),
    Contest("ultra-grand-cavalier", "ultra-grand-cavalier", None, 4, Rival::OwnChess),
    Contest("confusion-1b", "confusion-1b", None, 6, Rival::OwnChess),
    Contest("altorth-shearwater", "altorth-shearwater", None, 5, Rival::OwnChess),
];

/// The counters of one contest.
#[derive(Default)]
struct Field {
    names: Vec<String>,
    counters: Vec<Counter<'static>>,
    /// One of our counters, a rival, and the ratio to reach, if there is one.
    matches: Vec<(usize, usize, Option<f64>)>,
    /// The counter that counts another position.
    yardstick: Option<usize>,
}

pub fn run(options: &Options) -> Result<()> {
    for contest in CONTESTS.iter().filter(|contest| options.wants(contest.0)) {
        println!("\n{} ({})", contest.0, options.depth(contest.3));
        field(contest, options)?.run(options.rounds)?;
    }
    Ok(())
}

fn field(&Contest(_, game, fen, depth, rival): &Contest, options: &Options) -> Result<Field> {
    let (mut field, depth) = (Field::default(), options.depth(depth));
    let bulk = field.enter("tables", tables(game, fen, depth, Position::perft)?);
    match rival {
        Rival::FairyStockfish(debian_ratio) => {
            let listing =
                field.enter("tables, no bulk", tables(game, fen, depth, Position::perft_listing)?);
            let mut engine = Engine::start(&options.fairy_stockfish, game, fen)?;
            let ratio = if engine.is_debians() { debian_ratio } else { CURRENT_RATIO };
            let rival = field.enter(&engine.name.clone(), Box::new(move || engine.perft(depth)));
            field.matches.extend([(bulk, rival, Some(ratio)), (listing, rival, Some(ratio / 2.0))]);
        }
        Rival::Hexchess => {
            let rival = field.enter("hexchess", rivals::hexchess(depth));
            field.matches.push((bulk, rival, Some(15.0)));
        }
        Rival::OwnChess => {
            let chess = field
                .enter("chess tables", tables("chess", None, options.depth(6), Position::perft)?);
            field.matches.push((bulk, chess, Some(0.5)));
            field.yardstick = Some(chess);
        }
    }
    if let ("chess", Some(fen)) = (game, fen) {
        let mut position = chess::game().position(fen)?;
        let generated =
            field.enter("generated Rust", Box::new(move || Ok(position.perft(depth as usize)?)));
        let shakmaty = field.enter("shakmaty", rivals::shakmaty(fen, depth)?);
        let cozy_chess = field.enter("cozy-chess", rivals::cozy_chess(fen, depth)?);
        field.matches.extend([(generated, shakmaty, Some(1.0)), (generated, cozy_chess, None)]);
    }
    Ok(field)
}

type Perft = fn(&mut Position, usize) -> Result<u64, betza::LimitError>;

fn tables(game: &str, fen: Option<&str>, depth: u32, perft: Perft) -> Result<Counter<'static>> {
    let game = Source::built_in(game).compile()?;
    let mut position = fen.map_or_else(|| Ok(game.start()), |fen| game.position(fen))?;
    Ok(Box::new(move || Ok(perft(&mut position, depth as usize)?)))
}

impl Field {
    fn enter(&mut self, name: &str, counter: Counter<'static>) -> usize {
        self.names.push(name.to_owned());
        self.counters.push(counter);
        self.counters.len() - 1
    }

    fn run(mut self, rounds: u16) -> Result<()> {
        let timings = timing::interleave(&mut self.counters, rounds)?;
        for (index, (name, timing)) in self.names.iter().zip(&timings).enumerate() {
            println!("  {name:<30}{:>8.1} M/s{:>14} nodes", timing.rate(), timing.nodes);
            let agrees = timing.nodes == timings[0].nodes || self.yardstick == Some(index);
            ensure!(agrees, "the counts differ");
        }
        for &(own, rival, target) in &self.matches {
            let ratio = timings[own].ratio(&timings[rival]);
            let target =
                target.map(|target| format!(", target {target}: {}", verdict(ratio >= target)));
            let (own, rival) = (&self.names[own], &self.names[rival]);
            println!("  {own} against {rival}: {ratio:.2} times{}", target.unwrap_or_default());
        }
        Ok(())
    }
}
