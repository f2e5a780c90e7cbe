//! The part of a word that its inflected forms share. Stored books and the chunker depend on this definition.

/// Irregular forms, after the one whose stem they take.
const IRREGULAR: [&[&str]; 27] = [
    &["be", "is", "are", "was", "were", "been", "being"],
    &["have", "has", "had"],
    &["do", "does", "did", "done", "doing"],
    &["go", "goes", "went", "gone", "going"],
    &["a", "an"],
    &["this", "these"],
    &["show", "shown"],
    &["give", "gave", "given"],
    &["take", "took", "taken"],
    &["make", "made"],
    &["find", "found"],
    &["see", "saw", "seen"],
    &["know", "knew", "known"],
    &["lead", "led"],
    &["choose", "chose", "chosen"],
    &["draw", "drew", "drawn"],
    &["grow", "grew", "grown"],
    &["write", "wrote", "written"],
    &["build", "built"],
    &["hold", "held"],
    &["keep", "kept"],
    &["seek", "sought"],
    &["think", "thought"],
    &["become", "became"],
    &["say", "said"],
    &["analyse", "analysis", "analyze", "analyzes", "analyzed", "analyzing"],
    &["hypothese", "hypothesis"],
];

/// The stem of a lower-case word: `studi` for `study`, `studies` and `studied`.
pub fn stem(word: &str) -> String {
    let word = IRREGULAR.iter().find(|forms| forms.contains(&word)).map_or(word, |forms| forms[0]);
    let has_vowel = |rest: &&str| rest.len() > 1 && rest.contains(['a', 'e', 'i', 'o', 'u', 'y']);
    let word = word.strip_suffix('s').filter(|rest| rest.len() > 2 && !rest.ends_with(['s', 'u', 'i'])).unwrap_or(word);
    let ending = word.strip_suffix("ing").or(word.strip_suffix("ed").filter(|rest| !rest.ends_with('e')));
    let mut stem = ending.filter(has_vowel).unwrap_or(word).to_owned();
    match stem.as_bytes() {
        [_, _, .., before, last] if before == last && last.is_ascii_lowercase() && *last != b's' => drop(stem.pop()),
        // `us` and `not` are words of their own.
        b"us" | b"not" if stem != word => stem.push('e'),
        b"note" => {}
        [_, _, _, .., b'e'] => drop(stem.pop()),
        [_, _, .., b'y'] => stem.replace_range(stem.len() - 1.., "i"),
        _ => {}
    }
    stem
}

/// Spellings that have this stem. They hold all its real forms, and some that no one writes.
pub fn forms(wanted: &str) -> Vec<String> {
    let (start, last) = wanted.split_at(wanted.char_indices().next_back().map_or(0, |(at, _)| at));
    let bases = [wanted.to_owned(), format!("{wanted}{last}"), format!("{start}y"), start.to_owned()];
    let regular =
        bases.iter().flat_map(|base| ["", "e", "s", "es", "ed", "ing", "ings"].map(|end| format!("{base}{end}")));
    let irregular = IRREGULAR.iter().filter(|forms| stem(forms[0]) == wanted).flat_map(|forms| forms.iter());
    let mut forms: Vec<_> =
        regular.chain(irregular.map(|&form| form.into())).filter(|form| stem(form) == wanted).collect();
    forms.sort();
    forms.dedup();
    forms
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forms_of_a_word_share_a_stem_and_other_words_do_not() {
        let families = [
            "study studies studied studying",
            "use uses used using",
            "us",
            "note notes noted noting",
            "not",
            "show shows showed shown",
            "refer refers referred",
            "discuss discusses discussed",
            "propose proposed proposing",
            "need needs needed",
            "add adds added",
            "analysis analyses analyzed",
        ];
        let mut stems = Vec::new();
        for family in families {
            let shared = stem(family.split(' ').next().unwrap());
            for word in family.split(' ') {
                assert_eq!(stem(word), shared, "{word}");
                assert!(forms(&shared).contains(&word.into()), "{word}");
            }
            assert!(!stems.contains(&shared), "{family}");
            stems.push(shared);
        }
    }
}
