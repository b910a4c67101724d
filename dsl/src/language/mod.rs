//! `.betza` files.
