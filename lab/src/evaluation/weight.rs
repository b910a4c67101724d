//! What each term of the evaluation counts for, in hundredths of a pawn.
//!
//! The weights are the same in every game. They come from a logistic regression of the results of
//! self-play, in which each game's pieces had values of their own, so they say nothing of any piece.

use super::phased::Phased;

// A leader, by its cell.
pub const LEADER_CENTRE: Phased = Phased(-46, 65);
pub const LEADER_ABROAD: Phased = Phased(-10, 5);
pub const CASTLED: Phased = Phased(31, 5);

// A pawn, by its cell. Its promise is what it gains by promoting, less for each move to go.
pub const PAWN: Phased = Phased(-20, -3);
pub const PAWN_CENTRE: Phased = Phased(45, -20);
pub const PAWN_PROMISE: Phased = Phased(2, 8);
pub const PAWN_AT_HOME: Phased = Phased(4, -1);

// An officer, by its cell. Each term has a second part, for as far as the officer is a weak one.
pub const FREEDOM: [Phased; 2] = [Phased(20, 29), Phased(30, -11)];
pub const CENTRE: [Phased; 2] = [Phased(-3, -2), Phased(19, -32)];
pub const AT_HOME: [Phased; 2] = [Phased(6, -15), Phased(-8, -3)];
pub const ABROAD: [Phased; 2] = [Phased(-14, 21), Phased(6, -25)];
pub const OFFICER_PROMISE: Phased = Phased(-21, 8);

// Pawns together.
pub const DOUBLED: Phased = Phased(-5, -1);
pub const LONE: Phased = Phased(-10, -12);
pub const SUPPORTED: Phased = Phased(4, 1);
/// For a pawn that no pawn can stop, and for each pawn of its promise.
pub const PASSED: [Phased; 2] = [Phased(-9, 14), Phased(17, 8)];
/// For each pawn of that promise: if no foe stands on or attacks its way, if it cannot step on,
/// and for each step from its own leader and from the foes'.
pub const WAY_CLEAR: Phased = Phased(3, 18);
pub const WAY_BARRED: Phased = Phased(2, -12);
pub const ESCORT: Phased = Phased(6, -8);
pub const CHASER: Phased = Phased(-10, 24);

// Officers among other pieces.
/// For the root of the share of its usual cells that it has, for any officer and for a weak one.
pub const MOBILITY: [Phased; 2] = [Phased(45, 57), Phased(-5, -19)];
/// For each pawn of its own on the cells where it mostly gets to.
pub const HEMMED: Phased = Phased(0, -9);
/// On a cell that a pawn guards, and that no pawn of the foes can ever attack.
pub const OUTPOST: Phased = Phased(8, 11);
/// For two of a type that are bound to different parts of the board.
pub const PAIR: Phased = Phased(17, 18);
pub const UNGUARDED: Phased = Phased(-5, -1);
/// For each pawn that the first and the second worst threat would cost the side to move.
pub const THREATS: [Phased; 2] = [Phased(-12, -7), Phased(-19, -24)];
/// The same for another side.
pub const THREAT_DUE: Phased = Phased(-25, -37);
pub const TEMPO: Phased = Phased(-4, -2);

// A leader's safety.
/// For a pawn of its own that is one and two steps from it.
pub const SHELTER: [Phased; 2] = [Phased(29, 10), Phased(9, 9)];
/// For each line that is open to it.
pub const EXPOSED: Phased = Phased(0, -2);
/// For each hundred of the danger, and for the square of that.
pub const DANGER: [Phased; 2] = [Phased(-100, -33), Phased(-57, -43)];

// The parts of the danger.
/// From an officer that is so many steps off, by its worth.
pub const NEARNESS: [i32; 5] = [39, 36, 25, 17, 2];
/// From each officer that attacks a cell beside the leader, and from each such attack.
pub const BESIEGER: i32 = -4;
pub const ATTACK: i32 = 6;
/// From each attacked cell beside the leader that nothing else guards.
pub const BREACH: i32 = 4;
/// From each officer that can check safely, and more if the leader then has no flight or one.
pub const SAFE_CHECK: [i32; 3] = [54, 43, 34];
/// From any other that can check.
pub const CHECK: i32 = 7;
/// If it is not the leader's turn.
pub const UNREADY: i32 = 20;
