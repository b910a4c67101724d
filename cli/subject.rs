//! What `explain` and `show` are about: a string, a game, or one of a game's pieces.

use betza_compiler::board::Board;
use betza_compiler::definition::{Definition, Moves};
use betza_dsl::{Diagnostic, closest};
use betza_runtime::PieceType;

use crate::context::{Context, Outcome, Stop};
use crate::input::{self, GameArgs};

#[derive(clap::Args)]
pub struct SubjectArgs {
    /// A piece's string or its name in the library; or a built-in game, or a game's file
    #[arg(value_name = "PIECE|GAME", required_unless_present = "piece")]
    game: Option<String>,
    /// One of that game's pieces, by name or ID
    #[arg(value_name = "PIECE", conflicts_with = "piece")]
    member: Option<String>,
    /// A piece, even if a game or a file has that name
    #[arg(long, value_name = "STRING")]
    piece: Option<String>,
    #[arg(long, help = format!("{} [default: 8x8]", input::BOARD))]
    board: Option<String>,
    #[command(flatten)]
    file: GameArgs,
}

#[allow(clippy::large_enum_variant, reason = "a run has one subject")]
pub enum Subject {
    /// A piece by itself, on a board with this name.
    Piece(Moves, Board, String),
    /// A game, and maybe one of its pieces.
    Game(Definition, Option<PieceType>),
}

impl SubjectArgs {
    pub fn subject(&self, context: &mut Context) -> Outcome<Subject> {
        match (&self.game, self.member.as_ref().or(self.piece.as_ref())) {
            (Some(game), None) if is_game(game) => self.of_game(game, None, context),
            (Some(game), Some(piece)) => self.of_game(game, Some(piece), context),
            (Some(piece), None) | (None, Some(piece)) => self.of_piece(piece, context),
            (None, None) => Err(Stop::Call("a piece or a game is needed".to_owned())),
        }
    }

    fn of_piece(&self, text: &str, context: &mut Context) -> Outcome<Subject> {
        if self.file.variant.is_some() {
            return Err(Stop::Call(format!(
                "--variant is for files, and there is no file `{text}`"
            )));
        }
        let name = self.board.as_deref().unwrap_or("8x8");
        let board = Board::parse(name)?;
        let moves = input::piece(text, self.file.dialect, &board, context)?;
        Ok(Subject::Piece(moves, board, name.to_owned()))
    }

    fn of_game(&self, name: &str, piece: Option<&str>, context: &mut Context) -> Outcome<Subject> {
        if self.board.is_some() {
            return Err(Stop::Call(format!(
                "--board is for a piece, and the game `{name}` has its own"
            )));
        }
        let game = self.file.definition(name, context)?;
        let kind = piece.map(|piece| member(&game, piece, context)).transpose()?;
        Ok(Subject::Game(game, kind))
    }
}

fn is_game(name: &str) -> bool {
    !input::is_built_in(name)
        || betza_library::GAMES.iter().any(|game| game.eq_ignore_ascii_case(name))
}

/// The piece with a name or an ID. Letter case matters only where it tells pieces apart.
fn member(game: &Definition, word: &str, context: &mut Context) -> Result<PieceType, Diagnostic> {
    let names = |kind: &PieceType| [&game.pieces[kind.index()].name, &game.pieces[kind.index()].id];
    let loose = |name: &str| name.to_lowercase().replace([' ', '_'], "-");
    let exact = game.piece_types().find(|kind| names(kind).iter().any(|name| *name == word));
    let alike = || {
        game.piece_types().find(|kind| names(kind).iter().any(|name| loose(name) == loose(word)))
    };
    exact.or_else(alike).ok_or_else(|| {
        let span = context.sources.add("<piece>", word);
        let known = || game.pieces.iter().map(|piece| piece.name.as_str());
        let fault =
            Diagnostic::error("unknown-piece", format!("{} has no piece `{word}`", game.name))
                .at(span);
        match closest(word, known()) {
            Some(near) => fault.with_suggestion("it has one with a similar name", span, near),
            None => fault
                .with_note(format!("its pieces are {}", known().collect::<Vec<_>>().join(", "))),
        }
    })
}
