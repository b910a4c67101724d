//! Betza and XBetza strings.
