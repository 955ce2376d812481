//! Numbers as stored blobs hold them. This is a part of the store's format.

use perebor_game::Value;

pub(super) trait Writer {
    /// Seven bits a byte from the low end up, with the top bit set on all bytes but the last.
    fn number(&mut self, number: impl Into<u64>);

    fn count(&mut self, count: usize) {
        self.number(count as u64);
    }

    /// 0, -1, 1, -2, ... become the numbers 0, 1, 2, 3, ...
    fn value(&mut self, value: Value) {
        self.number(((value.0 << 1) ^ (value.0 >> 15)) as u16);
    }

    /// A count, and then the numbers.
    fn numbers<T: Into<u64> + Copy>(&mut self, numbers: &[T]) {
        self.count(numbers.len());
        numbers.iter().for_each(|&number| self.number(number));
    }
}

impl Writer for Vec<u8> {
    #[inline]
    fn number(&mut self, number: impl Into<u64>) {
        let mut rest = number.into();
        while rest >= 0x80 {
            self.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        self.push(rest as u8);
    }
}

/// Reads what [`Writer`] wrote. `None` means malformed, and nothing is allocated on a count's word.
pub(super) struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    /// Reads all of `bytes`, or fails.
    pub fn parse<T>(bytes: &'a [u8], read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut reader = Self(bytes);
        read(&mut reader).filter(|_| reader.is_empty())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn number<T: TryFrom<u64>>(&mut self) -> Option<T> {
        let mut number = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let byte = *self.0.split_off_first()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return number.try_into().ok();
            }
        }
        None
    }

    pub fn value(&mut self) -> Option<Value> {
        let number: u16 = self.number()?;
        Some(Value((number >> 1) as i16 ^ -((number & 1) as i16)))
    }

    /// A count, and then that many items.
    pub fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.number::<u64>()?).map(|_| read(self)).collect()
    }

    /// Items, to the end of the bytes.
    pub fn rest<T>(&mut self, mut read: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        std::iter::from_fn(|| (!self.is_empty()).then(|| read(self))).collect()
    }
}
