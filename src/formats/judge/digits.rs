//! Reads runs of ordinary numbers many at a time, and leaves all else to the scanner.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use crate::problem::Numbers;

const BLOCK: usize = 64;

pub(super) struct Bulk {
    level: Level,
    largest: u64,
    digits: Vec<u8>,
    numbers: Vec<u32>,
}

impl Bulk {
    /// `largest` is either a single digit, or has more than eight.
    pub fn new(largest: u64) -> Self {
        Self { level: Level::new(), largest, digits: Vec::new(), numbers: Vec::new() }
    }

    /// Appends up to `most` numbers from text that begins between words. Returns the bytes taken.
    pub fn read(&mut self, text: &[u8], most: usize, values: &mut Numbers) -> usize {
        dispatch!(self.level, simd => self.read_blocks(simd, text, most, values))
    }

    #[inline(always)]
    fn read_blocks<S: Simd>(
        &mut self,
        simd: S,
        text: &[u8],
        most: usize,
        values: &mut Numbers,
    ) -> usize {
        const EVEN: u64 = 0x5555_5555_5555_5555;
        let largest_digit = self.largest.min(9) as u8;
        let (mut taken, goal) = (0, values.len() + most);
        // A number is loaded as eight bytes, so a block needs that many after it.
        while let Some(block) = text[taken..].first_chunk::<{ BLOCK + 8 }>() {
            if values.len() + self.digits.len() + self.numbers.len() + BLOCK / 2 > goal {
                break;
            }
            let bytes = u8x64::from_slice(simd, &block[..BLOCK]);
            let splat = |byte: u8| u8x64::splat(simd, byte);
            let digits = (bytes - splat(b'0')).simd_le(splat(largest_digit)).to_bitmask();
            let blanks = (bytes.simd_eq(splat(b' '))
                | (bytes - splat(b'\t')).simd_le(splat(b'\r' - b'\t')))
            .to_bitmask();
            if digits | blanks != u64::MAX || (self.largest <= 9 && digits & digits >> 1 != 0) {
                break;
            }
            if digits == EVEN {
                flush(&mut self.numbers, values);
                let values = bytes - splat(b'0');
                self.digits.extend_from_slice(&values.unzip_low(values).as_slice()[..BLOCK / 2]);
                taken += BLOCK;
                continue;
            }
            flush(&mut self.digits, values);
            match read_block(block, digits, &mut self.numbers) {
                0 => break,
                length => taken += length,
            }
        }
        flush(&mut self.digits, values);
        flush(&mut self.numbers, values);
        taken
    }
}

#[inline(always)]
fn flush<T: crate::problem::Width>(pending: &mut Vec<T>, values: &mut Numbers) {
    if !pending.is_empty() {
        values.extend(pending);
        pending.clear();
    }
}

/// Appends the numbers of a block, whose digits are the set bits. Returns the bytes taken.
#[inline(always)]
fn read_block(block: &[u8; BLOCK + 8], digits: u64, numbers: &mut Vec<u32>) -> usize {
    let pairs = digits & digits >> 1;
    let fours = pairs & pairs >> 2;
    if fours & fours >> 4 & digits >> 8 != 0 {
        return 0;
    }
    // The last word may go on in the next block, so it is left. If it is a single digit in the
    // last two bytes it is left too, which lets the next block begin on a digit.
    let mut starts = digits & !(digits << 1);
    let length = if digits >> 62 == 0 { BLOCK } else { starts.ilog2() as usize };
    starts &= u64::MAX >> (BLOCK - length);
    numbers.extend((0..starts.count_ones()).map(|_| {
        let start = starts.trailing_zeros() as usize % BLOCK;
        starts &= starts - 1;
        let width = (digits >> start).trailing_ones();
        let word = block[start..].first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes));
        // Digits are joined in twos, fours and eights.
        let word = word << (64 - 8 * width) & 0x0f0f_0f0f_0f0f_0f0f;
        let word = word.wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff;
        let word = word.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_ffff_0000_ffff;
        (word.wrapping_mul(10_000 << 32 | 1) >> 32) as u32
    }));
    length
}
