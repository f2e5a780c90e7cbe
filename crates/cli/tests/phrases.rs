//! Phrase books, from papers in each format to search and export.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use shoshi::lists::ListModel;
use shoshi::store::{Container, Format, Writer};
use shoshi_cli::phrase_page::Page;
use shoshi_phrases::{Book, Chunker, Corpus, Kind, Method, Phrase, Progress, Query, Section};

const PAPERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/data/phrases/papers.jsonl");
/// Written by the first release. Every later one must open it.
const FIRST_BOOK: &[u8] = include_bytes!("../../../tests/data/phrases/version-1.book");
const CITED: [&str; 3] = [
    "Abel, K., and Brandt, T. (1998). On the basis of old ice in the far north. Polar Notes, 12(3), 41-58.",
    "Chen, L., and Diaz, M. (2004). On the basis of new maps of the deep sea. Marine Letters, 7(1), 102-119.",
    "Evans, R., and Fujii, S. (2011). On the basis of dry sand in the wind. Desert Review, 30(2), 5-23.",
];

/// The corpus, and the messages about what was skipped.
fn read(path: &Path) -> (Corpus, Vec<String>) {
    let mut skipped = Vec::new();
    let corpus =
        Corpus::read(&[path.to_owned()], &Chunker::embedded().unwrap(), &ListModel::embedded().unwrap(), |progress| {
            if let Progress::Skipped { name, cause } = progress {
                skipped.push(format!("{name}: {cause}"));
            }
        });
    (corpus.unwrap(), skipped)
}

fn mine(path: &Path, method: Method) -> Vec<Phrase> {
    let (corpus, skipped) = read(path);
    assert_eq!(skipped, [""; 0]);
    corpus.mine(method, None).unwrap()
}

fn texts(phrases: &[Phrase]) -> Vec<&str> {
    phrases.iter().map(|phrase| phrase.phrase.as_str()).collect()
}

fn search(words: &str, section: Option<Section>, kind: Kind) -> Vec<String> {
    let book = Book::from_bytes(FIRST_BOOK.into()).unwrap();
    book.search(&Query { words, section, kind }).map(|phrase| phrase.unwrap().phrase).collect()
}

/// Whether it succeeded, its output, and its messages.
fn shoshi(folder: &Path, args: &[&str]) -> (bool, String, String) {
    let run =
        Command::new(env!("CARGO_BIN_EXE_shoshi")).arg("phrases").args(args).current_dir(folder).output().unwrap();
    (run.status.success(), String::from_utf8(run.stdout).unwrap(), String::from_utf8(run.stderr).unwrap())
}

type Render = fn(title: &str, sections: &[(&str, &str)]) -> String;

/// Each fixture paper in another format, with a reference list and other matter that is not prose.
fn rendered(render: Render) -> Vec<String> {
    let paper = |line| {
        let paper: Value = serde_json::from_str(line).unwrap();
        let parts = paper["sections"].as_array().unwrap().iter();
        let parts: Vec<_> =
            parts.map(|part| (part["heading"].as_str().unwrap(), part["text"].as_str().unwrap())).collect();
        render("Field Notes on Landforms", &parts)
    };
    fs::read_to_string(PAPERS).unwrap().lines().map(paper).collect()
}

fn escaped(text: &str) -> String {
    text.replace('<', "&lt;")
}

fn plain(title: &str, sections: &[(&str, &str)]) -> String {
    let wrapped = |text: &str| {
        text.split(' ').collect::<Vec<_>>().chunks(9).map(|line| line.join(" ") + "\n").collect::<String>()
    };
    let body: String = sections.iter().map(|(heading, text)| format!("{heading}\n{}\n", wrapped(text))).collect();
    // The list has no heading, so only the list finder can tell it from prose.
    format!("\u{feff}# {title}\n\n{body}{}\n", CITED.join("\n"))
        .replace("consists", "con-\nsists")
        .replacen(". ", ".\0 ", 1)
        .replace('\n', "\r\n")
}

