//! Whom and what a condition is asked about, and the words for those.

use betza_runtime::data::Anchor;

/// The player from whose side a condition is asked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Who {
    You,
    /// The other of two.
    Opponent,
    /// One that only play tells.
    Other(&'static str),
}

impl Who {
    pub fn name(self) -> &'static str {
        match self {
            Who::You => "you",
            Who::Opponent => "your opponent",
            Who::Other(name) => name,
        }
    }

    pub fn own(self) -> String {
        if self == Who::You { "your".to_owned() } else { format!("{}’s", self.name()) }
    }

    /// "you have", "your opponent has".
    pub fn has(self) -> String {
        format!("{} {}", self.name(), if self == Who::You { "have" } else { "has" })
    }

    /// "you are", "your opponent is not".
    pub fn is(self, not: bool) -> String {
        let verb = if self == Who::You { "are" } else { "is" };
        format!("{} {verb}{}", self.name(), no(not))
    }

    /// The next foe, in a game of so many sides.
    pub fn foe(self, sides: usize) -> Who {
        match (self, sides) {
            (Who::You, 2) => Who::Opponent,
            (Who::Opponent, _) => Who::You,
            (Who::You, _) => Who::Other("your next opponent"),
            (Who::Other(_), 2) => Who::Other("the other player"),
            (Who::Other(_), _) => Who::Other("that player’s next opponent"),
        }
    }
}

/// What a condition is asked of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Subject {
    /// A move by its name, and whether it has been made.
    Move(&'static str, bool),
    Piece,
    Position,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Scene {
    pub who: Who,
    pub subject: Subject,
    /// Whether the position is that after the move.
    pub is_after: bool,
}

impl Scene {
    pub const POSITION: Scene = Scene::of(Who::You, Subject::Position);
    pub const PIECE: Scene = Scene::of(Who::You, Subject::Piece);
    pub const MOVE: Scene = Scene::of(Who::You, Subject::Move("the move", false));

    pub const fn of(who: Who, subject: Subject) -> Scene {
        Scene { who, subject, is_after: false }
    }

    /// The move with a verb, given as "capture", "captures" and "captured". Without a move there
    /// is nothing to say.
    pub fn does(self, not: bool, [bare, present, past]: [&str; 3], rest: &str) -> Option<String> {
        let Subject::Move(name, is_made) = self.subject else { return None };
        let verb = match (not, is_made) {
            (false, false) => present.to_owned(),
            (false, true) => past.to_owned(),
            (true, false) if bare == "be" => "is not".to_owned(),
            (true, true) if bare == "be" => "was not".to_owned(),
            (true, false) => format!("does not {bare}"),
            (true, true) => format!("did not {bare}"),
        };
        Some(format!("{name} {verb} {rest}").trim_end().to_owned())
    }

    /// A clause about the position, with the time at which it is asked.
    pub fn timed(self, clause: String) -> String {
        match self.subject {
            Subject::Move(name, _) if self.is_after => format!("after {name} {clause}"),
            Subject::Move(name, true) => format!("before {name} {clause}"),
            Subject::Move(..) | Subject::Piece | Subject::Position => clause,
        }
    }

    /// One of the move's cells, or the piece there.
    pub fn anchor(self, at: Anchor, cell: &str) -> Option<String> {
        Some(match (self.subject, at, self.is_after) {
            (Subject::Position, ..) | (Subject::Piece, Anchor::Placed, _) => return None,
            (Subject::Piece, ..) => "it".to_owned(),
            (Subject::Move(..), Anchor::From, false) => "the moving piece".to_owned(),
            (Subject::Move(..), Anchor::From, true) => format!("the {cell} of departure"),
            (Subject::Move(..), Anchor::To, false) => format!("the {cell} of arrival"),
            (Subject::Move(..), Anchor::To, true) => "the piece that moved".to_owned(),
            (Subject::Move(..), Anchor::Placed, _) => format!("the {cell} of the further piece"),
        })
    }
}

/// " not", or nothing.
pub(super) fn no(not: bool) -> &'static str {
    if not { " not" } else { "" }
}

pub(super) const BE: [&str; 3] = ["be", "is", "was"];
pub(super) const CAPTURE: [&str; 3] = ["capture", "captures", "captured"];
pub(super) const GIVE: [&str; 3] = ["give", "gives", "gave"];
pub(super) const START: [&str; 3] = ["start", "starts", "started"];
pub(super) const END: [&str; 3] = ["end", "ends", "ended"];
pub(super) const PLACE: [&str; 3] = ["place", "places", "placed"];
