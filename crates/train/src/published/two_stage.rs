//! Training the two CRFs of Arauchi et al.

use fastrand::Rng;

use super::lessons::GAP;
use super::lessons::Lesson;
use crate::Progress;
use crate::tagger::{Learner, Options, Trained};
use shoshi::lattice::chain::IMPOSSIBLE;
use shoshi::parser::published::Part;
use shoshi::parser::two_stage::delimiter::Delimiter;
use shoshi::parser::two_stage::pieces::{self, Stretch, tag};
use shoshi::parser::two_stage::{CUTTER, Cutting, LABELLER, STATES, is_chained};
use shoshi::store::Writer;
use shoshi::tagger::feature;
use shoshi::text::Marks;
use shoshi::{Label, Result};

/// A small corpus gets as many passes as it takes to see about this many references.
const SEEN: usize = 20_000;

pub fn train(
    lessons: &[Lesson<'_>],
    passes: Option<usize>,
    random: &mut Rng,
    progress: Progress<'_>,
    file: &mut Writer<Vec<u8>>,
) -> Result<()> {
    // The learner has no weights, so a reference is there as often as its weight says.
    let mut chosen: Vec<_> = lessons
        .iter()
        .flat_map(|lesson| std::iter::repeat_n(lesson, (lesson.weight + random.f32()) as usize))
        .collect();
    if chosen.is_empty() {
        chosen.extend(lessons);
    }
    random.shuffle(&mut chosen);
    let epochs = passes.unwrap_or((SEEN / chosen.len()).clamp(4, 40));
    let (mut done, total) = (0, 3 * epochs as u64);
    let mut report = |_| {
        done += 1;
        progress(done.min(total), total);
    };
    let options = Options { epochs, rate: 0.15, dropout: 0.3, min_count: 3, budget: 4 << 20 };
    let cutter = cuts(&chosen)?.train(&options, &mut report);
    cutter.write(file, CUTTER)?;
    let options = Options { min_count: 2, budget: 6 << 20, ..options };
    Ok(labels(&chosen, &cutter, random)?.train(&options, &mut report).write(file, LABELLER)?)
}

/// The first stage's sequences.
fn cuts(lessons: &[&Lesson<'_>]) -> Result<Learner> {
    let mut learner = Learner::new(tag::COUNT, |from, to| match (from.map(|from| from as u8), to.map(|to| to as u8)) {
        (from, Some(tag::FIELD_GOES_ON)) => matches!(from, Some(tag::FIELD_BEGINS | tag::FIELD_GOES_ON)),
        (from, Some(tag::DELIMITER_GOES_ON)) => matches!(from, Some(tag::DELIMITER_BEGINS | tag::DELIMITER_GOES_ON)),
        _ => true,
    });
    let Cutting { mut pieces, mut template, .. } = Cutting::new(0, false)?;
    for lesson in lessons {
        let reading = lesson.reading();
        pieces::split(&reading, &mut pieces);
        template.describe(&reading, &pieces);
        for (at, piece) in pieces.iter().enumerate() {
            learner.push(template.features(&reading, piece, at), allowed_tags(lesson, &pieces, at));
        }
        learner.end_sequence();
    }
    Ok(learner)
}

/// The tags that a piece may have, as bits. Where a field ends inside a piece, its first word speaks for it.
fn allowed_tags(lesson: &Lesson<'_>, pieces: &[Stretch], at: usize) -> u64 {
    let bit = |tag: u8, is_allowed: bool| u64::from(is_allowed) << tag;
    let word = pieces[at].words.start;
    let previous = pieces[..at].iter().rfind(|piece| !piece.words.is_empty());
    let behind = previous.map_or(0, |piece| lesson.labels(piece.words.start));
    let (stay, open) = lesson.allowed.get(word).map_or((GAP, 0), |allowed| (allowed.stay, allowed.open));
    let goes_on = stay & behind & !GAP != 0;
    let (is_gap, begins) = (stay & GAP != 0, open != 0 || stay & GAP == 0 && !goes_on);
    bit(tag::FIELD_GOES_ON, goes_on)
        | if pieces[at].words.is_empty() {
            bit(tag::DELIMITER_BEGINS, (is_gap || begins) && behind != GAP)
                | bit(tag::DELIMITER_GOES_ON, (is_gap || begins) && behind & GAP != 0)
        } else {
            bit(tag::FIELD_BEGINS, begins) | bit(tag::DELIMITER_BEGINS, is_gap)
        }
}

/// The second stage's sequences. Where a corpus leaves the cuts open, the first stage decides them.
fn labels(lessons: &[&Lesson<'_>], cutter: &Trained, random: &mut Rng) -> Result<Learner> {
    let (stored, cutter) = cutter.open()?;
    let (mut cutting, mut tokens) = (Cutting::new(0, false)?, Vec::new());
    let mut learner = Learner::new(STATES, |_, _| true);
    for lesson in lessons {
        let reading = lesson.reading();
        cutting.score(&cutter, &stored, &reading);
        let Cutting { pieces, template, trellis } = &mut cutting;
        for at in 0..pieces.len() {
            let allowed = allowed_tags(lesson, pieces, at);
            for (tag, score) in trellis.chain.scores_mut(at).iter_mut().enumerate() {
                *score = if allowed >> tag & 1 == 1 { *score } else { IMPOSSIBLE };
            }
        }
        trellis.solve(cutter.transitions());
        let shreds = reading.parts.has(Part::Additions) && random.bool();
        for copy in 0..=usize::from(shreds) {
            if copy > 0 && !shred(lesson, pieces, &mut trellis.path, random) {
                break;
            }
            pieces::join(pieces, &trellis.path, &mut tokens);
            template.describe(&reading, &tokens);
            for (at, token) in tokens.iter().enumerate().filter(|(_, token)| is_chained(&reading, token)) {
                let delimiter = Delimiter::of(&reading, token).state();
                if token.words.is_empty() {
                    // Its label is certain, and dropout is not to hide that.
                    learner.push(&[0, 1, 2, 3].map(|copy| feature(u32::MAX - copy, delimiter as u64)), 1 << delimiter);
                } else {
                    let labels = lesson.common_labels(token.words.clone());
                    let states = u64::from(labels & !GAP) | u64::from(labels & GAP != 0) << delimiter;
                    learner.push(template.features(&reading, token, at), states);
                }
            }
            learner.end_sequence();
        }
    }
    Ok(learner)
}

/// Cuts fields other than names at half of their punctuation, as the first stage does on new references. Says whether it cut any.
fn shred(lesson: &Lesson<'_>, pieces: &[Stretch], tags: &mut [u8], random: &mut Rng) -> bool {
    let mut has_cut = false;
    for at in 1..tags.len() {
        let word = pieces[at].words.start;
        let is_punctuated = lesson.reading().before(word).marks.without(Marks::SPACE | Marks::DASH) != Marks::NONE;
        let is_inside = tags[at - 1..=at] == [tag::FIELD_GOES_ON; 2] && pieces[at - 1].words.is_empty();
        let is_person = Label::ALL[..Label::BASIC_COUNT]
            .iter()
            .any(|&label| label.is_person() && lesson.labels(word) >> label as u32 & 1 == 1);
        if is_inside && is_punctuated && !is_person && random.bool() {
            tags[at - 1..=at].copy_from_slice(&[tag::DELIMITER_BEGINS, tag::FIELD_BEGINS]);
            has_cut = true;
        }
    }
    has_cut
}
