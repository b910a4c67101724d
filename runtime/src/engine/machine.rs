//! The engine for one size of set and one instruction set.

use alloc::{boxed::Box, sync::Arc, vec::Vec};
use core::marker::PhantomData;

use super::generate::{count, list, unsifted};
use super::interface::Engine;
use crate::bits::Bits;
use crate::cpu::{Cpu, Portable};
use crate::data::{Moment, Setup};
use crate::plan::{self, Plan, Unplanned};
use crate::rules::material::has_ended;
use crate::rules::restriction::{check, freeze, must};
use crate::state::{Attackers, Board, Danger, Foresight, Goal, Scan, Sink, State, View, Wanted};
use crate::tables::{Strategy, TABLE_WORDS, Tables};
use crate::{
    Cell, Cells, Decision, LimitError, Move, MoveList, Outcome, PackedList, PackedMove, Piece,
    Side, limits, rules,
};

pub(crate) struct Machine<const N: usize, C, P> {
    cpu: C,
    plan: PhantomData<P>,
    tables: Arc<Tables<N>>,
    state: State<N>,
}

impl<const N: usize, C: Cpu, P: Plan> Machine<N, C, P> {
    pub fn start(cpu: C, tables: Tables<N>) -> Box<dyn Engine> {
        let state = state(&tables, &tables.data.start);
        Box::new(Self { cpu, plan: PhantomData, tables: Arc::new(tables), state })
    }

    fn in_state(&self, state: State<N>) -> Box<dyn Engine> {
        Box::new(Self { tables: self.tables.clone(), state, ..*self })
    }

    /// Whether the side to move is in check, if the reverse tables can tell.
    #[inline(never)]
    fn check_by_tables(&self) -> Option<bool> {
        let (tables, board) = (&*self.tables, &self.state.board);
        let (side, foe) = (board.now.turn, board.now.after(board.now.turn));
        (!tables.game.is_intricate && !board.now.is_over()).then_some(())?;
        let guarded = board.guarded(&tables.sides[side.index()], side);
        (!guarded.has(board.now.passer)).then_some(())?;
        self.cpu.run(
            #[inline(always)]
            || {
                let foes = Attackers::new(tables, board, foe).planned::<P>();
                for royal in guarded {
                    match foes.danger(board.royal(royal), &board.now.occupied) {
                        Danger::Safe => {}
                        Danger::Unsure => return None,
                        Danger::Attacked => return Some(true),
                    }
                }
                Some(false)
            },
        )
    }

    fn checked<T>(&mut self, result: T) -> Result<T, LimitError> {
        self.state.fault.take().map_or(Ok(result), Err)
    }
}

impl<const N: usize, C: Cpu, P: Plan> Engine for Machine<N, C, P> {
    fn duplicate(&self) -> Box<dyn Engine> {
        self.in_state(self.state.duplicate())
    }

    fn with(&self, setup: &Setup) -> Box<dyn Engine> {
        self.in_state(state(&self.tables, setup))
    }

    fn set_up(&mut self, setup: &Setup) {
        self.state.set_up(&self.tables.data, setup);
    }

    fn essence(&self) -> Setup {
        self.state.board.essence(&self.tables)
    }

    fn key(&self) -> u64 {
        self.state.board.key(&self.tables)
    }

    fn setup(&self) -> Setup {
        let (tables, setup) = (&*self.tables, self.state.board.setup(&self.tables.data));
        if tables.game.resets.is_empty() && tables.game.countings.is_empty() {
            return setup;
        }
        let state = &mut self.state.duplicate();
        Setup {
            clock: rules::clock(state, tables),
            count: rules::running_count(state, tables),
            ..setup
        }
    }

    fn most_plies(&self) -> u32 {
        self.state.board.now.clock
    }

    fn turn(&self) -> Side {
        self.state.board.now.turn
    }

    fn piece_at(&self, cell: Cell) -> Option<Piece> {
        self.state.board.piece_at(cell)
    }

    fn pieces(&self, piece: Piece) -> Cells {
        Cells::of(self.state.board.pieces(piece.side, piece.kind))
    }

