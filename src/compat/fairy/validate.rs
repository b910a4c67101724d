//! The engine's verdict on a FEN. It goes by the text's form, and not by whether it can be played.

use betza_compiler::read::ini::{Profile, Slot};

use super::variant::Variant;

/// The first thing that is wrong with a FEN, with the engine's number for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named for the part at fault")]
pub enum FenVerdict {
    Count = -14,
    Checks = -13,
    PromotedPiece = -12,
    Fields = -11,
    Symbol = -10,
    TouchingKings = -9,
    Geometry = -8,
    Hands = -7,
    Turn = -6,
    Castling = -5,
    EnPassant = -4,
    Kings = -3,
    Clock = -2,
    Number = -1,
    Empty = 0,
    Sound = 1,
}

type Judged<T = ()> = Result<T, FenVerdict>;
/// A rank and a file, from 0.
type Place = (usize, usize);
/// The letters on a board, by rank and then by file.
type Letters = std::collections::BTreeMap<Place, char>;

impl Variant {
    /// What the engine says of a FEN. In a game that it does not have, a FEN is sound if we read
    /// it, and otherwise the verdict names the field at fault.
    pub fn validate(&self, fen: &str) -> FenVerdict {
        let judged = match self.profile() {
            _ if fen.is_empty() => Err(FenVerdict::Empty),
            Some(profile) => Judge(profile).fen(fen),
            None => self.game.position(fen).map(drop).map_err(|fault| field_at(fen, fault.range())),
        };
        judged.err().unwrap_or(FenVerdict::Sound)
    }
}

fn field_at(fen: &str, fault: std::ops::Range<usize>) -> FenVerdict {
    use FenVerdict::*;
    let field = fen.get(..fault.start).map_or(0, |it| it.trim_start().matches(' ').count());
    let is_symbol = fen.get(fault).is_some_and(|it| it.chars().count() == 1 && !is_number(it));
    let board = if is_symbol { Symbol } else { Geometry };
    [board, Turn, Castling, EnPassant, Clock, Number].get(field).copied().unwrap_or(Fields)
}

fn require(holds: bool, fault: FenVerdict) -> Judged {
    holds.then_some(()).ok_or(fault)
}

fn is_number(field: &str) -> bool {
    field == "-" || field.bytes().all(|it| it.is_ascii_digit())
}

fn in_case_of(side: usize, letter: char) -> char {
    if side == 0 { letter } else { letter.to_ascii_lowercase() }
}

struct Judge<'a>(&'a Profile);

