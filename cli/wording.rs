//! The command's names for the options that findings name.

use betza::finding::{Recourse, Wording};

/// Flags and subcommands.
pub struct Flags;

impl Wording for Flags {
    fn option(&self, option: &Recourse) -> Option<String> {
        let words = match option {
            Recourse::Variant => "--variant",
            Recourse::Lossy => "--lossy",
            Recourse::IgnoreUnplayed => "--ignore-unplayed",
            Recourse::Deal => "--deal",
            Recourse::Memory => "--memory",
            Recourse::List => "betza list",
            Recourse::Translate => "betza translate STRING --to diagram",
            Recourse::Convert { file, has_variants, .. } => {
                let variant = if *has_variants { " --variant NAME" } else { "" };
                &format!("betza compile {file}{variant} --emit betza")
            }
            _ => return None,
        };
        Some(format!("`{words}`"))
    }

    fn field(&self, field: &str) -> String {
        match field {
            "moves" => "--after".to_owned(),
            "material" => "<material>".to_owned(),
            _ => format!("--{field}"),
        }
    }
}
