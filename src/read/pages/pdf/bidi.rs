//! Arabic and Hebrew are drawn as they look, from the left. This puts a line in the order that it is read in.

use super::glyph::Glyph;

const MIRRORED: [[char; 2]; 3] = [['(', ')'], ['[', ']'], ['«', '»']];

pub fn runs_leftwards(letter: char) -> bool {
    ('\u{590}'..='\u{8FF}').contains(&letter) && letter.is_alphabetic()
}

/// Each glyph's `follows_space` must say whether a space parts it from the one before, and still does afterwards.
pub fn reorder(line: &mut [Glyph]) {
    let leftwards = line.iter().filter(|glyph| runs_leftwards(glyph.letter)).count();
    if leftwards == 0 {
        return;
    }
    let runs_rightwards = |letter: char| letter.is_alphabetic() && !runs_leftwards(letter);
    if leftwards >= line.iter().filter(|glyph| runs_rightwards(glyph.letter)).count() {
        reverse_with_islands(line);
    } else {
        for_each_stretch(line, |glyph| runs_rightwards(glyph.letter), runs_leftwards, reverse_with_islands);
    }
}

/// Numbers and Latin words keep their own order within a stretch that runs leftwards.
fn reverse_with_islands(stretch: &mut [Glyph]) {
    reverse(stretch);
    let is_inner = |letter: char| letter.is_alphanumeric() && !runs_leftwards(letter);
    for part in stretch.split_mut(|glyph| runs_leftwards(glyph.letter)) {
        // Latin words run on across their spaces, and numbers only across their own stops and dashes.
        let has_words = part.iter().any(|glyph| glyph.letter.is_alphabetic());
        for word in part.chunk_by_mut(|_, next| has_words || !next.follows_space) {
            for_each_stretch(word, |_| false, is_inner, reverse);
        }
    }
}

/// Visits the glyphs from the first to the last letter of some kind, between each two separators.
fn for_each_stretch(
    glyphs: &mut [Glyph],
    is_separator: impl Fn(&Glyph) -> bool,
    is_kind: impl Fn(char) -> bool,
    visit: fn(&mut [Glyph]),
) {
    for part in glyphs.split_mut(is_separator) {
        let is_kind = |glyph: &Glyph| is_kind(glyph.letter);
        if let Some((first, last)) = part.iter().position(is_kind).zip(part.iter().rposition(is_kind)) {
            visit(&mut part[first..=last]);
        }
    }
}

fn reverse(glyphs: &mut [Glyph]) {
    let mut follows_space = glyphs[0].follows_space;
    glyphs.reverse();
    for glyph in glyphs {
        std::mem::swap(&mut glyph.follows_space, &mut follows_space);
        if let Some([open, close]) = MIRRORED.into_iter().find(|pair| pair.contains(&glyph.letter)) {
            glyph.letter = if glyph.letter == open { close } else { open };
        }
    }
}