    fn side_cells(&self, side: Side) -> Cells {
        Cells::of(self.state.board.side(side))
    }

    fn royals(&self, side: Side) -> Cells {
        Cells::of(self.state.board.now.royals & self.state.board.side(side))
    }

    fn attackers(&self, cell: Cell, by: Side) -> Cells {
        let target = self.state.board.target(&self.tables, cell, by);
        Cells::of(self.state.attackers(&self.tables, target, by))
    }

    fn is_capture(&self, tried: &Move) -> bool {
        self.state.board.is_capture(tried)
    }

    fn is_check(&self) -> bool {
        self.check_by_tables().unwrap_or_else(|| in_check(&mut self.state.scratch(), &self.tables))
    }

    fn in_hand(&self, piece: Piece) -> u16 {
        self.state.board.tallies[self.state.board.hand(piece)]
    }

    fn counter(&self, side: Side, counter: u8) -> u16 {
        self.state.board.tallies[self.state.board.counter(&self.tables.data, side, counter)]
    }

    fn in_check(&mut self) -> bool {
        self.check_by_tables().unwrap_or_else(|| in_check(&mut self.state, &self.tables))
    }

    fn is_attacked(&mut self, cell: Cell, by: Side) -> bool {
        self.state.walker.spent = 0;
        self.state.is_attacked(
            &self.tables,
            self.state.board.target(&self.tables, cell, by),
            by,
            Bits::ALL,
        )
    }

    fn list(&mut self, wanted: Wanted, moves: &mut MoveList) -> Result<(), LimitError> {
        let (tables, state) = (&*self.tables, &mut self.state);
        let weighs = tables.game.weighs_moves;
        list::<N, P>(self.cpu, tables, state, if weighs { Wanted::All } else { wanted }, moves);
        if weighs && matches!(wanted, Wanted::Captures | Wanted::Quiet) {
            moves.retain(|moves, it| wanted.takes(state.board.is_capture(&moves.unpack(it))));
        }
        self.checked(()).inspect_err(|_| moves.clear())
    }

    fn piece_moves(&mut self, cell: Cell, moves: &mut MoveList) -> Result<(), LimitError> {
        moves.clear();
        self.state.walker.spent = 0;
        let (tables, board) = (&*self.tables, &self.state.board);
        let Some(piece) = board.piece_at(cell) else { return Ok(()) };
        let (mover, unmoved) = (tables.mover(piece), board.now.unmoved);
        let (mut origins, mut targets) = (Bits::only(cell), None);
        let view = View::new(board, piece.side, mover);
        if mover.method.strategy == Strategy::Rays {
            let (scan, mut ends) = (Scan::new(tables, mover, cell, unmoved.has(cell)), Bits::NONE);
            scan.destinations(board, piece.side, &mut |to| ends.insert(to));
            targets = (!ends.has(cell)).then_some(ends & (view.empty | view.prey));
        } else if const { N <= TABLE_WORDS }
            && mover.method.strategy != Strategy::Walk
            && !mover.has_raids()
        {
            let root = mover.form.root(cell, unmoved.has(cell));
            targets = Some(view.destinations(self.cpu, &mover.form, root));
        }
        if targets.is_some() {
            origins &= Attackers::new(tables, board, piece.side).passers();
        }
        let walked = self.state.walk(tables, origins, unmoved, Goal::Moves);
        let total = moves.fill(|mut listing| {
            listing.targets(cell, targets.unwrap_or(walked));
            self.state.walker.moves.items().iter().for_each(|found| listing.one(found));
            listing.total()
        });
        if total > limits::MOVES {
            self.state.fault = Some(LimitError::Moves);
        }
        self.checked(()).inspect_err(|_| moves.clear())
    }

    fn count_moves(&mut self) -> Result<usize, LimitError> {
        let moves = count::<N, P>(self.cpu, &self.tables, &mut self.state);
        self.checked(moves)
    }

    fn outcome(&mut self, claims: bool) -> Result<Outcome, LimitError> {
        self.state.walker.spent = 0;
        let outcome = rules::ending::outcome(&mut self.state, &self.tables, claims);
        self.checked(outcome)
    }

