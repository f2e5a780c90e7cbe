//! The lexicon: the words of every language, by what they mean. `languages/README.md` describes the lists.

pub mod hyphens;
pub mod months;
mod sieve;
mod words;

pub use sieve::Sieve;
pub use words::Words;

include!(concat!(env!("OUT_DIR"), "/lexicon.rs"));

#[cfg(test)]
mod tests {
    #[test]
    fn the_lists_are_those_that_are_described() {
        let names = |text: &'static str, start| {
            text.lines().filter_map(move |line: &str| line.strip_prefix(start)?.split('`').next())
        };
        let compiled = std::collections::BTreeSet::from_iter(names(
            include_str!(concat!(env!("OUT_DIR"), "/lexicon.rs")),
            "/// `",
        ));
        let described = names(include_str!("../../languages/README.md"), "| `").collect();
        assert_eq!(Vec::from_iter(compiled.symmetric_difference(&described)), Vec::<&&str>::new());
    }
}
