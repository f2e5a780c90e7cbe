//! The parts of a paper, known by their headings.

use serde::{Deserialize, Serialize};

/// A class of section.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Section {
    /// The abstract.
    Abstract,
    /// The introduction.
    Introduction,
    /// Related work and background.
    RelatedWork,
    /// Methods, materials and models.
    Method,
    /// Experiments and results.
    Results,
    /// The discussion.
    Discussion,
    /// Conclusions and future work.
    Conclusion,
    /// Thanks and funding.
    Acknowledgements,
    /// Appendices, and text that no heading explains.
    Other,
}

/// How words in headings begin, and what they mean. The first that a heading holds decides.
const CUES: [(Section, &[&str]); 9] = [
    (Section::Acknowledgements, &["acknowledg", "funding"]),
    (Section::Other, &["appendi", "supplementa", "author contribution", "competing interest", "conflict of interest"]),
    (Section::Abstract, &["abstract ", "author summary"]),
    (Section::Introduction, &["introduction", "motivation"]),
    (
        Section::RelatedWork,
        &["related work", "related research", "previous ", "prior work", "literature review", "background"],
    ),
    (Section::Conclusion, &["conclu", "future ", "further work", "outlook", "final remarks"]),
    (Section::Method, &["experimental procedure", "experimental section", "materials ", "material and "]),
    (Section::Results, &["result", "experiment", "evaluation", "findings", "empirical", "error analysis"]),
    (Section::Discussion, &["discussion", "limitations"]),
];

/// In words, as in `Acknowledgments and Disclosure of Funding`.
const LONGEST_THANKS: usize = 5;

impl Section {
    /// Every class, in the order of a paper.
    pub const ALL: [Self; 9] = {
        use Section::*;
        [Abstract, Introduction, RelatedWork, Method, Results, Discussion, Conclusion, Acknowledgements, Other]
    };

    /// The name in output and on the command line.
    pub fn name(self) -> &'static str {
        const NAMES: [&str; 9] = [
            "abstract",
            "introduction",
            "related-work",
            "method",
            "results",
            "discussion",
            "conclusion",
            "acknowledgements",
            "other",
        ];
        NAMES[self as usize]
    }

    /// The class that a heading names outright, such as `4 Experimental Results`.
    pub fn named(heading: &str) -> Option<Self> {
        let words = words(heading);
        let holds = |cue: &&str| words.contains(&format!(" {cue}"));
        // A heading that is a sentence about funding thanks nobody.
        let fits = |section| section != Self::Acknowledgements || words.split_whitespace().count() <= LONGEST_THANKS;
        let cued = CUES.iter().find(|(section, cues)| fits(*section) && cues.iter().any(holds));
        let cued = cued.map(|(section, _)| *section);
        cued.or_else(|| holds(&"method").then_some(Self::Method))
    }
}

/// Whether a heading is that of a reference list.
pub(super) fn heads_references(heading: &str) -> bool {
    const HEADINGS: [&str; 6] =
        ["references", "bibliography", "literature cited", "works cited", "references and notes", "reference list"];
    HEADINGS.contains(&words(heading).trim())
}

/// The heading's words in lower case, each with a space on both sides.
fn words(heading: &str) -> String {
    let words = heading.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
    words.fold(" ".into(), |all, word| all + &word.to_lowercase() + " ")
}

/// Follows a paper's headings in order. A heading such as `3 Our Parser` is known only by its place.
#[derive(Default)]
pub(super) struct Outline {
    current: Option<Section>,
    /// Whether a heading named the current class. Its subsections then keep that class.
    named: bool,
}

impl Outline {
    /// The class of the text under the next heading.
    pub fn enter(&mut self, heading: &str, nested: bool) -> Section {
        use Section::*;
        let nested = nested || is_subsection(heading);
        let named = match (Section::named(heading), self.current) {
            (None, None) if words(heading) == " summary " => Some(Abstract),
            (None, Some(Method | Results | Discussion)) if words(heading).starts_with(" summary ") => Some(Conclusion),
            // Medical journals call their introduction so.
            (Some(RelatedWork), None | Some(Abstract)) => Some(Introduction),
            (named, _) => named,
        };
        let section = match (named, self.current) {
            (_, Some(current)) if nested && (self.named || named.is_none()) => return current,
            (Some(named), _) => named,
            (None, None) => Other,
            (None, Some(Abstract)) => Introduction,
            (None, Some(current)) if heading.trim().is_empty() => current,
            (None, Some(Introduction | RelatedWork)) => Method,
            (None, Some(Acknowledgements | Conclusion)) => Other,
            (None, Some(current)) => current,
        };
        self.named = named.is_some();
        self.current = Some(section).filter(|_| self.named || self.current.is_some());
        section
    }
}

/// Whether the heading has a number such as `3.1`.
fn is_subsection(heading: &str) -> bool {
    let rest = heading.trim_start().trim_start_matches(|digit: char| digit.is_ascii_digit());
    matches!(rest.as_bytes(), [b'.', b'1'..=b'9', ..])
}

#[cfg(test)]
mod tests {
    use super::Section::*;
    use super::*;

    #[test]
    fn headings_are_known_by_words_and_by_place() {
        let mut outline = Outline::default();
        for (heading, section) in [
            ("", Other),
            ("ABSTRACT", Abstract),
            ("1 Background", Introduction),
            ("2 Previous Work.", RelatedWork),
            ("3 Abstraction over Trees", Method),
            ("4 Results and Discussion", Results),
            ("4.1 Methods compared", Results),
            ("5 Why it works", Results),
            ("Funding for research should be increased", Results),
            ("6 Summary", Conclusion),
            ("Experimental procedures", Method),
            ("Acknowledgments", Acknowledgements),
            ("A Proofs", Other),
        ] {
            assert_eq!(outline.enter(heading, false), section, "{heading}");
        }
    }
}
