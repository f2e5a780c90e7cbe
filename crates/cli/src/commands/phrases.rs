//! `shoshi phrases`.

mod tools;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use crate::phrase_page::Page;
use crate::web::Server;
use anyhow::{Context, Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Subcommand, ValueEnum};
use shoshi::lists::ListModel;
use shoshi_phrases::{Book, Chunker, Corpus, Kind, Method, Phrase, Progress, Query, Section, Wanted, csv_header};

use crate::common::destination::check_replaceable;
use crate::common::terminal::{BOLD, DIM, Painted};
use crate::common::{ThreadArgs, Unit, check_stored, print, print_data, progress, warn};

/// Mine a phrase book from a field's papers, and search it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  shoshi phrases mine papers/ -o field.book
  shoshi phrases search field.book result --section results
  shoshi phrases serve field.book")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Make a phrase book from English papers
    #[command(after_help = "Examples:
  shoshi phrases mine papers/ -o field.book
  shoshi phrases mine a.tei.xml b.nxml more.jsonl.gz papers/ -o paper.book --method paper")]
    Mine(Mine),
    /// Print the phrases that hold some words, best first
    #[command(after_help = "Examples:
  shoshi phrases search field.book results show
  shoshi phrases search field.book --section conclusion --limit 30
  shoshi phrases search field.book --terms --format jsonl")]
    Search(Search),
    /// Search a phrase book in your browser
    #[command(after_help = "Examples:\n  shoshi phrases serve field.book")]
    Serve {
        /// A book from `shoshi phrases mine`
        book: PathBuf,
        /// The port on 127.0.0.1 [default: any free one]
        #[arg(short, long, default_value_t = 0, hide_default_value = true)]
        port: u16,
    },
    /// Write a phrase book as a table, or as one web page that needs no server
    #[command(after_help = "Examples:
  shoshi phrases export field.book -o field.html
  shoshi phrases export field.book -o field.csv")]
    Export {
        /// A book from `shoshi phrases mine`
        book: PathBuf,
        /// The file to write [default: standard output]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        /// The output format [default: as the file's name ends]
        #[arg(short, long, ignore_case = true)]
        format: Option<Export>,
    },
    #[command(flatten)]
    Tool(tools::Tool),
}

