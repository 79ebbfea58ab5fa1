//! Reads well-formed expressions by recursive descent, one level of Python's grammar at a time.

use super::expression::{Clause, Expr};

const SYMBOLS: [&str; 12] =
    ["...", "..", "**", "//", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||"];
const COMPARISONS: [&str; 7] = ["<", "<=", ">", ">=", "==", "!=", "in"];
const ARITHMETIC: [&[&str]; 7] =
    [&[".."], &["|"], &["^"], &["&"], &["<<", ">>"], &["+", "-"], &["*", "/", "//", "%"]];

pub struct Reader {
    /// The words that are left, last first.
    words: Vec<String>,
}

impl Reader {
    pub fn new(text: &str) -> Self {
        let (mut rest, mut words) = (text.trim(), Vec::new());
        while !rest.is_empty() {
            let name = rest.bytes().take_while(|&b| b.is_ascii_alphanumeric() || b == b'_').count();
            let symbol = SYMBOLS.iter().find(|s| rest.starts_with(**s)).map_or(1, |s| s.len());
            let (word, tail) = rest.split_at(if name > 0 { name } else { symbol });
            words.push(word.replace("&&", "and").replace("||", "or"));
            rest = tail.trim_start();
        }
        words.reverse();
        Self { words }
    }

    pub fn word(&mut self) -> String {
        self.words.pop().expect("one more word")
    }

    pub fn is_done(&self) -> bool {
        self.words.is_empty()
    }

    fn sees(&self, word: &str) -> bool {
        self.words.last().is_some_and(|next| next == word)
    }

    pub fn eat(&mut self, word: &str) -> bool {
        self.words.pop_if(|next| next == word).is_some()
    }

    pub fn expect(&mut self, word: &str) {
        assert_eq!(self.word(), word);
    }

    fn one_of(&mut self, words: &[&'static str]) -> Option<&'static str> {
        words.iter().copied().find(|word| self.eat(word))
    }

    fn joined(&mut self, operators: &[&'static str], operand: &dyn Fn(&mut Self) -> Expr) -> Expr {
        let mut left = operand(self);
        while let Some(operator) = self.one_of(operators) {
            left = Expr::Apply(operator.into(), vec![left, operand(self)]);
        }
        left
    }

    pub fn expression(&mut self) -> Expr {
        self.joined(&["or"], &|this| this.joined(&["and"], &Self::negation))
    }

    fn negation(&mut self) -> Expr {
        if self.one_of(&["not", "!"]).is_some() {
            return Expr::Apply("not".into(), vec![self.negation()]);
        }
        let (first, mut links) = (self.arithmetic(0), Vec::new());
        while let Some(comparison) = self.one_of(&COMPARISONS).or_else(|| self.one_of(&["not"])) {
            if comparison == "not" {
                self.expect("in");
            }
            links.push((comparison, self.arithmetic(0)));
        }
        if links.is_empty() { first } else { Expr::Chain(first.into(), links) }
    }

    fn arithmetic(&mut self, level: usize) -> Expr {
        if let Some(operators) = ARITHMETIC.get(level) {
            return self.joined(operators, &|this| this.arithmetic(level + 1));
        }
        if let Some(sign) = self.one_of(&["-", "+", "~"]) {
            return Expr::Apply(sign.into(), vec![self.arithmetic(level)]);
        }
        let mut base = self.atom();
        while self.eat("[") {
            base = self.subscript(base);
        }
        if self.eat("**") {
            return Expr::Apply("**".into(), vec![base, self.arithmetic(level)]);
        }
        base
    }

    fn subscript(&mut self, base: Expr) -> Expr {
        let start = if self.sees(":") { Expr::Number(0) } else { self.conditional() };
        if self.eat("]") {
            return Expr::Apply("index".into(), vec![base, start]);
        }
        self.expect(":");
        let stop = if self.sees("]") { Expr::Number(i64::MAX) } else { self.conditional() };
        self.expect("]");
        Expr::Apply("slice".into(), vec![base, start, stop])
    }

    fn conditional(&mut self) -> Expr {
        let value = self.expression();
        if !self.eat("if") {
            return value;
        }
        let condition = self.expression();
        self.expect("else");
        Expr::Apply("if".into(), vec![condition, value, self.conditional()])
    }

    fn atom(&mut self) -> Expr {
        let word = self.word();
        match word.as_str() {
            "(" => match self.items(")") {
                (mut items, false) if items.len() == 1 => items.remove(0),
                (items, _) => Expr::Apply("()".into(), items),
            },
            "[" => match self.items("]").0 {
                mut items if matches!(items[..], [Expr::Each(..)]) => items.remove(0),
                items => Expr::Apply("[]".into(), items),
            },
            _ if self.eat("(") => Expr::Apply(word, self.items(")").0),
            _ => word.parse().map_or(Expr::Name(word), Expr::Number),
        }
    }

    /// The items up to `close`, and whether a comma stood among them.
    fn items(&mut self, close: &str) -> (Vec<Expr>, bool) {
        let (mut items, mut has_comma) = (Vec::new(), false);
        while !self.eat(close) {
            let item = self.conditional();
            items.push(if self.sees("for") {
                Expr::Each(vec![item], self.clauses())
            } else {
                item
            });
            has_comma |= self.eat(",");
        }
        (items, has_comma)
    }

    pub fn clauses(&mut self) -> Vec<Clause> {
        let mut clauses = Vec::new();
        while let Some(keyword) = self.one_of(&["for", "if"]) {
            clauses.push(if keyword == "if" {
                Clause::If(self.expression())
            } else {
                let target = self.atom();
                self.expect("in");
                Clause::For(target, self.expression())
            });
        }
        clauses
    }
}
