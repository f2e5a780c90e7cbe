//! Expands the style templates into labelled references.

use std::collections::BTreeMap;
use std::path::PathBuf;

use fastrand::Rng;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::draft::{self, Cell, Field, chance, pick};
use super::pools::Pools;
use super::syntax::{self, Node, Rule};
use shoshi::Result;
use shoshi::read::text::read_text;

const STYLES: [&str; 17] = [
    include_str!("styles/common.txt"),
    include_str!("styles/japanese.txt"),
    include_str!("styles/japanese-fields.txt"),
    include_str!("styles/japanese-words.txt"),
    include_str!("styles/western.txt"),
    include_str!("styles/western-fields.txt"),
    include_str!("styles/western-houses.txt"),
    include_str!("styles/western-languages.txt"),
    include_str!("styles/chinese.txt"),
    include_str!("styles/chinese-words.txt"),
    include_str!("styles/korean.txt"),
    include_str!("styles/russian.txt"),
    include_str!("styles/learned-words.txt"),
    include_str!("styles/law.txt"),
    include_str!("styles/works.txt"),
    include_str!("styles/notes.txt"),
    include_str!("styles/prose.txt"),
];

/// An expansion that calls more rules than this fails, so a rule that calls itself cannot exhaust the stack.
const MOST_CALLS: u32 = 1000;

/// The rules of every style, by name.
pub struct Grammar {
    rules: BTreeMap<String, Vec<Rule>>,
}

impl Grammar {
    /// The styles in these files, or the built-in ones if there are none.
    pub fn new(files: &[PathBuf]) -> Result<Self> {
        const LIMIT: usize = 16 << 20;
        let texts = files.iter().map(|path| read_text(path, "the styles", LIMIT)).collect::<Result<Vec<_>>>()?;
        let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
        Self::from_sources(if texts.is_empty() { &STYLES } else { &texts })
    }

    fn from_sources(sources: &[&str]) -> Result<Self> {
        let mut rules = BTreeMap::<_, Vec<_>>::new();
        for source in sources {
            for rule in syntax::parse(source)? {
                rules.entry(rule.name.clone()).or_default().push(rule);
            }
        }
        Ok(Self { rules })
    }

    /// One expansion of the rule `name` inside `scopes`, and its kinds of work; `None` if it needs a pool that is empty.
    pub fn expand(&self, name: &str, scopes: &[&str], pools: &Pools, rng: &mut Rng) -> Option<(Vec<Cell>, u16)> {
        let size = rng.u32(1..=6);
        let first_page =
            if chance(rng, 8) { 1 } else { rng.u32(1..[30, 120, 300, 500, 1200, 9000][size as usize - 1]) };
        let mut expansion = Expansion {
            grammar: self,
            pools,
            style: rng.u64(..),
            pages: (first_page, first_page + rng.u32(1..12) + rng.u32(..2) * rng.u32(..30)),
            rng,
            scopes: [&[""], scopes].concat(),
            cells: Vec::new(),
            field: None,
            kinds: 0,
            calls: MOST_CALLS,
        };
        expansion.call(name, false)?;
        Some((expansion.cells, expansion.kinds))
    }
}

struct Expansion<'a> {
    grammar: &'a Grammar,
    pools: &'a Pools,
    /// Seeds the sticky choices of this reference.
    style: u64,
    pages: (u32, u32),
    rng: &'a mut Rng,
    scopes: Vec<&'a str>,
    cells: Vec<Cell>,
    field: Field,
    kinds: u16,
    /// The calls that are still allowed.
    calls: u32,
}

impl<'a> Expansion<'a> {
    fn call(&mut self, name: &str, sticky: bool) -> Option<()> {
        let rules = self.grammar.rules.get(name).map_or(&[][..], Vec::as_slice);
        let scopes = || self.scopes.iter().rev();
        if let Some(rule) = scopes().find_map(|scope| rules.iter().find(|rule| rule.scope == *scope)) {
            let seed = if sticky { xxh3_64_with_seed(name.as_bytes(), self.style) } else { self.rng.u64(..) };
            self.calls = self.calls.checked_sub(1)?;
            return self.node(&rule.body, &mut Rng::with_seed(seed));
        }
        let (first, last) = self.pages;
        match name {
            "first_page" => self.write(&first.to_string()),
            "last_page" => self.write(&last.to_string()),
            "last_page_cut" if first / 100 == last / 100 => self.write(&(last % 100).to_string()),
            "last_page_cut" => self.write(&last.to_string()),
            _ => {
                let pool = scopes().map(|scope| self.pools.get(scope, name)).find(|pool| !pool.is_empty())?;
                let value = pick(self.rng, pool)?;
                self.write(value);
            }
        }
        Some(())
    }

