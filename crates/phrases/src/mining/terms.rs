//! The field's own terms: compound nouns, and topics with an adjective.

use super::Found;
use super::evidence::Statistics;
use super::sequences::Index;
use crate::book::Kind;
use crate::corpus::{Corpus, DIGIT, Form, Role};
use crate::english::stem::stem;
use shoshi::tagger::{combine, hash};

pub fn mine(corpus: &Corpus, statistics: &Statistics, fewest_papers: usize) -> Vec<Found> {
    let key = |form: &Form| {
        let term = super::without_determiner(&form.text);
        let is_term = form.role == Role::Noun
            && (form.compound || statistics.topicality(form) >= 1.0)
            && term.contains(' ')
            && !term.contains(DIGIT)
            && !term.starts_with('\'')
            && !term.split(' ').any(is_empty_modifier);
        is_term.then(|| term.to_lowercase().split(' ').map(|word| hash(stem(word).as_bytes())).fold(0, combine))
    };
    Index::new(corpus, fewest_papers, key).collect(1, |sequence| {
        let score = (sequence.papers as f64).ln_1p() * (sequence.starts.len() as f64).ln_1p().sqrt();
        Some(Found { merged: true, ..Found::new(sequence, Kind::Term, score) })
    })
}

/// Words that count, point or compare, and so make no new term of a noun.
fn is_empty_modifier(word: &str) -> bool {
    const WORDS: &str = "a an the this that these those each every all any some no both either such other another same \
        different many several most more few only single multiple various given one two three four five first second \
        third last next previous following new our their its and or particular certain similar corresponding small large high low higher lower";
    WORDS.split(' ').any(|known| known == word)
}
