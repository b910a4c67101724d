//! A game's rules page.

use betza_dsl::Diagnostics;

use crate::answer::Answer;
use crate::definition::Definition;

impl Definition {
    /// The game's rules page, as one HTML document that has no script and loads nothing: the
    /// set-up, each piece with its diagram, and the rules in English.
    ///
    /// The page holds the game's source, so a [`Source`](crate::Source) reads it as the same game.
    ///
    /// ```
    /// use betza::Source;
    ///
    /// let page = Source::built_in("minishogi").load().and_then(|game| game.page()).into_result()?;
    /// assert!(page.contains("<h1>Minishogi</h1>"));
    /// assert_eq!(Source::text(page).compile()?.start().count_moves(), Ok(14));
    /// # Ok::<(), betza::Error>(())
    /// ```
    pub fn page(&self) -> Answer<String> {
        let mut diagnostics = Diagnostics::default();
        let page = betza_export::page::write(&self.game, &mut diagnostics);
        Answer::new(page, diagnostics, &self.texts)
    }
}
