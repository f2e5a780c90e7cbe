//! Finds rare bytes in a text, sixteen at a time.

/// The bytes that are looked at together.
const LANES: usize = 16;

/// The offsets at which `test` holds for a byte and the next, in order. After the last byte comes a zero.
///
/// The compiler makes vector instructions of a `test` that has no branch.
#[inline(always)]
pub fn places(text: &[u8], test: impl Fn(u8, u8) -> bool) -> impl Iterator<Item = usize> {
    let (mut start, mut past, mut found) = (0, 0, 0_u32);
    core::iter::from_fn(move || {
        while found == 0 {
            let left = text.len().checked_sub(past).filter(|&left| left > 0)?;
            (start, past) = (past, past + LANES);
            found = match text[start..].first_chunk() {
                Some(window) => matches(window, &test),
                None => matches(&padded(&text[start..]), &test) & ((1 << left) - 1),
            };
        }
        let lane = found.trailing_zeros() as usize;
        found &= found - 1;
        Some(start + lane)
    })
}

/// A short text and then zeros. Copies of fixed sizes spare a call and a loop.
#[inline(always)]
fn padded(text: &[u8]) -> [u8; LANES + 1] {
    let (mut window, length) = ([0; LANES + 1], text.len());
    if let (Some(head), Some(tail)) = (text.first_chunk::<8>(), text.last_chunk::<8>()) {
        let tail = u128::from(u64::from_le_bytes(*tail)) << (8 * (length - 8));
        window[..LANES].copy_from_slice(&(u128::from(u64::from_le_bytes(*head)) | tail).to_le_bytes());
    } else {
        let bytes = text.iter().rev().fold(0, |bytes, &byte| bytes << 8 | u64::from(byte));
        window[..8].copy_from_slice(&bytes.to_le_bytes());
    }
    window
}

/// The lanes in which `test` holds, as bits.
#[inline(always)]
fn matches(window: &[u8; LANES + 1], test: &impl Fn(u8, u8) -> bool) -> u32 {
    let mut flags = [0_u8; LANES];
    for lane in 0..LANES {
        flags[lane] = if test(window[lane], window[lane + 1]) { 0x80 } else { 0 };
    }
    // Only flags that have to be stored side by side are worked out in a vector.
    let flags = u128::from_le_bytes(*core::hint::black_box(&flags));
    // The product gathers the top bit of each byte in the top byte.
    let gather = |half: u64| (half.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32;
    if flags == 0 { 0 } else { gather(flags as u64) | gather((flags >> 64) as u64) << 8 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_places_are_those_of_a_plain_search() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in 0..70 {
            let text: Vec<_> = (0..length).map(|_| random.u8(..3)).collect();
            let next = |at: usize| text.get(at + 1).copied().unwrap_or(0);
            let wanted: Vec<_> = (0..length).filter(|&at| text[at] == next(at)).collect();
            assert_eq!(Vec::from_iter(places(&text, |byte, next| byte == next)), wanted);
        }
    }
}
