//! The order of each record's fields, and the tag of each choice. This is format version 1, and a
//! change to anything here but a new tag needs a new version.

use alloc::vec::Vec;

use super::LoadError;
use super::codec::{Deltas, MALFORMED, Reader, Stored};
use crate::data::{
    Action, Bans, Captured, Castling, Condition, Contents, Count, DropLimit, DropRule, Effect,
    GameData, Graph, Imitation, Node, PieceData, PieceMoves, Program, Rule, Rules, Run, Setup,
    SideData, Whose,
};
use crate::{Cell, Piece, PieceType, Side};

macro_rules! records {
    ($($name:ident { $($field:tt),* })*) => {$(
        impl Stored for $name {
            fn put(&self, out: &mut Vec<u8>) {
                $(self.$field.put(out);)*
            }

            fn take(reader: &mut Reader<'_>) -> Result<Self, LoadError> {
                Ok($name { $($field: Stored::take(reader)?),* })
            }
        }
    )*};
}

records! {
    Cell { 0 }
    Side { 0 }
    PieceType { 0 }
    Contents { 0 }
    Piece { side, kind }
    GameData { name, cells, rows, sides, pieces, graph, rules, start }
    SideData { name, spare_royals }
    PieceData { name, id, symbols, royal, resets_clock, captured_as, bans, moves, imitations }
    Bans { capture_foes, capture_friends, hop_foes, hop_friends }
    PieceMoves { moved, unmoved, reversed }
    Imitation { stop, reversed }
    Rules { rules, castlings, captured, drops, pass, must_capture, elimination, counters }
    Rule { side, pieces, from, to, when, effect }
    Count { whose, pieces, zone, in_hand, at_least }
    Castling { side, piece, unmoved, from, to, partner_from, partner_to, empty, crossed, right }
    DropRule { side, piece, to, limits }
    DropLimit { zone, most }
    Setup { pieces, unmoved, hands, turn, en_passant, last_moved, out, counters, clock, rounds }
}

/// A choice is its tag, and then its fields. Only conditions nest, so only they count depth.
macro_rules! choices {
    ($name:ident, $enter:expr, {
        $($tag:literal $variant:ident $(($inner:ident))? $({ $($field:ident),* })?),* $(,)?
    }) => {
        impl Stored for $name {
            fn put(&self, out: &mut Vec<u8>) {
                match self {$(
                    $name::$variant $(($inner))? $({ $($field),* })? => {
                        out.push($tag);
                        $($inner.put(out);)?
                        $($($field.put(out);)*)?
                    }
                )*}
            }

            fn take(reader: &mut Reader<'_>) -> Result<Self, LoadError> {
                let take = |reader: &mut Reader<'_>| match u8::take(reader)? {
                    $($tag => {
                        $(let $inner = Stored::take(reader)?;)?
                        $($(let $field = Stored::take(reader)?;)*)?
                        Ok($name::$variant $(($inner))? $({ $($field),* })?)
                    })*
                    _ => Err(MALFORMED),
                };
                if $enter { reader.nested(take) } else { take(reader) }
            }
        }
    };
}

choices!(Action, false, { 0 Pass, 1 Hop, 2 Capture, 3 Trail, 4 Unload, 5 Relay, 6 Borrow });
choices!(Captured, false, { 0 Vanish, 1 ToOwner, 2 ToCaptor });
choices!(Whose, false, { 0 Own, 1 Foes });
choices!(Effect, false, {
    0 Promote { into, from_hand },
    1 PromoteOther { piece, into },
    2 MustPromote,
    3 Forbid,
    4 Swap { with, pairs },
    5 Win,
    6 Count { counter },
});
choices!(Condition, true, {
    0 All(parts),
    1 Any(parts),
    2 Not(inner),
    3 After(inner),
    4 Captures,
    5 Promotes,
    6 Drops,
    7 Unmoved,
    8 FromAttacked,
    9 ToAttacked,
    10 InCheck,
    11 Checks,
    12 Mates,
    13 Stuck,
    14 Count(count),
    15 Counter { counter, at_least },
    16 SidesIn(sides),
});

/// The graph is most of a file, and its indexes lie close together, so they are stored as deltas.
impl Stored for Graph {
    fn put(&self, out: &mut Vec<u8>) {
        let (mut starts, mut links) = (Deltas::default(), Deltas::default());
        let mut put_run = |run: Run, out: &mut Vec<u8>| {
            run.len.put(out);
            if run.len > 0 {
                starts.put(run.start, out);
            }
        };
        (self.nodes.len() as u32).put(out);
        for node in &self.nodes {
            node.cell.put(out);
            (node.stop, node.go, node.action).put(out);
            put_run(node.next, out);
        }
        (self.links.len() as u32).put(out);
        self.links.iter().for_each(|&link| links.put(link, out));
        (self.programs.len() as u32).put(out);
        for program in &self.programs {
            (program.entries.len() as u32).put(out);
            program.entries.iter().for_each(|&run| put_run(run, out));
        }
    }

    fn take(reader: &mut Reader<'_>) -> Result<Graph, LoadError> {
        let (mut starts, mut links) = (Deltas::default(), Deltas::default());
        let mut take_run = |reader: &mut Reader<'_>| match u32::take(reader)? {
            0 => Ok(Run::default()),
            len => Ok(Run { start: starts.take(reader)?, len }),
        };
        let nodes = reader.list(|reader| {
            let cell = Cell::take(reader)?;
            let (stop, go, action) = Stored::take(reader)?;
            Ok(Node { cell, stop, go, action, next: take_run(reader)? })
        })?;
        let links = reader.list(|reader| links.take(reader))?;
        let programs =
            reader.list(|reader| Ok(Program { entries: reader.list(&mut take_run)? }))?;
        Ok(Graph { nodes, links, programs })
    }
}
