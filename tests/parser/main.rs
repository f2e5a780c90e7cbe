//! The default model and the parser, as a Rust program uses them.

mod files;
mod properties;

use shoshi::{DEFAULT_LIMIT, Error, Label, Model, Parser};

/// Invented references. Each field is written `‹label:text›`.
const REFERENCES: &[&str] = &[
    "[‹marker:7›] ‹author:M. Okafor› and ‹author:J. K. Lindqvist›, “‹title:Ripple control in island grids›,” \
     ‹journal:IEEE Trans. Power Syst.›, vol. ‹volume:9›, no. ‹issue:4›, pp. ‹pages:187–199›, ‹year:2021›.",
    "‹author:Harcourt LM›, ‹author:Obuya K›, et al. ‹title:Night-time falls on geriatric wards›. ‹journal:J Clin Nurs›. \
     ‹year:2016›;‹volume:22›(‹issue:4›):‹pages:301-9›. doi:‹doi:10.5555/jcn.2016.0301›",
    "‹author:Quillan, R.› (‹year:2007›). ‹title:Ballads in print›. In ‹editor:M. Ostrow› & ‹editor:D. K. Faye› (Eds.), \
     ‹booktitle:The cheap book in Europe› (pp. ‹pages:88–112›). ‹location:London›: ‹publisher:Larkfield Press›.",
    "‹author:Brenner, Ute› (‹year:1998›): ‹title:Die Stadt als Lebensraum. Eine Einführung›. ‹location:Opladen›: \
     ‹publisher:Westdeutscher Verlag›.",
    "‹author:R. Valtonen›, ‹journal:Phys. Rev. B› ‹volume:71›, ‹pages:134512› (‹year:2005›).",
    "‹author:𠮷田健一›，‹author:森下由美›：‹title:道路標識の自動認識に関する検討›，‹journal:情報処理学会論文誌›，\
     Vol.‹volume:42›，No.‹issue:7›，pp.‹pages:611-619›（‹year:2009›）．",
    "‹author:坂口真理子›（‹year:2010›）「‹title:商店街の世代交代›」‹editor:川村由美›編『‹booktitle:地方都市の社会学›』\
     ‹publisher:青嵐書房›，‹pages:75-98›頁．",
];

/// A marked-up reference's plain text and its fields.
fn unmark(marked: &str) -> (String, Vec<(Label, &str)>) {
    let (mut text, mut fields) = (String::new(), Vec::new());
    for (index, piece) in marked.split(['‹', '›']).enumerate() {
        match piece.split_once(':').filter(|_| index % 2 == 1) {
            Some((name, words)) => {
                fields.push((Label::from_name(name).unwrap(), words));
                text += words;
            }
            None => text += piece,
        }
    }
    (text, fields)
}

fn parser() -> Parser {
    Parser::new(&Model::embedded().unwrap())
}

#[test]
fn each_field_is_found_without_its_cue_words() {
    let mut parser = parser();
    for (text, wanted) in REFERENCES.iter().map(|marked| unmark(marked)) {
        let parse = parser.parse_with_confidence(&text).unwrap();
        assert_eq!(parse.spans.iter().map(|span| (span.label, span.text(&text))).collect::<Vec<_>>(), wanted);
        assert!(parse.confidence > 0.7, "{text}: {}", parse.confidence);
    }
}

#[test]
fn the_tiny_model_reads_both_languages_within_its_size() {
    let file = include_bytes!("../../models/tiny.model");
    assert!(file.len() <= 512_000);
    let mut parser = Parser::without_confidence(&Model::from_bytes(file[..].into(), None).unwrap(), 512).unwrap();
    for (text, wanted) in REFERENCES.iter().map(|marked| unmark(marked)) {
        let found =
            parser.parse(&text).unwrap().iter().find(|span| span.label == Label::Title).map(|span| span.text(&text));
        assert_eq!(found, wanted.iter().find(|(label, _)| *label == Label::Title).map(|(_, words)| *words));
    }
    assert!(matches!(parser.parse_with_confidence(&unmark(REFERENCES[0]).0), Err(Error::Invalid(_))));
}

#[test]
fn prose_and_headings_have_no_fields() {
    let mut parser = parser();
    for text in [
        "",
        " \t\0 ",
        "References",
        "参考文献",
        "3.2 Results and discussion",
        "We thank the two readers for their helpful comments on an earlier draft.",
        "本研究では、提案手法の有効性を実験により確認した。",
    ] {
        assert_eq!(parser.parse(text).unwrap(), [], "{text}");
    }
}

#[test]
fn a_parse_never_touches_the_heap() {
    let mut parser = parser();
    let mut texts: Vec<_> = REFERENCES.iter().map(|marked| unmark(marked).0).collect();
    texts.extend(["1 ", "(", "漢", "A. Smith, ", "\u{301}", "½"].map(|unit| unit.repeat(DEFAULT_LIMIT / unit.len())));
    let heap = allocation_counter::measure(|| {
        for text in &texts {
            parser.parse(text).unwrap();
            parser.parse_with_confidence(text).unwrap();
        }
    });
    assert_eq!(heap.count_total, 0);
}

#[test]
fn a_reference_over_the_limit_is_refused_and_the_next_is_parsed() {
    let mut parser = parser();
    let error = parser.parse(&"x".repeat(DEFAULT_LIMIT + 1)).unwrap_err();
    assert_eq!(error.to_string(), "the reference is over the limit of 16384 bytes");
    assert!(!parser.parse(&unmark(REFERENCES[0]).0).unwrap().is_empty());
    assert!(matches!(Parser::with_limit(parser.model(), usize::MAX), Err(Error::Limit { .. })));
}

#[test]
fn hundreds_of_authors_are_a_span_each() {
    let names = ["Okafor", "Lindqvist", "Tanaka", "Moreau", "Novak"].iter().cycle().take(800);
    let list: String = names.map(|name| format!("{name} AB, ")).collect();
    let text = format!("{list}Ferrante C. Observation of a new boson. Phys Lett B. 2012;716:1-29.");
    let mut parser = parser();
    assert_eq!(parser.parse(&text).unwrap().iter().filter(|span| span.label == Label::Author).count(), 801);
}
