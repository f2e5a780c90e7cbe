//! Trains the list finder on tagged documents, and on papers that it makes up around real references.
//!
//! The second pass learns on other papers than the first, so it sees the mistakes that the first really makes.

mod material;
mod media;
mod paper;
mod typeset;

use std::io::Write;

use fastrand::Rng;
pub use material::Material;

use crate::tagger::{Learner, Options, Trained};
use shoshi::lists::features::{Features, Outline, describe};
use shoshi::lists::model::{FORMAT, LINE_KINDS, ROLES};
use shoshi::lists::pages::Pages;
use shoshi::lists::passes::{LineKind, List, Passes, Role, lists};
use shoshi::lists::row::Row;
use shoshi::read::{Face, Rect};
use shoshi::store::{Container, Writer};
use shoshi::tagger::Tagger;
use shoshi::{Error, Result};

/// A run of other rows between references that is no longer than this is an aside within their list.
const LONGEST_ASIDE: usize = 24;
/// One document in so many is a tagged one.
const TAGGED_EVERY: usize = 10;

/// Input for a finder, with what each stretch of it is.
#[derive(Default)]
struct Document {
    pages: Pages,
    /// For each line, the offsets at which its kinds start. `None` is a reference's line that may be its first.
    kinds: Vec<Vec<(usize, Option<LineKind>)>>,
}

impl Document {
    fn line(&mut self, text: &str, rect: Option<Rect>, kinds: Vec<(usize, Option<LineKind>)>) {
        // An overlong line counts as blank, which keeps the numbering.
        _ = self.pages.line(text, rect);
        self.kinds.push(kinds);
    }

    /// A line as a PDF gives it.
    fn set_line<'a>(&mut self, words: impl Iterator<Item = (&'a str, Rect, Face)>, kind: LineKind) {
        words.for_each(|(text, rect, face)| _ = self.pages.set_word(text, Some(rect), face));
        self.pages.end_line();
        self.kinds.push(vec![(0, Some(kind))]);
    }

    fn into_rows(mut self) -> (Vec<Row>, Vec<Option<LineKind>>) {
        self.pages.break_page();
        let kind = |row: &Row| {
            let place = row.parts[0].place;
            let started = self.kinds[place.line as usize].iter().rfind(|(offset, _)| *offset <= place.start as usize);
            started.map_or(Some(LineKind::Body), |&(_, kind)| kind)
        };
        let mut kinds: Vec<_> = self.pages.rows.iter().map(kind).collect();
        let references: Vec<_> =
            (0..kinds.len()).filter(|&index| kinds[index].is_none_or(LineKind::is_reference)).collect();
        for pair in references.windows(2) {
            let between = &mut kinds[pair[0] + 1..pair[1]];
            if between.len() <= LONGEST_ASIDE && !between.contains(&Some(LineKind::Heading)) {
                between.fill(Some(LineKind::Aside));
            }
        }
        (self.pages.rows, kinds)
    }
}

fn documents(material: &Material, count: usize, seed: u64) -> impl Iterator<Item = (Vec<Row>, Vec<Option<LineKind>>)> {
    (0..count).map(move |index| {
        let random = &mut Rng::with_seed(seed << 32 | index as u64);
        let tagged = if index % TAGGED_EVERY == 0 { material.tagged(random) } else { None };
        tagged.unwrap_or_else(|| media::print(&paper::compose(material, random), random)).into_rows()
    })
}

fn learn_line_kinds(material: &Material, papers: usize, options: &Options, report: &mut dyn FnMut(f64)) -> Trained {
    let (mut learner, mut features) = (Learner::new(LineKind::ALL.len(), |_, _| true), Features::default());
    for (rows, kinds) in documents(material, papers, 1) {
        let rows: Vec<_> = rows.iter().collect();
        let outline = Outline::of(&rows);
        for (index, kind) in kinds.into_iter().enumerate() {
            describe(&outline, index, &mut features);
            let either = 1 << LineKind::First as u8 | 1 << LineKind::Rest as u8;
            learner.push(features.values(), kind.map_or(either, |kind| 1 << kind as u8));
        }
        learner.end_sequence();
    }
    learner.train(options, report)
}

fn learn_roles(
    (material, papers): (&Material, usize),
    kinds: &Trained,
    options: &Options,
    report: &mut dyn FnMut(f64),
) -> Result<Trained> {
    let mut writer = Writer::new(Vec::new(), FORMAT)?;
    kinds.write(&mut writer, LINE_KINDS)?;
    let file = Container::open(writer.finish()?.into(), FORMAT)?;
    let tagger = Tagger::open(&file, FORMAT, LINE_KINDS, LineKind::ALL.len())?;
    let (mut learner, mut features, mut passes) =
        (Learner::new(Role::ALL.len(), |_, _| true), Features::default(), Passes::new());
    // Real pages mislead the first pass more often than made-up ones do, so it is made more gullible for some.
    let leniences = [1.0, 1.0, 2.0, 3.0].map(|factor| factor * passes.lenience);
    for ((rows, truth), lenience) in documents(material, papers, 2).zip(leniences.into_iter().cycle()) {
        passes.lenience = lenience;
        let rows: Vec<_> = rows.iter().collect();
        let kinds = passes.kinds((&tagger, &file), &rows, None);
        for list in lists(&rows, &kinds) {
            let mut truth = list.clone().filter(|&index| kinds[index].is_reference()).map(|index| truth[index]);
            List::new(&rows, &kinds, list).describe(&mut features, |features| {
                let allowed = match truth.next().flatten() {
                    None => 1 << Role::First as u8 | 1 << Role::Rest as u8,
                    Some(LineKind::First) => 1 << Role::First as u8,
                    Some(LineKind::Rest) => 1 << Role::Rest as u8,
                    Some(_) => 1 << Role::Stray as u8,
                };
                learner.push(features, allowed);
            });
            learner.end_sequence();
        }
    }
    Ok(learner.train(options, report))
}

/// Trains each pass on this many papers, and writes the model. `report` hears the loss after each round.
pub fn train(material: &Material, papers: usize, out: impl Write, mut report: impl FnMut(f64)) -> Result<()> {
    if material.corpora.is_empty() {
        return Err(Error::Invalid("there are no references to make lists of".into()));
    }
    let options = Options { epochs: 5, rate: 0.07, dropout: 0.2, min_count: 8, budget: 150_000 };
    let kinds = learn_line_kinds(material, papers, &options, &mut report);
    let roles = learn_roles((material, papers), &kinds, &Options { budget: 70_000, ..options }, &mut report)?;
    let mut writer = Writer::new(out, FORMAT)?;
    kinds.write(&mut writer, LINE_KINDS)?;
    roles.write(&mut writer, ROLES)?;
    writer.finish()?;
    Ok(())
}
