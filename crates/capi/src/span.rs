//! Spans and their labels

use core::ffi::c_char;
use core::mem::offset_of;

use shoshi::{Label, Span};

/// The list's own number or key: `12` in `[12]`.
pub const SHOSHI_LABEL_MARKER: u32 = 0;
/// One author, a person or a body.
pub const SHOSHI_LABEL_AUTHOR: u32 = 1;
/// One editor.
pub const SHOSHI_LABEL_EDITOR: u32 = 2;
/// One translator.
pub const SHOSHI_LABEL_TRANSLATOR: u32 = 3;
/// The cited work, with its subtitle.
pub const SHOSHI_LABEL_TITLE: u32 = 4;
/// A periodical or a numbered report series.
pub const SHOSHI_LABEL_JOURNAL: u32 = 5;
/// A meeting or its proceedings.
pub const SHOSHI_LABEL_CONFERENCE: u32 = 6;
/// The book or web site that contains the cited work.
pub const SHOSHI_LABEL_BOOKTITLE: u32 = 7;
/// A book series.
pub const SHOSHI_LABEL_SERIES: u32 = 8;
/// The volume's number.
pub const SHOSHI_LABEL_VOLUME: u32 = 9;
/// The issue's number, or a supplement.
pub const SHOSHI_LABEL_ISSUE: u32 = 10;
/// A page, a range, a count of pages or an article number.
pub const SHOSHI_LABEL_PAGES: u32 = 11;
/// The year of publication, with its era or letter.
pub const SHOSHI_LABEL_YEAR: u32 = 12;
/// The month or season of publication.
pub const SHOSHI_LABEL_MONTH: u32 = 13;
/// The day of publication.
pub const SHOSHI_LABEL_DAY: u32 = 14;
/// Who published the work.
pub const SHOSHI_LABEL_PUBLISHER: u32 = 15;
/// The university or laboratory behind a thesis or report.
pub const SHOSHI_LABEL_INSTITUTION: u32 = 16;
/// The place of publication or of a meeting.
pub const SHOSHI_LABEL_LOCATION: u32 = 17;
/// The edition: `2nd`, `第3版`.
pub const SHOSHI_LABEL_EDITION: u32 = 18;
/// The kind of work: `PhD thesis`, `修士論文`.
pub const SHOSHI_LABEL_GENRE: u32 = 19;
/// The DOI, from `10.` on.
pub const SHOSHI_LABEL_DOI: u32 = 20;
/// Any other address.
pub const SHOSHI_LABEL_URL: u32 = 21;
/// An ISBN, ISSN or PMID, or an arXiv, patent, report, talk, docket, statute or standard number.
pub const SHOSHI_LABEL_IDENTIFIER: u32 = 22;
/// The rest, such as `in press`.
pub const SHOSHI_LABEL_NOTE: u32 = 23;
/// The date of access, without its cue words.
pub const SHOSHI_LABEL_ACCESSED: u32 = 24;
/// The court that decided a case.
pub const SHOSHI_LABEL_COURT: u32 = 25;
/// The section of a statute, a standard or a newspaper.
pub const SHOSHI_LABEL_SECTION: u32 = 26;
/// The version of a program or a data set.
pub const SHOSHI_LABEL_VERSION: u32 = 27;
/// The archive or library that holds an item.
pub const SHOSHI_LABEL_ARCHIVE: u32 = 28;
/// Where an item lies in its archive: collection, box and folder.
pub const SHOSHI_LABEL_SHELFMARK: u32 = 29;

/// One field of a reference, without its enclosing punctuation and cue words.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct shoshi_span {
    /// A `SHOSHI_LABEL_` value. Later releases may add some.
    pub label: u32,
    /// The offset of its first code unit in the caller's text: a byte, for UTF-8.
    pub start: u32,
    /// The offset just past its last code unit.
    pub end: u32,
    /// The probability that the field is right, or 0 without `SHOSHI_CONFIDENCE`.
    pub confidence: f32,
}

const _: () = assert!(
    size_of::<Span>() == size_of::<shoshi_span>()
        && offset_of!(Span, start) == offset_of!(shoshi_span, start)
        && offset_of!(Span, end) == offset_of!(shoshi_span, end)
        && offset_of!(Span, confidence) == offset_of!(shoshi_span, confidence)
);

/// The labels' names, each padded with NULs.
static NAMES: [[u8; 12]; Label::COUNT] = {
    let mut names = [[0; 12]; Label::COUNT];
    let mut label = 0;
    while label < Label::COUNT {
        let name = Label::ALL[label].name().as_bytes();
        assert!(name.len() < names[label].len());
        names[label].split_at_mut(name.len()).0.copy_from_slice(name);
        label += 1;
    }
    names
};

/// A label's name, such as "author", or NULL past the last label. The string is static. Any thread.
#[unsafe(no_mangle)]
pub extern "C" fn shoshi_label_name(label: u32) -> *const c_char {
    NAMES.get(label as usize).map_or(core::ptr::null(), |name| name.as_ptr().cast())
}
