//! TeX's markup in a BibTeX value, before and after the `biblatex` crate has resolved it.

use std::borrow::Cow;

use super::values;
use crate::record::Text;

/// A character that is markup, unless it is spelt out.
struct Mark {
    shown: char,
    /// One of Unicode's noncharacters, which takes its place while the markup is read.
    stand_in: char,
    spellings: &'static [&'static str],
}

/// BibTeX counts escaped braces too, so writers give a lone one an invisible partner.
const MARKS: [Mark; 4] = [
    Mark { shown: '{', stand_in: '\u{fdd0}', spellings: &[r"\{\vphantom{\}}", r"\{", r"\textbraceleft"] },
    Mark { shown: '}', stand_in: '\u{fdd1}', spellings: &[r"\vphantom{\{}\}", r"\}", r"\textbraceright"] },
    Mark { shown: '\\', stand_in: '\u{fdd2}', spellings: &[r"\textbackslash"] },
    Mark { shown: '~', stand_in: '\u{fdd3}', spellings: &[r"\textasciitilde", r"\~{}"] },
];

/// Commands that the crate lacks, or misreads after an accent, with their characters.
const LETTERS: &str = "iı jȷ alphaα betaβ gammaγ deltaδ epsilonε varepsilonε zetaζ etaη thetaθ varthetaθ iotaι kappaκ \
    lambdaλ muμ nuν xiξ piπ rhoρ sigmaσ tauτ upsilonυ phiφ varphiφ chiχ psiψ omegaω GammaΓ DeltaΔ ThetaΘ LambdaΛ XiΞ PiΠ \
    SigmaΣ UpsilonΥ PhiΦ PsiΨ OmegaΩ times× pm± le≤ leq≤ ge≥ geq≥ infty∞ sim∼ approx≈ to→ rightarrow→ ellℓ textdegree°";

/// The character of the command that starts `text`, and the text after it.
fn letter(text: &str) -> Option<(char, &str)> {
    let text = text.strip_prefix('\\')?;
    let after = text.trim_start_matches(|one: char| one.is_ascii_alphabetic());
    let name = &text[..text.len() - after.len()];
    let find = |name: &str| {
        let mut signs = LETTERS.split(' ').filter_map(|known| known.strip_prefix(name)?.chars().next());
        signs.find(|sign| !sign.is_ascii())
    };
    let sign = find(name).or_else(|| find(name.strip_prefix("text")?))?;
    // TeX drops the space that ends a command's name.
    Some((sign, after.strip_prefix("{}").or(after.strip_prefix(' ').filter(|_| name.len() == 1)).unwrap_or(after)))
}

/// A list of names with each `and` that parts them in lower case, between single spaces.
pub fn with_lower_ands(names: &str) -> String {
    let mut depth = 0usize;
    let word = |word| {
        let is_and = depth == 0 && "and".eq_ignore_ascii_case(word);
        depth = (depth + word.matches('{').count()).saturating_sub(word.matches('}').count());
        if is_and { "and" } else { word }
    };
    names.split_ascii_whitespace().map(word).collect::<Vec<_>>().join(" ")
}

/// The value with stand-ins for the marks that it spells out, which [`plain`] brings back.
pub fn guarded(value: &str) -> Cow<'_, str> {
    if !value.contains('\\') {
        return value.into();
    }
    let (mut guarded, mut rest) = (String::new(), value);
    while let Some(at) = rest.find('\\') {
        let spelt = MARKS.iter().find_map(|mark| {
            Some((mark.stand_in, mark.spellings.iter().find_map(|spelling| rest[at..].strip_prefix(spelling))?))
        });
        if let Some((stand_in, after)) = spelt.or_else(|| letter(&rest[at..])) {
            guarded.push_str(&rest[..at]);
            guarded.push(stand_in);
            rest = after;
        } else {
            // The second backslash of a line break starts nothing.
            let (kept, after) = rest.split_at(at + if rest[at..].starts_with(r"\\") { 2 } else { 1 });
            guarded.push_str(kept);
            rest = after;
        }
    }
    (guarded + rest).into()
}

/// Drops what the crate leaves of commands such as `\emph{…}` and `{\it …}`, and makes `~` a space.
pub fn plain(value: &str) -> Text<'static> {
    let mut parts = value.split('\\');
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let rest = part.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
        let command = &part[..part.len() - rest.len()];
        let is_style =
            rest.starts_with('{') && rest.len() > 2 || ["it", "em", "bf", "sc", "tt", "rm", "sl"].contains(&command);
        plain.push_str(if is_style { rest } else { part });
    }
    let shown = |character| match character {
        '{' | '}' => None,
        '~' => Some(' '),
        _ => Some(MARKS.iter().find(|mark| mark.stand_in == character).map_or(character, |mark| mark.shown)),
    };
    values::text(&plain.chars().filter_map(shown).collect::<String>())
}
