//! Training the list finder.

#[path = "../../../tests/lists/pages.rs"]
mod pages;

use pages::{LIST, paper, wanted};
use shoshi::Label;
use shoshi::lists::{Finder, ListModel};
use shoshi_train::Example;
use shoshi_train::lists::{Material, train};

#[test]
fn a_finder_trained_on_a_few_references_is_the_same_each_time_and_finds_a_list() {
    let examples = LIST.map(|(_, text)| {
        let (year, mut example) = (text.find('(').unwrap(), Example::default());
        example.push(Some(Label::Author.into()), &text[..year]);
        example.push(Some(Label::Year.into()), &text[year..year + 8]);
        example.push(Some(Label::Title.into()), &text[year + 8..]);
        example
    });
    let mut material = Material::default();
    material.add_references(&examples);
    let [first, second] = [(); 2].map(|()| {
        let mut bytes = Vec::new();
        train(&material, 150, &mut bytes, drop).unwrap();
        bytes
    });
    assert!(first == second);
    let mut finder = Finder::new(&ListModel::from_bytes(first.into()).unwrap());
    paper().lines().for_each(|line| finder.line(line, None).unwrap());
    finder.finish();
    assert_eq!(std::iter::from_fn(|| finder.next_reference()).map(|found| found.text).collect::<Vec<_>>(), wanted());
}
