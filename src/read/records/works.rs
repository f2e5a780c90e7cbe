//! One JSON object of a catalogue: CSL's or Crossref's, OpenAlex's or DataCite's.

use serde_json::Value;

use super::csl;
use super::mapping::Mapping;
use super::named::{Named, Pairs};
use crate::record::Record;
use crate::{Error, Result};

pub const UNKNOWN: &str = "JSON of an unknown kind: not CSL, Crossref, OpenAlex or DataCite, nor lines with \"text\"";

/// The mappings of the kinds of JSON, any of which a file may hold.
pub struct Dialects {
    csl: Mapping,
    openalex: Mapping,
    datacite: Mapping,
}

impl Default for Dialects {
    fn default() -> Self {
        Self { csl: Mapping::new("csl"), openalex: Mapping::new("openalex"), datacite: Mapping::new("datacite") }
    }
}

impl Dialects {
    pub fn read(&self, json: &str) -> Result<(String, Record<'static>)> {
        let fault = |error: serde_json::Error| {
            Error::Invalid(format!("bad JSON: {error} of the record").replace(" at line 1 column", " at column"))
        };
        let work: csl::Work = serde_json::from_str(json).map_err(fault)?;
        if !work.is_foreign() {
            return Ok(work.read(&self.csl));
        }
        let mut whole: Value = serde_json::from_str(json).map_err(fault)?;
        let work = if whole["attributes"].is_object() { &mut whole["attributes"] } else { &mut whole };
        let mut pairs = Pairs::new();
        let mapping = if work.get("csl").is_some() {
            // Our own JSON lines.
            let (key, record) =
                serde_json::from_value::<csl::Work>(work["csl"].take()).unwrap_or_default().read(&self.csl);
            return Ok((Some(csl::verbatim(&work["id"])).filter(|id| !id.is_empty()).unwrap_or(key), record));
        } else if work.get("authorships").is_some() || work.get("publication_year").is_some() {
            pairs.push(("abstract".into(), uninverted(&work["abstract_inverted_index"].take())));
            // OpenAlex's `article` is any paper: the kind of its source tells more.
            if work["primary_location"]["source"]["type"] == "conference" {
                work["type"] = "paper-conference".into();
            }
            &self.openalex
        } else if work["titles"].is_array() {
            work["creators"].as_array_mut().into_iter().flatten().for_each(invert_name);
            &self.datacite
        } else {
            return Err(Error::Invalid(UNKNOWN.into()));
        };
        flatten(work, &mut String::new(), mapping, &mut pairs);
        Ok(Named::new(mapping, &pairs).record())
    }
}

/// Gives DataCite's creator a `name` that shows its parts, or that it is a body's.
fn invert_name(creator: &mut Value) {
    let name = match ["familyName", "givenName", "name"].map(|part| creator[part].as_str()) {
        [.., Some(body)] if creator["nameType"] == "Organizational" => format!("{body},"),
        [Some(family), Some(given), _] => format!("{family}, {given}"),
        [family, _, whole] => whole.or(family).or(creator.as_str()).unwrap_or_default().into(),
    };
    *creator = serde_json::json!({ "name": name });
}

/// The text of an abstract that is given as the places of each word.
fn uninverted(index: &Value) -> String {
    let mut words = Vec::new();
    // The bound keeps one long word with many places from filling the memory.
    for (word, places) in index.as_object().into_iter().flatten().filter(|(word, _)| word.len() <= 64) {
        words.extend(places.as_array().into_iter().flatten().map(|place| (place.as_u64(), &**word)));
    }
    words.sort_unstable();
    words.into_iter().map(|(_, word)| word).collect::<Vec<_>>().join(" ")
}

/// Adds the strings and numbers that the mapping has a use for, each under its path.
fn flatten(value: &Value, path: &mut String, mapping: &Mapping, pairs: &mut Pairs) {
    const LONGEST_PATH: usize = 64;
    match value {
        Value::Array(items) => items.iter().for_each(|item| flatten(item, path, mapping, pairs)),
        Value::Object(members) => {
            let start = path.len();
            let types = ["titleType", "dateType", "descriptionType", "contributorType"];
            if let Some(stated) = types.iter().find_map(|name| members.get(*name)?.as_str()) {
                path.extend(["@", stated]);
            }
            let parent = path.len();
            for (name, member) in members.iter().filter(|(name, _)| parent + name.len() < LONGEST_PATH) {
                path.extend(["/", name]);
                flatten(member, path, mapping, pairs);
                path.truncate(parent);
            }
            path.truncate(start);
        }
        _ if mapping.rules(path).is_empty() => {}
        _ => pairs.push((path.clone(), csl::verbatim(value))),
    }
}