#[derive(clap::Args)]
struct Mine {
    /// Files or folders of plain text, JATS, GROBID TEI or JSON Lines, plain or gzipped; `-` is standard input
    #[arg(required = true)]
    papers: Vec<PathBuf>,
    /// The book to write
    #[arg(short, long, value_name = "BOOK")]
    output: PathBuf,
    /// How phrases are chosen
    #[arg(long, value_enum, default_value = "standard", ignore_case = true)]
    method: MethodName,
    /// How many papers must use a phrase [default: 1% of them, and at least 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..))]
    min_papers: Option<u32>,
    #[command(flatten)]
    threads: ThreadArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum MethodName {
    /// Whole phrases that hold together, with their variants merged
    Standard,
    /// Sakai et al. (2010)
    Paper,
}

#[derive(clap::Args)]
struct Search {
    /// A book from `shoshi phrases mine`
    book: PathBuf,
    /// Words in any inflection, or common Japanese ones; the last may be only its start [default: the whole book]
    words: Vec<String>,
    /// Only phrases used in this section, the most typical first
    #[arg(short, long, ignore_case = true, value_parser = section())]
    section: Option<Section>,
    /// Search the field's terms in place of its phrasing
    #[arg(long)]
    terms: bool,
    /// The most phrases to print [default: 20 as text, else all]
    #[arg(short = 'n', long, value_name = "N")]
    limit: Option<usize>,
    /// The output format [default: text on a terminal, else jsonl]
    #[arg(short, long, ignore_case = true)]
    format: Option<Listing>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Listing {
    Text,
    Jsonl,
    Csv,
}

#[derive(Clone, Copy, ValueEnum)]
enum Export {
    #[value(alias = "htm")]
    Html,
    Csv,
}

fn section() -> impl TypedValueParser<Value = Section> {
    PossibleValuesParser::new(Section::ALL.map(Section::name)).try_map(|name| {
        Section::ALL.into_iter().find(|section| section.name().eq_ignore_ascii_case(&name)).ok_or("unknown")
    })
}

pub fn run(args: Args) -> Result<()> {
    match args.action {
        Action::Mine(args) => mine(&args),
        Action::Search(args) => search(&args),
        Action::Serve { book, port } => {
            let (page, server) = (page(&book)?, Server::bind(port)?);
            warn(format_args!("open {} in your browser; Ctrl+C stops the server", server.url()));
            page.serve(&server);
            Ok(())
        }
        Action::Export { book, output, format } => export(&book, output.as_deref(), format),
        Action::Tool(tool) => tools::run(tool),
    }
}

fn read(papers: &[PathBuf]) -> Result<Corpus> {
    let bar = progress("reading papers", None, Unit::Items);
    Ok(Corpus::read(papers, &Chunker::embedded()?, &ListModel::embedded()?, |progress| match progress {
        Progress::Read => bar.inc(1),
        Progress::Skipped { name, cause } => {
            bar.suspend(|| warn(format_args!("skipped {name}: {cause}").to_string().replace(char::is_control, " ")));
        }
    })?)
}

fn mine(args: &Mine) -> Result<()> {
    let output = check_stored(&args.output, "phrase book", Book::open)?;
    args.threads.start_pool()?;
    let corpus = read(&args.papers)?;
    let method = match args.method {
        MethodName::Standard => Method::Standard,
        MethodName::Paper => Method::Paper,
    };
    let phrases = corpus.mine(method, args.min_papers.map(|papers| papers as usize))?;
    let papers = corpus.paper_count();
    if phrases.is_empty() {
        bail!("the {papers} papers have no phrase in common: add more, or give their full text");
    }
    let mut book = Vec::new();
    Book::write(&phrases, papers, &mut book)?;
    output.write(&book)?;
    let terms = phrases.iter().filter(|phrase| phrase.kind == Kind::Term).count();
    warn(format_args!(
        "{}: {} phrases and {terms} terms from {papers} papers",
        args.output.display(),
        phrases.len() - terms
    ));
    Ok(())
}

fn search(args: &Search) -> Result<()> {
    let book = Book::open(&args.book)?;
    let kind = if args.terms { Kind::Term } else { Kind::Phrase };
    let query = Query { words: &args.words.join(" "), section: args.section, kind };
    let hits = book.search(&query);
    let format = args.format.unwrap_or(if io::stdout().is_terminal() { Listing::Text } else { Listing::Jsonl });
    let (found, limit) = (hits.len(), args.limit.unwrap_or(if format == Listing::Text { 20 } else { usize::MAX }));
    let mut out = if format == Listing::Csv { csv_header() } else { String::new() };
    for phrase in hits.take(limit) {
        match format {
            Listing::Text => push_text(&phrase?, args.section, &mut out),
            Listing::Jsonl => out += &(serde_json::to_string(&phrase?)? + "\n"),
            Listing::Csv => phrase?.push_csv(&mut out),
        }
    }
    if format == Listing::Text { print(&out) } else { print_data(out.as_bytes()) }?;
    if found == 0 {
        warn(format_args!("nothing matches{}", why_not(&book, query)));
    } else if found > limit && args.limit.is_none() {
        warn(format_args!("{limit} of {found} are shown; --limit shows more"));
    }
    Ok(())
}

/// What follows "nothing matches".
fn why_not(book: &Book, query: Query<'_>) -> String {
    let Wanted { translated, unknown, .. } = Wanted::new(query.words);
    let (other, advice) = if query.kind == Kind::Term { (Kind::Phrase, "without") } else { (Kind::Term, "with") };
    let others = book.search(&Query { kind: other, ..query }).len();
    let meanings: Vec<_> =
        translated.iter().map(|(word, english)| format!("{word} as {}", english.join(", "))).collect();
    match unknown.first().map(|word| word.replace(char::is_control, " ")) {
        Some(word) if word.contains(char::is_alphabetic) => {
            format!(": {word} is not among the Japanese words that the search knows; try its English word")
        }
        Some(_) => ": a number alone is not looked for".into(),
        None if others > 0 => format!(", but {others} would {advice} --terms"),
        None if !meanings.is_empty() => format!(": looked for {}", meanings.join("; ")),
        None => String::new(),
    }
}

fn push_text(phrase: &Phrase, section: Option<Section>, out: &mut String) {
    let counts = format!("{} times in {} papers", phrase.count, phrase.papers);
    *out += &format!("{}  {}\n", Painted(BOLD, &phrase.phrase), Painted(DIM, &counts));
    let mut examples = phrase.examples.iter();
    if let Some(example) = examples.find(|example| section.is_none_or(|section| section == example.section)) {
        let plain = anstyle::Style::new();
        let [before, after] = [&example.before, &example.after].map(|text| Painted(plain, text));
        let (text, source) = (Painted(plain.underline(), &example.text), Painted(DIM, &example.paper));
        *out += &format!("    {before}{text}{after}  {source}\n");
    }
}

fn page(book: &Path) -> Result<Page> {
    Ok(Page::new(&Book::open(book)?, &book.file_stem().unwrap_or_default().to_string_lossy())?)
}

fn export(book: &Path, output: Option<&Path>, format: Option<Export>) -> Result<()> {
    let ending = output.and_then(Path::extension).and_then(|ending| Export::from_str(ending.to_str()?, true).ok());
    let (kind, bytes) =
        match format.or(ending).context("name a file that ends in .html or .csv with -o, or give --format")? {
            Export::Html => {
                let mut bytes = Vec::new();
                page(book)?.write(&mut bytes)?;
                ("page", bytes)
            }
            Export::Csv => {
                // Without the byte-order mark, Excel misreads UTF-8.
                let mut table = format!("\u{feff}{}", csv_header());
                Book::open(book)?.entries().try_for_each(|phrase| phrase.map(|phrase| phrase.push_csv(&mut table)))?;
                ("table of phrases", table.into())
            }
        };
    let Some(path) = output else { return print_data(&bytes) };
    let own_start = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).iter().take(5);
    check_replaceable(path, kind, |start| start.iter().take(5).eq(own_start))?.write(&bytes)
}
