//! How finely a corpus is labelled, which decides what it can measure.

use crate::Label;
use crate::train::{Example, Mark};

#[derive(Clone, Copy)]
pub struct Conventions {
    /// Each person is a segment, rather than each list of people.
    pub splits_people: bool,
    /// Segments leave out the punctuation that follows a field, and hold no coarse mark.
    pub has_clean_edges: bool,
}

impl Conventions {
    pub fn of(examples: &[Example]) -> Self {
        let is_common =
            |test: &dyn Fn(&Example) -> bool| examples.iter().filter(|e| test(e)).count() * 10 > examples.len();
        let author = Some(Label::Author.into());
        let has_authors = |example: &Example| example.pieces().filter(|(mark, _)| *mark == author).count() > 1;
        let is_coarse = |example: &Example| {
            example.pieces().any(|(mark, text)| match mark {
                Some(Mark::Exact(_)) => text.ends_with([',', '，', '、', ';', ':']),
                other => other.is_some(),
            })
        };
        Self { splits_people: is_common(&has_authors), has_clean_edges: !is_common(&is_coarse) }
    }

    /// Whether one segment with this mark may rightly hold several spans.
    pub fn may_hold_several(self, mark: Mark) -> bool {
        match mark {
            Mark::Exact(label) => label.is_person() && !self.splits_people,
            Mark::Date | Mark::Numbers => true,
        }
    }
}
