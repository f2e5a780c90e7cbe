//! The type of the cited work.

use super::identifiers::is_arxiv;
use super::words::{after_cue, mentions};
use super::{Kind, Record};
use crate::Label;

#[rustfmt::skip]
const THESIS: &[&str] = &[
    "thesis", "diss", "thèse", "tesis", "tese ", "tese(", "tesi ", "doctora", "doktor", "doutorado", "mestrado", "master", "magister",
    "diplom", "bachelor", "habilitation", "mémoire", "proefschrift", "avhandling", "phd", "ph.d", "ph. d", "дис",
    "博士", "修士", "学位", "卒業論文", "卒業研究",
];

const PATENT: &[&str] = &["patent", "brevet", "pat.", "特許", "特開", "特願", "特公", "特表", "実用新案", "実開"];

#[rustfmt::skip]
const REPORT: &[&str] = &[
    "report", "rep.", "working paper", "discussion paper", "white paper", "research paper", "policy paper", "memo", "technical note",
    "bericht", "arbeitspapier", "diskussionspapier", "rapport", "informe", "relatório", "standard", "rfc", "報告", "ワーキング",
    "ディスカッション", "白書",
];

#[rustfmt::skip]
const MEETING: &[&str] = &[
    "proceedings", "proc.", "conference", "symposium", "workshop", "congress", "tagung", "actes d", "actas d", "anais d",
    "大会", "予稿集", "講演論文集", "シンポジウム",
];

const PREPRINT: &[&str] = &["biorxiv", "medrxiv", "chemrxiv", "psyarxiv", "preprint"];

/// Works that have a publisher or an institution, and yet are no book and no report.
#[rustfmt::skip]
const OTHER: &[&str] = &[
    "data set", "dataset", "database", "data file", "software", "computer program", "manuscript", "video", "film",
    "motion picture", "podcast", "recording",
];

const STANDARDS_BODIES: &[&str] = &["iso", "iec", "jis", "din", "astm", "ansi", "bs", "en", "itu", "ieee std", "gb/t"];

/// The type of a finished record. `container` is the label that its container had.
pub fn of(record: &Record<'_>, container: Option<Label>) -> Kind {
    let is_published = !record.publisher.is_empty() || !record.isbn.is_empty();
    let is_numbered = !record.volume.is_empty() || !record.issue.is_empty();
    // Without a container, the word `thesis` may be anywhere that the parser put it.
    let says = |stems| {
        mentions(&record.genre, stems)
            || (container.is_none()
                && (mentions(&record.number, stems) || record.notes.iter().any(|note| mentions(note, stems))))
    };
    if says(THESIS) || record.genre == "Tese" {
        return Kind::Thesis;
    }
    if says(PATENT) || mentions(&record.number, PATENT) || (container.is_none() && is_patent_number(&record.number)) {
        return Kind::Patent;
    }
    match container {
        Some(Label::Journal) if is_arxiv(&record.container) || after_cue(&record.container, PREPRINT).is_some() => {
            Kind::Preprint
        }
        Some(Label::Journal) => Kind::Article,
        Some(Label::Conference) => Kind::ConferencePaper,
        Some(_) if mentions(&record.container, MEETING) => Kind::ConferencePaper,
        Some(_) if is_published || !record.editors.list.is_empty() || !record.pages.is_empty() => Kind::Chapter,
        Some(_) if !record.url.is_empty() => Kind::WebPage,
        Some(_) => Kind::Chapter,
        None if says(REPORT) || mentions(&record.series, REPORT) => Kind::Report,
        None if after_cue(&record.number, STANDARDS_BODIES).is_some() => Kind::Report,
        None if mentions(&record.genre, OTHER) => {
            if record.url.is_empty() {
                Kind::Other
            } else {
                Kind::WebPage
            }
        }
        None if !is_published && (!record.arxiv.is_empty() || says(PREPRINT)) => Kind::Preprint,
        None if !record.institution.is_empty() && !is_published => Kind::Report,
        None if !record.url.is_empty()
            && record.isbn.is_empty()
            && record.location.is_empty()
            && (!is_published || record.accessed.is_some()) =>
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
