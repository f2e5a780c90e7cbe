//! Which printed fields differ from the catalogue's: misreadings and mistakes, not matters of style.

use unicode_normalization::UnicodeNormalization;

use super::evidence::family_or_literal;
use crate::Label;
use crate::record::{Kind, Name, Names, Record};

/// A set of fields. Bit `n` stands for the [`Label`] with the number `n`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fields(pub u32);

impl Fields {
    /// Whether the field is among these.
    pub const fn has(self, label: Label) -> bool {
        self.0 >> label as u32 & 1 != 0
    }

    /// The fields, in the order of their numbers.
    pub fn iter(self) -> impl Iterator<Item = Label> {
        Label::ALL.into_iter().filter(move |&label| self.has(label))
    }

    /// The fields that both records have, with other letters or digits.
    ///
    /// Case, width, spaces and punctuation are no difference, nor are an abbreviated container or publisher, initials
    /// for given names, "et al.", or a first page for a range. A container is marked as [`Label::Journal`],
    /// [`Label::Conference`] or [`Label::Booktitle`] by the kind of the printed record.
    pub fn differing(printed: &Record<'_>, listed: &Record<'_>) -> Self {
        let container = match printed.kind {
            Kind::ConferencePaper => Label::Conference,
            Kind::Chapter | Kind::WebPage => Label::Booktitle,
            _ => Label::Journal,
        };
        let dates = printed.issued.zip(listed.issued);
        let (pages, listed_pages) = (printed.page_range(), listed.page_range());
        let publishers = (printed.publisher_or_institution(), listed.publisher_or_institution());
        let last_pages_differ = differ(pages.1, listed_pages.1) && !pages.1.ends_with(listed_pages.1);
        let fields = [
            (Label::Author, names_differ(&printed.authors, &listed.authors)),
            (Label::Editor, names_differ(&printed.editors, &listed.editors)),
            (Label::Translator, names_differ(&printed.translators, &listed.translators)),
            (
                Label::Title,
                differ(&printed.title, &listed.title)
                    && (listed.other_title.is_empty() || differ(&printed.title, &listed.other_title)),
            ),
            (container, differ_beyond_abbreviation(&printed.container, &listed.container)),
            (Label::Series, differ_beyond_abbreviation(&printed.series, &listed.series)),
            (Label::Volume, differ(&printed.volume, &listed.volume)),
            (Label::Issue, differ(&printed.issue, &listed.issue)),
            (Label::Pages, differ(pages.0, listed_pages.0) || last_pages_differ),
            (Label::Year, dates.is_some_and(|(a, b)| a.year != b.year)),
            (Label::Month, dates.is_some_and(|(a, b)| a.month != b.month && a.month.min(b.month) > 0)),
            (Label::Publisher, differ_beyond_abbreviation(publishers.0, publishers.1)),
            (Label::Edition, differ(&printed.edition, &listed.edition)),
            (Label::Doi, differ(&printed.doi, &listed.doi)),
        ];
        Self(fields.into_iter().map(|(label, differs)| u32::from(differs) << label as u32).sum())
    }
}

fn letters(text: &str) -> impl Iterator<Item = char> {
    text.nfkc().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase)
}

pub fn differ(a: &str, b: &str) -> bool {
    if a.is_empty() || b.is_empty() || a.eq_ignore_ascii_case(b) {
        false
    } else if a.is_ascii() && b.is_ascii() {
        let [a, b] = [a, b].map(|text| text.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte | 0x20));
        a.ne(b)
    } else {
        letters(a).ne(letters(b))
    }
}

/// Whether neither is the other with letters left out, as `J. Biol. Chem.` and `EMNLP` are.
pub fn differ_beyond_abbreviation(a: &str, b: &str) -> bool {
    if !differ(a, b) {
        return false;
    }
    let mut both = [a, b].map(|text| letters(text).collect::<Vec<_>>());
    both.sort_by_key(Vec::len);
    let [short, long] = both;
    // A letter or two less is a misreading, unless a full stop shows that it was meant.
    let is_shortened = short.len() + 2 < long.len() || a.contains('.') || b.contains('.');
    let mut rest = long.iter();
    !(is_shortened && short.iter().all(|one| rest.any(|other| one == other)))
}

fn names_differ(printed: &Names<'_>, listed: &Names<'_>) -> bool {
    let is_short = !printed.list.is_empty() && !printed.et_al && printed.list.len() < listed.list.len();
    is_short
        || printed.list.iter().zip(&listed.list).any(|(a, b)| {
            let whole = |name: &Name<'_>| [&*name.particle, family_or_literal(name)].concat();
            let [a_full, b_full] = [a, b].map(|name| [family_or_literal(name), &name.given]);
            let initials = letters(&a.given).next().zip(letters(&b.given).next());
            let parts_agree = !differ(a_full[0], b_full[0]) || !differ(&whole(a), &whole(b));
            // A name may be split on one side only.
            !(parts_agree && initials.is_none_or(|(a, b)| a == b)) && differ(&a_full.concat(), &b_full.concat())
        })
}
