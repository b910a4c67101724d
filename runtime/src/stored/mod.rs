//! The `tables` format, and the checks that data must pass before it runs.
