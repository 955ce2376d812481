//! Zeroed words that take up memory only once they are touched, on huge pages where possible.

use std::sync::atomic::AtomicU64;

use memmap2::{MmapOptions, MmapRaw};
use rustix::process::{Resource, getrlimit};

/// The tighter of `ulimit -v` and `ulimit -d`, in bytes. Both count pages that are never touched.
pub fn address_space_limit() -> Option<u64> {
    [Resource::As, Resource::Data].into_iter().filter_map(|limit| getrlimit(limit).current).min()
}

/// So much at the start lies on ordinary pages, so that a small table costs no huge one.
pub(super) const HUGE_PAGE_BYTES: usize = 2 << 20;

pub(super) struct Pages {
    map: MmapRaw,
}

impl Pages {
    pub(super) fn zeroed(words: usize) -> std::io::Result<Self> {
        let map = MmapOptions::new().len(8 * words).no_reserve_swap().map_anon()?;
        // Only a hint: without huge pages the table is slower and just as right.
        #[cfg(target_os = "linux")]
        if let Some(rest @ 1..) = map.len().checked_sub(HUGE_PAGE_BYTES) {
            let _ = map.advise_range(memmap2::Advice::NoHugePage, 0, HUGE_PAGE_BYTES);
            let _ = map.advise_range(memmap2::Advice::HugePage, HUGE_PAGE_BYTES, rest);
        }
        Ok(Self { map: map.into() })
    }

    #[inline]
    #[allow(unsafe_code)]
    pub(super) fn words(&self) -> &[AtomicU64] {
        // SAFETY: the mapping is private, page-aligned, zero-filled and lives as long as `self`,
        // and it is reached only through this slice of atomics.
        unsafe { std::slice::from_raw_parts(self.map.as_mut_ptr().cast(), self.map.len() / 8) }
    }

    #[inline]
    #[allow(unsafe_code)]
    #[cfg(target_arch = "x86_64")]
    pub(super) fn prefetch(&self, word: usize) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: a prefetch has no effect on the program at any address, and every x86-64 has SSE.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(self.map.as_ptr().wrapping_add(8 * word).cast()) }
    }

    #[inline]
    #[cfg(not(target_arch = "x86_64"))]
    pub(super) fn prefetch(&self, _word: usize) {}
}