    fn node(&mut self, node: &'a Node, choices: &mut Rng) -> Option<()> {
        match node {
            Node::Text(text) => self.write(text),
            Node::Sequence(nodes) => {
                let depth = self.scopes.len();
                nodes.iter().try_for_each(|node| self.node(node, choices))?;
                self.scopes.truncate(depth);
            }
            Node::Choice(alternatives) => {
                let draw = choices.u32(..alternatives.last()?.0);
                self.node(&alternatives[alternatives.partition_point(|(sum, _)| *sum <= draw)].1, choices)?;
            }
            Node::Call { name, sticky } => self.call(name, *sticky)?,
            Node::Scope(name) => self.scopes.push(name),
            Node::Work(_) if self.field.is_some() => {}
            Node::Work(kinds) => self.kinds = *kinds,
            // A field inside another belongs to the outer one: a whole reference can be a note.
            Node::Field(_, body) if self.field.is_some() => self.node(body, choices)?,
            Node::Field(label, body) => {
                self.field = Some(((*label).into(), self.cells.len()));
                self.node(body, choices)?;
                self.field = None;
            }
            Node::Number { low, high, width } => self.write(&format!("{:0width$}", choices.u32(low..=high))),
            Node::Filtered(filter, body) => {
                let start = self.cells.len();
                self.node(body, choices)?;
                let filtered = filter.apply(&self.cells.split_off(start));
                self.cells.extend(filtered);
            }
        }
        Some(())
    }

    /// Adds text. As in print, a space does not follow a space, nor a full stop another closing mark.
    fn write(&mut self, text: &str) {
        let doubled = match (self.cells.last().map(|cell| cell.letter), text.chars().next()) {
            (Some('.' | '?' | '!' | '．' | '。' | '？'), Some(stop @ ('.' | '．' | '。'))) => stop.len_utf8(),
            (Some(' '), Some(' ')) => 1,
            _ => 0,
        };
        self.cells.extend(draft::spell(&text[doubled..], self.field));
    }
}

#[cfg(test)]
mod tests {
    use super::super::pools::NAMES;
    use super::*;

    fn expand(source: &str, seed: u64) -> String {
        let grammar = Grammar::from_sources(&[source]).unwrap();
        let (cells, _) = grammar.expand("start", &[], &Pools::default(), &mut Rng::with_seed(seed)).unwrap();
        let show = |(mark, text): (Option<crate::Mark>, &str)| match mark {
            Some(mark) => format!("[{}:{text}]", mark.name()),
            None => text.into(),
        };
        draft::finish(&cells).pieces().map(show).collect()
    }

    #[test]
    fn neighbours_stay_apart_and_a_stop_is_not_doubled() {
        let source = "start = <author:Ito><author:Abe, K.>. <note:see <year:#07-07>>";
        assert_eq!(expand(source, 0), "[author:Ito][author:Abe, K.] [note:see 07]");
    }

    #[test]
    fn a_scope_ends_with_its_sequence() {
        assert_eq!(expand("start = {!de$and} $and\nand = and\n[de]\nand = und", 0), "und and");
    }

    #[test]
    fn a_sticky_choice_holds_for_one_reference() {
        let seen: std::collections::BTreeSet<_> =
            (0..40).map(|seed| expand("start = @x@x@x\nx = a | b", seed)).collect();
        assert_eq!(Vec::from_iter(seen), ["aaa", "bbb"]);
    }

    #[test]
    fn the_last_kind_of_work_outside_fields_holds_and_recursion_ends() {
        let grammar = Grammar::from_sources(&["a ^book = x^legal_case<note:$b>\nb ^thesis = y\nc = $c"]).unwrap();
        let kinds = |rule| grammar.expand(rule, &[], &Pools::default(), &mut Rng::with_seed(0)).map(|(_, kinds)| kinds);
        assert_eq!((kinds("a"), kinds("c")), (Some(crate::example::kinds_named("legal_case")), None));
    }

    #[test]
    fn a_malformed_template_is_named() {
        for source in ["a = {b", "a = <nobody:x>", "a = b}", "a = #9-1", "a = b~nothing", "a = ^nothing", "  b", "a"] {
            assert!(Grammar::from_sources(&[source]).is_err_and(|error| error.to_string().contains("template")));
        }
    }

    fn calls<'a>(node: &'a Node, names: &mut Vec<&'a str>) {
        match node {
            Node::Call { name, .. } => names.push(name),
            Node::Sequence(nodes) => nodes.iter().for_each(|node| calls(node, names)),
            Node::Choice(alternatives) => alternatives.iter().for_each(|(_, node)| calls(node, names)),
            Node::Field(_, body) | Node::Filtered(_, body) => calls(body, names),
            _ => {}
        }
    }

    #[test]
    fn every_name_in_the_styles_is_defined_once_in_its_scope() {
        let grammar = Grammar::new(&[]).unwrap();
        let mut names = Vec::new();
        for (name, rules) in &grammar.rules {
            let scopes: std::collections::BTreeSet<_> = rules.iter().map(|rule| &rule.scope).collect();
            assert_eq!(scopes.len(), rules.len(), "{name} is defined twice");
            assert!(!NAMES.contains(&name.as_str()), "{name} hides a pool");
            rules.iter().for_each(|rule| calls(&rule.body, &mut names));
        }
        let pages = ["first_page", "last_page", "last_page_cut"];
        names.retain(|name| !grammar.rules.contains_key(*name) && !NAMES.contains(name) && !pages.contains(name));
        assert_eq!(names, [""; 0]);
    }
}
