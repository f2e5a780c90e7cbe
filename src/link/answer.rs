//! A link, as its callers get it.

use super::Fields;
use super::evidence::family_or_literal;
use crate::Label;
use crate::record::{Name, Names, Record, Text};

/// The catalogue's record for a reference.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Match<'a> {
    /// The record's id in the catalogue.
    pub id: Text<'a>,
    /// The probability that the reference cites this work.
    pub score: f32,
    /// The catalogue's values.
    pub record: Record<'a>,
    /// The fields that were printed otherwise than the catalogue has them.
    pub differences: Fields,
}

impl<'a> Match<'a> {
    /// The same match, free of the index's lifetime.
    pub fn into_owned(self) -> Match<'static> {
        let (id, record) = (self.id.into_owned().into(), self.record.into_owned());
        Match { id, score: self.score, record, differences: self.differences }
    }

    /// The catalogue's record, to stand in place of what was printed. It keeps the reference's text, its script, and
    /// every value that the catalogue lacks.
    pub fn corrected(&self, text: &'a str, printed: Option<&Record<'a>>) -> Record<'a> {
        let record =
            printed.map_or_else(|| self.record.clone(), |printed| super::merge::corrected(&self.record, printed));
        Record { original: text.into(), ..record }
    }

    /// The catalogue's value of a field that can be among the [`differences`](Self::differences), for people to read.
    pub fn value(&self, label: Label) -> String {
        let record = &self.record;
        let names = |names: &Names<'_>| {
            let whole = |name: &Name<'_>| {
                let family = format!("{} {}", name.particle, family_or_literal(name));
                format!("{}, {}", family.trim_start(), name.given).trim_end_matches(", ").to_owned()
            };
            names.list.iter().map(whole).collect::<Vec<_>>().join(" and ")
        };
        let text: &str = match label {
            Label::Author => return names(&record.authors),
            Label::Editor => return names(&record.editors),
            Label::Translator => return names(&record.translators),
            Label::Year => return record.issued.map(|date| date.year.to_string()).unwrap_or_default(),
            Label::Month => return record.issued.map(|date| date.month.to_string()).unwrap_or_default(),
            Label::Title => &record.title,
            Label::Journal | Label::Conference | Label::Booktitle => &record.container,
            Label::Series => &record.series,
            Label::Volume => &record.volume,
            Label::Issue => &record.issue,
            Label::Pages => &record.pages,
            Label::Publisher => record.publisher_or_institution(),
            Label::Edition => &record.edition,
            Label::Doi => &record.doi,
            _ => "",
        };
        text.into()
    }
}
