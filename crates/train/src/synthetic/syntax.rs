//! Reads the notation of `styles/*.txt`, which docs/synthetic.md describes.

use super::filter::Filter;
use crate::example::kinds_named;
use shoshi::{Error, Label, Result};

/// A part of a template.
#[derive(Debug)]
pub enum Node {
    Text(String),
    Sequence(Vec<Node>),
    /// Alternatives, each with the sum of the weights up to and including its own.
    Choice(Vec<(u32, Node)>),
    /// `$name`, or `@name` when `sticky`.
    Call {
        name: String,
        sticky: bool,
    },
    /// `!name`
    Scope(String),
    /// `^name`: the kinds of work, as in [`Example::kinds`](crate::Example::kinds).
    Work(u16),
    /// `<label:…>`
    Field(Label, Box<Node>),
    /// `#01-12`
    Number {
        low: u32,
        high: u32,
        width: usize,
    },
    /// `…~name`
    Filtered(Filter, Box<Node>),
}

/// A named template, which holds inside one scope. The empty scope holds everywhere.
#[derive(Debug)]
pub struct Rule {
    pub scope: String,
    pub name: String,
    pub body: Node,
}

/// The rules of one file.
pub fn parse(source: &str) -> Result<Vec<Rule>> {
    let mut drafts: Vec<(&str, &str, Option<u16>, Alternatives)> = Vec::new();
    let mut scope = "";
    for line in source.lines().filter(|line| !line.trim().is_empty() && !line.starts_with("//")) {
        let fault = |cause: &str| Error::Invalid(format!("{cause} in the template {line:?}"));
        let mut body = line;
        if let Some(name) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            scope = name;
            continue;
        } else if !line.starts_with(' ') {
            let (name, rest) = line.split_once(" =").ok_or_else(|| fault("no ="))?;
            let (name, work) = name.split_once(" ^").map_or((name, None), |(name, work)| (name, Some(work)));
            let work = work.map(|rest| Reader { rest }.work()).transpose().map_err(fault)?;
            drafts.push((scope, name, work, Vec::new()));
            body = rest;
        }
        let (.., alternatives) = drafts.last_mut().ok_or_else(|| fault("no rule"))?;
        if !body.is_empty() {
            alternatives.extend(Reader { rest: body }.line().map_err(fault)?);
        }
    }
    let rule = |(scope, name, work, all): (&str, &str, Option<u16>, _)| {
        let body = Node::Sequence(work.map(Node::Work).into_iter().chain([choice(all)]).collect());
        Rule { scope: scope.into(), name: name.into(), body }
    };
    Ok(drafts.into_iter().map(rule).collect())
}

fn choice(mut alternatives: Alternatives) -> Node {
    let mut total = 0;
    for (weight, _) in &mut alternatives {
        total += *weight;
        *weight = total;
    }
    Node::Choice(alternatives)
}

/// Each with its own weight.
type Alternatives = Vec<(u32, Node)>;

type Read<T> = std::result::Result<T, &'static str>;

struct Reader<'a> {
    rest: &'a str,
}

impl<'a> Reader<'a> {
    /// A line's alternatives. Spaces around its bars are layout; those inside braces are text.
    fn line(&mut self) -> Read<Alternatives> {
        let mut alternatives = Vec::new();
        loop {
            self.rest = self.rest.trim_matches(' ');
            alternatives.push((self.number_before('*').unwrap_or(1), self.sequence(true)?));
            if !self.eat('|') {
                return if self.rest.is_empty() { Ok(alternatives) } else { Err("a stray bracket") };
            }
        }
    }

    fn sequence(&mut self, outermost: bool) -> Read<Node> {
        let mut nodes = Vec::new();
        while let Some(first) = self.rest.chars().next().filter(|first| !"|}>".contains(*first)) {
            self.rest = &self.rest[first.len_utf8()..];
            let node = match first {
                ' ' if outermost && self.rest.starts_with('|') => continue,
                '$' | '@' => Node::Call { name: self.name()?.into(), sticky: first == '@' },
                '!' => Node::Scope(self.name()?.into()),
                '^' => Node::Work(self.work()?),
                '{' => self.braces()?,
                '<' => self.field()?,
                '#' => self.range()?,
                '~' => {
                    let filter = Filter::named(self.name()?).ok_or("an unknown filter")?;
                    Node::Filtered(filter, Box::new(nodes.pop().ok_or("nothing to filter")?))
                }
                _ => {
                    let letter = if first == '\\' { self.escaped()? } else { first };
                    if let Some(Node::Text(text)) = nodes.last_mut() {
                        text.push(letter);
                        continue;
                    }
                    Node::Text(letter.into())
                }
            };
            nodes.push(node);
        }
        Ok(Node::Sequence(nodes))
    }

    fn braces(&mut self) -> Read<Node> {
        let percent = self.number_before('%');
        let mut alternatives = Vec::new();
        while alternatives.is_empty() || self.eat('|') {
            alternatives.push((self.number_before('*').unwrap_or(1), self.sequence(false)?));
        }
        self.expect('}')?;
        let inner = choice(alternatives);
        Ok(match percent {
            Some(percent) => choice(vec![(percent, inner), (100_u32.saturating_sub(percent), Node::Sequence(vec![]))]),
            None => inner,
        })
    }

    fn field(&mut self) -> Read<Node> {
        let label = Label::from_name(self.name()?).ok_or("an unknown label")?;
        self.expect(':')?;
        let body = self.sequence(false)?;
        self.expect('>')?;
        Ok(Node::Field(label, Box::new(body)))
    }

    fn work(&mut self) -> Read<u16> {
        match self.name()? {
            "unknown" => Ok(0),
            name => {
                Some(kinds_named(&[name.replace("_or_", "/"), name.replace("_or_", "/").replace('_', "-")].join("/")))
                    .filter(|&kinds| kinds != 0)
                    .ok_or("an unknown kind of work")
            }
        }
    }

    fn range(&mut self) -> Read<Node> {
        let low = self.take(|letter| letter.is_ascii_digit());
        self.expect('-')?;
        match (low.len(), low.parse(), self.take(|letter| letter.is_ascii_digit()).parse()) {
            (width, Ok(low), Ok(high)) if low <= high => Ok(Node::Number { low, high, width }),
            _ => Err("a bad range"),
        }
    }

    fn escaped(&mut self) -> Read<char> {
        let letter = self.rest.chars().next().ok_or("nothing to escape")?;
        self.eat(letter);
        Ok(letter)
    }

    fn name(&mut self) -> Read<&'a str> {
        let name = self.take(|letter| letter.is_ascii_lowercase() || letter == '_');
        if name.is_empty() { Err("a missing name") } else { Ok(name) }
    }

    fn number_before(&mut self, sign: char) -> Option<u32> {
        let (digits, rest) = self.rest.split_once(sign)?;
        let number = digits.parse().ok()?;
        self.rest = rest;
        Some(number)
    }

    fn take(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.find(|letter| !wanted(letter)).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn eat(&mut self, sign: char) -> bool {
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, sign: char) -> Read<()> {
        if self.eat(sign) { Ok(()) } else { Err("an unfinished part") }
    }
}