fn jats(title: &str, sections: &[(&str, &str)]) -> String {
    let figure = format!("<fig><caption><p>{}</p></caption></fig>", CITED[0]);
    let section = |(heading, text): &(&str, &str)| {
        let text =
            escaped(text).replace(". ", "<sup><xref ref-type='bibr'>1</xref>,<xref ref-type='bibr'>2</xref></sup>. ");
        format!("<sec><title>{heading}</title><sec><title>Summary of methods</title><p>{text}{figure}</p></sec></sec>")
    };
    format!(
        "<?xml version='1.0'?><!DOCTYPE article><article><front><article-title>{title}</article-title><abstract><p>{}</p>\
         </abstract></front><body>{}</body><back><ref-list><p>{}</p></ref-list></back></article>",
        sections[0].1,
        sections[1..].iter().map(section).collect::<String>(),
        CITED[1],
    )
}

fn tei(title: &str, sections: &[(&str, &str)]) -> String {
    let section = |(heading, text): &(&str, &str)| {
        let (number, heading) = heading.split_once(' ').unwrap();
        format!(
            "<div><head n='{number}'>{heading}</head><p><s>{}</s></p></div>",
            escaped(text).replace(". ", ".</s><s>")
        )
    };
    format!(
        "<TEI xmlns='http://www.tei-c.org/ns/1.0'><teiHeader><title type='main'>{title}</title><abstract><div><p>{}</p></div>\
         </abstract></teiHeader><text><body>{}</body><back><div><listBibl><p>{}</p></listBibl></div></back></text></TEI>",
        sections[0].1,
        sections[1..].iter().map(section).collect::<String>(),
        CITED[2],
    )
}

#[test]
fn whole_phrases_are_found_and_fragments_are_not() {
    for method in [Method::Standard, Method::Paper] {
        let phrases = mine(PAPERS.as_ref(), method);
        let found: Vec<_> = texts(&phrases).into_iter().map(str::to_lowercase).collect();
        for wanted in ["table <digit> shows the results of <NP>", "in spite of <NP>", "<NP> is based on <NP>"] {
            assert!(found.contains(&wanted.to_lowercase()), "{method:?}: {wanted} in {found:?}");
        }
        for fragment in ["in spite", "spite of <np>", "the other hand", "this paper, we propose <np>"] {
            assert!(!found.contains(&fragment.into()), "{method:?}: {fragment}");
        }
    }
}

#[test]
fn an_entry_has_its_variants_sections_fillers_and_sources() {
    let phrases = mine(PAPERS.as_ref(), Method::Standard);
    let entry = |text: &str| phrases.iter().find(|phrase| phrase.phrase == text).expect(text);
    let depends = entry("<NP> depends on <NP>");
    assert_eq!((depends.count, depends.papers), (12, 12));
    assert!(depends.variants.iter().any(|variant| variant.text == "<NP> depend on <NP>" && variant.count == 4));
    assert_eq!(depends.sections.keys().collect::<Vec<_>>(), [&Section::Results]);
    assert!(depends.slots[0].fillers.iter().all(|filler| filler.text.split(' ').count() == 2));
    assert!(
        depends.examples.iter().all(|example| example.text.starts_with("depend") && example.paper.starts_with("geo-"))
    );
    assert_eq!(entry("ice cores").kind, Kind::Term);
}

#[test]
fn every_format_gives_the_same_book() {
    let summary = |path: &Path| -> Vec<_> {
        mine(path, Method::Standard).into_iter().map(|phrase| (phrase.phrase, phrase.count, phrase.sections)).collect()
    };
    let expected = summary(PAPERS.as_ref());
    let array = tempfile::NamedTempFile::new().unwrap();
    fs::write(&array, format!("[\n{}]", fs::read_to_string(PAPERS).unwrap().trim().replace('\n', ",\n"))).unwrap();
    assert_eq!(summary(array.path()), expected);
    for render in [plain, jats, tei] {
        let folder = tempfile::tempdir().unwrap();
        for (number, paper) in rendered(render).iter().enumerate() {
            fs::write(folder.path().join(format!("{number:02}")), paper).unwrap();
        }
        assert_eq!(summary(folder.path()), expected);
        let example = &mine(folder.path(), Method::Standard)[0].examples[0];
        assert_eq!((example.title.as_str(), example.paper.len()), ("Field Notes on Landforms", 2));
    }
}

