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
use shoshi::lists::model::{FORMAT, ROLES, ZONES};
use shoshi::lists::pages::Pages;
use shoshi::lists::passes::{List, Passes, Role, Zone, lists};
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
    /// For each line, the offsets at which its zones start. `None` is a reference's line that may be its first.
    zones: Vec<Vec<(usize, Option<Zone>)>>,
}

impl Document {
    fn line(&mut self, text: &str, rect: Option<Rect>, zones: Vec<(usize, Option<Zone>)>) {
        // An overlong line counts as blank, which keeps the numbering.
        _ = self.pages.line(text, rect);
        self.zones.push(zones);
    }

    /// A line as a PDF gives it.
    fn set_line<'a>(&mut self, words: impl Iterator<Item = (&'a str, Rect, Face)>, zone: Zone) {
        words.for_each(|(text, rect, face)| _ = self.pages.set_word(text, Some(rect), face));
        self.pages.end_line();
        self.zones.push(vec![(0, Some(zone))]);
    }

    fn into_rows(mut self) -> (Vec<Row>, Vec<Option<Zone>>) {
        self.pages.break_page();
        let zone = |row: &Row| {
            let place = row.parts[0].place;
            let started = self.zones[place.line as usize].iter().rfind(|(offset, _)| *offset <= place.start as usize);
            started.map_or(Some(Zone::Body), |&(_, zone)| zone)
        };
        let mut zones: Vec<_> = self.pages.rows.iter().map(zone).collect();
        let references: Vec<_> =
            (0..zones.len()).filter(|&index| zones[index].is_none_or(Zone::is_reference)).collect();
        for pair in references.windows(2) {
            let between = &mut zones[pair[0] + 1..pair[1]];
            if between.len() <= LONGEST_ASIDE && !between.contains(&Some(Zone::Heading)) {
                between.fill(Some(Zone::Aside));
            }
        }
        (self.pages.rows, zones)
    }
}

fn documents(material: &Material, count: usize, seed: u64) -> impl Iterator<Item = (Vec<Row>, Vec<Option<Zone>>)> {
    (0..count).map(move |index| {
        let random = &mut Rng::with_seed(seed << 32 | index as u64);
        let tagged = if index % TAGGED_EVERY == 0 { material.tagged(random) } else { None };
        tagged.unwrap_or_else(|| media::print(&paper::compose(material, random), random)).into_rows()
    })
}

fn learn_zones(material: &Material, papers: usize, options: &Options, report: &mut dyn FnMut(f64)) -> Trained {
    let (mut learner, mut features) = (Learner::new(Zone::ALL.len(), |_, _| true), Features::default());
    for (rows, zones) in documents(material, papers, 1) {
        let rows: Vec<_> = rows.iter().collect();
        let outline = Outline::of(&rows);
        for (index, zone) in zones.into_iter().enumerate() {
            describe(&outline, index, &mut features);
            let either = 1 << Zone::First as u8 | 1 << Zone::Rest as u8;
            learner.push(features.values(), zone.map_or(either, |zone| 1 << zone as u8));
        }
        learner.end_sequence();
    }
    learner.train(options, report)
}

fn learn_roles(
    (material, papers): (&Material, usize),
    zones: &Trained,
    options: &Options,
    report: &mut dyn FnMut(f64),
) -> Result<Trained> {
    let mut writer = Writer::new(Vec::new(), FORMAT)?;
    zones.write(&mut writer, ZONES)?;
    let file = Container::open(writer.finish()?.into(), FORMAT)?;
    let tagger = Tagger::open(&file, FORMAT, ZONES, Zone::ALL.len())?;
    let (mut learner, mut features, mut passes) =
        (Learner::new(Role::ALL.len(), |_, _| true), Features::default(), Passes::new());
    // Real pages mislead the first pass more often than made-up ones do, so it is made more gullible for some.
    let leniences = [1.0, 1.0, 2.0, 3.0].map(|factor| factor * passes.lenience);
    for ((rows, truth), lenience) in documents(material, papers, 2).zip(leniences.into_iter().cycle()) {
        passes.lenience = lenience;
        let rows: Vec<_> = rows.iter().collect();
        let zones = passes.zones((&tagger, &file), &rows, None);
        for list in lists(&rows, &zones) {
            let mut truth = list.clone().filter(|&index| zones[index].is_reference()).map(|index| truth[index]);
            List::new(&rows, &zones, list).describe(&mut features, |features| {
                let allowed = match truth.next().flatten() {
                    None => 1 << Role::First as u8 | 1 << Role::Rest as u8,
                    Some(Zone::First) => 1 << Role::First as u8,
                    Some(Zone::Rest) => 1 << Role::Rest as u8,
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
    let zones = learn_zones(material, papers, &options, &mut report);
    let roles = learn_roles((material, papers), &zones, &Options { budget: 70_000, ..options }, &mut report)?;
    let mut writer = Writer::new(out, FORMAT)?;
    zones.write(&mut writer, ZONES)?;
    roles.write(&mut writer, ROLES)?;
    writer.finish()?;
    Ok(())
}
