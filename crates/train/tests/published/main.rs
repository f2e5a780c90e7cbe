//! The two published methods.

mod corpus;

use std::io::Read;

use shoshi::Label::*;
use shoshi::dictionary::Dictionary;
use shoshi::{DEFAULT_LIMIT, Error, Label, Method, Model, Parser};
use shoshi_train::dictionary::Entries;
use shoshi_train::published::Part;
use shoshi_train::{self as train, Corpus, Example, Mark, Options, Size};

const METHODS: [Method; 2] = [Method::TwoStageCrf, Method::SvmHmm];
const WESTERN: &str =
    "C. Abara, and D.E. Quill, “Charting river mouths by kite,” Delta Notes, vol.7, no.2, pp.41-58, 1999.";
const JAPANESE: &str = "中村恵・林大輔「干潟の測量について」『河口研究』第12巻第3号，2004年，15-29頁．";

/// Options with a dictionary of cue words alone, which keeps the files small.
fn options(method: Method, without: &[Part]) -> Options {
    let dictionary = Some(Entries::default().compile(Dictionary::EMPTY).unwrap());
    Options { method, without: without.to_vec(), dictionary, passes: Some(8), ..Options::default() }
}

fn file(examples: &[Example], options: &Options) -> shoshi::Result<Vec<u8>> {
    train::train(&[Corpus { examples, weight: None }], options, &|_, _| {})
}

fn open(file: Vec<u8>) -> Model {
    Model::from_bytes(file.into(), None).unwrap()
}

fn model(method: Method, without: &[Part]) -> Model {
    open(file(&corpus::references(150, 1), &options(method, without)).unwrap())
}

fn fields<'a>(model: &Model, text: &'a str) -> Vec<(Label, &'a str)> {
    Parser::new(model).parse(text).unwrap().iter().map(|span| (span.label, span.text(text))).collect()
}

/// The share of 100 new references in which every span is exactly right.
fn exact(model: &Model) -> f32 {
    let mut parser = Parser::new(model);
    let is_exact =
        |example: &&Example| Example::from_spans(&example.text, parser.parse(&example.text).unwrap()) == **example;
    corpus::references(100, 2).iter().filter(is_exact).count() as f32 / 100.0
}

#[test]
fn both_methods_parse_new_words_in_a_known_style() {
    for method in METHODS {
        let model = model(method, &[]);
        assert_eq!(model.method(), method);
        assert!(exact(&model) > 0.97, "{method:?}: {}", exact(&model));
        #[rustfmt::skip]
        assert_eq!(fields(&model, WESTERN), [
            (Author, "C. Abara"), (Author, "D.E. Quill"), (Title, "Charting river mouths by kite"),
            (Journal, "Delta Notes"), (Volume, "7"), (Issue, "2"), (Pages, "41-58"), (Year, "1999"),
        ]);
        #[rustfmt::skip]
        assert_eq!(fields(&model, JAPANESE), [
            (Author, "中村恵"), (Author, "林大輔"), (Title, "干潟の測量について"), (Journal, "河口研究"),
            (Volume, "12"), (Issue, "3"), (Year, "2004"), (Pages, "15-29"),
        ]);
    }
}

#[test]
fn the_published_forms_learn_the_style_too() {
    for method in METHODS {
        let exact = exact(&model(method, &[Part::Additions, Part::Dictionaries]));
        assert!(exact > 0.85, "{method:?}: {exact}");
    }
}

#[test]
fn okadas_comparisons_come_out_as_in_the_paper() {
    let without = |part| exact(&model(Method::SvmHmm, &[Part::Additions, part]));
    let whole = without(Part::Additions);
    // The words of a bare number do not tell a volume from an issue; their order does.
    assert!(without(Part::Hmm) < whole - 0.1);
    assert!(without(Part::Segments) < whole);
    assert!(without(Part::Treatments) < whole);
}

#[test]
fn a_misread_word_counts_as_the_known_one() {
    let text = "Okafor, Measurlng, Estuarv Revlew, Halifex, 1999.";
    let alone =
        |without: &[Part]| fields(&model(Method::SvmHmm, &[&[Part::Additions, Part::Hmm], without].concat()), text);
    let wanted = [(Journal, "Estuarv Revlew"), (Location, "Halifex")];
    assert!(wanted.iter().all(|field| alone(&[]).contains(field)), "{:?}", alone(&[]));
    assert!(!alone(&[Part::NearWords]).contains(&wanted[1]));
}

