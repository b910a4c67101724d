//! Interactive Diagram definitions.
