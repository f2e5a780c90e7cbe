//! Where exactly a field ends.
//!
//! The lattice labels words. Corpora disagree on the punctuation at a field's edges, so rules decide that: a field keeps
//! the brackets and quotes that it opens, an initial's or abbreviation's full stop, and a title's question mark.

use crate::text::{Marks, Pair, Role, Separator, Shape, Token};
use crate::{Label, Span};

/// Turns spans that count tokens into spans that count bytes.
pub fn place(text: &str, lead: Separator, tokens: &[Token], spans: &mut [Span]) {
    let mut taken = 0;
    for span in spans {
        let words = &tokens[span.range()];
        let (Some(first), Some((last, inner))) = (words.first(), words.split_last()) else { continue };
        let previous = tokens[..span.start as usize].last();
        let next = tokens.get(span.end as usize);
        let field = Field {
            label: span.label,
            words,
            within: inner.iter().fold(Marks::NONE, |marks, word| marks | word.after.marks),
            text: &text[first.start as usize..last.end as usize],
            marks_before: previous.map_or(lead, |token| token.after).marks,
            before: &text[previous.map_or(0, |token| token.end).max(taken) as usize..first.start as usize],
            after: &text[last.end as usize..next.map_or(text.len(), |token| token.start as usize)],
        };
        let (back, forward) =
            if field.within.has(Marks::OPEN | Marks::CLOSE | Marks::QUOTE) { field.balance() } else { (0, 0) };
        span.start = first.start - back.max(field.leading_signs()) as u32;
        span.end = last.end + if forward > 0 { forward } else { field.ending(last) } as u32;
        taken = span.end;
    }
}

/// A field's words, and the separators on either side.
struct Field<'a> {
    label: Label,
    words: &'a [Token],
    /// The punctuation between its words.
    within: Marks,
    text: &'a str,
    marks_before: Marks,
    before: &'a str,
    after: &'a str,
}

impl Field<'_> {
    fn is_titular(&self) -> bool {
        matches!(self.label, Label::Title | Label::Booktitle | Label::Conference | Label::Series | Label::Journal)
    }

    /// The bytes to take in before and after the words, so that pairs which start or end among them are whole.
    fn balance(&self) -> (usize, usize) {
        let (mut open, mut unopened) = ([0_usize; 7], [0_usize; 7]);
        let mut previous = ' ';
        let mut characters = self.text.chars().peekable();
        while let Some(character) = characters.next() {
            let next = characters.peek().copied().unwrap_or('a');
            if let Some((pair, role)) = Pair::of(character) {
                let is_apostrophe = pair == Pair::Single && previous.is_alphanumeric() && next.is_alphanumeric();
                let opens = match role {
                    Role::Either if character == '”' || character == '’' => false,
                    Role::Either => previous.is_whitespace() || open[pair as usize] == 0 && next.is_alphanumeric(),
                    role => role == Role::Opens,
                };
                match (opens, open[pair as usize]) {
                    _ if is_apostrophe => {}
                    (true, _) => open[pair as usize] += 1,
                    (false, 0) => unopened[pair as usize] += 1,
                    (false, _) => open[pair as usize] -= 1,
                }
            }
            previous = character;
        }
        let back = reach(self.before.chars().rev(), unopened, Role::Closes);
        (back, reach(self.after.chars(), open, Role::Opens))
    }

    /// The length of the signs, such as `¿`, `#` or `=`, that belong to the first word.
    fn leading_signs(&self) -> usize {
        if !self.marks_before.has(Marks::SYMBOL) || !self.is_titular() {
            return 0;
        }
        self.before.len()
            - self.before.trim_end_matches(['¿', '¡', '#', '@', '$', '=', '+', '%', '<', '\\', '§', '±']).len()
    }

    /// The length of the punctuation after the last word that belongs to the field.
    fn ending(&self, last: &Token) -> usize {
        let marks = last.after.marks;
        let run = |belongs: fn(char) -> bool| self.after.len() - self.after.trim_start_matches(belongs).len();
        if self.label == Label::Url {
            run(|sign| matches!(sign, '/' | '=' | '#' | '_'))
        } else if marks.has(Marks::QUESTION | Marks::SYMBOL) && self.is_titular() {
            let spaced = self.after.trim_start().starts_with(['?', '!']).then(|| run(char::is_whitespace) + 1);
            spaced
                .unwrap_or(0)
                .max(run(|sign| matches!(sign, '?' | '!' | '？' | '！' | '+' | '#' | '%' | '°' | '®' | '™' | '$')))
        } else if marks.has(Marks::DASH)
            && self.within.has(Marks::DASH)
            && self.is_titular()
            && self.words.iter().any(|word| word.shape.is_japanese())
        {
            // A Japanese subtitle stands between two dashes.
            run(|sign| matches!(sign, '-' | '‐'..='―' | '−' | '─' | '－' | '〜' | '～' | '~'))
        } else if marks.has(Marks::STOP) && self.ends_abbreviated(last) {
            self.after.chars().next().filter(|stop| matches!(stop, '.' | '．')).map_or(0, char::len_utf8)
        } else {
            0
        }
    }

    /// Whether the full stop after the last word shortens that word, as opposed to ending the field.
    fn ends_abbreviated(&self, last: &Token) -> bool {
        let goes_on = last.after.marks.has(Marks::COMMA | Marks::SEMICOLON | Marks::COLON | Marks::JOINER)
            || self.after.starts_with("..");
        match self.label {
            _ if last.shape.is_number() || last.shape.is_japanese() => false,
            label if label.is_person() => {
                let is_short = matches!(last.shape, Shape::Initial | Shape::Letter | Shape::TwoCapitals)
                    || ["Jr", "Sr", "Th", "Ch", "Ph", "Chr", "Yu", "Inc"]
                        .iter()
                        .any(|short| self.text.ends_with(short))
                        && self.within.has(Marks::COMMA);
                goes_on
                    || is_short && (self.within.has(Marks::COMMA | Marks::STOP) || last.after.marks.has(Marks::OPEN))
            }
            Label::Journal | Label::Conference | Label::Series => goes_on || self.within.has(Marks::STOP),
            Label::Location | Label::Publisher | Label::Institution | Label::Note | Label::Genre | Label::Edition => {
                goes_on || self.within.has(Marks::STOP | Marks::JOINER) && last.range().len() == 1
            }
            _ => false,
        }
    }
}

