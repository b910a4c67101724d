#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| betza_fuzz::lsp(bytes));
