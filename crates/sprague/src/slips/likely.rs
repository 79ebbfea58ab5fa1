//! The text of a slip, and the text that was likely meant.

use super::Finder;
use crate::error::shorten;
use crate::message::{Message, say};
use crate::syntax::{Form, Node, Span};
use crate::warning::{MOST_WARNINGS, Warning, WarningCode};

impl<'r> Finder<'r> {
    /// Points at `span`. The `edit` is a span of the statement, and the likely text in its place.
    pub(super) fn warn(
        &mut self,
        code: WarningCode,
        span: Span,
        message: Message,
        (edited, likely): (Span, &str),
    ) {
        /// A longer statement is not repeated whole.
        const LONGEST: usize = 80;
        if self.found.len() == MOST_WARNINGS {
            return;
        }
        let whole = self.replaced(self.scope.span, edited, likely);
        let likely = if whole.len() > LONGEST || whole.contains('#') { likely } else { &whole };
        let likely = shorten(&Vec::from_iter(likely.split_whitespace()).join(" "), LONGEST);
        let help = say::did_you_mean(likely);
        let location = Some(self.rule.sources.locate(span));
        self.found.push((span, Warning::new(code, message, help, location)));
    }

    pub(super) fn text(&self, span: Span) -> &'r str {
        &self.rule.sources.text(span.source)[span.start as usize..span.end as usize]
    }

    pub(super) fn quote(&self, span: Span) -> String {
        self.rule.sources.quote(span)
    }

    /// The text between two neighbours: their operator or comma, and brackets around either.
    pub(super) fn between(&self, left: &Node, right: &Node) -> &'r str {
        self.text(Span { start: left.span.end, end: right.span.start, ..left.span })
    }

    /// The text of `whole`, with `new` in the place of `part`.
    pub(super) fn replaced(&self, whole: Span, part: Span, new: &str) -> String {
        let (before, after) = self.around(part, whole);
        format!("{before}{new}{after}")
    }

    fn around(&self, part: Span, whole: Span) -> (&'r str, &'r str) {
        let before = Span { end: part.start.max(whole.start), ..whole };
        (self.text(before), self.text(Span { start: part.end.min(whole.end), ..whole }))
    }

    /// A span leaves out the brackets around its first and its last operand. This takes them in.
    pub(super) fn balanced(&self, span: Span) -> Span {
        let (mut unopened, mut unclosed) = (0, 0usize);
        for byte in self.text(span).bytes() {
            match byte {
                b'(' => unclosed += 1,
                b')' if unclosed == 0 => unopened += 1,
                b')' => unclosed -= 1,
                _ => {}
            }
        }
        self.widened(span, unopened, unclosed).unwrap_or(span)
    }

    /// The span with the pair of brackets that holds it alone, if there is one.
    pub(super) fn with_own_brackets(&self, span: Span) -> Span {
        self.widened(span, 1, 1).unwrap_or(span)
    }

    fn widened(&self, span: Span, opening: usize, closing: usize) -> Option<Span> {
        let (mut before, mut after) = self.around(span, self.scope.span);
        for _ in 0..opening {
            before = before.trim_end().strip_suffix('(')?;
        }
        for _ in 0..closing {
            after = after.trim_start().strip_prefix(')')?;
        }
        let Span { start, end, source } = self.scope.span;
        Some(Span { source, start: start + before.len() as u32, end: end - after.len() as u32 })
    }

    /// One sequence of all `items`, such as `[1, 2]` or `(1..3) + [5]`. One item may be `mended`
    /// to a range.
    pub(super) fn one_sequence(&self, items: &[&Node], mended: Option<(&Node, &str)>) -> String {
        let mut parts: Vec<String> = Vec::new();
        let mut is_in_list = false;
        for &item in items {
            let range = mended.filter(|(node, _)| std::ptr::eq(*node, item)).map(|(_, text)| text);
            let text = range.unwrap_or(self.text(item.span));
            let is_range = range.is_some() || matches!(item.form, Form::Range);
            let is_sequence = is_range || matches!(item.form, Form::List);
            match parts.last_mut() {
                _ if is_range && items.len() > 1 => parts.push(format!("({text})")),
                _ if is_sequence => parts.push(text.to_owned()),
                Some(list) if is_in_list => list.insert_str(list.len() - 1, &format!(", {text}")),
                _ => parts.push(format!("[{text}]")),
            }
            is_in_list = !is_sequence;
        }
        parts.join(" + ")
    }
}
