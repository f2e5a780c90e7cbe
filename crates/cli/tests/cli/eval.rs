use std::collections::HashSet;

use shoshi::{Model, Span};
use shoshi_train::eval::{self, Class, Fault, Prediction, Score, Share};
use shoshi_train::{Example, Mark};

use crate::{objects, run, stderr, stdout};

const GOLD: &str =
    "<author Ota M>, <author Lee K>. <title Tides and mills>. <journal Brine>, pp. <pages 1-9>, <year 1999>.";

/// Reads `<label text>` as a segment.
fn example(marked: &str) -> Example {
    let mut example = Example::default();
    for (index, piece) in marked.split(['<', '>']).enumerate() {
        match piece.split_once(' ').filter(|_| index % 2 == 1) {
            Some((label, text)) => example.push(Mark::from_name(label), text),
            None => example.push(None, piece),
        }
    }
    example
}

fn prediction(marked: &str, confidence: f32) -> Prediction {
    let span = |segment: shoshi_train::Segment| match segment.mark? {
        Mark::Exact(label) => {
            Some(Span { label, start: segment.range.start as u32, end: segment.range.end as u32, confidence })
        }
        _ => None,
    };
    Prediction { spans: example(marked).segments.into_iter().filter_map(span).collect(), confidence }
}

fn score_change(from: &str, to: &str) -> Score {
    Score::new(&[example(GOLD)], &[prediction(&GOLD.replace(from, to), 1.0)])
}

fn share(right: usize, all: usize) -> Share {
    Share { right, all }
}

#[test]
fn cue_words_punctuation_and_coarse_marks_do_not_make_a_reference_wrong() {
    let coarse = example("<author Ota M and Lee K.> <journal Brine> <volume+ 4(2), pp. 1-9> <date (May 1999)>");
    let fine = "<author Ota M> and <author Lee K>. <conference Brine> <volume 4>(<issue 2>), pp. <pages 1-9> (<month May> <year 1999>)";
    assert!(eval::is_wholly_right(&coarse, &prediction(fine, 1.0).spans));
    assert!(!eval::is_wholly_right(&coarse, &prediction(&fine.replace("<month May>", "May"), 1.0).spans));
    let score = Score::new(&[coarse], &[prediction(fine, 1.0)]);
    assert_eq!((score.tokenisation, score.people, score.edges), (share(1, 1), share(0, 0), share(0, 0)));
}

#[test]
fn each_kanji_is_a_word() {
    let gold = example("<author 山田太郎><title 文字認識>");
    assert!(!eval::is_wholly_right(&gold, &prediction("<author 山田太郎文><title 字認識>", 1.0).spans));
}

#[test]
fn errors_are_sorted_by_their_cause() {
    for (from, to, fault) in [
        ("Tides and mills>", "Tides> and <journal mills>", Fault::OverSplit),
        ("mills>. <journal Brine>", "mills. Brine>", Fault::UnderSplit),
        ("Tides and mills>. <journal Brine>", "Tides> and <journal mills. Brine>", Fault::BothSplits),
        ("<journal", "<publisher", Fault::WrongLabel),
    ] {
        assert_eq!(score_change(from, to).wrong, [(0, fault)]);
    }
    let score = score_change("<journal", "<publisher");
    assert_eq!((score.f1, score.field_recall, score.tokenisation), (share(8, 10), share(5, 6), share(1, 1)));
    assert_eq!(score.confusion[Class::Container as usize][Class::Publisher as usize], 1);
}

#[test]
fn joined_people_and_loose_edges_are_counted_although_the_reference_is_right() {
    let joined = score_change("M>, <author Lee", "M, Lee");
    assert_eq!((joined.whole, joined.people), (share(1, 1), share(0, 2)));
    let loose = score_change("pp. <pages 1-9>", "<pages pp. 1-9>");
    assert_eq!((loose.whole, loose.people, loose.edges), (share(1, 1), share(2, 2), share(5, 6)));
}

#[test]
fn confidence_is_judged_by_rank_and_by_value() {
    let wrong = GOLD.replace("<title", "<note");
    let predictions = [(&*wrong, 0.25), (GOLD, 0.75), (GOLD, 0.75), (GOLD, 0.75), (&*wrong, 0.75)];
    let score =
        Score::new(&vec![example(GOLD); 5], &predictions.map(|(marked, confidence)| prediction(marked, confidence)));
    assert_eq!((score.whole, score.top80, score.ece), (share(3, 5), share(3, 4), 0.05));
}

#[test]
fn each_text_is_held_out_of_exactly_one_fold() {
    let corpus: Vec<_> = (0..14).map(|number| example(&GOLD.replace("1999", &format!("199{}", number % 10)))).collect();
    let mut seen = Vec::new();
    let predictions = eval::cross_validate(&[corpus.clone(), corpus[..3].into()], 5, |training| {
        seen.push(training.concat().into_iter().map(|example| example.text).collect::<HashSet<_>>());
        Model::embedded()
    });
    assert!(predictions.unwrap().concat().iter().all(|prediction| !prediction.spans.is_empty()));
    assert!(corpus.iter().all(|example| seen.iter().filter(|texts| !texts.contains(&example.text)).count() == 1));
    assert!(eval::cross_validate(&[corpus], 11, |_| Model::embedded()).is_err());
}

#[test]
fn the_command_prints_figures_and_wrong_references() {
    let right = "<author Whitlock, R. T.> (<year 1997>). <title Sharecropping in the river counties>. \
                 <journal Agrarian Studies>, <volume 18>(<issue 1>), <pages 1–27>.";
    let line = |marked: &str| serde_json::to_string(&example(marked)).unwrap() + "\n";
    let corpus = line(right) + &line(&right.replace("<journal", "<publisher"));
    assert_eq!(objects(stdout(&["eval", "--format", "jsonl", "-"], &corpus))[0]["whole"], 0.5);
    let report = stdout(&["eval", "--errors", "--confusion", "-"], &corpus);
    for part in
        ["whole         0.500", "want \\ got", "Reference 2, wrong label", "! publisher   journal     Agrarian Studies"]
    {
        assert!(report.contains(part), "{part}\nis not in\n{report}");
    }
}

#[test]
fn cross_validation_trains_on_the_corpus_itself() {
    // The built-in model would never call these words a publisher.
    let line = |year| example(&GOLD.replace("<title", "<publisher").replace("1999", &format!("{year}")));
    let corpus: String = (1980..2010).map(|year| serde_json::to_string(&line(year)).unwrap() + "\n").collect();
    let whole = |options: &[&str]| {
        objects(stdout(&[&["eval", "--format", "jsonl", "-"], options].concat(), &corpus))[0]["whole"].clone()
    };
    assert_eq!((whole(&[]), whole(&["--folds", "3", "--learner", "quick"])), (0.0.into(), 1.0.into()));
    assert!(stderr(&run(&["eval", "--method", "crf", "-"], &corpus)).contains("--folds"));
}
