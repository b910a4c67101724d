//! Interactive Diagram definitions, alone or inside a page.
