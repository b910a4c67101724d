//! Notation to motion.
