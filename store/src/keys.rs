//! The keys of the database.
//!
//! ```text
//! 'b' | length of space (4) | space | name   ->  the blob
//! 'c'                                        ->  the number of commits (8)
//! 'n' | length of space (4) | space | name   ->  the length of the blob (8)
//! 'r' | task                                 ->  the record of its run
//! ```
//!
//! Numbers are big-endian. The `n` keys let names and sizes be listed without reading a blob.

pub(crate) const BLOBS: u8 = b'b';
pub(crate) const COMMITS: &[u8] = b"c";
pub(crate) const NAMES: u8 = b'n';
pub(crate) const RUNS: u8 = b'r';

/// The key of `name` in `space`, among the `BLOBS` or the `NAMES`.
pub(crate) fn in_space(kind: u8, space: &str, name: &[u8]) -> Vec<u8> {
    [&[kind][..], &(space.len() as u32).to_be_bytes(), space.as_bytes(), name].concat()
}

/// The space of a key made by `in_space`.
pub(crate) fn space_of(key: &[u8]) -> Option<&str> {
    let (length, rest) = key.get(1..)?.split_first_chunk()?;
    str::from_utf8(rest.get(..u32::from_be_bytes(*length) as usize)?).ok()
}

/// The name in a key made by `in_space`.
pub(crate) fn name_of(key: &[u8]) -> Option<&[u8]> {
    key.get(1 + size_of::<u32>() + space_of(key)?.len()..)
}

/// The key of the same space and name among the `BLOBS` or the `NAMES`.
pub(crate) fn as_kind(kind: u8, key: &[u8]) -> Vec<u8> {
    [&[kind], &key[1..]].concat()
}

/// What a key stands for, to a user.
pub(crate) fn describe(key: &[u8]) -> String {
    match space_of(key).filter(|_| key[0] != RUNS) {
        Some(space) => format!("a block of {space}"),
        None => "the record of a run".to_owned(),
    }
}

/// The least key above all that start with `prefix`, which starts with a kind.
pub(crate) fn end_of(prefix: &[u8]) -> Vec<u8> {
    let last = prefix.iter().rposition(|&byte| byte < u8::MAX).expect("a kind is a letter");
    [&prefix[..last], &[prefix[last] + 1]].concat()
}

pub(crate) fn number(value: &[u8]) -> Option<u64> {
    value.try_into().ok().map(u64::from_be_bytes)
}
