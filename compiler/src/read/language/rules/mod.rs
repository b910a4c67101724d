//! The statements that decide which moves are legal.
//!
//! A new statement gets an arm in [`statement`], and a function that takes its syntax, the
//! [`Scope`] or a part of it, and the game to add to. A new condition gets an arm in `conditions`.

mod castling;
mod conditions;
mod consequences;
mod endings;
mod fen;
mod hands;
mod logic;
mod material;
mod offers;
mod passing;
mod pattern;
mod pieces;
mod places;
mod promotion;
mod regions;
mod restrictions;
mod scope;
mod swap;
mod teams;

use std::cell::RefCell;

use betza_dsl::Span;
use betza_dsl::language::{Motion, Statement};
use betza_runtime::data::{Consequence, Effect, GameRule};

pub use self::castling::right_of;
use self::conditions::Conditions;
pub use self::conditions::{Needs, start_count};
pub use self::hands::{parts_of_board, usual_captive};
pub use self::logic::height;
pub use self::material::too_little;
use self::regions::Regions;
use self::scope::Scope;
use super::counters::Counters;
use super::lines::{Line, Lines};
use super::lists::Lists;
use super::moves;
use super::report::Reporter;
use super::strings::Strings;
use super::zones::Zones;
use crate::definition::Definition;

/// Adds the rules to a game that has all else.
pub(super) fn read(
    lines: &Lines,
    zones: &Zones,
    lists: &Lists,
    counters: &Counters,
    strings: &mut Strings,
    game: &mut Definition,
    report: &Reporter,
) {
    let (board, sides) = (zones.board, zones.sides);
    // Whose a piece is must be settled before any condition.
    pieces::royals(lines, lists, game);
    teams::teams(lines, sides, game, report);
    teams::neutrals(lines, lists, game, report);
    let (strings, seated) = (RefCell::new(strings), game.clone());
    let moves_of =
        |motion: &Motion, file| moves::of(motion, file, &mut strings.borrow_mut(), zones, report);
    let regions = &Regions::new(&seated, zones, lists, &moves_of, lines.project.root(), report);
    let conditions = &Conditions::read(lines, regions, counters, report);
    let scope = &Scope { board, sides, zones, lists, regions, counters, conditions, report };
    game.rules.set_counters(counters.names.clone());

    // Statements of these kinds override one another, so each kind is read as a whole.
    promotion::promotions(lines, scope, game);
    hands::hands(lines, scope, game);
    passing::passing(lines, scope, game);
    restrictions::partners(lines, scope, game);
    endings::endings(lines, scope, game);
    fen::conventions(lines, scope, game);
    for line in lines.iter() {
        statement(line, scope, game);
    }
    consequences::keep_counters(lines, scope, game);
    material::material(lines, scope, game);
}

/// Reads a statement that stands by itself.
fn statement(line: Line, scope: &Scope, game: &mut Definition) -> Option<()> {
    match line.statement {
        Statement::Forbid(moves) => pattern::effect(moves, Effect::FORBID, line.span, scope, game)?,
        Statement::Win(moves) if endings::named_win(moves, scope).is_some() => {}
        Statement::Win(moves) => endings::winning_moves(moves, line.span, scope, game)?,
        Statement::Count { counter, moves } => {
            let counter = scope.counters.counter(counter)?;
            pattern::effect(moves, Consequence::Count { counter }.into(), line.span, scope, game)?;
        }
        Statement::Swap { moves, with, by } => {
            swap::swap(line, moves, with, by.as_ref(), scope, game)?
        }
        Statement::Confine { pieces, zone, sides } => {
            pieces::confine(pieces, zone, sides, scope, game)?
        }
        Statement::Label(kinds, label) => pieces::label(kinds, label, scope, game)?,
        Statement::Ban(ban) => pieces::ban(ban, scope.lists, game, scope.report)?,
        Statement::Castle(castle) => castling::castle(castle, line.span, scope, game)?,
        Statement::SpareRoyals(sides) => {
            for seat in scope.sides.seats(sides)? {
                game.sides[seat.side.index()].spare_royals = true;
            }
        }
        Statement::Check(danger, moves) => {
            restrictions::check(*danger, moves, line.span, scope, game)?
        }
        Statement::Freeze(pieces) => restrictions::freeze(pieces, line.span, scope, game)?,
        Statement::Must(moves) => restrictions::must(moves, line.span, scope, game)?,
        Statement::Rationed(times, moves) => {
            restrictions::ration(times, moves, line.span, scope, game)?
        }
        Statement::Affect(affect) => consequences::affect(affect, line.span, scope, game)?,
        Statement::Add { counter, amount, moves } => {
            let (counter, amount) =
                (scope.counters.counter(counter)?, scope.report.signed(amount)?);
            let effect = Consequence::Add { counter, amount }.into();
            pattern::effect(moves, effect, line.span, scope, game)?;
        }
        Statement::Again(moves) => {
            pattern::effect(moves, Consequence::Again.into(), line.span, scope, game)?
        }
        Statement::ResetClock(moves) => consequences::reset_clock(moves, line.span, scope, game)?,
        Statement::Counting(counting) => consequences::counting(counting, line.span, scope, game)?,
        Statement::DropAs { moves, into, respectively } => {
            offers::drop_as(moves, into, *respectively, line.span, scope, game)?
        }
        Statement::Place(placing) => offers::place(placing, line.span, scope, game)?,
        // These are worked out for their faults, in case no rule uses them.
        Statement::Group { name, .. } => _ = scope.lists.types_named(name)?,
        Statement::Condition { name, .. } => scope.conditions.check_condition(name)?,
        Statement::ForbidDeadEnds => game.no_dead_ends = true,
        Statement::MirrorCastling => game.castle_flip = true,
        Statement::MustCapture => once(GameRule::MustCapture, line.span, game),
        Statement::Elimination => once(GameRule::Elimination, line.span, game),
        // These are read as a whole.
        Statement::Royal(_)
        | Statement::Promote(_)
        | Statement::Captures { .. }
        | Statement::Demote { .. }
        | Statement::Drop(_)
        | Statement::Supply(_)
        | Statement::Partners { .. }
        | Statement::Team(_)
        | Statement::Neutral(_)
        | Statement::Ending(_)
        | Statement::Insufficient(_)
        | Statement::CannotWin(_)
        | Statement::Fen { .. }
        | Statement::Pass(_) => {}
        // These are no rules.
        Statement::Game { .. }
        | Statement::Import(_)
        | Statement::Without(_)
        | Statement::WithoutPieces(_)
        | Statement::Board(_)
        | Statement::Side { .. }
        | Statement::Symmetry(_)
        | Statement::Zone { .. }
        | Statement::Piece(_)
        | Statement::Figure(..)
        | Statement::SetupFen(_)
        | Statement::Setup { .. }
        | Statement::Shuffle(_)
        | Statement::Deal { .. }
        | Statement::Counters(_)
        | Statement::Either(_)
        | Statement::Expect(_)
        | Statement::Faulty(_) => {}
    }
    Some(())
}

/// Adds a rule that a game may inherit, and state again.
fn once(rule: GameRule, span: Span, game: &mut Definition) {
    if !game.rules.has(&rule) {
        game.rules.add_to_game(rule, span);
    }
}
