//! Training and adapting the default method.

use shoshi::dictionary::Kinds;
use shoshi::{Label, Model, Parser};
use shoshi_train::dictionary::Entries;
use shoshi_train::eval::is_wholly_right;
use shoshi_train::{Corpus, Example, Learner, Mark, Options, train};

/// Makes the words of references.
struct Words(fastrand::Rng);

impl Words {
    fn pick(&mut self, choices: &str) -> String {
        self.0.choice(choices.split('|').collect::<Vec<_>>()).unwrap().into()
    }

    fn of(&mut self, label: Label) -> String {
        match label {
            Label::Author => {
                format!("{}. {}", self.0.uppercase(), self.pick("Okafor|Lindqvist|Tanaka|Moreau|Novak|Brandt"))
            }
            Label::Title => format!(
                "{} {}",
                self.pick("Tidal mills|Old maps|Salt roads"),
                self.pick("of the north|in decline|and their use")
            ),
            Label::Journal => self.pick("Water History|Rural Studies|Coastal Review|Imago Mundi"),
            Label::Year => self.0.u32(1950..2020).to_string(),
            Label::Pages => format!("{}-{}", self.0.u32(1..99), self.0.u32(100..300)),
            _ => self.0.u32(1..60).to_string(),
        }
    }
}

/// References in a style such as `{author}: {title}`.
fn corpus(style: &str, count: usize, seed: u64) -> Vec<Example> {
    let mut words = Words(fastrand::Rng::with_seed(seed));
    let mut render = || {
        let mut example = Example::default();
        for (index, piece) in style.split(['{', '}']).enumerate() {
            match Label::from_name(piece).filter(|_| index % 2 == 1) {
                Some(label) => example.push(Some(label.into()), &words.of(label)),
                None => example.push(None, piece),
            }
        }
        example
    };
    (0..count).map(|_| render()).collect()
}

const USUAL: &str = "{author} and {author}. {title}. {journal} {volume}, pp. {pages}, {year}.";
const HOUSE: &str = "{journal} / {pages} / {title} = {volume} = {author} + {year}";

fn trained(corpora: &[&[Example]], options: &Options) -> Vec<u8> {
    let corpora: Vec<_> = corpora.iter().map(|examples| Corpus { examples, weight: None }).collect();
    train(&corpora, options, &|_, _| {}).unwrap()
}

fn open(file: Vec<u8>) -> Model {
    Model::from_bytes(file.into(), None).unwrap()
}

fn right(model: &Model, examples: &[Example]) -> usize {
    let mut parser = Parser::new(model);
    examples.iter().filter(|example| is_wholly_right(example, parser.parse(&example.text).unwrap())).count()
}

#[test]
fn the_seed_alone_decides_the_file() {
    let examples = corpus(HOUSE, 60, 1);
    let on_threads = |threads, seed| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| trained(&[&examples], &Options { passes: Some(4), seed, ..Options::default() }))
    };
    let file = on_threads(2, 0);
    assert!(file == on_threads(1, 0));
    assert!(file != on_threads(2, 1));
    assert_eq!(right(&open(file), &corpus(HOUSE, 50, 2)), 50);
}

#[test]
fn adapting_learns_a_house_style_and_keeps_the_rest() {
    let default = Model::embedded().unwrap();
    let mut words = Entries::default();
    words.add(Kinds::JOURNAL, "Quarterly Zeugma");
    let options = Options { from: Some(default.clone()), words: Some(words), passes: Some(8), ..Options::default() };
    let adapted = open(trained(&[&corpus(HOUSE, 40, 1)], &options));
    let (house, usual) = (corpus(HOUSE, 50, 2), corpus(USUAL, 50, 3));
    assert!(right(&default, &house) < 25);
    assert_eq!(right(&adapted, &house), 50);
    assert!(right(&adapted, &usual) >= 49);
    assert!(adapted.dictionary().kinds("Quarterly Zeugma").has(Kinds::JOURNAL));
    assert!(!default.dictionary().kinds("Quarterly Zeugma").has(Kinds::JOURNAL));
}

#[test]
fn a_coarse_corpus_does_not_teach_its_convention() {
    // One `author` for the list, and cue words and punctuation inside the fields.
    let coarsen = |example: &Example| {
        let pieces: Vec<_> = example.pieces().map(|(_, text)| text).collect();
        let mut coarse = Example::default();
        let marks = [Label::Author.into(), Label::Title.into(), Label::Journal.into(), Mark::Numbers, Mark::Date];
        for (mark, range) in marks.into_iter().zip([0..4, 4..6, 6..8, 8..12, 12..14]) {
            let text = pieces[range].concat();
            coarse.push(Some(mark), text.trim_end());
            coarse.push(None, &text[text.trim_end().len()..]);
        }
        coarse
    };
    let coarse: Vec<_> = corpus(USUAL, 400, 1).iter().map(coarsen).collect();
    let options = Options { learner: Learner::Quick, passes: Some(5), ..Options::default() };
    let mut parser = Parser::new(&open(trained(&[&coarse, &corpus(USUAL, 5, 2)], &options)));
    for example in corpus(USUAL, 20, 3) {
        assert_eq!(Example::from_spans(&example.text, parser.parse(&example.text).unwrap()), example);
    }
}

#[test]
fn corpora_without_labels_are_refused() {
    let examples = corpus("only prose", 3, 1);
    let error = train(&[Corpus { examples: &examples, weight: None }], &Options::default(), &|_, _| {}).unwrap_err();
    assert_eq!(error.to_string(), "there is no labelled reference to train on");
}
