//! Interactive Diagram definitions to definitions.
