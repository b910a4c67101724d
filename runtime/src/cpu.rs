//! The instruction sets that the generator is compiled for. All `unsafe` code is here.
//!
//! It is there to use `pext` and `popcnt` where the processor has them, which makes chess perft
//! about 1.8 times as fast.

#![allow(unsafe_code)]

/// Proof that the processor has a set of instructions.
pub(crate) trait Cpu: Copy + Send + Sync + 'static {
    /// Whether [`Cpu::extract`] is one instruction.
    const EXTRACTS: bool;

    /// The bits of `word` under `mask`, packed together.
    fn extract(self, word: u64, mask: u64) -> u64;

    /// Runs `work` as a function of its own, compiled for this set. Whatever is to use the
    /// instructions must be inlined into it.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;
}

/// What every processor has.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Cpu for Portable {
    const EXTRACTS: bool = false;

    #[inline(always)]
    fn extract(self, word: u64, mask: u64) -> u64 {
        let (mut rest, mut packed) = (word & mask, 0);
        while rest != 0 {
            packed |= 1 << (mask & !rest & (rest - 1)).count_ones();
            rest &= rest - 1;
        }
        packed
    }

    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

#[cfg(target_arch = "x86_64")]
pub(crate) use x86::Modern;

#[cfg(target_arch = "x86_64")]
mod x86 {
    use core::arch::x86_64::{__cpuid_count, _pext_u64, _xgetbv, CpuidResult};

    use super::Cpu;

    /// `popcnt`, BMI and AVX2, with a fast `pext`.
    #[derive(Clone, Copy)]
    pub(crate) struct Modern(());

    impl Modern {
        pub fn detect() -> Option<Modern> {
            let has = |register: u32, bits: &[u32]| bits.iter().all(|bit| register >> bit & 1 != 0);
            let (vendor, basic) = (cpuid(0), cpuid(1));
            // popcnt, xsave, osxsave and avx; then bmi1, avx2 and bmi2.
            let listed = vendor.eax >= 7
                && has(basic.ecx, &[23, 26, 27, 28])
                && has(cpuid(7).ebx, &[3, 5, 8]);
            // SAFETY: `osxsave` says that `xgetbv` may be run.
            let usable = listed && unsafe { _xgetbv(0) } & 6 == 6;
            // Before Zen 3, AMD's and Hygon's `pext` is microcoded, and slower than a loop.
            let family = (basic.eax >> 8 & 15) + (basic.eax >> 20 & 255);
            let slow = matches!(&vendor.ebx.to_le_bytes(), b"Auth" | b"Hygo") && family < 0x19;
            (usable && !slow).then_some(Modern(()))
        }
    }

    #[allow(unused_unsafe, reason = "later compilers count `cpuid` as safe")]
    fn cpuid(leaf: u32) -> CpuidResult {
        // SAFETY: Every x86-64 processor has `cpuid`.
        unsafe { __cpuid_count(leaf, 0) }
    }

    impl Cpu for Modern {
        const EXTRACTS: bool = true;

        #[inline(always)]
        fn extract(self, word: u64, mask: u64) -> u64 {
            // SAFETY: Only `detect` makes a `Modern`.
            unsafe { _pext_u64(word, mask) }
        }

        #[inline(always)]
        fn run<R>(self, work: impl FnOnce() -> R) -> R {
            #[target_feature(enable = "popcnt,bmi1,bmi2,avx2")]
            fn run<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
            // SAFETY: Only `detect` makes a `Modern`.
            unsafe { run(work) }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_portable_extract_packs_bits() {
        assert_eq!(Portable.extract(0b1011_0010, 0b1110_0011), 0b10110);
        assert_eq!(Portable.extract(1 << 63, 1 << 63 | 1), 0b10);
    }
}
