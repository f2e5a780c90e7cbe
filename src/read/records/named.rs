//! From named values, whatever their format, to a record.

use super::mapping::{Mapping, Slot};
use super::{people, values};
use crate::record::{Date, Kind, Name, Names, Record, Text};

/// A record's values under the format's own names. A line break parts the items of a list.
pub type Pairs = Vec<(String, String)>;

/// The values of one record, by slot and then by preference.
pub struct Named<'a> {
    mapping: &'a Mapping,
    kind: Kind,
    values: Vec<(Slot, u8, &'a str)>,
}

impl<'a> Named<'a> {
    pub fn new(mapping: &'a Mapping, pairs: &'a [(impl AsRef<str>, impl AsRef<str>)]) -> Self {
        let given = pairs.iter().map(|(name, value)| (name.as_ref(), value.as_ref().trim()));
        let uses = given
            .filter(|(_, value)| !value.is_empty())
            .flat_map(|(name, value)| mapping.rules(name).iter().map(move |&rule| (rule, value)));
        let mut uses: Vec<_> = uses.filter(|(rule, value)| !mapping.is_blank(rule.slot, value)).collect();
        uses.sort_by_key(|(rule, _)| (rule.slot, rule.rank));
        let types = uses.iter().filter(|(rule, _)| rule.slot == Slot::Type).flat_map(|(_, value)| value.split(';'));
        // `Article; Book Chapter` is a chapter.
        let named: Vec<_> = types.filter_map(|name| mapping.kind(name)).take(2).collect();
        let kind =
            if named.contains(&Kind::Chapter) { Kind::Chapter } else { named.first().copied().unwrap_or_default() };
        let holding = uses.into_iter().filter(|(rule, _)| rule.holds_for(kind));
        Self { mapping, kind, values: holding.map(|(rule, value)| (rule.slot, rule.rank, value)).collect() }
    }

    fn ranked(&self, slot: Slot) -> &[(Slot, u8, &'a str)] {
        let rest = &self.values[self.values.partition_point(|value| value.0 < slot)..];
        &rest[..rest.partition_point(|value| value.0 == slot)]
    }

    fn all(&self, slot: Slot) -> impl Iterator<Item = &'a str> {
        self.ranked(slot).iter().map(|value| value.2)
    }

    /// The values under the most preferred name that has any.
    fn best(&self, slot: Slot) -> impl Iterator<Item = &'a str> {
        let ranked = self.ranked(slot);
        ranked.iter().take_while(|value| value.1 == ranked[0].1).map(|value| value.2)
    }

    fn first(&self, slot: Slot) -> &'a str {
        self.all(slot).next().unwrap_or_default()
    }

    fn text(&self, slot: Slot) -> Text<'static> {
        values::text(self.first(slot))
    }

    /// The first value that `read` makes something of.
    fn find(&self, slot: Slot, read: fn(&str) -> Text<'static>) -> Text<'static> {
        self.all(slot).flat_map(str::lines).map(read).find(|value| !value.is_empty()).unwrap_or_default()
    }

    fn names(&self, slot: Slot) -> Names<'static> {
        let mut names = Names::default();
        self.best(slot).for_each(|value| people::add(&mut names, value, self.mapping));
        names
    }

    fn issued(&self) -> Option<Date> {
        let year = self.all(Slot::Year).find_map(values::date);
        let fits = |date: &Date| year.is_none_or(|year| year.year == date.year);
        let exact = |value| values::date(value).or_else(|| values::date(&format!("{} {value}", year?.year)));
        self.all(Slot::Date).filter_map(exact).find(fits).filter(|date| date.month > 0 || year.is_none()).or(year)
    }

    fn pages(&self) -> Text<'static> {
        match [Slot::Pages, Slot::FirstPage, Slot::LastPage].map(|slot| self.first(slot)) {
            // Web of Science marks an article number of no known kind.
            ["", first, last] if last.is_empty() || first.contains('-') => {
                values::pages(first.trim_start_matches("UNSP "))
            }
            ["", first, last] => values::pages(&[first, last].join("-")),
            [pages, ..] => values::pages(pages),
        }
    }

    fn keywords(&self) -> Text<'static> {
        let all = self.all(Slot::Keywords).flat_map(|value| {
            let is_comma_list = self.mapping.format == "bibtex" && !value.contains(';');
            value.split(move |mark| matches!(mark, ';' | '\n') || is_comma_list && mark == ',')
        });
        all.map(values::text).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("; ").into()
    }

    /// The record with the id that its file gives it.
    pub fn record(&self) -> (String, Record<'static>) {
        let (title, original) = values::titles(self.first(Slot::Title), self.mapping);
        let title = values::title(values::heading(title), &self.text(Slot::Subtitle));
        let other_title =
            self.all(Slot::OtherTitle).chain(original).map(values::heading).find(|other| !title.starts_with(&**other));
        let container = self.text(Slot::Container);
        let (doi, resolved) = (self.find(Slot::Doi, values::doi), self.find(Slot::Url, values::doi_in_url));
        let url = self.first(Slot::Url).split_whitespace().next().unwrap_or_default();
        let mut record = Record {
            kind: self.kind,
            other_title: other_title.unwrap_or_default(),
            title,
            event: Some(self.text(Slot::Event)).filter(|event| *event != container).unwrap_or_default(),
            container,
            series: self.text(Slot::Series),
            authors: self.names(Slot::Author),
            editors: self.names(Slot::Editor),
            translators: self.names(Slot::Translator),
            issued: self.issued(),
            accessed: values::date(self.first(Slot::Accessed)),
            volume: values::count(self.first(Slot::Volume)),
            issue: values::count(self.first(Slot::Issue)),
            pages: self.pages(),
            page_count: self.text(Slot::PageCount),
            number: self.text(Slot::Number),
            edition: values::edition(self.first(Slot::Edition)),
            genre: self.text(Slot::Genre),
            version: self.text(Slot::Version),
            court: self.text(Slot::Court),
            section: self.text(Slot::Section),
            archive: self.text(Slot::Archive),
            archive_location: self.text(Slot::ArchiveLocation),
            publisher: self.text(Slot::Publisher),
            institution: self.text(Slot::Institution),
            location: self.text(Slot::Location),
            url: if values::doi_in_url(url).is_empty() { url.to_owned().into() } else { Text::default() },
            doi: if doi.is_empty() { resolved } else { doi },
            arxiv: Some(self.text(Slot::Arxiv))
                .filter(|id| {
                    id.find('.') == Some(4)
                        || id
                            .rsplit_once('/')
                            .is_some_and(|(_, number)| number.len() == 7 && id.starts_with(char::is_alphabetic))
                })
                .unwrap_or_default(),
            pmid: self.find(Slot::Pmid, values::pmid),
            pmcid: self.find(Slot::Pmcid, values::pmcid),
            isbn: self.find(Slot::StandardNumber, values::isbn),
            issn: self.find(Slot::StandardNumber, values::issn),
            language: values::language(self.first(Slot::Language), self.mapping),
            summary: self.text(Slot::Abstract),
            keywords: self.keywords(),
            notes: self.all(Slot::Note).map(values::text).collect(),
            ..Record::default()
        };
        let bodies = self.all(Slot::Body).map(|body| Name { literal: values::text(body), ..Name::default() });
        record.authors.list.extend(bodies);
        values::fill_from_locus(&mut record, self.first(Slot::Locus));
        if self.ranked(Slot::Type).is_empty() && !record.container.is_empty() && !record.volume.is_empty() {
            record.kind = Kind::Article;
        }
        (self.first(Slot::Id).into(), record)
    }
}
