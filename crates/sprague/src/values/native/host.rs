//! What generated code can reach: its registers, and the functions that it calls back.

#![allow(unsafe_code)]

use super::factoring::Factoring;
use super::job::{Exit, Format};
use super::runs::{Finals, Run, Runs, Seen, Site};
use crate::budget::Meter;
use crate::error::Result;
use crate::rule::{Evaluator, Expr, Kind, Rule, Slot, Value};
use crate::values::cells::Cell;

/// The most items of a sequence that generated code stores.
pub const BUFFER: usize = 4096;

/// The words through which a driver and its code speak. Each job says what they mean to it.
#[derive(Clone, Copy)]
pub enum Register {
    Fuel,
    Failed,
    Cells,
    Seen,
    Limit,
    Index,
    End,
    Stack,
    Visits,
    Fields,
    FieldCount,
    Field,
    Value,
    Runs,
    RunsEnd,
    Dials,
    Lost,
    LostCount,
    LostPlace,
    Axes,
    Key,
    HasEmpty,
    PrimeBits,
    PrimeList,
    PrimeCount,
    SieveEnd,
    WantsSieve,
}

/// An expression that is left to the interpreter.
pub struct Hosted {
    pub expr: Expr,
    /// Its variables. A number comes as one word, and a sequence as its length and its address.
    pub slots: Vec<(Slot, Option<Kind>)>,
}

/// What a program's code refers to.
#[derive(Default)]
pub struct Assets {
    pub buffers: Vec<Vec<i64>>,
    pub hosted: Vec<Hosted>,
    pub gcd_tables: usize,
    pub sites: Vec<Site>,
    /// For each site, the function that tests a turn, if it has one.
    pub tests: Vec<Option<*const u8>>,
    pub tries_lost: bool,
}

#[repr(C)]
pub struct Host<'a> {
    /// These come first, so that the code finds them at the host's address.
    pub registers: [i64; Register::WantsSieve as usize + 1],
    pub assets: Assets,
    evaluator: Evaluator<'a>,
    factoring: Factoring<'a>,
    pub runs: Option<Box<Runs<'a>>>,
}

/// A callback that fails sets `Failed`. The error itself is dropped: the interpreter meets it again.
pub type Callback = unsafe extern "C" fn(&mut Host, i64, i64, i64) -> i64;

impl<'a> Host<'a> {
    pub fn new(rule: &'a Rule, assets: Assets, meter: &'a Meter) -> Self {
        let (evaluator, factoring) =
            (Evaluator::new(rule, meter), Factoring::new(assets.gcd_tables, meter));
        Self { registers: Default::default(), assets, evaluator, factoring, runs: None }
    }

    /// # Safety
    /// `entry` is generated code for this host, and the registers hold what it asks for.
    #[inline]
    pub unsafe fn enter(&mut self, entry: *const u8) -> Exit {
        // SAFETY: the code was compiled with this signature, and returns only numbers of exits.
        unsafe { std::mem::transmute::<*const u8, extern "C" fn(&mut Host) -> Exit>(entry)(self) }
    }

    fn answer(&mut self, result: Result<i64>) -> i64 {
        self.registers[Register::Failed as usize] = result.is_err().into();
        result.unwrap_or(0)
    }

    /// The answer for a list that is too long for a buffer if its length is `None`.
    fn length(&mut self, result: Result<Option<usize>>) -> i64 {
        let len = result.ok().flatten();
        self.registers[Register::Failed as usize] = len.is_none().into();
        len.unwrap_or(0) as i64
    }

    /// # Safety
    /// `words` is the address of the arguments that [`Hosted::slots`] describes.
    unsafe fn load_arguments(&mut self, site: i64, words: i64) {
        let mut words = words as *const i64;
        for &(slot, kind) in &self.assets.hosted[site as usize].slots {
            // SAFETY: the caller's promise.
            let value = unsafe {
                let first = *words;
                let items = |kind| {
                    Value::ints(
                        kind,
                        std::slice::from_raw_parts(*words.add(1) as *const i64, first as usize)
                            .iter()
                            .copied(),
                    )
                };
                let value = kind.map_or(Value::Int(first), items);
                words = words.add(1 + usize::from(kind.is_some()));
                value
            };
            self.evaluator.set_value(slot, value);
        }
    }
}

/// # Safety
/// `address` is that of a buffer which nothing else uses during the callback.
unsafe fn buffer<'b>(address: i64) -> &'b mut [i64] {
    // SAFETY: the caller's promise.
    unsafe { std::slice::from_raw_parts_mut(address as *mut i64, BUFFER) }
}

pub unsafe extern "C" fn number(host: &mut Host, site: i64, arguments: i64, _: i64) -> i64 {
    // SAFETY: the compiler laid the arguments out for this site.
    unsafe { host.load_arguments(site, arguments) };
    let Host { evaluator, assets, .. } = host;
    let number =
        evaluator.meter.spend(50).and_then(|()| evaluator.int(&assets.hosted[site as usize].expr));
    host.answer(number)
}

