//! The type of the cited work.

use super::identifiers::is_arxiv;
use super::{Kind, Record};
use crate::Label;
use crate::language::{
    KIND_MEETING, KIND_OTHER, KIND_PATENT, KIND_PREPRINT, KIND_REPORT, KIND_STANDARD, KIND_THESIS, Words,
};
use crate::text::slices::after_cue;

/// The type of a finished record. `container` is the label that its container had, and `told` the kind that the model
/// or a printed code gave.
pub fn of(record: &Record<'_>, container: Option<Label>, told: Option<Kind>) -> Kind {
    match told {
        Some(Kind::Book) if container == Some(Label::Booktitle) && !record.title.is_empty() => Kind::Chapter,
        Some(Kind::Article) if is_arxiv(&record.container) => Kind::Preprint,
        Some(kind) => kind,
        None if !record.court.is_empty() => Kind::Case,
        None if container.is_none() && !(record.archive.is_empty() && record.archive_location.is_empty()) => {
            Kind::Manuscript
        }
        None if container.is_none() && !record.version.is_empty() => Kind::Software,
        None => by_fields(record, container),
    }
}

fn by_fields(record: &Record<'_>, container: Option<Label>) -> Kind {
    let is_published = !record.publisher.is_empty() || !record.isbn.is_empty();
    let is_numbered = !record.volume.is_empty() || !record.issue.is_empty();
    // Without a container, the word `thesis` may be anywhere that the parser put it.
    let quotes_title = |note: &str| note.contains(['『', '《']);
    let says = |stems: &Words| {
        stems.is_in(&record.genre)
            || (container.is_none()
                && (stems.is_in(&record.number)
                    || record.notes.iter().any(|note| stems.is_in(note) && !quotes_title(note))))
    };
    if says(&KIND_THESIS) {
        return Kind::Thesis;
    }
    if says(&KIND_PATENT)
        || KIND_PATENT.is_in(&record.number)
        || (container.is_none() && is_patent_number(&record.number))
    {
        return Kind::Patent;
    }
    match container {
        Some(Label::Journal) if is_arxiv(&record.container) || KIND_PREPRINT.after(&record.container).is_some() => {
            Kind::Preprint
        }
        Some(Label::Journal) => Kind::Article,
        Some(Label::Conference) => Kind::ConferencePaper,
        Some(_) if KIND_MEETING.is_in(&record.container) => Kind::ConferencePaper,
        Some(_) if is_published || !record.editors.list.is_empty() || !record.pages.is_empty() => Kind::Chapter,
        Some(_) if !record.url.is_empty() => Kind::WebPage,
        Some(_) => Kind::Chapter,
        None if says(&KIND_REPORT) || KIND_REPORT.is_in(&record.series) => Kind::Report,
        None if KIND_STANDARD.after(&record.number).is_some() => Kind::Report,
        None if KIND_OTHER.is_in(&record.genre) => {
            if record.url.is_empty() {
                Kind::Other
            } else {
                Kind::WebPage
            }
        }
        None if !is_published && (!record.arxiv.is_empty() || says(&KIND_PREPRINT)) => Kind::Preprint,
        None if !record.institution.is_empty() && !is_published => Kind::Report,
        None if !record.url.is_empty()
            && record.isbn.is_empty()
            && record.location.is_empty()
            && (!is_published || record.accessed.is_some() && !record.url.ends_with(".pdf")) =>
        {
            Kind::WebPage
        }
        None if is_published
            || !record.edition.is_empty()
            || !record.location.is_empty()
            || !record.series.is_empty() =>
        {
            Kind::Book
        }
        None if is_numbered && !record.pages.is_empty() => Kind::Article,
        None if !record.page_count.is_empty()
            || !record.editors.list.is_empty()
            || !record.translators.list.is_empty() =>
        {
            Kind::Book
        }
        None => Kind::Other,
    }
}

/// `US 5,123,456`, `EP1234567`, `WO 2015/012345`
fn is_patent_number(number: &str) -> bool {
    after_cue(number, &["us", "ep", "wo", "jp", "de", "cn", "gb"])
        .is_some_and(|rest| rest.bytes().filter(u8::is_ascii_digit).count() >= 6)
}
