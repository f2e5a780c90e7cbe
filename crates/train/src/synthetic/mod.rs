//! Synthetic training references: records through citation styles, swapped fields, noise, and text that is no reference.

mod csl;
mod damage;
mod draft;
mod filter;
mod grammar;
mod misread;
mod pools;
mod sources;
mod swap;
mod syntax;

use fastrand::Rng;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use self::draft::{Cell, chance, pick};
use self::grammar::Grammar;
use self::pools::SCRIPTS;
use self::sources::Material;
pub use self::sources::Sources;
use self::swap::Swapper;
use super::Example;
use super::example::kinds_named;
use shoshi::text::letters::is_unspaced;
use shoshi::{Error, Result};

/// A kind of synthetic reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Japanese house styles and publication lists.
    Japanese,
    /// Western styles, from templates.
    Western,
    /// Chinese styles, of the mainland and of Taiwan.
    Chinese,
    /// Korean styles.
    Korean,
    /// The GOSTs, and looser Russian styles.
    Russian,
    /// Cases, statutes, newspapers, standards, patents, software, data sets and archival items.
    Works,
    /// Citations as footnotes print them.
    Notes,
    /// Records through CSL styles.
    Csl,
    /// Real references with other fields.
    Swapped,
    /// Real and synthetic references, misread by OCR or damaged by copying.
    Noise,
    /// Text that is no reference.
    Prose,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 11] = [
        Self::Japanese,
        Self::Western,
        Self::Chinese,
        Self::Korean,
        Self::Russian,
        Self::Works,
        Self::Notes,
        Self::Csl,
        Self::Swapped,
        Self::Noise,
        Self::Prose,
    ];

    /// The kind's name, on the command line and for its file.
    pub fn name(self) -> &'static str {
        ["ja", "western", "zh", "ko", "ru", "works", "notes", "csl", "swapped", "noise", "prose"][self as usize]
    }
}

/// A synthetic reference. In JSON it is an [`Example`] with an `id`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Synthetic {
    /// The `id` of the record that it renders, if all its fields come from one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// Its text and labels.
    #[serde(flatten)]
    pub example: Example,
}

/// One for each of [`SCRIPTS`], and a last for the Latin script.
type Swappers<'a> = [Swapper<'a>; SCRIPTS.len() + 1];

fn any_script<'a, 'b>(swappers: &'a Swappers<'b>, rng: &mut Rng) -> &'a Swapper<'b> {
    let draw = rng.u32(..100);
    &swappers[[34, 43, 51, 62].partition_point(|&bound| bound <= draw)]
}

/// Makes labelled references. The same sources and seed give the same references.
pub struct Synthesizer {
    grammar: Grammar,
    material: Material,
}

impl Synthesizer {
    /// Reads the sources.
    pub fn new(sources: &Sources) -> Result<Self> {
        Ok(Self { grammar: Grammar::new(&sources.styles)?, material: sources.load()? })
    }

    /// Makes `count` references of a kind. A smaller count gives the start of a larger one's list.
    pub fn make(&self, kind: Kind, count: usize, seed: u64) -> Result<Vec<Synthetic>> {
        /// A draw fails when its style needs something that the sources lack.
        const ATTEMPTS: usize = 1000;
        let swappers: Swappers<'_> = std::array::from_fn(|script| {
            let is_in_script =
                |scope: &str| SCRIPTS.iter().position(|known| *known == scope).unwrap_or(SCRIPTS.len()) == script;
            Swapper::new(
                self.material
                    .real
                    .iter()
                    .filter(|(scope, _)| matches!(kind, Kind::Swapped | Kind::Noise) && is_in_script(scope)),
            )
        });
        let mut rng = Rng::with_seed(xxh3_64_with_seed(kind.name().as_bytes(), seed));
        let mut made = Vec::new();
        let mut failures = 0;
        while made.len() < count {
            let before = made.len();
            if kind == Kind::Csl {
                made.extend(self.render_records(&mut rng).into_iter().flatten());
            } else if let Some((cells, kinds)) = self.draw(kind, &swappers, &mut rng) {
                made.push(Synthetic { id: None, example: Example { kinds, ..draft::finish(&cells) } });
            }
            failures = if made.len() == before { failures + 1 } else { 0 };
            if failures == ATTEMPTS {
                return Err(Error::Invalid(format!("the sources hold too little to make the kind {}", kind.name())));
            }
        }
        made.truncate(count);
        Ok(made)
    }

    /// A few records in one CSL style, since a style takes longer to read than to use.
    fn render_records(&self, rng: &mut Rng) -> Option<Vec<Synthetic>> {
        let styles = self.material.styles.as_ref()?;
        let style = styles.draw(rng)?;
        let render = |_| {
            let record = pick(rng, &self.material.records)?;
            let kinds = record["type"].as_str().map_or(0, kinds_named);
            let example = Example { kinds, ..draft::finish(&styles.render(&style, record, rng)?) };
            Some(Synthetic { id: record["id"].as_str().map(String::from), example })
        };
        Some((0..12).filter_map(render).collect())
    }

    fn draw(&self, kind: Kind, swappers: &Swappers<'_>, rng: &mut Rng) -> Option<(Vec<Cell>, u16)> {
        let pools = &self.material.pools;
        let rule = match kind {
            Kind::Japanese => "japanese",
            Kind::Western | Kind::Csl => "western",
            Kind::Chinese => "in_chinese",
            Kind::Korean => "in_korean",
            Kind::Russian => "in_russian",
            Kind::Works => "works",
            Kind::Notes => "notes",
            Kind::Prose => "prose",
            Kind::Swapped => return any_script(swappers, rng).swapped(&self.grammar, pools, rng),
            Kind::Noise => return self.draw_noisy(swappers, rng),
        };
        self.grammar.expand(rule, &["en_work"], pools, rng)
    }

    fn draw_noisy(&self, swappers: &Swappers<'_>, rng: &mut Rng) -> Option<(Vec<Cell>, u16)> {
        const RARER: [Kind; 5] = [Kind::Chinese, Kind::Korean, Kind::Russian, Kind::Works, Kind::Notes];
        let (clean, kinds) = match rng.u32(..100) {
            ..24 => self.draw(Kind::Japanese, swappers, rng)?,
            24..44 => self.draw(Kind::Western, swappers, rng)?,
            44..58 => self.draw(*pick(rng, &RARER)?, swappers, rng)?,
            58..86 => self.draw(Kind::Swapped, swappers, rng)?,
            _ => any_script(swappers, rng).original(rng).map(|(_, real)| (draft::cells(real), real.kinds))?,
        };
        // OCR harms Japanese far more than Western text.
        let scanned = chance(rng, if clean.iter().any(|cell| is_unspaced(cell.letter)) { 70 } else { 25 });
        let noisy = if scanned { self.material.confusions.misread(&clean, rng) } else { damage::damage(&clean, rng) };
        (noisy != clean).then_some((noisy, kinds))
    }
}
