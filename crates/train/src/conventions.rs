//! How a corpus labels, which decides what it can teach and what it can measure.
//!
//! Public corpora are coarser than our labels, each in its own way: `pp.` lies inside the pages, a list of people is one
//! author, proceedings are a `booktitle`. A corpus's conventions are found by counting, so nobody has to state them.

use super::{Example, Mark};
use shoshi::Label;

/// How one corpus labels. Sets of labels are bits.
#[derive(Clone, Copy, Debug)]
pub struct Conventions {
    /// Its fields may hold their cue words, and stand for their neighbours.
    pub coarse: bool,
    /// The labels that it uses in more than the odd reference.
    pub used: u32,
    /// The labels of people that it gives one span each, or has no lists of.
    pub parted: u32,
    /// It has enough lists of authors, each in a segment, to measure how people are parted.
    pub splits_people: bool,
    /// Its segments leave out the punctuation after a field and have no coarse mark, so edges can be measured.
    pub has_clean_edges: bool,
}

impl Conventions {
    pub fn of(examples: &[Example]) -> Self {
        // For each label: the references that have it, those that have it twice, and the segments that look like lists.
        let [mut uses, mut repeats, mut lists] = [[0; Label::COUNT]; 3];
        let (mut coarse, mut loose) = (0, 0);
        for example in examples {
            let (mut counts, mut is_coarse, mut is_loose) = ([0; Label::COUNT], false, false);
            for (mark, text) in example.pieces() {
                match mark {
                    Some(Mark::Exact(label)) => {
                        counts[label as usize] += 1;
                        lists[label as usize] += usize::from(is_list(text));
                        is_coarse |= label == Label::Title && text.ends_with(['.', ',']);
                        is_loose |= text.ends_with([',', '，', '、', ';', ':']);
                    }
                    Some(Mark::Date | Mark::Numbers) => (is_coarse, is_loose) = (true, true),
                    None => {}
                }
            }
            for (label, count) in counts.into_iter().enumerate() {
                uses[label] += usize::from(count > 0);
                repeats[label] += usize::from(count > 1);
            }
            coarse += usize::from(is_coarse);
            loose += usize::from(is_loose);
        }
        let is_common = |count: usize| 10 * count > examples.len();
        let those = |test: &dyn Fn(usize) -> bool| {
            (0..Label::COUNT).filter(|&label| test(label)).fold(0, |set, label| set | 1 << label)
        };
        Self {
            coarse: is_common(coarse),
            used: those(&|label| 400 * uses[label] > examples.len()),
            parted: those(&|label| 8 * repeats[label] > uses[label] || 8 * lists[label] < uses[label]),
            splits_people: is_common(repeats[Label::Author as usize]),
            has_clean_edges: !is_common(loose),
        }
    }

    /// Whether one segment with this mark may rightly hold several spans.
    pub fn may_hold_several(self, mark: Mark) -> bool {
        match mark {
            Mark::Exact(label) => label.is_person() && !self.splits_people,
            Mark::Date | Mark::Numbers => true,
        }
    }
}

fn is_list(text: &str) -> bool {
    text.contains([';', '&', '，', '、']) || text.contains(" and ") || text.matches(',').count() > 1
}
