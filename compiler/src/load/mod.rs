//! Any text to the games in it.
