//! Any bytes as a certificate: the frames, the claims and zstd. Seed it with small real ones.

#![no_main]

use libfuzzer_sys::fuzz_target;
use perebor_check::format::{MAGIC, VERSION};
use perebor_check::{Certificate, Limits, MIN_MEMORY, NO_PROGRESS};

/// The kind and the two lengths, which the checksum follows.
const HEAD_BYTES: usize = 9;

fuzz_target!(|bytes: &[u8]| {
    check(bytes);
    check(&repaired(bytes));
});

fn check(bytes: &[u8]) {
    let limits = Limits { threads: 1, memory: MIN_MEMORY };
    let report = match Certificate::read(bytes)
        .and_then(|file| file.verify_built_in(&limits, NO_PROGRESS))
    {
        Ok(verified) => verified.claims.iter().map(ToString::to_string).collect(),
        Err(error) => error.to_string(),
    };
    assert!(!report.contains(char::is_control), "{report:?}");
}

/// The same with the right magic, version and checksums, which a fuzzer would seldom find.
fn repaired(bytes: &[u8]) -> Vec<u8> {
    let mut file = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
    let mut rest = bytes.get(file.len()..).unwrap_or_default();
    while let Some((head, after)) = rest.split_first_chunk::<HEAD_BYTES>()
        && let [.., a, b, c, d] = *head
        && let Some((payload, next)) = after
            .get(4..)
            .and_then(|body| body.split_at_checked(u32::from_le_bytes([a, b, c, d]) as usize))
    {
        file.extend(head);
        file.extend(crc32fast::hash(&[head, payload].concat()).to_le_bytes());
        file.extend(payload);
        rest = next;
    }
    file.extend(rest);
    file
}