#[test]
fn dictionaries_tell_apart_names_that_nothing_else_does() {
    let mut random = fastrand::Rng::with_seed(3);
    let (mut entries, mut examples) = (Entries::default(), Vec::new());
    for number in 0..300 {
        let (label, list) =
            [(Publisher, shoshi::dictionary::Kinds::PUBLISHER), (Location, shoshi::dictionary::Kinds::PLACE)]
                [number % 2];
        let name: String = [random.uppercase()].into_iter().chain((0..8).map(|_| random.lowercase())).collect();
        entries.add(list, &name);
        let mut example = Example::default();
        for (label, text, after) in [(Title, "On tides", ", "), (label, &name, ", "), (Year, "1999", ".")] {
            example.push(Some(label.into()), text);
            example.push(None, after);
        }
        examples.push(example);
    }
    let dictionary = Some(entries.compile(Dictionary::EMPTY).unwrap());
    for method in METHODS {
        let right_and_confidence = |without: &[Part]| {
            let model = open(
                file(&examples[..200], &Options { dictionary: dictionary.clone(), ..options(method, without) })
                    .unwrap(),
            );
            let predictions = train::eval::predict(&model, &examples[200..]);
            let confidence: f32 = predictions.iter().map(|prediction| prediction.confidence).sum();
            (train::eval::Score::new(&examples[200..], &predictions).whole.right, confidence as usize)
        };
        let (with, without) = (right_and_confidence(&[]), right_and_confidence(&[Part::Dictionaries]));
        assert!(with.0 >= 98 && without.0 < 70, "{method:?}: {with:?} {without:?}");
        assert!(with.1 >= without.1 + 10, "{method:?} is as sure of a guess: {with:?} {without:?}");
    }
}

#[test]
fn a_coarse_corpus_teaches_no_coarse_spans() {
    let coarsen = |example: &Example| {
        let mut coarse = Example::default();
        let pieces: Vec<_> = example.pieces().collect();
        for pair in pieces.chunks(2) {
            let mark = match pair[0].0 {
                Some(Mark::Exact(Year)) => Some(Mark::Date),
                mark => mark,
            };
            coarse.push(mark, &[pair[0].1, pair[1].1].concat());
        }
        coarse
    };
    let fine = corpus::references(60, 1);
    let coarse: Vec<_> =
        corpus::references(200, 5).iter().filter(|example| example.text.contains('“')).map(coarsen).collect();
    for method in METHODS {
        let corpora = [&fine, &coarse].map(|examples| Corpus { examples, weight: None });
        let model = open(train::train(&corpora, &options(method, &[]), &|_, _| {}).unwrap());
        assert_eq!(fields(&model, WESTERN)[..2], [(Author, "C. Abara"), (Author, "D.E. Quill")], "{method:?}");
        assert_eq!(fields(&model, WESTERN).last(), Some(&(Year, "1999")), "{method:?}");
    }
}

#[test]
fn confidence_changes_no_span() {
    for method in METHODS {
        let mut parser = Parser::new(&model(method, &[]));
        let mut confidence = |text| {
            let plain: Vec<_> = parser.parse(text).unwrap().iter().map(|span| (span.label, span.range())).collect();
            let parse = parser.parse_with_confidence(text).unwrap();
            assert_eq!(parse.spans.iter().map(|span| (span.label, span.range())).collect::<Vec<_>>(), plain);
            (parse.confidence, parse.spans.iter().map(|span| span.confidence).fold(1.0, f32::min))
        };
        for (whole, least) in [confidence(WESTERN), confidence(JAPANESE)] {
            assert!(whole > 0.7 && least > 0.5, "{method:?}: {whole} {least}");
        }
        let mut plain = Parser::without_confidence(parser.model(), 512).unwrap();
        assert!(plain.parse(WESTERN).is_ok() && plain.parse_with_confidence(WESTERN).is_err());
    }
}

#[test]
fn the_same_seed_gives_the_same_file_on_any_number_of_threads() {
    let examples = corpus::references(40, 1);
    for method in METHODS {
        let on = |threads, seed| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| file(&examples, &Options { seed, ..options(method, &[]) }).unwrap())
        };
        assert!(on(1, 7) == on(3, 7) && on(1, 7) != on(1, 8), "{method:?}");
    }
}

#[test]
fn one_reference_is_enough_to_train_on() {
    let examples = corpus::references(2, 1);
    for method in METHODS {
        let model = open(file(&examples[1..], &Options { passes: None, ..options(method, &[]) }).unwrap());
        let spans = Parser::new(&model).parse(&examples[1].text).unwrap().to_vec();
        assert!(train::eval::is_wholly_right(&examples[1], &spans), "{method:?}");
    }
}

#[test]
fn options_that_a_method_lacks_are_refused() {
    let examples = corpus::references(10, 1);
    let refusal = |options: Options| file(&examples, &options).unwrap_err().to_string();
    for method in METHODS {
        let own = Some(open(file(&examples, &options(method, &[])).unwrap()));
        for (method, from) in [(method, own.clone()), (Method::Crf, own), (method, Model::embedded().ok())] {
            assert!(refusal(Options { from, ..options(method, &[]) }).contains("only a crf model can be adapted"));
        }
        assert!(refusal(Options { size: Size::Tiny, ..options(method, &[]) }).contains("tiny"));
    }
    assert_eq!(refusal(options(Method::TwoStageCrf, &[Part::Hmm])), "only svm-hmm can be trained without hmm");
    assert!(refusal(options(Method::Crf, &[Part::Dictionaries])).starts_with("only two-stage-crf and svm-hmm"));
}

