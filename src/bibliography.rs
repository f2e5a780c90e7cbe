//! A list of references, to read, link, de-duplicate and export.

use std::io::Read;
use std::path::Path;

use crate::error::check_room;
use crate::formats::{Export, Format, Writer};
use crate::link::{self, Linker};
use crate::pipeline::{Pipeline, Steps};
use crate::read::{Content, Line};
use crate::{DEFAULT_LIMIT, Entry, Error, Result};

/// About the memory that grouping takes for each reference.
const GROUPING_BYTES: usize = 1024;

/// References with their records.
///
/// ```
/// use shoshi::{Bibliography, Format};
///
/// let mut bibliography = Bibliography::new()?;
/// bibliography.add("Costa, M. (2010). Noise at Work. London: Harbour Press.")?;
/// let again = bibliography.add("Ibid., p. 45.")?;
/// assert_eq!(again.record.as_ref().unwrap().title, "Noise at Work");
/// assert!(bibliography.export(Format::Ris).starts_with("TY  - BOOK"));
/// # Ok::<(), shoshi::Error>(())
/// ```
pub struct Bibliography {
    /// The references, in the order in which they came.
    pub entries: Vec<Entry<'static>>,
    steps: Steps,
}

impl Bibliography {
    /// The most entries that [`Bibliography::dedupe`] takes.
    pub const MOST_TO_DEDUPE: usize = 1_000_000;

    /// An empty bibliography with the default models.
    #[cfg(feature = "embedded")]
    pub fn new() -> Result<Self> {
        Self::with(&Pipeline::new(&crate::Model::embedded()?))
    }

    /// An empty bibliography with models and settings of your own.
    pub fn with(pipeline: &Pipeline) -> Result<Self> {
        Ok(Self { entries: Vec::new(), steps: Steps::new(pipeline)? })
    }

    /// The settings for what is added next.
    pub fn settings(&mut self) -> &mut Pipeline {
        &mut self.steps.pipeline
    }

