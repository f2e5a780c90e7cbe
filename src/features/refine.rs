//! What feature set 2 adds to set 1: it tells apart words and separators that the tokenizer leaves alike.

use crate::text::letters::is_hangul;
use crate::text::{Marks, Separator, Shape, Token, mix};

/// Turns the tokens of feature set 1 into those of set 2. Their bounds and keys stay, and so the dictionary's matches.
#[inline]
pub fn refine(text: &str, tokens: &mut [Token]) {
    for at in 0..tokens.len() {
        let (marks, shape) = (tokens[at].after.marks, tokens[at].shape);
        if marks.has(Marks::JOINER | Marks::SYMBOL)
            | shape.is_japanese() & (marks != Marks::NONE)
            | (shape == Shape::Caseless)
        {
            let end = tokens.get(at + 1).map_or(text.len(), |next| next.start as usize);
            let token = &mut tokens[at];
            refine_separator(text.get(token.end as usize..end).unwrap_or_default(), &mut token.after);
            if shape == Shape::Caseless {
                refine_hangul(text.get(token.range()).unwrap_or_default(), token);
            }
        }
    }
}

fn refine_separator(printed: &str, separator: &mut Separator) {
    let mut previous = '\0';
    for sign in printed.chars() {
        let marks = match (previous, sign) {
            // In GOST and GB/T 7714, two slashes lead to the container, and one to those responsible.
            ('/', '/') => separator.marks | Marks::SEMICOLON | Marks::STOP,
            ('/', ' ') | (' ', '/') => separator.marks | Marks::COLON,
            // Chinese parts names with this comma, and fields with the other.
            (_, '、') => separator.marks,
            // Chinese and Korean quote titles in these.
            (_, '〈' | '〉') => separator.marks | Marks::QUOTE,
            (_, '<' | '>' | '＜' | '＞' | '≪' | '≫') if printed.len() > 1 => {
                separator.marks.without(Marks::SYMBOL) | Marks::QUOTE
            }
            _ => {
                previous = sign;
                continue;
            }
        };
        (*separator, previous) =
            (Separator { key: (mix(separator.key.into(), marks.0.into()) >> 16) as u16, marks }, sign);
    }
}

/// A Korean name is three syllables, of which the first is the family's. Other words tell their kind by their end.
fn refine_hangul(word: &str, token: &mut Token) {
    let (mut first, mut last, mut count) = ([0; 2], [0; 2], 0);
    for syllable in word.chars().filter(|&letter| is_hangul(letter)).map(u32::from) {
        if count < 2 {
            first[count] = syllable;
        }
        (last, count) = ([last[1], syllable], count + 1);
    }
    (token.shape, token.head, token.tail) = match count {
        0 => return,
        1 => (Shape::Syllable, first[0], last[1]),
        2 => (Shape::Caseless, mix(2, first[0]), last[1]),
        3 => (Shape::ThreeSyllables, mix(3, first[0]), last[1]),
        _ => (Shape::ManySyllables, mix(first[0], first[1]), mix(last[0], last[1])),
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refined(text: &str) -> Vec<Token> {
        let mut tokens = crate::text::tokens(text);
        refine(text, &mut tokens);
        tokens
    }

    #[test]
    fn separators_that_set_1_confuses_differ() {
        for (one, other) in [("Реки / Наука", "Реки // Наука"), ("林、河", "林，河"), ("林〈河〉", "林［河］")]
        {
            assert_eq!(crate::text::tokens(one)[0].after, crate::text::tokens(other)[0].after);
            assert_ne!(refined(one)[0].after, refined(other)[0].after, "{one}");
        }
    }

    #[test]
    fn korean_words_share_their_family_name_or_their_ending() {
        let [kim, other_kim, journal, other_journal] = refined("김민수 김서연 해양사연구 국어학연구")[..]
        else {
            panic!()
        };
        assert_eq!((kim.shape, kim.head), (Shape::ThreeSyllables, other_kim.head));
        assert_eq!(journal.tail, other_journal.tail);
    }
}
