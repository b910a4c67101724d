//! What each term of the evaluation counts for, in hundredths of a pawn.
//!
//! The weights are the same in every game. They come from a logistic regression of the results of
//! self-play, in which each game's pieces had values of their own, so they say nothing of any piece.
//! Each group was then scaled by what won in matches.

use super::phased::Phased;

/// For having the move.
pub const TEMPO: i32 = 24;

// A leader, by its cell.
pub const LEADER_CENTRE: Phased = Phased(-49, 21);
pub const LEADER_ADVANCE: Phased = Phased(-6, 10);
pub const CASTLED: Phased = Phased(30, 5);

// A pawn, by its cell. A promise is what a piece gains by promoting, less for each move to go.
pub const PAWN: Phased = Phased(-38, 6);
pub const PAWN_CENTRE: Phased = Phased(66, -40);
pub const PAWN_ADVANCE: Phased = Phased(-12, 18);
pub const PAWN_AT_HOME: Phased = Phased(3, 22);
pub const PAWN_PROMISE: Phased = Phased(14, 2);

// An officer, by its cell. The second of two weights counts as far as the officer is a weak one.
pub const FREEDOM: [Phased; 2] = [Phased(6, 25), Phased(48, 8)];
pub const CENTRE: [Phased; 2] = [Phased(-1, -17), Phased(12, -34)];
pub const ADVANCE: [Phased; 2] = [Phased(-10, 34), Phased(5, -31)];
pub const AT_HOME: [Phased; 2] = [Phased(8, -6), Phased(-12, -3)];

// Pawns together.
pub const DOUBLED: Phased = Phased(0, -11);
pub const LONE: Phased = Phased(-13, -7);
pub const SUPPORTED: Phased = Phased(9, 2);
/// For a pawn that no pawn can stop.
pub const PASSED: Phased = Phased(-8, 12);
/// For each pawn of its promise: always, if its way is safe, and if a foe stands there.
pub const RUNNING: Phased = Phased(32, 4);
pub const WAY_CLEAR: Phased = Phased(4, 18);
pub const WAY_BARRED: Phased = Phased(-1, -10);
/// Likewise for each four steps from its own leader, and from the foes'.
pub const ESCORT: Phased = Phased(3, -8);
pub const CHASER: Phased = Phased(-18, 30);

// Officers among other pieces.
/// For the root of the cells that one attacks, as a share of its usual ones.
pub const MOBILITY: [Phased; 2] = [Phased(72, 91), Phased(27, -28)];
/// For two of a type that are bound to different parts of the board.
pub const PAIR: Phased = Phased(23, 25);

// Threats.
/// For each piece that is attacked, and that no pawn guards.
pub const PRESSED: Phased = Phased(3, -16);
/// For each pawn that the worst threat and the next would cost the side to move.
pub const THREATS: [Phased; 2] = [Phased(-22, -8), Phased(-32, -44)];
/// The same for the worst threat to another side.
pub const THREAT_DUE: Phased = Phased(-50, -62);

// A leader's safety.
/// For a pawn of its own that is one and two steps from it.
pub const SHELTER: [Phased; 2] = [Phased(15, 17), Phased(3, 12)];
/// For each empty cell from which it could be checked.
pub const EXPOSED: Phased = Phased(-3, -1);
/// For each hundred of the danger, and for the square of that.
pub const DANGER: [Phased; 2] = [Phased(-55, -7), Phased(-79, -66)];

// The parts of the danger.
/// From a strong officer of the foes that is one step off, two steps, and so on.
pub const NEARNESS: [i32; 4] = [44, 22, 21, 10];
/// From an officer of its own within two steps.
pub const BODYGUARD: i32 = -4;
/// From each attack of an officer on a cell beside the leader, and each attacked cell beyond those.
pub const ATTACKS: [i32; 2] = [4, 4];
/// From a strong officer that can check safely, if the leader has no flight, one, or more.
pub const SAFE_CHECK: [i32; 3] = [76, 58, 47];
/// From any other officer that can check.
pub const CHECK: i32 = 16;
/// If it is not the leader's turn.
pub const UNREADY: i32 = 10;