impl Judge<'_> {
    fn fen(&self, fen: &str) -> Judged {
        let (profile, fields) = (self.0, Vec::from_iter(fen.split_terminator(' ')));
        require(fields.len() <= 6 + usize::from(profile.has("checkCounting")), FenVerdict::Fields)?;
        let letters = self.placement(fields[0])?;
        require(fields.get(1).is_none_or(|turn| turn.starts_with(['w', 'b'])), FenVerdict::Turn)?;
        let is_short = (4..=5).contains(&fields.len())
            && fields[2].starts_with(|it: char| it.is_ascii_digit());
        if let Some(rights) = fields.get(2).filter(|_| !is_short && profile.has("castling")) {
            require(self.has_rights(rights, &letters), FenVerdict::Castling)?;
        }
        match fields.get(3).filter(|_| !is_short) {
            Some(passed) if profile.has("doubleStep") && profile.letter(Slot::PAWN).is_some() => {
                let is_cell =
                    matches!(passed.as_bytes(), [file, b'0'..=b'9'] if file.is_ascii_alphabetic());
                require(*passed == "-" || is_cell, FenVerdict::EnPassant)?;
            }
            Some(limit) => require(!profile.counts() || is_number(limit), FenVerdict::Count)?,
            None => {}
        }
        match fields.get(if is_short { 2 } else { 4 }..).unwrap_or_default() {
            // The engine takes the last field but one for the clock, even if that is no counter.
            [_] if !profile.has("checkCounting") => {
                require(is_number(fields[3]), FenVerdict::Clock)
            }
            counters => self.counters(counters),
        }
    }

    /// The first field.
    fn placement(&self, field: &str) -> Judged<Letters> {
        let profile = self.0;
        let is_known = |it: char| it.is_ascii_digit() || self.is_letter(it) || self.is_sign(it);
        require(field.chars().all(is_known), FenVerdict::Symbol)?;
        // The engine looks only at White's.
        let turned = field.split('+').skip(1).filter_map(|it| profile.slot_of(it.chars().next()?));
        require(
            turned.into_iter().all(|it| profile.turning().contains(&it)),
            FenVerdict::PromotedPiece,
        )?;
        let (letters, fits) = self.board(field);
        require(fits, FenVerdict::Geometry)?;
        let held = if self.has_hands() { self.hands(field)? } else { "" };
        let Some(king) = profile.letter(Slot::KING) else { return Ok(letters) };
        let kings = [0, 1].map(|side| in_case_of(side, king));
        let start = profile.start_fen.split(' ').next().unwrap_or_default();
        let count = |text: &str| kings.map(|king| text.matches(king).count());
        require(
            count(field) == count(start) && count(field).iter().all(|&it| it <= 1),
            FenVerdict::Kings,
        )?;
        // A king that the engine does not find stands off the first corner.
        let [white, black] = kings.map(|king| {
            self.place_of(&letters, Some(king)).map_or((0, 0), |it| (it.0 + 1, it.1 + 1))
        });
        let touch = white.0.abs_diff(black.0).max(white.1.abs_diff(black.1)) <= 1;
        let are_out = count(field) == [1, 1] && count(held) == [0, 0];
        require(!(touch && are_out && profile.has_usual_king()), FenVerdict::TouchingKings)?;
        Ok(letters)
    }

    /// The letters as far as the rows fit the board, and whether all do. The last may be short.
    fn board(&self, field: &str) -> (Letters, bool) {
        let ((files, ranks), mut letters) = (self.0.size(), Letters::new());
        let rows = Vec::from_iter(field.split([' ', '[']).next().unwrap_or_default().split('/'));
        for (index, row) in rows.iter().take(ranks).enumerate() {
            let (mut file, mut tens) = (0, 0);
            for symbol in row.chars() {
                let digit = symbol.to_digit(10).map(|digit| digit as usize);
                file += match digit {
                    Some(digit) => digit + 9 * tens,
                    None if symbol == '*' => 1,
                    None if self.is_sign(symbol) => 0,
                    None if file == files => return (letters, false),
                    None => {
                        usize::from(letters.insert((ranks - 1 - index, file), symbol).is_none())
                    }
                };
                tens = digit.unwrap_or(0);
            }
            if file != files && index + 1 < rows.len() {
                return (letters, false);
            }
        }
        // One more row may hold the hands.
        (letters, rows.len() == ranks || rows.len() > ranks && self.0.has("pieceDrops"))
    }

    fn hands<'f>(&self, field: &'f str) -> Judged<&'f str> {
        let held = match field.rsplit_once('[') {
            _ if field.matches('/').count() == self.0.size().1 => field.rsplit('/').next(),
            Some((before, held)) if !before.contains('[') => held.strip_suffix(']'),
            _ => Some(""),
        };
        held.filter(|held| held.chars().all(|it| it == '-' || self.is_letter(it)))
            .ok_or(FenVerdict::Hands)
    }

    fn has_rights(&self, rights: &str, letters: &Letters) -> bool {
        let profile = self.0;
        let is_anywhere = profile.has("chess960") || profile.has("castlingDroppedPiece");
        let start = self.board(&profile.start_fen).0;
        rights.chars().filter(|&it| it != '-').all(|right| {
            let side = usize::from(!right.is_ascii_uppercase());
            let (king, partners) = profile.castlers(side);
            let king = king.map(|king| in_case_of(side, king));
            let is_partner =
                |letter: &char| partners.iter().any(|&it| in_case_of(side, it) == *letter);
            let own = profile.castling_rank();
            let rank = if side == 0 { own } else { (profile.size().1 - 1).wrapping_sub(own) };
            let (place, right) = (self.place_of(letters, king), right.to_ascii_lowercase());
            let has_stayed = is_anywhere || place == self.place_of(&start, king);
            let Some(wing) = "qk".find(right) else {
                let file = (right as usize).wrapping_sub('a' as usize);
                return has_stayed
                    && right.is_ascii_alphabetic()
                    && letters.contains_key(&(rank, file));
            };
            let Some((_, file)) = place.filter(|it| it.0 == rank) else { return false };
            let beside = if wing == 0 {
                (rank, 0)..(rank, file)
            } else {
                (rank, file + 1)..(rank, usize::MAX)
            };
            let home = start.iter().filter(|(_, it)| is_partner(it)).nth(wing);
            let is_home = home.is_some_and(|(place, _)| letters.get(place).is_some_and(is_partner));
            has_stayed
                && letters.range(beside).any(|(_, it)| is_partner(it))
                && (is_anywhere || is_home)
        })
    }

    /// The checks, the clock and the move's number.
    fn counters(&self, mut fields: &[&str]) -> Judged {
        if self.0.has("checkCounting") && fields.len() % 2 == 1 {
            let is_own = matches!(fields[0].as_bytes(), [b'0'..=b'9', _, b'0'..=b'9']);
            fields = match fields {
                [_, rest @ ..] if is_own => rest,
                [rest @ .., last]
                    if rest.len() > 1
                        && matches!(last.as_bytes(), [_, b'0'..=b'3', _, b'0'..=b'3']) =>
                {
                    rest
                }
                _ => return Err(FenVerdict::Checks),
            };
        }
        match fields {
            [.., clock, number] => require(is_number(clock), FenVerdict::Clock)
                .and(require(is_number(number), FenVerdict::Number)),
            _ => Ok(()),
        }
    }

    /// The first place with a letter. A piece that has none is found on the first empty one.
    fn place_of(&self, letters: &Letters, letter: Option<char>) -> Option<Place> {
        let (files, ranks) = self.0.size();
        let mut places = (0..ranks).flat_map(|rank| (0..files).map(move |file| (rank, file)));
        places.find(|place| letters.get(place) == letter.as_ref())
    }

    fn has_hands(&self) -> bool {
        self.0.has("pieceDrops") || self.0.has("seirawanGating")
    }

    fn is_letter(&self, symbol: char) -> bool {
        self.0.slot_of(symbol.to_ascii_uppercase()).is_some()
    }

    fn is_sign(&self, symbol: char) -> bool {
        match symbol {
            '/' | '*' => true,
            '+' => !self.0.turning().is_empty(),
            '~' => self.0.has_choices(),
            '[' | '-' | ']' => self.has_hands() && !self.0.has("freeDrops"),
            _ => false,
        }
    }
}
