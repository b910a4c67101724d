//! Bytes to text, however they were saved.
