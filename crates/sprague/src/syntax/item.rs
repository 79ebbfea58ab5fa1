//! The items of a `read`: numbers, words and lists, with their bounds and promises.

use super::lexer::Token;
use super::parser::Parser;
use super::{Form, Name, Node, Span};
use crate::error::Result;
use crate::message::say;
use crate::text::{is_blank, listed};

/// What a `read` gives one name.
#[derive(Clone, Debug)]
pub(crate) struct Item<E = Node> {
    pub name: Name,
    /// How many entries a list has. Without it the item is one entry.
    pub count: Option<E>,
    pub entry: Entry<E>,
    pub promises: Vec<Promise>,
    pub total: Option<E>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Entry<E> {
    Cell(Cell<E>),
    Tuple(Vec<Cell<E>>),
    /// So many cells.
    Row(E, Cell<E>),
    /// One word, as the places of its letters in the alphabet.
    Word {
        alphabet: Vec<char>,
        shortest: E,
        longest: E,
    },
}

/// One token of the input, which gives one number.
#[derive(Clone, Debug)]
pub(crate) enum Cell<E> {
    Number(E, E),
    Choice(Vec<String>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Promise {
    Distinct,
    Increasing,
    Decreasing,
    Nondecreasing,
    Nonincreasing,
    Tree,
    Acyclic,
    Lines,
}

impl Promise {
    const NAMED: [(&str, Self); 8] = [
        ("distinct", Self::Distinct),
        ("increasing", Self::Increasing),
        ("decreasing", Self::Decreasing),
        ("nondecreasing", Self::Nondecreasing),
        ("nonincreasing", Self::Nonincreasing),
        ("tree", Self::Tree),
        ("acyclic", Self::Acyclic),
        ("lines", Self::Lines),
    ];

    pub fn named(word: &str) -> Option<Self> {
        Self::NAMED.iter().find(|(name, _)| *name == word).map(|(_, promise)| *promise)
    }

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

impl<E> Item<E> {
    /// 0 for a number, 1 for a sequence of numbers, and 2 for a sequence of those.
    pub fn depth(&self) -> u8 {
        u8::from(self.count.is_some()) + u8::from(!matches!(self.entry, Entry::Cell(_)))
    }

    /// Its counts and lengths.
    pub fn sizes(&self) -> impl Iterator<Item = &E> {
        let own = match &self.entry {
            Entry::Row(width, _) => vec![width],
            Entry::Word { shortest, longest, .. } => vec![shortest, longest],
            Entry::Cell(_) | Entry::Tuple(_) => Vec::new(),
        };
        self.count.iter().chain(own)
    }

    /// Those, and its bounds.
    pub fn expressions(&self) -> impl Iterator<Item = &E> {
        let bounds = self.entry.cells().iter().flat_map(|cell| match cell {
            Cell::Number(first, last) => vec![first, last],
            Cell::Choice(_) => Vec::new(),
        });
        self.sizes().chain(bounds).chain(&self.total)
    }

    pub fn try_map<T>(&self, map: &mut dyn FnMut(&E) -> Result<T>) -> Result<Item<T>> {
        let count = self.count.as_ref().map(&mut *map).transpose()?;
        let entry = match &self.entry {
            Entry::Cell(cell) => Entry::Cell(cell.try_map(map)?),
            Entry::Tuple(cells) => {
                Entry::Tuple(cells.iter().map(|cell| cell.try_map(map)).collect::<Result<_>>()?)
            }
            Entry::Row(width, cell) => Entry::Row(map(width)?, cell.try_map(map)?),
            Entry::Word { alphabet, shortest, longest } => Entry::Word {
                alphabet: alphabet.clone(),
                shortest: map(shortest)?,
                longest: map(longest)?,
            },
        };
        let total = self.total.as_ref().map(map).transpose()?;
        let (name, promises) = (self.name.clone(), self.promises.clone());
        Ok(Item { name, count, entry, promises, total, span: self.span })
    }
}

impl<E> Entry<E> {
    /// The kinds of its tokens. A word has none.
    pub fn cells(&self) -> &[Cell<E>] {
        match self {
            Self::Cell(cell) | Self::Row(_, cell) => std::slice::from_ref(cell),
            Self::Tuple(cells) => cells,
            Self::Word { .. } => &[],
        }
    }
}

impl<E> Cell<E> {
    fn try_map<T>(&self, map: &mut dyn FnMut(&E) -> Result<T>) -> Result<Cell<T>> {
        Ok(match self {
            Self::Number(first, last) => Cell::Number(map(first)?, map(last)?),
            Self::Choice(words) => Cell::Choice(words.clone()),
        })
    }
}

impl Parser<'_> {
    pub(super) fn item(&mut self) -> Result<Item> {
        let (name, mut sizes) = (self.name()?, Vec::new());
        while self.accept("[") {
            sizes.push(self.expression()?);
            self.require("]")?;
        }
        if !self.accept("in") {
            return Err(self.expected("`in`").with_help(say::item_needs_bounds(&name.text)));
        }
        let entry = self.entry(&mut sizes)?;
        let count = sizes.pop();
        if let Some(extra) = sizes.first() {
            return Err(self.sources.error(extra.span, say::too_many_sizes()));
        }
        let span = name.span.to(self.previous().1);
        let mut item = Item { name, count, entry, promises: Vec::new(), total: None, span };
        while let Token::Word(word) = self.peek() {
            self.promise(word, &mut item)?;
        }
        Ok(item)
    }

    /// What follows `in`. It takes the size that is its own from `sizes`.
    fn entry(&mut self, sizes: &mut Vec<Node>) -> Result<Entry<Node>> {
        if let Token::Text(_) = self.peek() {
            let (alphabet, span) = self.alphabet()?;
            let Some(length) = sizes.pop() else {
                let error = self.sources.error(span, say::word_without_length());
                return Err(error.with_help(say::word_spelling()));
            };
            let (shortest, longest) = match (&length.form, &length.children[..]) {
                (Form::Range, [first, last]) => (first.clone(), last.clone()),
                _ => (length.clone(), length),
            };
            return Ok(Entry::Word { alphabet, shortest, longest });
        }
        if self.starts_tuple() {
            self.advance();
            let cells = self.separated(Self::cell)?;
            return self.require(")").map(|()| Entry::Tuple(cells));
        }
        let cell = self.cell()?;
        let is_row = sizes.len() > 1;
        Ok(match sizes.pop_if(|_| is_row) {
            Some(width) => Entry::Row(width, cell),
            None => Entry::Cell(cell),
        })
    }

    /// Whether a bracket opens here and holds a comma of its own.
    fn starts_tuple(&self) -> bool {
        let mut depth = 0;
        let inside = self.rest().map_while(|token| {
            depth += i32::from(matches!(token, Token::Symbol("(" | "[")));
            depth -= i32::from(matches!(token, Token::Symbol(")" | "]")));
            (depth > 0).then_some((token, depth))
        });
        self.peek() == Token::Symbol("(") && { inside }.any(|it| it == (Token::Symbol(","), 1))
    }

    fn cell(&mut self) -> Result<Cell<Node>> {
        if let (Token::Symbol("["), Token::Text(_)) = (self.peek(), self.peek_second()) {
            self.advance();
            let mut words: Vec<String> = Vec::new();
            for (word, span) in self.separated(Self::quoted)? {
                if word.is_empty() || word.contains(is_blank) || words.contains(&word) {
                    return Err(self.sources.error(span, say::bad_choice()));
                }
                words.push(word);
            }
            return self.require("]").map(|()| Cell::Choice(words));
        }
        let bounds = self.expression()?;
        match (&bounds.form, &bounds.children[..]) {
            (Form::Range, [first, last]) => Ok(Cell::Number(first.clone(), last.clone())),
            _ => {
                let error = self.sources.error(bounds.span, say::not_bounds());
                Err(error.with_help(say::bounds_spelling()))
            }
        }
    }

    fn alphabet(&mut self) -> Result<(Vec<char>, Span)> {
        let (text, span) = self.quoted()?;
        let ranges = [("a-z", 'a'..='z'), ("A-Z", 'A'..='Z'), ("0-9", '0'..='9')];
        let spelt = |text: String, (short, all)| text.replace(short, &String::from_iter(all));
        let letters: Vec<char> = ranges.into_iter().fold(text, spelt).chars().collect();
        let mut seen = rustc_hash::FxHashSet::default();
        if letters.is_empty() || letters.iter().any(|&c| is_blank(c) || !seen.insert(c)) {
            return Err(self.sources.error(span, say::bad_alphabet()));
        }
        Ok((letters, span))
    }

    fn promise(&mut self, word: &str, item: &mut Item) -> Result<()> {
        let span = self.advance();
        let is_pairs = item.count.is_some()
            && matches!(item.entry, Entry::Tuple(_))
            && matches!(item.entry.cells(), [Cell::Number(..), Cell::Number(..)]);
        let misfit = match Promise::named(word) {
            None if word == "total" => {
                item.total = Some(self.expression()?);
                (item.depth() > 0).then(|| say::promise_of_a_number(word))
            }
            None => {
                let names = Promise::NAMED.iter().map(|(name, _)| *name).chain(["total"]);
                let error =
                    self.sources.error(span, say::unknown_promise(self.sources.quote(span)));
                let known = say::known_promises(listed(names.clone()));
                return Err(error.with_suggestion(word, names, known));
            }
            Some(promise) => {
                item.promises.push(promise);
                match promise {
                    Promise::Tree | Promise::Acyclic if !is_pairs => {
                        Some(say::promise_of_pairs(word))
                    }
                    _ => (item.depth() == 0).then(|| say::promise_of_a_list(word)),
                }
            }
        };
        misfit.map_or(Ok(()), |cause| Err(self.sources.error(span, cause)))
    }
}
