//! The tiles that the next tick will work on.

/// A dense list of keys, each with the bits that have been sent to it.
///
/// Whether a neighbouring tile gets any bits is unpredictable, so nothing here branches on it.
pub(super) struct Frontier<T> {
    /// For each key, `base` plus its position in the list. Anything below `base` is stale.
    positions: Vec<u32>,
    base: u32,
    list: Batch<T>,
}

/// The entries of one tick.
pub(super) struct Batch<T> {
    keys: Vec<u32>,
    /// Empty from `len` on.
    values: Vec<T>,
    len: usize,
}

impl<T: Copy + Default> Batch<T> {
    pub fn new() -> Self {
        Self { keys: Vec::new(), values: Vec::new(), len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Hands out every entry. It must run to its end, which leaves the batch fit for reuse.
    #[inline(always)]
    pub fn drain(&mut self) -> impl Iterator<Item = (usize, T)> {
        let len = std::mem::take(&mut self.len);
        let entries = self.keys[..len].iter().zip(&mut self.values[..len]);
        entries.map(|(&key, value)| (key as usize, std::mem::take(value)))
    }

    #[inline(always)]
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (usize, &mut T)> {
        self.keys[..self.len].iter().map(|&key| key as usize).zip(&mut self.values[..self.len])
    }

    #[cold]
    fn grow(&mut self, len: usize) {
        self.keys.resize(len, 0);
        self.values.resize(len, T::default());
    }
}

impl<T: Copy + Default> Frontier<T> {
    pub fn new(keys: usize) -> Self {
        Self { positions: vec![0; keys], base: 1, list: Batch::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.list.len == 0
    }

    /// Makes room for up to `sends` calls of [`Sender::to`].
    #[inline(always)]
    pub fn sender(&mut self, sends: usize) -> Sender<'_, T> {
        let Self { positions, base, list } = self;
        let needed = (list.len + sends).min(positions.len()) + 1;
        if list.keys.len() < needed {
            list.grow(needed + needed / 4);
        }
        let (keys, values) = (&mut list.keys[..needed], &mut list.values[..needed]);
        Sender { positions, base: *base, keys, values, len: list.len, kept_len: &mut list.len }
    }

    /// Swaps the entries sent so far with a drained batch.
    #[inline(always)]
    pub fn take(&mut self, batch: &mut Batch<T>) {
        std::mem::swap(&mut self.list, batch);
        self.base += batch.len as u32;
        if self.base > u32::MAX / 2 {
            self.positions.fill(0);
            self.base = 1;
        }
    }
}

/// Holds the list's parts in registers while a tick fills it.
pub(super) struct Sender<'f, T> {
    positions: &'f mut [u32],
    base: u32,
    keys: &'f mut [u32],
    values: &'f mut [T],
    len: usize,
    kept_len: &'f mut usize,
}

impl<T> Sender<'_, T> {
    /// The value to add bits to. Unless `wanted`, the key is not listed and only zeros may be added.
    #[inline(always)]
    pub fn to(&mut self, key: usize, wanted: bool) -> &mut T {
        let stored = &mut self.positions[key];
        let position = (stored.wrapping_sub(self.base) as usize).min(self.len);
        let is_new = wanted & (position == self.len);
        *stored = std::hint::select_unpredictable(is_new, self.base + self.len as u32, *stored);
        self.keys[self.len] = key as u32;
        self.len += usize::from(is_new);
        &mut self.values[position]
    }
}

impl<T> Drop for Sender<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.kept_len = self.len;
    }
}
