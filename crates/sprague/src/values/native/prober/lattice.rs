//! Packs a state into one number. Each field takes values `low + step · k`, and the key counts the
//! k in a mixed radix. So bits that never change, at either end of a field, take no room.

use crate::numbers::gcd;

/// The most fields of a state that has a key.
pub const MOST_FIELDS: usize = 48;

/// The values of one field. Generated code reads it.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Axis {
    pub low: i64,
    /// The inverse modulo 2^64 of the step's odd part, and the step's trailing zeros. With them a
    /// multiple of the step is divided exactly, and any other number becomes larger than the side.
    pub inverse: u64,
    pub twos: u64,
    pub side: u64,
    pub stride: u64,
    /// 0 while there is one value.
    step: u64,
    /// Whether the field has gone below its first value, and above it.
    has_moved: [bool; 2],
}

impl Axis {
    fn new(low: i64, high: i64, step: u64) -> Self {
        let twos = step.max(1).trailing_zeros();
        let odd = step.max(1) >> twos;
        // Each of Newton's steps doubles the bits that are right.
        let refine = |x: u64, _| x.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(x)));
        let side = (high.abs_diff(low) / step.max(1)).saturating_add(1);
        Self {
            low,
            inverse: (0..5).fold(odd, refine),
            twos: twos.into(),
            side,
            step,
            ..Self::default()
        }
    }

    #[inline(always)]
    pub fn place(&self, field: i64) -> u64 {
        (field.wrapping_sub(self.low) as u64)
            .wrapping_mul(self.inverse)
            .rotate_right(self.twos as u32)
    }

    #[inline(always)]
    fn at(&self, place: u64) -> i64 {
        self.low.wrapping_add_unsigned(place * self.step)
    }

    fn high(&self) -> i64 {
        self.at(self.side - 1)
    }

    #[cold]
    fn admit(&mut self, field: i64) {
        let (low, high, [has_fallen, has_risen]) = (self.low, self.high(), self.has_moved);
        let wider = Self::new(low.min(field), high.max(field), gcd(self.step, field.abs_diff(low)));
        *self = Self { has_moved: [has_fallen || field < low, has_risen || field > high], ..wider };
    }

    /// With so many more steps below and above, wherever the field has moved that way.
    fn padded(&self, below: u64, above: u64) -> Self {
        let steps = |wanted: u64, room: u64, has_moved: bool| {
            if has_moved { wanted.min(room / self.step.max(1)) * self.step } else { 0 }
        };
        let below = steps(below, self.low.max(0) as u64, self.has_moved[0]);
        let above = steps(above, i64::MAX.abs_diff(self.high()), self.has_moved[1]);
        Self::new(self.low - below as i64, self.high().wrapping_add_unsigned(above), self.step)
    }
}

/// The least axes that hold some states. The first is for the number of fields.
#[derive(Default)]
pub struct Hull(Vec<Axis>);

impl Hull {
    /// Whether it had to grow.
    #[inline]
    pub fn admit(&mut self, state: &[i64]) -> bool {
        let mut has_grown = false;
        for (place, &field) in [state.len() as i64].iter().chain(state).enumerate() {
            match self.0.get_mut(place) {
                Some(axis) if axis.place(field) < axis.side => continue,
                Some(axis) => axis.admit(field),
                None => self.0.push(Axis::new(field, field, 0)),
            }
            has_grown = true;
        }
        has_grown
    }

    /// The number of fields, if all states have the same.
    pub fn fields(&self) -> Option<usize> {
        self.0.first().filter(|counts| counts.side == 1).map(|counts| counts.low as usize)
    }

    /// The least and the greatest field.
    pub fn bounds(&self) -> (i64, i64) {
        self.0.iter().fold((0, 0), |(low, high), axis| (axis.low.min(low), axis.high().max(high)))
    }

    fn lattice(&self, widen: impl Fn(&Axis) -> Axis) -> Option<Lattice> {
        let (counts, fields) = self.0.split_first().filter(|_| self.0.len() <= 1 + MOST_FIELDS)?;
        let (mut axes, mut volume) =
            (Vec::from_iter([*counts].into_iter().chain(fields.iter().map(widen))), 1u64);
        for axis in axes.iter_mut().rev() {
            axis.stride = volume;
            volume = volume.checked_mul(axis.side).filter(|&volume| volume <= 1 << 63)?;
        }
        // Generated code may look at any axis, and finds nothing on these.
        axes.resize(1 + MOST_FIELDS, Axis::default());
        Some(Lattice { axes, volume })
    }

    /// With enough to spare that it seldom has to grow.
    pub fn snug(&self) -> Option<Lattice> {
        self.lattice(|axis| {
            axis.padded(axis.side.max(4), if axis.side > 16 { axis.side / 2 } else { 0 })
        })
    }

    /// With all the room that a key has, for a hash table.
    pub fn roomy(&self) -> Option<Lattice> {
        let bits = |axis: &Axis| 64 - axis.high().abs_diff(axis.low.min(0)).leading_zeros();
        let spare = 63u32.checked_sub(
            self.0.iter().skip(1).map(bits).sum::<u32>()
                + self.0.first()?.side.next_power_of_two().ilog2(),
        );
        let Some(spare) = spare else { return self.snug() };
        self.lattice(|axis| {
            let (low, bits) = (axis.low.min(0), bits(axis) + spare / (self.0.len() as u32 - 1));
            Axis::new(low, low.wrapping_add_unsigned((1 << bits) - 1), 1)
        })
    }

    /// How many states there would be if falling fields reached 0, and rising ones went as far again.
    pub fn likely_volume(&self) -> Option<u64> {
        Some(self.lattice(|axis| axis.padded(u64::MAX, axis.side))?.volume)
    }
}

#[derive(Default)]
pub struct Lattice {
    pub axes: Vec<Axis>,
    pub volume: u64,
}

impl Lattice {
    #[inline]
    pub fn key(&self, state: &[i64]) -> Option<u64> {
        let add = |key: u64, (&field, axis): (&i64, &Axis)| {
            let place = axis.place(field);
            (place < axis.side).then(|| key + place * axis.stride)
        };
        (state.len() < self.axes.len()).then_some(())?;
        [state.len() as i64].iter().chain(state).zip(&self.axes).try_fold(0, add)
    }

    #[inline]
    pub fn read(&self, mut key: u64, state: &mut Vec<i64>) {
        let mut next = |axis: &Axis| {
            let place = match (axis.side, axis.stride) {
                (1, _) => 0,
                (_, 1) => key,
                (_, stride) => key / stride,
            };
            key -= place * axis.stride;
            axis.at(place)
        };
        let count = next(&self.axes[0]) as usize;
        state.clear();
        for axis in &self.axes[1..=count] {
            state.push(next(axis));
        }
    }
}
