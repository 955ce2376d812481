//! Refuses a CPU that lacks instructions that this build was compiled to use.
//!
//! The test is itself compiled for those instructions, so it keeps to plain arithmetic and to
//! code of the standard library that is compiled already. `is_x86_feature_detected!` will not do:
//! it is true for whatever the build assumes.

/// Call it first in `main`, and keep the rest of the program in a function that is not inlined.
#[inline(never)]
pub fn exit_if_too_old() {
    #[cfg(target_arch = "x86_64")]
    if !x86_64::has_all() {
        const MESSAGE: &[u8] = b"error: this program was built for a CPU with instructions that \
            this one lacks. Build it on this machine, or for every node with \
            RUSTFLAGS=\"-C target-cpu=x86-64-v2\"\n";
        let _ = std::io::Write::write_all(&mut std::io::stderr(), MESSAGE);
        std::process::exit(1);
    }
}

#[cfg(target_arch = "x86_64")]
mod x86_64 {
    use std::arch::x86_64::__cpuid_count;
    use std::hint::black_box;

    /// The bits of a CPUID register for those of these features that the build uses.
    macro_rules! used {
        ($($feature:literal: $bit:literal),*) => {
            const { 0 $(| (cfg!(target_feature = $feature) as u32) << $bit)* }
        };
    }

    pub(super) fn has_all() -> bool {
        // Without `black_box` this would be compiled to ANDN, which is one of the instructions.
        let has = |register: u32, bits: u32| black_box(register & bits) == bits;
        let leaf = |number: u32, subleaf| {
            let is_known = __cpuid_count(number & 0x8000_0000, 0).eax >= number;
            let found = __cpuid_count(number, subleaf);
            if is_known { (found.eax, found.ebx, found.ecx) } else { (0, 0, 0) }
        };
        has(
            leaf(1, 0).2,
            used!(
                "sse3": 0, "pclmulqdq": 1, "ssse3": 9, "fma": 12, "cmpxchg16b": 13, "sse4.1": 19,
                "sse4.2": 20, "movbe": 22, "popcnt": 23, "aes": 25, "avx": 28, "f16c": 29
            ),
        ) && has(
            leaf(7, 0).1,
            used!(
                "bmi1": 3, "avx2": 5, "bmi2": 8, "avx512f": 16, "avx512dq": 17, "adx": 19,
                "avx512ifma": 21, "avx512cd": 28, "sha": 29, "avx512bw": 30, "avx512vl": 31
            ),
        ) && has(
            leaf(7, 0).2,
            used!(
                "avx512vbmi": 1, "avx512vbmi2": 6, "gfni": 8, "vaes": 9, "vpclmulqdq": 10,
                "avx512vnni": 11, "avx512bitalg": 12, "avx512vpopcntdq": 14
            ),
        ) && has(leaf(7, 1).0, used!("avxvnni": 4, "avx512bf16": 5, "avxifma": 23))
            && has(leaf(0x8000_0001, 0).2, used!("lzcnt": 5, "sse4a": 6, "tbm": 21))
    }
}
