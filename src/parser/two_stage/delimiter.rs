//! The delimiter labels of the paper's table 2.

use super::pieces::Stretch;
use crate::Label;
use crate::dictionary::Cue;
use crate::parser::published::Reading;
use crate::text::Marks;

/// A kind of delimiter, with the paper's name for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delimiter {
    /// D
    Stop,
    /// DC
    CommaAndSpace,
    /// DCO
    Comma,
    /// DZC
    WideComma,
    /// DSP
    Space,
    /// DAND
    And,
    /// DED
    Editor,
    /// DS
    Quote,
    /// DE
    CommaAndQuote,
    /// DZS
    WideOpeningQuote,
    /// DZE
    WideClosingQuote,
    /// DV
    Volume,
    /// DN
    Issue,
    /// DPP
    Pages,
    /// DCL
    Colon,
    /// DSL
    Slash,
    /// DHY
    Hyphen,
    /// DLBR
    OpeningBracket,
    /// DRBR
    ClosingBracket,
    /// Not in the paper: `In`, `年`, `Available from`.
    Other,
}

impl Delimiter {
    pub const COUNT: usize = Self::Other as usize + 1;

    /// The label that a token has if it is a delimiter. Of several marks, the most telling decides.
    pub fn of(reading: &Reading<'_>, token: &Stretch) -> Self {
        let text = reading.text.get(token.bytes.clone()).unwrap_or_default();
        if !token.words.is_empty() {
            return match reading.cue(token.words.start) {
                Cue::People => Self::And,
                Cue::Editor | Cue::Translator => Self::Editor,
                Cue::Volume => Self::Volume,
                Cue::Issue => Self::Issue,
                Cue::Pages => Self::Pages,
                _ if reading.word(token.words.start) == "p" => Self::Pages,
                _ => Self::Other,
            };
        }
        let marks = reading.before(token.words.start).marks;
        match marks.has(Marks::QUOTE) {
            true if text.contains(['”', '’']) => Self::WideClosingQuote,
            true if text.contains(['“', '‘']) => Self::WideOpeningQuote,
            true if text.contains(['」', '』']) => Self::ClosingBracket,
            true if text.contains(['「', '『']) => Self::OpeningBracket,
            true if text.contains(",\"") || text.contains("\",") => Self::CommaAndQuote,
            true => Self::Quote,
            _ if marks.has(Marks::OPEN) => Self::OpeningBracket,
            _ if marks.has(Marks::CLOSE) => Self::ClosingBracket,
            _ if marks.has(Marks::COLON | Marks::SEMICOLON) => Self::Colon,
            _ if text.contains(['，', '、']) => Self::WideComma,
            _ if marks.has(Marks::COMMA) && marks.has(Marks::SPACE) => Self::CommaAndSpace,
            _ if marks.has(Marks::COMMA) => Self::Comma,
            _ if marks.has(Marks::STOP | Marks::QUESTION) => Self::Stop,
            _ if text.contains(['/', '／']) => Self::Slash,
            _ if marks.has(Marks::JOINER) => Self::And,
            _ if marks.has(Marks::DASH) => Self::Hyphen,
            _ if marks.has(Marks::SYMBOL) => Self::Other,
            _ => Self::Space,
        }
    }

    /// Its state in the second stage, after those of the fields.
    pub fn state(self) -> usize {
        Label::BASIC_COUNT + self as usize
    }
}