    /// Parses a reference and appends it. `Ibid.` and its like take their values from the references before.
    ///
    /// Text that is refused is appended too, with its [`Entry::error`], so that indices stay those of the input.
    pub fn add<'a>(&mut self, reference: impl Into<Line<'a>>) -> Result<&Entry<'static>> {
        let line = reference.into();
        make_room(&mut self.entries, &line.text)?;
        self.entries.push(self.steps.line(&line).into_owned());
        Ok(&self.entries[self.entries.len() - 1])
    }

    /// Appends a reference that a [`Finder`](crate::lists::Finder) of your own has found.
    pub fn add_found(&mut self, reference: &crate::lists::Reference) -> Result<()> {
        make_room(&mut self.entries, &reference.text)?;
        self.entries.push(self.steps.found(reference).into_owned());
        Ok(())
    }

    /// Appends the references of a document, an export or a list, known by its content.
    ///
    /// If it is broken, those before the fault are kept, and the error says where that is.
    pub fn read(&mut self, source: impl Read + Send) -> Result<()> {
        self.take(Content::new(source, self.steps.pipeline.reading)?, "")
    }

    /// [`Bibliography::read`] for a file, which its entries then name.
    pub fn read_file(&mut self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let content = Content::open(path, self.steps.pipeline.reading);
        content.and_then(|content| self.take(content, &path.to_string_lossy())).map_err(|error| error.in_file(path))
    }

    fn take(&mut self, content: Content<'_>, file: &str) -> Result<()> {
        let outcome = self.steps.read(content, |entry| {
            make_room(&mut self.entries, &entry.text)?;
            self.entries.push(Entry { file: file.into(), ..entry }.into_owned());
            Ok(())
        });
        self.start_list();
        outcome
    }

    /// Starts another list, from which no `ibid.` reaches back into the references so far.
    pub fn start_list(&mut self) {
        self.steps.start_list();
    }

    /// Drops all the references.
    pub fn clear(&mut self) {
        self.entries.clear();
        self.start_list();
    }

    /// Looks for every reference in a catalogue. The printed values stay as they are.
    pub fn link(&mut self, linker: &mut Linker) -> Result<()> {
        self.entries.iter_mut().try_for_each(|entry| {
            check_room(working_bytes(&entry.text))?;
            entry.link = Some(Box::new(entry.find(linker)?.into_owned()));
            Ok(())
        })
    }

    /// Gives the references to one work the same [`Entry::cluster`], and tells those of a cluster which others are
    /// [`Entry::doubtful`].
    pub fn dedupe(&mut self) -> Result<()> {
        if self.entries.len() > Self::MOST_TO_DEDUPE {
            return Err(Error::Limit {
                what: "the list to de-duplicate",
                limit: Self::MOST_TO_DEDUPE,
                unit: "entries",
            });
        }
        check_room(self.entries.len().saturating_mul(GROUPING_BYTES))?;
        self.entries.iter_mut().for_each(Entry::adopt_object);
        let references: Vec<_> = self.entries.iter().map(Entry::for_linking).collect();
        let clusters = link::cluster(&references, self.steps.pipeline.threads)?;
        let mut firsts = Vec::new();
        for (at, (entry, cluster)) in self.entries.iter_mut().zip(clusters.numbers).enumerate() {
            (entry.cluster, entry.doubtful) = (Some(cluster), Vec::new());
            firsts.extend((cluster == firsts.len()).then_some(at));
        }
        for (own, other) in clusters.doubtful.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]) {
            let origin = self.entries[firsts[other]].origin();
            self.entries[firsts[own]].doubtful.push(origin);
        }
        Ok(())
    }

    /// Makes one entry of each cluster, and drops blank lines. It is the cluster's fullest reference, with the fullest
    /// value of each field among all, and with those as its [`Entry::members`].
    pub fn merge(&mut self) {
        let merit = |entry: &Entry<'_>| {
            let sureness = entry.spans.iter().map(|span| (span.confidence * 100.0) as u8).min();
            // An export has no misreadings.
            (
                !entry.is_further_citation,
                entry.text.is_empty(),
                entry.record.as_ref().map(link::fullness),
                sureness.unwrap_or(100),
            )
        };
        self.entries.retain(|entry| entry.record.is_some() || entry.error.is_some() || !entry.text.trim().is_empty());
        self.entries.sort_by_key(|entry| entry.cluster);
        let is_one_work = |a: &Entry<'_>, b: &Entry<'_>| a.cluster.is_some() && a.cluster == b.cluster;
        for cluster in self.entries.chunk_by_mut(is_one_work).filter(|cluster| cluster.len() > 1) {
            let origins =
                |entry: &Entry<'_>| if entry.members.is_empty() { vec![entry.origin()] } else { entry.members.clone() };
            let members = cluster.iter().flat_map(origins).collect();
            let doubtful = cluster.iter_mut().flat_map(|entry| std::mem::take(&mut entry.doubtful)).collect();
            cluster.sort_by_cached_key(|entry| std::cmp::Reverse(merit(entry)));
            let [kept, others @ ..] = cluster else { continue };
            (kept.members, kept.doubtful) = (members, doubtful);
            if let Some(record) = &mut kept.record {
                others.iter().flat_map(|other| &other.record).for_each(|other| link::absorb(record, other));
            }
        }
        self.entries.dedup_by(|entry, kept| is_one_work(entry, kept));
    }

    /// The first name of [`Bibliography::merge`].
    pub fn keep_fullest(&mut self) {
        self.merge();
    }

    /// The way to write these entries in a format: a table gets the columns that any of them fills.
    pub fn export_as(&self, format: Format) -> Export {
        let any = |has: fn(&Entry<'_>) -> bool| self.entries.iter().any(has);
        Export {
            has_files: any(|entry| entry.source.is_some() && !entry.file.is_empty()),
            has_matches: any(|entry| entry.link.is_some()),
            has_clusters: any(|entry| entry.cluster.is_some()),
            ..format.into()
        }
    }

    /// One document with all the references.
    pub fn export(&self, format: Format) -> String {
        let (mut writer, mut document) = (Writer::new(self.export_as(format)), String::new());
        self.entries.iter().for_each(|entry| writer.write(entry, &mut document));
        writer.finish(&mut document);
        document
    }

    /// Writes the same a reference at a time, with settings that start from [`Bibliography::export_as`].
    pub fn write(&self, export: Export, mut out: impl FnMut(&str) -> Result<()>) -> Result<()> {
        let (mut writer, mut piece) = (Writer::new(export), String::new());
        for entry in &self.entries {
            check_room(working_bytes(&entry.text))?;
            writer.write(entry, &mut piece);
            out(&piece)?;
            piece.clear();
        }
        writer.finish(&mut piece);
        out(&piece)
    }
}

/// About the most that it takes to make, link, show or write the record of a text.
#[doc(hidden)]
pub fn working_bytes(text: &str) -> usize {
    ((64 << 10) + 128 * text.len().min(DEFAULT_LIMIT)).saturating_add(text.len().saturating_mul(8))
}

/// Fails where appending the entry of `text` might abort the host for want of memory.
fn make_room(entries: &mut Vec<Entry<'static>>, text: &str) -> Result<()> {
    entries.try_reserve(1).map_err(|_| Error::OutOfMemory)?;
    check_room(working_bytes(text))
}
