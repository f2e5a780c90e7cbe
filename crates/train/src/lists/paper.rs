//! Makes up a paper: prose, notes, tables and back matter around lists of real references.

use fastrand::Rng;

use super::material::{Item, Material};
use shoshi::lists::passes::LineKind;
use shoshi::text::letters::is_dash;

/// A paragraph, a heading or a reference, before it is broken into lines.
#[derive(Clone)]
pub struct Block {
    /// A line feed forces a break.
    pub text: String,
    /// The bytes at the start that are a marker, with its space.
    pub marker: usize,
    pub kind: LineKind,
    /// The indents of the first line and of the others, in characters.
    pub indents: [f32; 2],
    /// The space above, in lines.
    pub space: f32,
    pub is_centred: bool,
    pub look: Look,
}

/// How a block is set.
#[derive(Clone, Copy)]
pub struct Look {
    /// The size of its type, where that of the text is 1.
    pub size: f32,
    pub is_bold: bool,
    /// The chance in percent that a line has italics.
    pub italics: u8,
    pub raises_marker: bool,
}

impl Look {
    pub fn sized(size: f32) -> Self {
        Self { size, is_bold: false, italics: 8, raises_marker: false }
    }
}

impl Block {
    pub fn new(text: String, kind: LineKind, space: f32) -> Self {
        Self { text, marker: 0, kind, indents: [0.0; 2], space, is_centred: false, look: Look::sized(1.0) }
    }
}

#[derive(Default)]
pub struct Paper {
    pub blocks: Vec<Block>,
    /// Footnotes for the typesetter to spread over the pages before the list.
    pub footnotes: Vec<Block>,
    pub running_heads: Vec<String>,
    /// A list alone, as people paste it.
    pub is_pasted: bool,
}

pub fn chance(random: &mut Rng, percent: u8) -> bool {
    random.u8(..100) < percent
}

pub fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

struct Author<'a> {
    material: &'a Material,
    random: &'a mut Rng,
    language: &'static str,
    paper: Paper,
    /// How the paper marks a paragraph: its indent, and the space above it.
    paragraph: (f32, f32),
    centres_headings: bool,
    heading_look: Look,
    /// The size of the list's type, which other small print may share, and that of what is being written.
    small: f32,
    size: f32,
}

pub fn compose(material: &Material, random: &mut Rng) -> Paper {
    let (fewest, most) = pick(random, &[(1, 3), (3, 12), (8, 30), (8, 30), (15, 45)]);
    let items = material.list(random.usize(fewest..=most), random);
    let language = items.iter().map(|item| item.language).find(|language| !language.is_empty());
    // Papers in any language cite in English.
    let language =
        language.unwrap_or_else(|| pick(random, &["en", "en", "en", "en", "en", "de", "de", "de", "de", "ja", "und"]));
    let paragraph = pick(random, &[(2.0, 0.0), (3.0, 0.0), (5.0, 0.0), (0.0, 1.0), (0.0, 0.5), (0.0, 0.0), (4.0, 1.0)]);
    let centres_headings = chance(random, 20);
    let heading_look = Look { is_bold: chance(random, 60), ..Look::sized(pick(random, &[1.0, 1.0, 1.1, 1.2, 1.4])) };
    let (paper, small) = (Paper::default(), pick(random, &[1.0, 1.0, 1.0, 0.9, 0.9, 0.85, 0.8, 0.75]));
    let mut author =
        Author { material, random, language, paper, paragraph, centres_headings, heading_look, small, size: 1.0 };
    author.write(items);
    author.paper
}

