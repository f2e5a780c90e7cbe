//! References that point to earlier ones.

use shoshi::Model;
use shoshi::record::{History, Record};

use crate::support::{cases, marked, value};

const LISTS: &str = include_str!("cases/lists.txt");

#[test]
fn pointers_take_the_values_of_their_reference() {
    let model = Model::embedded().unwrap();
    let mut faults = Vec::new();
    for list in cases(LISTS).chunk_by(|a, b| a.kind == b.kind) {
        let mut history = History::new();
        for case in list {
            faults.extend(case.faults(history.record(&case.text, &case.spans, model.dictionary()).as_ref()));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn records_built_apart_give_the_same_list() {
    let model = Model::embedded().unwrap();
    let (mut sequential, mut apart) = (History::new(), History::new());
    for case in cases(LISTS) {
        let record = match Record::new(&case.text, &case.spans, model.dictionary()) {
            Some(record) if record.back_reference.is_some() => {
                apart.record(&case.text, &case.spans, model.dictionary())
            }
            record => {
                apart.remember(&case.text, &case.spans);
                record
            }
        };
        assert_eq!(record, sequential.record(&case.text, &case.spans, model.dictionary()));
    }
}

#[test]
fn the_history_is_bounded_and_can_be_cleared() {
    let model = Model::embedded().unwrap();
    let title = |history: &mut History, line: &str| {
        let (text, spans) = marked(line);
        value(&history.record(&text, &spans, model.dictionary()).unwrap(), "title")
    };
    for (between, expected) in [(History::REACH - 1, "Slate"), (History::REACH, "")] {
        let mut history = History::new();
        title(&mut history, "{a Pryce, O.} {t Slate}.");
        for _ in 0..between {
            title(&mut history, "{a Lamb, C.} {t Chains}.");
        }
        assert_eq!(title(&mut history, "{a Pryce}, op. cit."), expected);
        history.clear();
        assert_eq!(title(&mut history, "Ibid."), "");
    }
}