/// Parses with confidence, and checks that the spans are in order and that nothing was allocated.
fn parse_soundly(parser: &mut Parser, text: &str) {
    let allocations = allocation_counter::measure(|| {
        let parse = parser.parse_with_confidence(text).unwrap();
        assert!((0.0..=1.0).contains(&parse.confidence));
        let mut end = 0;
        for span in parse.spans {
            assert!(
                end <= span.start && !span.text(text).is_empty() && (0.0..=1.0).contains(&span.confidence),
                "{text}"
            );
            end = span.end;
        }
    });
    assert_eq!(allocations.count_total, 0, "{text}");
}

#[test]
fn any_text_parses_without_allocating() {
    let parts: Vec<_> = "a|J|In|and|et al|eds|vol|p|12|1999|İİİİİ|½|第|三|巻|年|編|ほか|データ|𠮷|10.5555/x|http://a.b|—|<i>|&amp;|\u{301}|\
                         .|,|;|:| | |　|-|/|・|(|)|“|”|「|」|\n".split('|').collect();
    let mut random = fastrand::Rng::with_seed(4);
    let variants =
        [&[][..], &[Part::Additions]].into_iter().flat_map(|without| METHODS.map(|method| (method, without)));
    for (method, without) in variants.chain([(Method::SvmHmm, &[Part::Segments, Part::Treatments, Part::Hmm][..])]) {
        let mut parser = Parser::new(&model(method, without));
        for _ in 0..1500 {
            let text: String = (0..random.usize(..30)).map(|_| parts[random.usize(..parts.len())]).collect();
            parse_soundly(&mut parser, &text);
        }
        for unit in ["a,", "a ", "1-", "字", "A. Okafor, ", "1 ", ". ", "abcdefgh", "a1"] {
            parse_soundly(&mut parser, &format!("({}", unit.repeat((DEFAULT_LIMIT - 1) / unit.len())));
        }
    }
}

/// Gives changed bytes a checksum that matches, as a faulty writer would.
fn reseal(file: &mut [u8]) {
    let trailer = file.len() - 20;
    let checksum = xxhash_rust::xxh3::xxh3_64(&file[..trailer]);
    file[trailer + 4..][..8].copy_from_slice(&checksum.to_le_bytes());
}

/// The bytes of each section of a file, by its tag.
fn sections(file: &[u8]) -> Vec<(&[u8], std::ops::Range<usize>)> {
    let number = |bytes: &[u8]| u32::from_le_bytes(bytes[..4].try_into().unwrap()) as usize;
    let entries = file[..file.len() - 20].rchunks(20).take(number(&file[file.len() - 20..]));
    entries.map(|entry| (&entry[..4], number(&entry[4..])..number(&entry[4..]) + number(&entry[12..]))).collect()
}

#[test]
fn a_damaged_file_is_refused_or_harmless() {
    let mut random = fastrand::Rng::with_seed(5);
    for method in METHODS {
        let whole = file(&corpus::references(6, 1), &options(method, &[])).unwrap();
        let mut places: Vec<_> = sections(&whole).into_iter().map(|(_, bytes)| bytes).collect();
        places.push(whole.len() - 20 * (places.len() + 1)..whole.len() - 20);
        let mut opened = 0;
        for _ in 0..600 {
            let (mut bytes, place) = (whole.clone(), places[random.usize(..places.len())].clone());
            match random.u8(..3) {
                0 => bytes[random.usize(place)] = random.u8(..),
                1 => random.fill(&mut bytes[random.clone().usize(place.clone())..place.end]),
                _ => bytes[random.usize(place.clone())..place.end].fill([0, 0x7f, 0x80, 0xff][random.usize(..4)]),
            }
            reseal(&mut bytes);
            let Ok(model) = Model::from_bytes(bytes.into(), None) else { continue };
            let mut parser = Parser::with_limit(&model, 256).unwrap();
            [WESTERN, JAPANESE].iter().for_each(|text| parse_soundly(&mut parser, text));
            opened += 1;
        }
        assert!((100..600).contains(&opened), "{opened}");

        let mut newer = whole.clone();
        newer[sections(&whole).iter().find(|(tag, _)| tag == b"PAPR").unwrap().1.start] += 1;
        reseal(&mut newer);
        assert!(matches!(Model::from_bytes(newer.into(), None), Err(Error::Newer { .. })));
    }
}

/// The files are as they were released. A new revision adds its own.
#[test]
fn models_of_the_first_revision_still_open() {
    for stored in [&include_bytes!("two-stage-crf-1.model.gz")[..], include_bytes!("svm-hmm-1.model.gz")] {
        let mut bytes = Vec::new();
        flate2::read::GzDecoder::new(stored).read_to_end(&mut bytes).unwrap();
        let model = open(bytes);
        assert!(exact(&model) > 0.9, "{model:?}");
    }
}
