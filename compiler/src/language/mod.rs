//! `.betza` files to definitions.
