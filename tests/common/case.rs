//! Reads the conformance cases.

use std::path::Path;

use serde_json::Value;

/// A line of a `.jsonl` file.
#[derive(Clone, Debug)]
pub struct Case(Value);

impl Case {
    /// The cases of a file, which must have some.
    pub fn read(file: &Path) -> Vec<Case> {
        let parse = |line| Case(serde_json::from_str(line).unwrap());
        let cases: Vec<_> = super::read(file).lines().map(parse).collect();
        assert!(!cases.is_empty(), "{} has no cases", file.display());
        cases
    }

    /// A value as an option takes it, unless it is missing or empty.
    pub fn text(&self, key: &str) -> Option<String> {
        let joined = self.list(key).map(|items| items.join(","));
        joined.or(self.0[key].as_str().map(str::to_owned)).filter(|text| !text.is_empty())
    }

    pub fn list(&self, key: &str) -> Option<Vec<&str>> {
        Some(self.0[key].as_array()?.iter().map(|item| item.as_str().unwrap()).collect())
    }

    pub fn flag(&self, key: &str) -> bool {
        self.0[key] == true
    }

    /// Each depth, with its count.
    pub fn perft(&self) -> impl Iterator<Item = (u32, u64)> {
        let counts = self.0["perft"].as_object().into_iter().flatten();
        counts.map(|(depth, count)| (depth.parse().unwrap(), count.as_u64().unwrap()))
    }
}
