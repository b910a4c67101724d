//! What a piece does: its description, its facts, and whether it equals another.