pub unsafe extern "C" fn items(host: &mut Host, site: i64, arguments: i64, output: i64) -> i64 {
    // SAFETY: the compiler laid the arguments out for this site, and gave it a buffer of its own.
    let output = unsafe {
        host.load_arguments(site, arguments);
        buffer(output)
    };
    let mut len = 0;
    let is_whole = host.evaluator.each(&host.assets.hosted[site as usize].expr, &mut |_, item| {
        let stored = output.get_mut(len).zip(item.as_int()).map(|(place, number)| *place = number);
        len += 1;
        Ok(stored.is_some())
    });
    host.length(is_whole.map(|is_whole| is_whole.then_some(len)))
}

pub unsafe extern "C" fn sort(host: &mut Host, items: i64, len: i64, _: i64) -> i64 {
    // SAFETY: the code sorts only a copy that it has just made in a buffer.
    let items = unsafe { buffer(items) };
    items[..len as usize].sort_unstable();
    host.answer(host.evaluator.meter.spend(4 * len as u64).map(|()| 0))
}

pub unsafe extern "C" fn divisors(host: &mut Host, n: i64, output: i64, in_order: i64) -> i64 {
    // SAFETY: the compiler gave this call a buffer of its own.
    let output = unsafe { buffer(output) };
    let len = host.factoring.divisors(n, output);
    if let (Ok(Some(len)), 1) = (&len, in_order) {
        output[..*len].sort_unstable();
    }
    host.length(len)
}

pub unsafe extern "C" fn factors(host: &mut Host, n: i64, output: i64, _: i64) -> i64 {
    // SAFETY: the compiler gave this call a buffer of its own.
    let (output, mut len) = (unsafe { buffer(output) }, 0);
    let done = host.factoring.each_factor(n, |prime, _| {
        output[len] = prime;
        len += 1;
    });
    host.answer(done.map(|()| len as i64))
}

pub unsafe extern "C" fn is_prime(host: &mut Host, n: i64, _: i64, _: i64) -> i64 {
    let is_prime = host.factoring.is_prime(n);
    host.answer(is_prime.map(i64::from))
}

/// Gives the table's length, and puts its address in `Value`.
pub unsafe extern "C" fn gcd_table(host: &mut Host, site: i64, fixed: i64, turns: i64) -> i64 {
    let table = host.factoring.gcd_table(site as usize, fixed, turns as u64);
    let len = table.map(|table| {
        host.registers[Register::Value as usize] = table.as_ptr() as i64;
        table.len() as i64
    });
    host.answer(len)
}

/// The callback for a state's value, given its index, the bytes of its runs, and its stamp or its
/// bits of seen values. It puts its work in `Value`.
pub fn mex_of_runs(format: Format) -> Callback {
    match format.width {
        1 if format.has_small_values => mex::<u8, false>,
        1 => mex::<u8, true>,
        2 => mex::<u16, true>,
        _ => mex::<u32, true>,
    }
}

unsafe extern "C" fn mex<T: Cell, const HAS_STAMPS: bool>(
    host: &mut Host,
    index: i64,
    bytes: i64,
    seen: i64,
) -> i64 {
    let Some(mut runs) = host.runs.take() else { return host.length(Ok(None)) };
    let [cells, stamps] = [Register::Cells, Register::Seen].map(|at| host.registers[at as usize]);
    // SAFETY: the code hands over only runs of final cells, and has a stamp for each value below the bound.
    let (cells, stamps) = unsafe {
        (
            Finals::new(cells as *const T),
            std::slice::from_raw_parts(stamps as *const u8, runs.bound),
        )
    };
    let seen = if HAS_STAMPS { Seen::Stamps(stamps, seen as u8) } else { Seen::Bits(seen as u64) };
    let mut test = |run: &Run, turn: usize| {
        let Some(entry) = host.assets.tests[run.site] else { return Some((true, 0)) };
        host.registers[Register::Field as usize] = std::ptr::from_ref(run) as i64;
        host.registers[Register::Value as usize] = turn as i64;
        let fuel = host.registers[Register::Fuel as usize];
        // SAFETY: the run holds the variables that its site's test reads.
        let exit = unsafe { host.enter(entry) };
        let left = std::mem::replace(&mut host.registers[Register::Fuel as usize], fuel);
        (exit != Exit::Bail).then_some((exit == Exit::Done, (fuel - left) as u64))
    };
    let found =
        runs.mex(cells, (index as usize, bytes as usize / size_of::<Run>()), seen, &mut test);
    host.runs = Some(runs);
    host.registers[Register::Value as usize] = found.map_or(0, |(_, work)| work as i64);
    host.length(Ok(found.map(|(value, _)| value)))
}
