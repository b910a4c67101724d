//! Sections of a variants.ini to definitions.