/// How many bytes of a separator it takes to reach the last of the `wanted` partners. Those with role `not` are none.
fn reach(separator: impl Iterator<Item = char>, mut wanted: [usize; 7], not: Role) -> usize {
    let (mut walked, mut reached) = (0, 0);
    for character in separator {
        walked += character.len_utf8();
        match Pair::of(character) {
            Some((pair, role)) if role != not && wanted[pair as usize] > 0 => {
                wanted[pair as usize] -= 1;
                reached = walked;
            }
            Some(_) => break,
            None => {}
        }
    }
    reached
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::tokenize;

    /// The text of a field over all the words of `text` but the first and the last.
    fn field(label: Label, text: &str) -> &str {
        let mut tokens = Vec::new();
        let lead = tokenize(text, usize::MAX, &mut tokens);
        let mut spans = [Span { label, start: 1, end: tokens.len() as u32 - 1, confidence: 0.0 }];
        place(text, lead, &tokens, &mut spans);
        spans[0].text(text)
    }

    #[test]
    fn a_field_keeps_its_own_punctuation_only() {
        for (label, text, wanted) in [
            (Label::Author, "1. Smith, J. K. (2011)", "Smith, J. K."),
            (Label::Author, "1. Smith JK. Title", "Smith JK"),
            (Label::Author, "1. J. Smith. Title", "J. Smith"),
            (Label::Title, "1. “Who pays?” In", "Who pays?"),
            (Label::Title, "1. (Re)reading maps (a guide). In", "(Re)reading maps (a guide)"),
            (Label::Title, "1. “On ‘good’ and ‘bad’,” In", "On ‘good’ and ‘bad’"),
            (Label::Title, "1. \"Big\" data in C++. In", "\"Big\" data in C++"),
            (Label::Title, "1「『源氏』の話―その一―」2", "『源氏』の話―その一―"),
            (Label::Journal, "1. Phys. Rev. Lett. 71", "Phys. Rev. Lett."),
            (Label::Journal, "1. Occup Nutr. 2020", "Occup Nutr"),
            (Label::Title, "1. \"=SUM(A1) at 5%\". In", "=SUM(A1) at 5%"),
            (Label::Location, "1. Frankfurt/M. 1998", "Frankfurt/M."),
            (Label::Year, "Smith (2011). Title", "2011"),
        ] {
            assert_eq!(field(label, text), wanted);
        }
    }
}