#[test]
fn a_bad_paper_is_named_and_skipped() {
    let folder = tempfile::tempdir().unwrap();
    let papers = fs::read_to_string(PAPERS).unwrap();
    let cases = [
        ("a.jsonl", format!("{papers}\n{{\"id\": 3}}\n"), "a.jsonl, line 14: it is not {"),
        ("b.jsonl", papers.lines().next().unwrap().into(), "(geo-1): it repeats an earlier paper"),
        ("c.txt", "Die Gletscher der Alpen werden seit vielen Jahren kleiner und dünner.".into(), "not English"),
        ("d.txt", "本論文では、英語論文から有用な表現を自動的に獲得する。".into(), "not English"),
        ("e.pdf", "%PDF-1.7".into(), "pdftotext"),
        ("f.xml", "<article><body><p>Cut".into(), "cut off inside <p>"),
        ("g.xml", "<html><p>We read the page.</p></html>".into(), "neither JATS nor TEI"),
        ("h.xml", "<a>".repeat(300), "limit of 256"),
        ("i.txt", String::new(), "no sentences"),
        ("j.txt", "W\0e\0 \0r\0e\0a\0d\0".into(), "not text"),
    ];
    cases.iter().for_each(|(name, text, _)| fs::write(folder.path().join(name), text).unwrap());
    let (corpus, skipped) = read(folder.path());
    assert_eq!((corpus.paper_count(), skipped.len()), (12, cases.len()), "{skipped:?}");
    for (message, (name, _, cause)) in skipped.iter().zip(cases) {
        assert!(message.contains(name) && message.contains(cause), "{message}");
    }
}

#[test]
fn search_finds_inflections_beginnings_sections_and_terms() {
    let phrases = |words| search(words, None, Kind::Phrase);
    assert_eq!(phrases("SHOWING result"), ["Table <digit> shows the results of <NP>"]);
    assert_eq!(phrases("Table 3 shows the results of <NP>"), phrases("showing result"));
    assert_eq!(phrases("depending o"), ["<NP> depends on <NP>"]);
    assert_eq!(phrases("dep on"), [""; 0]);
    assert_eq!(search("show", Some(Section::Conclusion), Kind::Phrase), ["We have shown that <CL>"]);
    assert_eq!((phrases("core"), search("core", None, Kind::Term)), (vec![], vec!["ice cores".into()]));
}

#[test]
fn japanese_words_find_their_english_phrases() {
    let phrases = |words| search(words, None, Kind::Phrase);
    assert_eq!(phrases("結果を示す"), ["Table <digit> shows the results of <NP>"]);
    assert_eq!(phrases("表 shows"), phrases("結果を示す"));
    assert_eq!(phrases("に依存している"), ["<NP> depends on <NP>"]);
    assert_eq!([phrases("表皮"), phrases("53"), phrases("t4")], [[""; 0]; 3]);
}

#[test]
fn the_command_mines_searches_and_exports() {
    let folder = tempfile::tempdir().unwrap();
    let run = |args: &[&str]| shoshi(folder.path(), args);
    let file = |name| fs::read(folder.path().join(name)).unwrap();
    assert!(run(&["mine", PAPERS, "-o", "one.book", "-j", "1"]).2.contains("from 12 papers"));
    assert!(run(&["mine", PAPERS, "-o", "geo.book", "-j", "3"]).0);
    assert_eq!(file("one.book"), file("geo.book"));

    let listed: Vec<Value> =
        run(&["search", "geo.book"]).1.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(listed.len() > 5 && listed.is_sorted_by_key(|entry| -entry["score"].as_f64().unwrap()));
    assert!(run(&["search", "geo.book", "spite", "-f", "text"]).1.contains("24 times in 12 papers\n    "));

    for (words, cause) in [("cores", "1 would with --terms"), ("表皮", "表皮 is not among"), ("洗浄", "洗浄 as wash")]
    {
        assert!(run(&["search", "geo.book", words]).2.contains(cause), "{words}");
    }

    assert!(run(&["export", "geo.book", "-o", "geo.CSV"]).0);
    let table = file("geo.CSV");
    let rows: Vec<_> = csv::Reader::from_reader(&table[..]).into_records().map(Result::unwrap).collect();
    assert!(rows.len() > listed.len() && rows[0][3] == listed[0]["phrase"]);
    assert!(rows.iter().flatten().any(|cell| cell.starts_with("'=1+1")));
    assert!(rows.iter().flatten().all(|cell| !cell.starts_with('=')));
}