impl Author<'_> {
    fn say(&mut self, pattern: &str) -> String {
        self.material.expand(pattern, self.language, self.random)
    }

    fn chance(&mut self, percent: u8) -> bool {
        chance(self.random, percent)
    }

    fn add(&mut self, pattern: &str, kind: LineKind, space: f32) -> &mut Block {
        let block = Block { look: Look::sized(self.size), ..Block::new(self.say(pattern), kind, space) };
        let index = self.paper.blocks.len();
        self.paper.blocks.push(block);
        &mut self.paper.blocks[index]
    }

    fn heading(&mut self, pattern: &str, kind: LineKind) {
        let space = pick(self.random, &[0.5, 1.0, 1.0, 2.0, 2.0, 3.0]);
        let style = (self.centres_headings, self.heading_look);
        let block = self.add(pattern, kind, space);
        (block.is_centred, block.look) = style;
    }

    fn write(&mut self, mut items: Vec<Item>) {
        if self.chance(12) {
            self.paper.is_pasted = true;
            let is_headed = self.chance(25);
            return self.list(items, is_headed);
        }
        if self.chance(75) {
            self.paper.running_heads = (0..self.random.usize(1..5)).map(|_| self.say("{running-head}")).collect();
        }
        if self.chance(35) {
            let count = self.random.usize(2..14);
            self.paper.footnotes = self.notes(count);
        }
        if self.chance(35) {
            for _ in 0..self.random.usize(1..5) {
                self.add("{front}", LineKind::Body, 1.5).look.size = pick(self.random, &[0.7, 0.8, 1.0, 1.2, 1.6]);
            }
        }
        let (length, has_list) = (pick(self.random, &[0, 1, 3, 6, 10, 16]), self.chance(92));
        self.body(if has_list { length } else { length + 2 });
        if self.chance(20) {
            self.endnotes();
        }
        if has_list {
            let more = if self.chance(12) { items.split_off(items.len().div_ceil(2)) } else { Vec::new() };
            let is_headed = self.chance(if length == 0 { 50 } else { 88 }) || length > 0 && items.len() < 5;
            self.list(items, is_headed);
            if !more.is_empty() {
                let length = pick(self.random, &[0, 0, 6]);
                self.body(length);
                self.heading(if length == 0 { "{subheading}" } else { "{list-heading}" }, LineKind::Heading);
                self.list(more, false);
            }
        }
        self.back_matter();
    }

    fn back_matter(&mut self) {
        for _ in 0..pick(self.random, &[0, 0, 1, 1, 2, 3]) {
            let space = pick(self.random, &[0.5, 1.0, 2.0, 3.0]);
            if self.chance(45) {
                self.heading("{closing-heading}", LineKind::Body);
            }
            self.size = pick(self.random, &[1.0, 1.0, self.small, self.small, 0.9, 0.8, 0.7]);
            match self.random.u8(..13) {
                12 => self.index(),
                10 => self.listing(),
                11 => self.series(),
                0..6 => {
                    let indents = pick(self.random, &[[0.0, 0.0], [0.0, 0.0], [3.0, 3.0], [0.0, 3.0]]);
                    (0..self.random.usize(1..4))
                        .for_each(|_| self.add("{imprint}", LineKind::Body, space).indents = indents);
                }
                6 => self.endnotes(),
                _ => {
                    let opening = pick(self.random, &["{caption}", "{sentence} {sentence}"]);
                    self.add(opening, LineKind::Body, 2.0);
                    self.body(3);
                }
            }
        }
    }

    /// A program's text, often with its lines numbered.
    fn listing(&mut self) {
        let (marker, count) = (pick(self.random, &["", "", "# ", "#: ", "#  "]), self.random.usize(3..40));
        for number in 1..count {
            let indent = pick(self.random, &[0.0, 0.0, 2.0, 4.0, 8.0]);
            let line = self.material.expand("{code}", "en", self.random);
            let block = self.add("", LineKind::Body, if number == 1 { 1.0 } else { 0.0 });
            (block.text, block.indents) = (marker.replace('#', &number.to_string()) + &line, [indent, indent + 4.0]);
        }
    }

    fn index(&mut self) {
        let hang = pick(self.random, &[2.0, 4.0]);
        (0..self.random.usize(8..50))
            .for_each(|_| self.add("{index-entry}", LineKind::Body, 0.0).indents = [0.0, hang]);
    }

    /// A publisher's other titles, or a table of contents.
    fn series(&mut self) {
        self.heading("{series-heading}", LineKind::Body);
        let pattern = self.material.choose("series", self.random).to_owned();
        let (space, hang) = (pick(self.random, &[0.0, 0.5, 1.0]), pick(self.random, &[0.0, 4.0, 8.0]));
        for number in self.random.usize(1..20)..self.random.usize(22..32) {
            self.add(&pattern.replace('#', &number.to_string()), LineKind::Body, space).indents = [0.0, hang];
        }
    }

    fn body(&mut self, parts: usize) {
        for _ in 0..parts {
            let (count, kind) = (self.random.usize(2..9), self.random.u8(..22));
            self.size = if matches!(kind, 3 | 4 | 8 | 9) { pick(self.random, &[1.0, self.small, 0.8]) } else { 1.0 };
            match kind {
                9 if self.chance(40) => self.listing(),
                0..3 => self.heading("{heading}", LineKind::Body),
                3 | 4 => {
                    self.add("{caption}", LineKind::Body, 1.0);
                    let space = pick(self.random, &[0.0, 0.0, 1.0]);
                    (0..count).for_each(|_| _ = self.add("{table-row}", LineKind::Body, space));
                }
                5 | 6 => {
                    let (marker, space) = (
                        pick(self.random, &["• ", "– ", "- ", "#. ", "(#) ", "#) "]),
                        pick(self.random, &[0.0, 0.5, 1.0]),
                    );
                    for number in 1..=count {
                        let pattern = marker.replace('#', &number.to_string()) + "{item}";
                        self.add(&pattern, LineKind::Body, space).indents = [0.0, 3.0];
                    }
                }
                8 => (0..count)
                    .for_each(|_| self.add("{debris}", LineKind::Body, 0.3).indents = [(count * 3 % 11) as f32; 2]),
                7 => (0..count).for_each(|_| self.add("{entry}", LineKind::Body, 0.0).indents = [0.0, 3.0]),
                _ => {
                    let sentence = if matches!(self.language, "ja" | "zh") { "{sentence}" } else { "{sentence} " };
                    let (indent, space) = self.paragraph;
                    self.add(&sentence.repeat(count - 1), LineKind::Body, space).indents = [indent, 0.0];
                }
            }
        }
    }

    fn notes(&mut self, count: usize) -> Vec<Block> {
        let marker = pick(self.random, &["# ", "# ", "#\n", "#. ", "#. ", "#) ", "(#) ", "#   ", "@ "]);
        let (hang, space) = (pick(self.random, &[0.0, 2.0, 4.0]), pick(self.random, &[0.0, 0.0, 0.6]));
        let numbers = pick(self.random, &[1, 1, 7, 23])..;
        let size = pick(self.random, &[self.small.min(0.9), 0.85, 0.8, 0.75, 1.0]);
        let look = Look { italics: 25, raises_marker: marker == "# " && self.chance(80), ..Look::sized(size) };
        let note = |number: u32| {
            let roman = || {
                "x".repeat(number as usize / 10)
                    + ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"][number as usize % 10]
            };
            let text = marker.replace('#', &number.to_string()).replace('@', &roman()) + &self.say("{note}");
            Block { indents: [0.0, hang], look, ..Block::new(text, LineKind::Note, space) }
        };
        numbers.take(count).map(note).collect()
    }

    fn endnotes(&mut self) {
        self.heading("{notes-heading}", LineKind::Body);
        let count = self.random.usize(1..14);
        let notes = self.notes(count);
        self.paper.blocks.extend(notes);
    }

    fn list(&mut self, mut items: Vec<Item>, is_headed: bool) {
        if is_headed {
            self.heading("{list-heading}", LineKind::Heading);
        }
        let numbered =
            ["[#] ", "[#] ", "[#] ", "#. ", "#. ", "#. ", "#) ", "(#) ", "# ", "[#]  ", "#.   ", "[@] ", "• ", "– "];
        let language = self.language;
        let marker = match language {
            "ja" | "zh" if self.chance(50) => {
                pick(self.random, &["[#] ", "[#] ", "#) ", "#）", "［#］", "（#）", "#. ", "・"])
            }
            _ if self.chance(30) => pick(self.random, &numbered),
            _ => "",
        };
        if self.chance(if marker.contains('#') { 25 } else { 85 }) {
            items.sort_by_key(|item| item.text.to_lowercase());
        }
        let hang = 2.0 + self.random.f32() * pick(self.random, &[1.0, 3.0, 6.0]);
        let indents = pick(
            self.random,
            &[[0.0, hang], [0.0, hang], [0.0, hang], [0.0, hang], [0.0, 0.0], [0.0, 0.0], [hang, 0.0]],
        );
        let space = pick(self.random, &[0.0, 0.0, 0.0, 0.0, 0.3, 0.55, 1.0, 1.0]);
        let (start, aligns_right) = (if is_headed { 1 } else { pick(self.random, &[1, 1, 8, 37]) }, self.chance(40));
        let habits = Habits::choose(self.random);
        let (italics, raises_marker) = (pick(self.random, &[0, 50, 50]), marker == "# " && self.chance(40));
        let look = Look { italics, raises_marker, ..Look::sized(self.small) };
        let (annotates, comment_indents) =
            (self.chance(8), pick(self.random, &[[2.0 * hang, hang], [hang, hang], [2.0 * hang; 2], [hang, 0.0]]));
        let webs =
            if is_headed || !marker.is_empty() { pick(self.random, &[0, 0, 0, 0, 0, 0, 0, 8, 8, 30, 95]) } else { 0 };
        let dated = items.iter().filter(|item| item.date_end > 0).count();
        if marker.is_empty() && 4 * dated > 3 * items.len() && self.chance(14) {
            return self.stacked_list(&items, hang, space, look);
        }
        if marker.is_empty() && items.iter().any(|item| item.names_end > 0) && self.chance(5) {
            return self.tabled_list(&items, space.max(0.5), look);
        }
        for (index, item) in items.iter().enumerate() {
            let key: String = item.text.chars().filter(|letter| letter.is_alphabetic()).take(3).collect();
            let marker = marker.replace('#', &(start + index).to_string()).replace('@', &(key + &self.say("{dd}")));
            let mut text = habits.apply(item, index, self.random);
            if self.chance(webs) {
                text = self.say("{web}");
            } else if self.chance(habits.addresses) {
                text += &self.say(" {url}");
            } else if self.chance(habits.remarks) {
                text += &self.say(" {remark}");
            }
            let space = if index == 0 { pick(self.random, &[0.0, 0.5, 1.0, 1.0, 2.0]) } else { space };
            // An engine loses a repeated author's dash as it does a number.
            let dash = text.len() - text.trim_start_matches(is_dash).len();
            let space = if annotates { 1.0 } else { space };
            let mut block = Block {
                marker: marker.len() + dash,
                indents,
                look,
                ..Block::new(marker + &text, LineKind::First, space)
            };
            if block.marker > dash && aligns_right && start + index < 10 {
                block.indents[0] += 1.0;
            }
            // A typist now and then forgets the indent or the space.
            if self.chance(habits.slips) {
                (block.indents, block.space) = ([0.0; 2], pick(self.random, &[0.0, 1.0]));
            }
            if text.starts_with(['、', '，']) {
                block.indents[0] += 8.0;
            }
            self.paper.blocks.push(block);
            if annotates {
                let block = self.add("{annotation}", LineKind::Aside, 1.0);
                (block.indents, block.look.size) = (comment_indents, look.size);
            }
        }
    }

    /// A list with the names in a cell on the left, as German theses print it.
    fn tabled_list(&mut self, items: &[Item], space: f32, look: Look) {
        let cell = self.random.usize(20..32);
        for item in items.iter().filter(|item| item.names_end > 0) {
            let (names, rest) = item.text.split_at(item.names_end);
            let (names, rest) =
                (names.split(';').next().unwrap_or(names), rest.trim_start_matches(['.', ',', ':', ' ']));
            let block = Block::new(format!("{names:cell$}   {rest}"), LineKind::First, space);
            self.paper.blocks.push(Block { indents: [0.0, cell as f32], look, ..block });
        }
    }

    /// A list that names each author once, with the later works below by year, as anthropologists print it.
    fn stacked_list(&mut self, items: &[Item], hang: f32, space: f32, look: Look) {
        let (has_name_lines, step) = (self.chance(60), pick(self.random, &[hang, hang, 1.5, 0.0]));
        let (deep, gap) = (hang + pick(self.random, &[0.0, 3.0, 6.0]), pick(self.random, &[" ", "  ", ". ", "   "]));
        let mut is_named = false;
        for item in items.iter().filter(|item| item.date_end > 0) {
            let (names, year) = (&item.text[..item.names_end], &item.text[item.names_end..item.date_end]);
            let year = year.trim_start_matches(|sign: char| !sign.is_alphanumeric());
            let rest = item.text[item.date_end..].trim_start_matches([')', '）', '.', '．', ',', '，', ':', '：', ' ']);
            let mut add = |text, kind, indent, space| {
                self.paper.blocks.push(Block { indents: [indent, deep], look, ..Block::new(text, kind, space) });
            };
            let work = format!("{year}{gap}{rest}");
            if std::mem::replace(&mut is_named, true) && self.random.u8(..100) < 40 {
                add(work, LineKind::First, step, 0.0);
            } else if has_name_lines {
                add(names.into(), LineKind::First, 0.0, space);
                add(work, LineKind::Rest, step, 0.0);
            } else {
                add(format!("{names} {work}"), LineKind::First, 0.0, space);
            }
        }
    }
}

