//! What pieces are worth, and whether they can mate.

use betza::Definition;
use betza::value::{self, Appraisal};
use serde::Serialize;

/// An appraisal, with its words.
#[derive(Serialize)]
pub struct Appraised {
    #[serde(flatten)]
    appraisal: Appraisal,
    facts: Vec<Fact>,
}

/// A heading and a phrase, for people.
#[derive(Serialize)]
pub struct Fact {
    pub name: String,
    pub text: String,
}

impl Appraised {
    /// One for each type.
    pub fn all(definition: &Definition) -> Vec<Appraised> {
        let appraise = value::appraiser(definition);
        let worded = |appraisal: Appraisal| {
            let facts = appraisal.table().map(|(name, text)| Fact { name: name.into(), text });
            Appraised { facts: facts.collect(), appraisal }
        };
        definition.pieces().iter().map(|&(kind, _)| worded(appraise(kind))).collect()
    }
}
