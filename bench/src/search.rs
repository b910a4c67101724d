//! What an engine pays: every move listed, played and taken back, and moves and positions as text.

use std::hint::black_box;

use anyhow::Result;
use betza::{MoveList, MoveNotation, PackedList, Position, Source};

use crate::contests::{KIWIPETE, START, chess};
use crate::field::Field;
use crate::timing::Counter;
use crate::{Options, rivals};

/// How often a short task is done between two looks at the clock.
const BATCH: usize = 200;

pub fn time_playing(options: &Options) -> Result<()> {
    let tables = Source::built_in("chess").compile()?;
    for (name, fen, depth) in [("kiwipete", KIWIPETE, 4), ("chess", START, 5)] {
        let (mut field, depth) = (Field::default(), options.depth(depth));
        println!("\n{name} ({depth}), playing every move");
        let generated = chess::game().position(fen)?;
        let tables = field.enter("tables", counter(tables.position(fen)?, depth, packed));
        let whole =
            field.enter("generated Rust, by `Move`", counter(generated.clone(), depth, detailed));
        let generated = field.enter("generated Rust", counter(generated, depth, packed));
        let shakmaty = field.enter("shakmaty", rivals::shakmaty_playing(fen, depth)?);
        let cozy_chess = field.enter("cozy-chess", rivals::cozy_chess(fen, depth, false)?);
        field.matches.push((generated, shakmaty, Some(1.0)));
        field.matches.extend([(tables, cozy_chess, Some(1.0)), (whole, shakmaty, Some(0.75))]);
        field.run(options.rounds)?;
    }
    Ok(())
}

pub fn time_text(options: &Options) -> Result<()> {
    let mut position = Source::built_in("chess").compile()?.position(KIWIPETE)?;
    let written = position.written_moves(MoveNotation::Uci)?;
    let texts = written.iter().map(|(text, _)| text.clone()).cycle().take(written.len() * BATCH);
    let (texts, still) = (Vec::from_iter(texts), position.clone());
    let rival = rivals::shakmaty_reading(KIWIPETE, texts.clone())?;
    let read = move || {
        for text in &texts {
            black_box(position.parse_move(black_box(text))?);
        }
        Ok(texts.len() as u64)
    };
    let write = move || {
        for _ in 0..BATCH {
            black_box(black_box(&still).fen());
        }
        Ok(BATCH as u64)
    };
    let tasks: [(_, Counter, _); 2] = [
        ("reading each move in UCI", Box::new(read), rival),
        ("writing its FEN", Box::new(write), rivals::shakmaty_writing(KIWIPETE, BATCH as u64)?),
    ];
    for (task, own, rival) in tasks {
        println!("\nkiwipete, {task}");
        let mut field = Field::default();
        let (own, rival) = (field.enter("tables", own), field.enter("shakmaty", rival));
        field.matches.push((own, rival, Some(0.33)));
        field.run(options.rounds)?;
    }
    Ok(())
}

pub fn counter<L: Clone + Default + 'static>(
    mut position: Position,
    depth: u32,
    perft: fn(&mut Position, &mut [L]) -> Result<u64>,
) -> Counter<'static> {
    let mut lists = vec![L::default(); depth as usize];
    Box::new(move || perft(&mut position, &mut lists))
}

pub fn packed(position: &mut Position, lists: &mut [PackedList]) -> Result<u64> {
    let Some((moves, deeper)) = lists.split_first_mut() else { return Ok(1) };
    position.packed_moves(moves)?;
    let mut nodes = 0;
    for &legal in moves.iter() {
        position.play_packed(legal);
        nodes += if deeper.is_empty() { 1 } else { packed(position, deeper)? };
        position.undo();
    }
    Ok(nodes)
}

fn detailed(position: &mut Position, lists: &mut [MoveList]) -> Result<u64> {
    let Some((moves, deeper)) = lists.split_first_mut() else { return Ok(1) };
    position.legal_moves(moves)?;
    let mut nodes = 0;
    for legal in moves.iter() {
        position.play(&legal);
        nodes += if deeper.is_empty() { 1 } else { detailed(position, deeper)? };
        position.undo();
    }
    Ok(nodes)
}
