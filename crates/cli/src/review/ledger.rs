//! A file of labelled references, one JSON object a line, that is whole on disk after every change.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use foldhash::HashMap;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use shoshi::store::write_atomically;
use shoshi::{Error, Result, read};
use shoshi_train::Example;

/// A line that has none of the members of version 2 is still written as version 1, which earlier releases read.
pub const VERSION: u32 = 2;
pub const VERSION_MEMBER: &str = "review_version";
/// The members that a change replaces. Any others are the user's, and stay.
const OWN_MEMBERS: [&str; 7] = ["segments", "guessed", "partial", "skipped", "struck", "unedited", "review_type"];
/// The largest file, in bytes.
const LIMIT: usize = 1 << 28;
const NAME: &str = "the file of corrections";

#[derive(Default, serde::Serialize, serde::Deserialize)]
pub struct Entry {
    #[serde(flatten)]
    pub example: Example,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub skipped: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub struck: bool,
    /// The CSL type that a person chose.
    #[serde(default, rename = "review_type", skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    /// Nobody has labelled it, so its segments say nothing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unedited: bool,
}

struct Line {
    json: String,
    entry: Entry,
}

pub struct Ledger {
    pub path: PathBuf,
    lines: Vec<Line>,
    /// The last line of each text.
    places: HashMap<String, usize>,
    /// The file's length and time when it was last read or written.
    stamp: Option<(u64, SystemTime)>,
}

impl Ledger {
    /// A file that does not exist yet is empty.
    pub fn open(path: PathBuf) -> Result<Self> {
        let mut ledger = Self { path, lines: Vec::new(), places: HashMap::default(), stamp: None };
        ledger.refresh().map(|()| ledger)
    }

    /// Reads the file again if another program has changed it, so that its changes are not written over.
    pub fn refresh(&mut self) -> Result<()> {
        let stamp = self.stamp_on_disk()?;
        if stamp != self.stamp {
            self.lines = if stamp.is_some() { self.read()? } else { Vec::new() };
            self.index();
            self.stamp = stamp;
        }
        Ok(())
    }

    pub fn get(&self, text: &str) -> Option<&Entry> {
        self.places.get(text).map(|&place| &self.lines[place].entry)
    }

    /// The last entry of each text, oldest first.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        let is_last = |(place, line): &(usize, &Line)| self.places[&line.entry.example.text] == *place;
        self.lines.iter().enumerate().filter(is_last).map(|(_, line)| &line.entry)
    }

    /// Replaces or removes the entry of `text`. After a failure, the file and the ledger are as they were.
    pub fn set(&mut self, text: &str, entry: Option<Entry>) -> Result<()> {
        let place = self.places.get(text).copied();
        if place.is_none() && entry.is_none() {
            return Ok(());
        }
        let line = entry.map(|entry| Line::new(entry, place.map(|place| &self.lines[place]))).transpose()?;
        let is_kept = |line: &Line| line.entry.example.text != text;
        let earlier = |lines: &[Line]| lines.iter().filter(|line| is_kept(line)).count();
        let new_place = place.map_or(self.lines.len(), |place| earlier(&self.lines[..place]));
        let mut lines: Vec<_> = self.lines.iter().filter(|line| is_kept(line)).collect();
        lines.splice(new_place..new_place, &line);
        if lines.iter().map(|line| line.json.len() + 1).sum::<usize>() > LIMIT {
            return Err(Error::Limit { what: NAME, limit: LIMIT >> 20, unit: "MiB" }.in_file(&self.path));
        }
        write_atomically(&self.path, |out| Ok(lines.iter().try_for_each(|line| writeln!(out, "{}", line.json))?))?;

        self.lines.retain(is_kept);
        self.lines.splice(new_place..new_place, line);
        match place {
            Some(_) => self.index(),
            None => _ = self.places.insert(text.into(), new_place),
        }
        self.stamp = self.stamp_on_disk()?;
        Ok(())
    }

    fn index(&mut self) {
        self.places = self.lines.iter().map(|line| line.entry.example.text.clone()).zip(0..).collect();
    }

    fn stamp_on_disk(&self) -> Result<Option<(u64, SystemTime)>> {
        match std::fs::metadata(&self.path).and_then(|file| Ok((file.len(), file.modified()?))) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            stamp => stamp.map(Some).map_err(|error| Error::from(error).in_file(&self.path)),
        }
    }

    fn read(&self) -> Result<Vec<Line>> {
        read_lines(&self.path, Line::parse)
    }
}

/// Each line of one of a review's files.
pub fn read_lines<T>(path: &Path, parse: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
    let text = read::text::read_text(path, NAME, LIMIT)?;
    let parse = |(number, json)| parse(json).map_err(|cause| read::text::fault_on(number, cause));
    read::text::lines(&text).map(parse).collect::<Result<_>>().map_err(|error| error.in_file(path))
}

/// Reads a line as `what`, unless a later release wrote it.
pub fn parse_line<T: DeserializeOwned>(json: &str, what: &str) -> Result<T> {
    let malformed = |error| Error::Invalid(format!("not {what}: {}", read::text::json_fault(&error)));
    let value: Value = serde_json::from_str(json).map_err(malformed)?;
    // Any corpus can be continued, so a line need not have a version.
    let found = value.get(VERSION_MEMBER).map_or(Ok(VERSION), serde::Deserialize::deserialize).map_err(malformed)?;
    if found > VERSION {
        return Err(Error::Newer { kind: "correction", found, supported: VERSION });
    }
    serde_json::from_value(value).map_err(malformed)
}

impl Line {
    fn new(entry: Entry, replaced: Option<&Self>) -> Result<Self> {
        let write = || -> serde_json::Result<String> {
            let mut members: Map<_, _> = serde_json::from_str(replaced.map_or("{}", |line| &line.json))?;
            members.retain(|name, _| !OWN_MEMBERS.contains(&name.as_str()));
            let version = if entry.struck || entry.kind.is_some() { VERSION } else { 1 };
            members.insert(VERSION_MEMBER.into(), version.into());
            if let Value::Object(own) = serde_json::to_value(&entry)? {
                members.extend(own);
            }
            serde_json::to_string(&members)
        };
        Ok(Self { json: write().map_err(std::io::Error::from)?, entry })
    }

    fn parse(json: &str) -> Result<Self> {
        let entry: Entry = parse_line(json, "a labelled reference")?;
        entry.example.check_length()?;
        Ok(Self { json: json.into(), entry })
    }
}
