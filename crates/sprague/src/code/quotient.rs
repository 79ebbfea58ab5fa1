//! Values from a misère quotient: elements of a monoid, which multiply.

use super::values::Values;
use super::writer::{Routine, SketchWriter};
use crate::basis::Basis;
use crate::budget::{MILLISECOND, Meter};
use crate::error::{Error, Result};
use crate::message::{reason, say};
use crate::misere::{Presentation, QuotientSearch};
use crate::shape::Shape;
use crate::solver::Analysis;

/// The image of heaps up to `reach`. `None` for a rule that can have no such quotient in a program.
/// With `has_fallback` the search is short.
pub(super) fn values(
    w: &mut SketchWriter,
    analysis: &Analysis,
    reach: i64,
    has_fallback: bool,
    meter: &Meter,
) -> Result<Option<Values>> {
    /// Each heap that is listed takes at least three bytes.
    const MOST_LISTED: i64 = super::LONGEST_SOURCE as i64 / 3;
    let may_repeat = matches!(analysis.shape, Shape::Breaking(_) | Shape::Subtraction(_));
    if !may_repeat && reach > MOST_LISTED {
        return Ok(None);
    }
    let Ok(mut search) = QuotientSearch::new(&analysis.rule, &analysis.shape, meter) else {
        return Ok(None);
    };
    let effort = if has_fallback { 2000 * MILLISECOND } else { u64::MAX };
    let stop = match meter.attempt(effort, || search.extend(reach as u64)) {
        Ok(Some(())) => None,
        Ok(None) => Some(Error::fixed_limit(say::too_much_work())),
        Err(error) if error.is_limit() => Some(error),
        // Heaps may grow, which other sources allow. They also report a fault in the rule.
        Err(error) if error.is_input() => return Ok(None),
        Err(error) => return Err(error),
    };
    let quotient = search.verified();
    if let Some(error) = stop {
        let last = quotient.heaps();
        return Err(error
            .after(say::quotient_known_up_to(last))
            .with_help(say::size_of_quotient(last)));
    }
    let (presentation, period) = (Presentation::of(quotient), quotient.period());
    w.include(&sketch(&presentation, period));
    let summary = format!("the misère quotient, a monoid of order {}", presentation.words.len());
    let basis = match period {
        Some(_) => Basis::proved(reason::quotient_repeats()),
        None => Basis::Computed,
    };
    Ok(Some(Values {
        is_monoid: true,
        is_bounded: period.is_none(),
        period,
        setup: "make_monoid()".into(),
        ..Values::new(Routine { name: "image".into(), shared: Vec::new() }, basis, summary)
    }))
}

/// Defines `IS_LOST`, `make_monoid`, `multiply` and `image`.
fn sketch(presentation: &Presentation, period: Option<(u64, u64)>) -> String {
    let mut products: Vec<u32> = presentation.extensions().map(|(.., product)| product).collect();
    // Not every language has empty tables.
    products.resize(products.len().max(1), 0);
    let is_lost: Vec<u8> = presentation.is_lost.iter().map(|&is_lost| is_lost.into()).collect();
    let (images, place) = match period {
        Some((start, period)) => (
            &presentation.phi[..(start + period) as usize],
            format!("n if n < {start} else {start} + (n - {start}) % {period}"),
        ),
        None => (&presentation.phi[..], "n".to_owned()),
    };
    format!(
        "# Each heap has an image in a commutative monoid, whose identity is 0.\n\
         IMAGES = {images:?}\nIS_LOST = {is_lost:?}\nGENERATORS = {}\nPRODUCTS = {products:?}\n\
         {}\n\ndef image(n):\n    return IMAGES[{place}]\n",
        presentation.generators,
        include_str!("parts/monoid.py"),
    )
}

/// Defines what the search for a move needs, and gives the image of an option that is a list.
pub(super) fn for_moves(w: &mut SketchWriter, is_plain: bool) -> Option<Routine> {
    w.include(include_str!("parts/monoid_others.py"));
    (!is_plain).then(|| {
        w.include(include_str!("parts/monoid_option.py"));
        Routine { name: "option_image".into(), shared: Vec::new() }
    })
}