    fn ruling(&mut self, moment: Moment) -> Result<Option<Decision>, LimitError> {
        self.state.walker.spent = 0;
        let ruling = rules::ending::ruling(&mut self.state, &self.tables, moment);
        self.checked(ruling)
    }

    fn play_packed(&mut self, played: PackedMove) {
        self.cpu.run(
            #[inline(always)]
            move || match played.plain() {
                Some(cells) => rules::play_plain(&mut self.state, &self.tables, cells),
                None => rules::play_packed(&mut self.state, &self.tables, played),
            },
        );
    }

    fn play(&mut self, played: &Move) {
        rules::play(&mut self.state, &self.tables, played);
    }

    fn undo(&mut self) -> bool {
        self.cpu.run(
            #[inline(always)]
            move || self.state.undo(),
        )
    }

    fn perft(&mut self, lists: &mut [PackedList], bulk: bool) -> Result<u64, LimitError> {
        let leaves = perft::<N, P>(self.cpu, &self.tables, &mut self.state, lists, bulk);
        self.checked(leaves)
    }

    fn table_form(&self, piece: Piece) -> (usize, &'static str) {
        let mover = self.tables.mover(piece);
        let form = match mover.method.strategy {
            _ if mover.has_raids() => "raids",
            Strategy::Shifts(_) => "shifts",
            Strategy::Lanes(_) => "lanes",
            Strategy::Leaps => "leaps",
            Strategy::Fans if mover.form.hops => "hops",
            Strategy::Paths(_) | Strategy::Layers | Strategy::Fans => "paths",
            Strategy::Rays => "rays",
            Strategy::Walk => "graph",
        };
        (N, form)
    }

    fn plan(&self) -> (usize, Vec<Vec<Vec<u32>>>, bool) {
        (N, plan::of(&self.tables), plan::kinds::<P>() > 0)
    }
}

fn state<const N: usize>(tables: &Tables<N>, setup: &Setup) -> State<N> {
    let foresight = Foresight {
        make: |state, tables, tried| _ = rules::make(state, tables, tried),
        list_moves: |state, tables, list, moves| {
            unsifted::<N, Unplanned>(Portable, tables, state, Wanted::All, list);
            moves.extend(list.iter());
            must::sift(state, tables, moves);
        },
        is_stuck: |state, tables| {
            has_ended(state, tables) || state.with_moves(tables, |_, moves| moves.is_empty())
        },
        is_declared: check::is_declared,
        frozen: freeze::frozen,
    };
    let mut state = State::new(Board::new(&tables.data, setup), foresight);
    state.first_count = setup.count;
    state
}

#[inline(never)]
fn in_check<const N: usize>(state: &mut State<N>, tables: &Tables<N>) -> bool {
    state.walker.spent = 0;
    let (side, foe) = (state.board.now.turn, state.board.now.after(state.board.now.turn));
    !state.is_over(tables) && state.is_in_check(tables, side, foe, Bits::ALL)
}

fn perft<const N: usize, P: Plan>(
    cpu: impl Cpu,
    tables: &Tables<N>,
    state: &mut State<N>,
    lists: &mut [PackedList],
    bulk: bool,
) -> u64 {
    let Some((PackedList(moves), deeper)) = lists.split_first_mut() else {
        return if bulk { count::<N, P>(cpu, tables, state) as u64 } else { 1 };
    };
    list::<N, P>(cpu, tables, state, Wanted::All, moves);
    if deeper.is_empty() && !bulk {
        return moves.len() as u64;
    }
    cpu.run(
        #[inline(always)]
        || {
            let mut leaves = 0;
            for &packed in moves.filled() {
                if state.fault.is_some() {
                    break;
                }
                match packed.plain() {
                    Some(cells) => rules::play_plain(state, tables, cells),
                    None if packed.number().is_none() => rules::play_packed(state, tables, packed),
                    None => rules::play(state, tables, &moves.unpack(packed)),
                }
                leaves += match deeper {
                    [] => count::<N, P>(cpu, tables, state) as u64,
                    _ => perft::<N, P>(cpu, tables, state, deeper, bulk),
                };
                state.undo();
            }
            leaves
        },
    )
}