#[test]
fn the_command_refuses_too_few_papers_and_spares_other_files() {
    let folder = tempfile::tempdir().unwrap();
    let paper = &rendered(plain)[0];
    fs::write(folder.path().join("paper.txt"), paper).unwrap();
    let (succeeded, _, message) = shoshi(folder.path(), &["mine", "paper.txt", "absent.txt", "-o", "few.book"]);
    assert!(!succeeded && message.contains("at least 10") && message.contains("skipped absent.txt"), "{message}");
    assert!(shoshi(folder.path(), &["mine", "-o", "paper.txt", PAPERS]).2.contains("is no phrase book"));
    assert_eq!(&fs::read_to_string(folder.path().join("paper.txt")).unwrap(), paper);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

fn damage(bytes: &mut Vec<u8>, random: &mut fastrand::Rng) {
    const PIECES: [&str; 14] =
        ["<", ">", "</p>", "&", "(", ")", "\"", "\n", "-\n", ". ", "’s", "é書", " to ", "\u{ad} "];
    for _ in 0..random.usize(1..12) {
        let at = random.usize(..bytes.len());
        match random.u8(..3) {
            0 => bytes[at] = random.u8(..),
            1 => drop(bytes.splice(at..at, PIECES[random.usize(..PIECES.len())].bytes())),
            _ => drop(bytes.drain(at..bytes.len().min(at + random.usize(..9)).max(at))),
        }
    }
}

#[test]
fn damaged_papers_are_read_or_skipped() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(8));
    let lines = fs::read_to_string(PAPERS).unwrap().lines().map(String::from).collect();
    let papers = [rendered(plain), rendered(jats), rendered(tei), lines].concat();
    for number in 0..600 {
        let mut bytes = papers[number % papers.len()].clone().into_bytes();
        damage(&mut bytes, &mut random);
        fs::write(folder.path().join(number.to_string()), bytes).unwrap();
    }
    let (corpus, skipped) = read(folder.path());
    assert!(corpus.paper_count() > 100 && corpus.paper_count() + skipped.len() >= 600);
    assert!(
        [Method::Standard, Method::Paper].into_iter().all(|method| !corpus.mine(method, Some(2)).unwrap().is_empty())
    );
}

#[test]
fn a_damaged_book_is_refused_or_still_answers() {
    const FORMAT: Format = Format { tag: *b"BOOK", name: "phrase book", version: 1 };
    let (whole, mut random) = (Container::open(FIRST_BOOK.into(), FORMAT).unwrap(), fastrand::Rng::with_seed(9));
    let mut opened = 0;
    for round in 0..200 {
        let mut bytes = FIRST_BOOK.to_vec();
        bytes[random.usize(..FIRST_BOOK.len())] ^= 1;
        assert!(Book::from_bytes(bytes.into()).is_err());
        // With a right checksum, so that the damage reaches the reader.
        let mut writer = Writer::new(Vec::new(), FORMAT).unwrap();
        for (number, tag) in [*b"HEAD", *b"ROWS", *b"KEYS", *b"JSON"].into_iter().enumerate() {
            let mut section = whole.get(whole.section::<u8>(tag).unwrap()).to_vec();
            for _ in 0..if number == round % 4 { 5 } else { 0 } {
                let at = random.usize(..section.len());
                section[at] = random.u8(..);
            }
            writer.section(tag, &section[..]).unwrap();
        }
        let book = Book::from_bytes(writer.finish().unwrap().into()).unwrap();
        book.search(&Query { words: "sh", section: Some(Section::Results), ..Query::default() }).for_each(drop);
        opened += usize::from(Page::new(&book, "").and_then(|page| page.write(&mut Vec::new())).is_ok());
    }
    assert!((50..200).contains(&opened), "{opened}");
}
