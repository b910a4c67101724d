//! `betza show`

use std::io::Write;
use std::path::Path;

use betza::picture::Picture;
use betza::play::Line;
use betza::{Definition, PieceType};

use crate::context::{Context, Outcome, Stop, json_line};
use crate::input::{self, PositionArgs, SceneArgs};
use crate::output;
use crate::subject::{Subject, SubjectArgs};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  betza show '[F?R]' --at d4 --foes e7
  betza show finch --board hex6 -o finch.svg
  betza show xiangqi
  betza show chess --after 'e2-e4 d7-d5' --at e4
  betza show shogi --flip --crop a1..e4 --no-caption -o corner.svg")]
pub struct Args {
    #[command(flatten)]
    subject: SubjectArgs,
    /// The piece's cell [default: the most central]; in a position, whose moves to show
    #[arg(long, value_name = "CELL")]
    at: Option<String>,
    #[command(flatten)]
    scene: SceneArgs,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    view: ViewArgs,
    /// What to write [default: text, or what the name after -o ends in]
    #[arg(long, value_enum)]
    format: Option<Medium>,
    /// The file to write, in place of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<String>,
}

#[derive(clap::Args)]
struct ViewArgs {
    /// Turn the board round
    #[arg(long)]
    flip: bool,
    /// Show only the cells from one corner to another, such as a1..d4
    #[arg(long, value_name = "RANGE")]
    crop: Option<String>,
    /// Leave out the legend and the notes
    #[arg(long)]
    no_caption: bool,
    /// In SVG, draw pieces as letters and not as figures
    #[arg(long)]
    letters: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Medium {
    /// For the terminal
    Text,
    /// A picture with its legend
    Svg,
    /// The picture's data
    Json,
}

pub fn run(args: Args, context: &mut Context) -> Outcome {
    let file = args.output.as_deref().filter(|&name| name != "-");
    let medium = args.format.map_or_else(|| medium(file.unwrap_or_default()), Ok)?;
    let Subject { definition, piece } = args.subject.subject(context)?;
    let picture = match piece {
        Some(kind) => of_piece(&definition, kind, &args)?,
        None => of_position(&definition, &args, context)?,
    };
    let picture = args.view.of(picture)?;
    context.report();
    let text = match medium {
        Medium::Text => output::drawn(&picture, context.colours && file.is_none()),
        Medium::Svg => picture.to_svg(),
        Medium::Json => json_line(&picture),
    };
    match file {
        Some(file) => output::write(file, text.as_bytes())?,
        None => context.out.write_all(text.as_bytes())?,
    }
    Ok(())
}

impl ViewArgs {
    fn of(&self, mut picture: Picture) -> Outcome<Picture> {
        if let Some(range) = &self.crop {
            picture = picture.cropped(range)?;
        }
        if self.flip {
            picture = picture.flipped();
        }
        if self.no_caption {
            picture = picture.without_caption();
        }
        Ok(if self.letters { picture.with_letters() } else { picture })
    }
}

/// What a file's name asks for. Text in a file called `.png` would only fail later.
fn medium(file: &str) -> Outcome<Medium> {
    let ending = Path::new(file).extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match ending.as_str() {
        "" | "txt" => Ok(Medium::Text),
        _ => clap::ValueEnum::from_str(&ending, false).map_err(|_| {
            Stop::Call(format!(
                "`show` writes .txt, .svg and .json, not .{ending}; or give --format"
            ))
        }),
    }
}

fn of_piece(game: &Definition, kind: PieceType, args: &Args) -> Outcome<Picture> {
    if args.position.line() != Line::default() || args.position.after.is_some() {
        return Err(Stop::Call(
            "--fen, --place and --after are for a game's position, not a piece".to_owned(),
        ));
    }
    Ok(game.draw(kind, &args.scene.scene(args.at.as_deref())?)?)
}

fn of_position(game: &Definition, args: &Args, context: &mut Context) -> Outcome<Picture> {
    let SceneArgs { side, friends, foes, unmoved } = &args.scene;
    if side.is_some() || !friends.is_empty() || !foes.is_empty() || *unmoved {
        let reason =
            "--side, --friends, --foes and --unmoved are for a piece, not a game's position";
        return Err(Stop::Call(reason.to_owned()));
    }
    let compiled = context.take(game.compile())?;
    let mut position = context.take(args.position.line().position(&compiled))?;
    match &args.at {
        Some(at) => Ok(game.draw_moves(&mut position, &input::cell(at)?)?),
        None => Ok(game.draw_position(&position)),
    }
}
