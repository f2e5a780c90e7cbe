//! The HTML tags and entities that come along when a reference is pasted.

/// A piece of markup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Markup {
    /// A tag that only styles text, such as `<i>`.
    Tag,
    /// An entity, or a tag such as `<br>` that stands for a space.
    Character(char),
}

/// Longer tags and entities are taken as text, which keeps scanning linear.
const LONGEST_TAG: usize = 512;
const LONGEST_ENTITY: usize = 12;

/// The markup at the start of `text`, with its length in bytes.
///
/// Only known names count, so `<0610:GFOL>` in a DOI, `<https://…>` and `R&D;` are text.
pub fn markup(text: &str) -> Option<(Markup, usize)> {
    match text.as_bytes().first()? {
        b'<' => tag(text),
        b'&' => entity(text).map(|(character, length)| (Markup::Character(character), length)),
        _ => None,
    }
}

fn tag(text: &str) -> Option<(Markup, usize)> {
    const STYLES: &str =
        "a b i u em strong sub sup span small font cite q abbr tt code nobr wbr italic bold sc scp inf";
    const BREAKS: &str = "br p div li ul ol td tr";
    let rest = text[1..].strip_prefix('/').unwrap_or(&text[1..]);
    let (name, rest) = rest.split_at(rest.bytes().take(8).take_while(u8::is_ascii_alphabetic).count());
    let among = |names: &str| names.split(' ').any(|known| known.eq_ignore_ascii_case(name));
    let found = if among(STYLES) { Markup::Tag } else { among(BREAKS).then_some(Markup::Character(' '))? };
    let close = rest.bytes().take(LONGEST_TAG).position(|byte| byte == b'>' || byte == b'<')?;
    let attributes = &rest[..close];
    let well_formed = matches!(attributes.trim(), "" | "/") || attributes.starts_with(' ') && attributes.contains('=');
    (well_formed && rest.as_bytes()[close] == b'>').then_some((found, text.len() - rest.len() + close + 1))
}

fn entity(text: &str) -> Option<(char, usize)> {
    text.as_bytes().get(1).filter(|&&next| next != b' ')?;
    let end = text.bytes().take(LONGEST_ENTITY).position(|byte| byte == b';')?;
    let name = &text[1..end];
    let character = match name.strip_prefix('#') {
        Some(number) => {
            let (digits, radix) = number.strip_prefix(['x', 'X']).map_or((number, 10), |digits| (digits, 16));
            char::from_u32(u32::from_str_radix(digits, radix).ok()?).filter(|c| !c.is_control() || c.is_whitespace())?
        }
        None => named(name).or_else(|| accented(name)).or_else(|| greek(name))?,
    };
    Some((character, end + 1))
}

#[rustfmt::skip]
fn named(name: &str) -> Option<char> {
    Some(match name {
        "amp" | "AMP" => '&', "lt" => '<', "gt" => '>', "quot" => '"', "apos" => '\'',
        "nbsp" => '\u{a0}', "thinsp" => '\u{2009}', "ensp" => '\u{2002}', "emsp" => '\u{2003}', "shy" => '\u{ad}',
        "ndash" => '–', "mdash" => '—', "minus" => '−', "hyphen" => '‐', "hellip" => '…', "middot" => '·', "bull" => '•',
        "lsquo" => '‘', "rsquo" => '’', "sbquo" => '‚', "ldquo" => '“', "rdquo" => '”', "bdquo" => '„',
        "laquo" => '«', "raquo" => '»', "lsaquo" => '‹', "rsaquo" => '›', "iexcl" => '¡', "iquest" => '¿',
        "szlig" => 'ß', "aelig" => 'æ', "AElig" => 'Æ', "oelig" => 'œ', "OElig" => 'Œ', "oslash" => 'ø', "Oslash" => 'Ø',
        "eth" => 'ð', "ETH" => 'Ð', "thorn" => 'þ', "THORN" => 'Þ', "lstrok" => 'ł', "Lstrok" => 'Ł',
        "deg" => '°', "plusmn" => '±', "times" => '×', "micro" => 'µ', "le" => '≤', "ge" => '≥', "rarr" => '→',
        "prime" => '′', "sect" => '§', "para" => '¶', "copy" => '©', "reg" => '®', "trade" => '™', "ordm" => 'º',
        "ordf" => 'ª', "sup2" => '²', "sup3" => '³', "euro" => '€', "pound" => '£', "yen" => '¥',
        _ => return None,
    })
}

/// Names such as `eacute`: a letter, then its accent.
#[rustfmt::skip]
fn accented(name: &str) -> Option<char> {
    let mut letters = name.chars();
    let base = letters.next()?;
    let accent = match letters.as_str() {
        "grave" => '\u{300}', "acute" => '\u{301}', "circ" => '\u{302}', "tilde" => '\u{303}', "macr" => '\u{304}',
        "breve" => '\u{306}', "dot" => '\u{307}', "uml" => '\u{308}', "ring" => '\u{30a}', "dblac" => '\u{30b}',
        "caron" => '\u{30c}', "cedil" => '\u{327}', "ogon" => '\u{328}',
        _ => return None,
    };
    unicode_normalization::char::compose(base, accent)
}

fn greek(name: &str) -> Option<char> {
    const NAMES: &str = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigmaf \
                         sigma tau upsilon phi chi psi omega";
    let index = NAMES.split(' ').position(|known| known.eq_ignore_ascii_case(name))?;
    let first = if name.starts_with(char::is_uppercase) { 'Α' } else { 'α' };
    char::from_u32(first as u32 + index as u32).filter(|letter| letter.is_alphabetic())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_and_entities_are_recognised() {
        assert_eq!(markup("</I> x"), Some((Markup::Tag, 4)));
        assert_eq!(markup("<span class=\"a\">x"), Some((Markup::Tag, 16)));
        assert_eq!(markup("<br />"), Some((Markup::Character(' '), 6)));
        for (text, character) in [("&amp;", '&'), ("&#x2013;", '–'), ("&#233;", 'é'), ("&Ouml;", 'Ö'), ("&Omega;", 'Ω')]
        {
            assert_eq!(markup(text), Some((Markup::Character(character), text.len())));
        }
    }

    #[test]
    fn look_alikes_stay_text() {
        for text in
            ["<0610:GFOL>", "<https://a.org>", "<a and b>", "<i", "&D;", "& Smith;", "&#0;", "&#xD800;", "&", "&;"]
        {
            assert_eq!(markup(text), None, "{text}");
        }
    }
}