/// What a list does to each of its references. Numbers are chances in percent.
struct Habits {
    drops_stop: bool,
    has_capital_names: bool,
    breaks_after_names: bool,
    breaks_before_date: bool,
    ditto: Option<&'static str>,
    /// What follows the short form, such as `Bobbio 1990`, that heads each entry.
    after_key: Option<&'static str>,
    addresses: u8,
    remarks: u8,
    slips: u8,
}

impl Habits {
    fn choose(random: &mut Rng) -> Self {
        let dittos = ["———", "——", "—", "---", "_____", "–", "Ders.", "ders.", "――――", "", ""];
        Self {
            drops_stop: chance(random, 20),
            has_capital_names: chance(random, 8),
            breaks_after_names: chance(random, 6),
            breaks_before_date: chance(random, 50),
            ditto: chance(random, 25).then(|| pick(random, &dittos)),
            after_key: chance(random, 7).then(|| pick(random, &[" = ", "\n", "\n", "    "])),
            addresses: pick(random, &[0, 0, 0, 5, 30]),
            remarks: pick(random, &[0, 0, 0, 0, 3, 10]),
            slips: pick(random, &[0, 0, 0, 4]),
        }
    }

    fn apply(&self, item: &Item, index: usize, random: &mut Rng) -> String {
        let (names, rest) = item.text.split_at(item.names_end);
        let mut text = match self.ditto {
            // A rule that is drawn leaves no text.
            Some("") if index > 0 && item.names_end > 0 && !item.language.is_empty() && chance(random, 25) => {
                format!(
                    "{}{}",
                    pick(random, &['、', '，']),
                    rest.trim_start_matches(['.', ',', '，', '、', ':', '：', ' '])
                )
            }
            Some(ditto) if index > 0 && item.date_end > 0 && chance(random, 25) => {
                format!("{ditto}{}", rest.trim_start_matches(['.', ',']))
            }
            _ if self.breaks_after_names && item.date_end > 0 => {
                let (opening, rest) =
                    item.text.split_at(if self.breaks_before_date { item.names_end } else { item.date_end });
                format!("{opening}{}", rest.replacen(' ', "\n", 1))
            }
            _ if self.has_capital_names => names.to_uppercase() + rest,
            _ => item.text.clone(),
        };
        if let Some((after, family)) = self.after_key.zip(names.split([' ', ',']).max_by_key(|word| word.len())) {
            let is_usable = item.date_end == 0 && family.starts_with(char::is_uppercase) && family.len() > 2;
            text.insert_str(
                0,
                &if is_usable { format!("{family} {}{after}", random.u32(1950..2025)) } else { "".into() },
            );
        }
        if self.drops_stop && text.ends_with(['.', '．', '。']) {
            text.pop();
        }
        text.trim().into()
    }
}
