//! Which rows belong to notes. Numbers that count up make a series, and type, place and wording say whether it is one of notes.

use foldhash::HashMap;

use super::mark::{Mark, Style};
use crate::language::{BACK_EARLIER_WORK, HEADING_NOTES, NOTE_PROSE, NOTE_SAME_WORK, NOTE_SIGNAL};
use crate::lists::layout::Space;
use crate::lists::lexicon::Heading;
use crate::lists::passes::LineKind;
use crate::lists::row::Row;
use crate::text::numerals::LIKELY_YEARS;

/// How many numbers in a row a series may lack.
const MOST_MISSING: u32 = 2;
/// A series of endnotes starts within this many rows of its heading, or of the series before.
const HEADING_REACH: usize = 5;
/// The most rows that a footnote has on one page.
const LONGEST_RUN: usize = 120;

/// What a row is to the notes.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Part {
    #[default]
    Outside,
    First(Mark),
    Rest,
}

/// What the rows that are settled pass on to the next.
#[derive(Default)]
pub struct Series {
    /// How many bytes of text are set in each size of type.
    sizes: Vec<(f32, usize)>,
    /// The latest note, and whether it is an endnote under a heading.
    latest: Option<(Style, u32, bool)>,
    /// How the numbers look in the series that was found last.
    style: Option<Style>,
    /// The parts of the rows at hand, and for each first row whether it is under a heading.
    parts: Vec<(Part, bool)>,
}

/// A row that opens with a number.
struct Candidate {
    row: usize,
    mark: Mark,
    /// How much speaks for a note. 0 is nothing, and 3 is enough.
    evidence: i32,
    is_small: bool,
    is_under_heading: bool,
    /// It opens an entry of a list that has a heading, if it opens no note.
    is_listed: bool,
    /// The worth of the best series that ends here, and its member before this.
    worth: i32,
    before: Option<usize>,
}

struct Window<'a> {
    rows: &'a [&'a Row],
    kinds: &'a [LineKind],
    /// The last row of the note before these.
    open: Option<&'a Row>,
    /// That note's number, or 0.
    latest: u32,
    /// The size of the body's type, or 0.
    body: f32,
}

impl Series {
    /// Gives the rows at hand their parts. The first are those that were not yet taken after the last call.
    ///
    /// `open` is the last row of a note among those that were taken.
    pub fn assign(&mut self, rows: &[&Row], kinds: &[LineKind], open: Option<&Row>) {
        let kept = self.parts.iter().take_while(|(part, _)| !matches!(part, Part::First(_))).count();
        let runs_on = kept == self.parts.len() && self.parts.last() == Some(&(Part::Rest, true));
        self.parts.truncate(kept);
        self.parts.resize(rows.len(), Default::default());
        let open = self.parts.iter().rposition(|part| part.0 == Part::Rest).map(|index| rows[index]).or(open);
        let latest = self.latest.map_or(0, |(_, number, _)| number);
        let window = Window { rows, kinds, open, latest, body: self.body_size(rows) };
        let candidates = window.candidates();
        let mut order: Vec<usize> = (0..candidates.len()).collect();
        order.sort_by_key(|&index| -candidates[index].worth);
        let (mut is_used, mut all) = (vec![false; candidates.len()], Vec::new());
        for last in order {
            let members = std::iter::successors(Some(last), |&index| candidates[index].before);
            let members = members.take_while(|&index| !std::mem::replace(&mut is_used[index], true));
            let mut members: Vec<_> = members.map(|index| &candidates[index]).collect();
            members.reverse();
            all.extend((!members.is_empty()).then_some(members));
        }
        // What is left of a series whose start went to a better one may be worth little.
        all.sort_by_key(|members| -members.iter().map(|member| 2 + member.evidence).sum::<i32>());
        all.into_iter().for_each(|members| self.try_series(&window, members));
        // An endnote may be longer than the rows that were at hand.
        for index in (kept..rows.len()).take_while(|_| runs_on) {
            if self.parts[index].0 != Part::Outside || !goes_on(rows[index - 1], rows[index], true) {
                break;
            }
            self.parts[index] = (Part::Rest, true);
        }
    }

    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        self.parts.iter().map(|(part, _)| part)
    }

    /// Lets go of the first rows, and gives their parts.
    pub fn take(&mut self, count: usize) -> impl Iterator<Item = Part> {
        self.parts.drain(..count).map(|(part, is_headed)| {
            if let Part::First(mark) = &part {
                self.latest = Some((mark.style, mark.number, is_headed));
            }
            part
        })
    }

    /// The largest type in which a good share of the text is set: notes may have more text than the body.
    fn body_size(&mut self, rows: &[&Row]) -> f32 {
        const MOST_SIZES: usize = 64;
        for row in rows.iter().filter(|row| row.parts[0].face.size > 0.0) {
            let (size, has_room) = (row.size(), self.sizes.len() < MOST_SIZES);
            match self.sizes.iter_mut().find(|(known, _)| (known - size).abs() < 0.02 * size) {
                Some((_, bytes)) => *bytes += row.text.len(),
                None if has_room => self.sizes.push((size, row.text.len())),
                None => {}
            }
        }
        let all: usize = self.sizes.iter().map(|size| size.1).sum();
        self.sizes.iter().filter(|size| size.1 >= all / 6).map(|size| size.0).fold(0.0, f32::max)
    }

    /// Gives a series' rows their parts, if it is one of notes.
    fn try_series(&mut self, window: &Window<'_>, mut members: Vec<&Candidate>) {
        let is_set_apart = |member: &&Candidate| member.is_small || member.mark.is_raised;
        let is_typed = 3 * members.iter().copied().filter(is_set_apart).count() > 2 * members.len();
        members.retain(|member| self.parts[member.row].0 == Part::Outside && (!is_typed || is_set_apart(member)));
        let Some(first) = members.first() else { return };
        let continued = self.latest.filter(|&(style, number, _)| {
            style == first.mark.style && (1..=1 + MOST_MISSING).contains(&first.mark.number.wrapping_sub(number))
        });
        let follows_endnotes = first.mark.number == 1
            && self.parts[first.row.saturating_sub(HEADING_REACH)..first.row].iter().any(|part| part.1)
            && !window.rows[first.row].section.may_be_list();
        // Each page or chapter may count from 1 again.
        let restarts = first.mark.number == 1
            && self.style == Some(first.mark.style)
            && !window.rows[first.row].section.follows_list_heading();
        let is_listed = 2 * members.iter().filter(|member| member.is_listed).count() > members.len();
        let is_sure = first.is_under_heading || follows_endnotes || continued.is_some_and(|latest| latest.2);
        let is_headed = is_sure || is_listed && !window.is_at_feet(&members);
        let starts: Vec<usize> = members.iter().map(|member| member.row).collect();
        let extents: Vec<_> = (0..starts.len())
            .map(|index| window.extent(members[index], starts.get(index + 1).copied(), is_headed, &self.parts))
            .collect();
        let are_notes = match is_headed {
            true => is_sure || members.len() >= 5 && window.worded(&members, &extents, false) >= 0.3,
            false => window.is_of_notes(&members, &extents, continued.is_some(), restarts),
        };
        if !are_notes {
            return;
        }
        self.style = Some(first.mark.style);
        let run_over =
            continued.and(window.open).map_or(first.row, |last| window.run_over(last, first.row, first.is_small, 0));
        for row in (run_over..first.row).chain(extents.into_iter().flatten()) {
            if self.parts[row].0 == Part::Outside {
                self.parts[row] = (Part::Rest, is_headed);
            }
        }
        members.iter().for_each(|member| self.parts[member.row] = (Part::First(member.mark.clone()), is_headed));
    }
}

/// Whether a row is a running head or a page number.
fn is_furniture(row: &Row) -> bool {
    let (shape, is_bare) = (row.shape, row.profile.width < 10 && !row.text.contains(char::is_alphabetic));
    let is_outermost = shape.from_top == 0 || shape.from_bottom == 0;
    shape.is_apart && (row.furniture.repeats > 0 || row.furniture.has_folio && shape.from_top == 0)
        || is_outermost && is_bare && (shape.is_apart || row.furniture.has_folio)
}

fn is_heading(row: &Row) -> bool {
    row.profile.heading == Heading::List
        || row.profile.heading != Heading::None && row.shape.above > Space::None && !is_finished(row)
}

/// Whether a row heads notes, alone or with a few more words: "Notes to Chapter One".
fn heads_notes(row: &Row) -> bool {
    let names_part =
        || row.text.len() < 40 && row.text.starts_with(char::is_uppercase) && row.shape.above > Space::None;
    let is_named = match row.profile.heading {
        Heading::None => names_part() && HEADING_NOTES.after(&row.text).is_some_and(|rest| rest.starts_with(' ')),
        heading => heading == Heading::Notes,
    };
    is_named && !row.text.ends_with('.')
}

/// Whether a row continues the note that has `last`, where no later number says so.
fn goes_on(last: &Row, row: &Row, is_headed: bool) -> bool {
    let stands_out = row.shape.look.bold == 2 && last.shape.look.bold == 0 || row.size() > 1.1 * last.size();
    match row.shape.column == last.shape.column {
        true => row.shape.above < Space::Line && !(stands_out && is_finished(last)),
        false => is_headed && !is_finished(last),
    }
}

/// How many words of prose a row has. A signal counts for two.
fn prose_words(row: &Row) -> usize {
    let words = row.text.split(' ').take(32).map(|word| word.trim_end_matches([',', '.', ':']));
    let weight = |word| usize::from(NOTE_PROSE.has(word)) + 2 * usize::from(NOTE_SIGNAL.has(word));
    usize::from(row.profile.prose) + words.map(weight).sum::<usize>()
}

fn is_finished(row: &Row) -> bool {
    row.text.trim_end_matches(['”', '’', '"', '“', '»', '«', ')', '）', '」']).ends_with(['.', '。', '．', '?', '!'])
}

impl Window<'_> {
    fn is_small(&self, row: &Row) -> bool {
        (f32::MIN_POSITIVE..0.96 * self.body).contains(&row.size())
    }

    /// The row that has the first words of a note, and those words. Its number may have a line of its own.
    fn opening(&self, index: usize, mark: &Mark) -> (&Row, &str) {
        match (&self.rows[index].text[mark.end..], self.rows.get(index + 1)) {
            ("", Some(next)) => (next, &next.text),
            (words, _) => (self.rows[index], words),
        }
    }

    fn candidates(&self) -> Vec<Candidate> {
        let (mut found, mut heading) = (Vec::<Candidate>::new(), None);
        let mut best = HashMap::<(Style, u32), usize>::default();
        for (index, row) in self.rows.iter().enumerate() {
            let is_folio = |mark: &Mark| {
                row.shape.from_top.min(row.shape.from_bottom) == 0
                    && is_furniture(row)
                    && !mark.is_raised
                    && (mark.end == row.text.len() || !self.has_note_words(index, mark))
            };
            // Many rows of a note open with a year, and years count up too.
            let is_year = |mark: &Mark| {
                let is_reached = |before| before == self.latest || best.contains_key(&(mark.style, before));
                LIKELY_YEARS.contains(&mark.number)
                    && !mark.is_raised
                    && !(mark.number - 1 - MOST_MISSING..mark.number).any(is_reached)
            };
            let Some(mark) = Mark::of(row).filter(|mark| !is_folio(mark) && !is_year(mark)) else {
                heading = match row.profile.heading {
                    _ if heads_notes(row) => Some(index),
                    Heading::List | Heading::PerhapsList => None,
                    _ => heading,
                };
                continue;
            };
            let is_under_heading = mark.number == 1 && heading.is_some_and(|at| index - at <= HEADING_REACH);
            let is_listed = self.kinds[index].is_reference() && row.section.may_be_list() && heading.is_none();
            let (text, _) = self.opening(index, &mark);
            let is_small = self.is_small(text);
            let signs = [
                (is_under_heading, 3),
                (mark.is_raised, 2),
                (is_small, 2),
                (self.body > 0.0 && !is_small, -1),
                (self.body > 0.0 && text.size() > 1.04 * self.body, -2),
                (self.kinds[index] == LineKind::Note, 1),
                (text.profile.years > 0 || text.profile.cues > 0 || self.has_note_words(index, &mark), 1),
            ];
            let evidence = signs.iter().filter(|sign| sign.0).map(|sign| sign.1).sum();
            let links = (0..=MOST_MISSING).filter_map(|missing| {
                let before = *best.get(&(mark.style, mark.number.checked_sub(1 + missing)?))?;
                let is_same_type = found[before].is_small == is_small;
                Some((found[before].worth - 3 * missing as i32 - 2 * i32::from(!is_same_type), before))
            });
            let link = links.max().filter(|link| link.0 > 0);
            let worth = 2 + evidence + link.map_or(0, |link| link.0);
            // Of two rows with one number, the later is nearer to the next note, or starts another series.
            let rival = best.entry((mark.style, mark.number)).or_insert(found.len());
            let is_better = |at: usize, rival: &Candidate| {
                // Where numbers start again, the wording of two notes says nothing of which comes before the next.
                let is_on_later_page = row.parts[0].place.page > self.rows[rival.row].parts[0].place.page;
                let is_newer = link.is_some_and(|link| link.1 > at) || is_on_later_page && is_small && rival.is_small;
                match mark.number == 1 || is_newer {
                    true => {
                        rival.evidence > evidence + 1 + i32::from(is_newer)
                            && !is_under_heading
                            && !(rival.is_under_heading && is_on_later_page)
                    }
                    false => {
                        rival.evidence > evidence || rival.evidence == evidence && rival.worth > worth && link.is_none()
                    }
                }
            };
            if !found.get(*rival).is_some_and(|known| is_better(*rival, known)) {
                *rival = found.len();
            }
            let before = link.map(|link| link.1);
            found.push(Candidate { row: index, mark, evidence, is_small, is_under_heading, is_listed, worth, before });
        }
        found
    }

    /// Whether a row opens with a signal or points back, as the entries of lists seldom do.
    fn has_note_words(&self, index: usize, mark: &Mark) -> bool {
        let (_, words) = self.opening(index, mark);
        NOTE_SIGNAL.after(words).or_else(|| NOTE_SAME_WORK.after(words)).is_some() || BACK_EARLIER_WORK.is_in(words)
    }

    /// The share of a series that has a signal or prose, or with `counts_pointers` points back.
    fn worded(&self, members: &[&Candidate], extents: &[Vec<usize>], counts_pointers: bool) -> f32 {
        let is_worded = |(member, rows): &(&&Candidate, &Vec<usize>)| {
            NOTE_SIGNAL.after(self.opening(member.row, &member.mark).1).is_some()
                || counts_pointers && self.has_note_words(member.row, &member.mark)
                || rows.iter().map(|&row| prose_words(self.rows[row])).sum::<usize>() >= 3
        };
        // A long list of references should cost little.
        let sample = members.iter().zip(extents).step_by(members.len().div_ceil(24));
        sample.clone().filter(is_worded).count() as f32 / sample.count() as f32
    }

    /// Whether a series comes a few at a time, with the body's text between.
    fn is_at_feet(&self, members: &[&Candidate]) -> bool {
        let has_body = |pair: &&[&Candidate]| {
            self.kinds[pair[0].row..pair[1].row].iter().filter(|&&kind| kind == LineKind::Body).nth(6).is_some()
        };
        let pages = members.windows(2).filter(has_body).count();
        pages >= 2 && 20 * pages >= members.len()
    }

    /// Whether a number opens the title of a section: bold, known by its words, or short above a full row.
    fn is_title(&self, member: &Candidate, extent: &[usize]) -> bool {
        let row = self.rows[member.row];
        let is_short = extent.get(1).is_some_and(|&next| row.profile.width < self.rows[next].profile.width / 3 * 2);
        (row.shape.look.bold == 2 || row.profile.heading != Heading::None || is_short)
            && !(member.is_small || member.mark.is_raised || member.mark.end == row.text.len() || is_finished(row))
    }

    /// Whether a series without a heading is one of notes, and not of sections, lines or a list's entries.
    fn is_of_notes(&self, members: &[&Candidate], extents: &[Vec<usize>], is_continued: bool, restarts: bool) -> bool {
        let count = members.len();
        let share = |part: usize| part as f32 / count as f32;
        let evidence = members.iter().map(|member| member.evidence).sum::<i32>() as f32 / count as f32;
        let lasts = || extents.iter().filter_map(|rows| Some(self.rows[*rows.last()?]));
        let feet = lasts().filter(|row| row.shape.from_bottom < 4).count();
        let are_finished = share(lasts().filter(|row| is_finished(row)).count()) >= 0.4;
        let cites = |&row: &usize| self.rows[row].profile.years > 0 || self.rows[row].profile.cues > 0;
        let cited = share(extents.iter().filter(|rows| rows.iter().any(cites)).count());
        let is_at_feet = self.is_at_feet(members);
        let has_text_before = self.kinds[..members[0].row].iter().rev().take(64).any(|&kind| kind == LineKind::Body);
        let is_worded = has_text_before && self.worded(members, extents, true) >= 0.25;
        let titles = members.iter().zip(extents).filter(|(member, rows)| self.is_title(member, rows)).count();
        let is_evident = match count {
            _ if share(titles) > 0.5 => false,
            1 if members[0].mark.style.is_wordlike() && !members[0].mark.is_raised && !is_continued => false,
            _ if restarts && evidence >= 0.5 && cited >= 0.5 && are_finished => true,
            _ if is_continued => evidence >= 1.0 || count > 2,
            1 => evidence >= 2.0 && feet > 0 && (members[0].mark.number == 1 || evidence >= 4.0),
            _ if evidence >= 3.0 || evidence >= 0.8 && are_finished => true,
            ..5 => false,
            // Notes that open with prose show what they are only as a whole.
            _ => {
                cited >= 0.33 && is_at_feet && feet >= 3 && 8 * feet >= count
                    || cited >= 0.6 && is_worded && are_finished
            }
        };
        let listed = share(members.iter().filter(|member| self.kinds[member.row].is_reference()).count());
        is_evident && (listed <= 0.5 || is_continued || is_at_feet || is_worded)
    }

    /// The rows of a note, from its first, given where the next one starts.
    fn extent(&self, note: &Candidate, next: Option<usize>, is_headed: bool, parts: &[(Part, bool)]) -> Vec<usize> {
        let fits = |&index: &usize| {
            let row = self.rows[index];
            let is_listed = self.kinds[index].is_reference() && row.section.follows_list_heading();
            let is_listed = is_listed && !is_headed && !note.is_listed;
            (!note.is_small || self.is_small(row)) && !is_heading(row) && !is_listed && parts[index].0 == Part::Outside
        };
        let end = next.unwrap_or(self.rows.len());
        let between = || (note.row + 1..end).filter(|&index| !is_furniture(self.rows[index]));
        let is_one_column = next.is_some_and(|next| self.rows[next].shape.column == self.rows[note.row].shape.column);
        let reach = if is_headed || note.is_small {
            LONGEST_RUN
        } else if is_one_column {
            12
        } else {
            0
        };
        let mut rows = vec![note.row];
        if next.is_some() && end - note.row <= reach && between().all(|index| fits(&index)) {
            rows.extend(between());
            return rows;
        }
        for index in between().take(if is_headed { usize::MAX } else { LONGEST_RUN }).take_while(fits) {
            let (last, row) = (self.rows[rows[rows.len() - 1]], self.rows[index]);
            let is_bare_number = rows.len() == 1 && last.text.len() == note.mark.end;
            let goes_on = goes_on(last, row, is_headed) || is_bare_number && row.shape.column == last.shape.column;
            let starts_series = Mark::of(row).is_some_and(|mark| mark.number == 1 && mark.style == note.mark.style);
            if !goes_on || starts_series && is_finished(last) {
                break;
            }
            rows.push(index);
        }
        if let (Some(next), Some(&last)) = (next, rows.last()) {
            rows.extend(self.run_over(self.rows[last], next, note.is_small, last + 1)..next);
        }
        rows
    }

    /// Where the end of a note starts, if it stands above the `next` at the foot of a later page than its row `last`.
    fn run_over(&self, last: &Row, next: usize, is_small: bool, floor: usize) -> usize {
        let widest = match (is_finished(last), is_small) {
            (true, false) => return next,
            (true, true) => Space::None,
            (false, false) => Space::Slight,
            (false, true) => Space::Line,
        };
        if self.rows[next].shape.above > widest {
            return next;
        }
        for index in (floor.max(next.saturating_sub(LONGEST_RUN / 3))..next).rev() {
            let row = self.rows[index];
            // Where the type is not known, the body's shows in its fewer letters to a line.
            let is_body = match is_small {
                true => !self.is_small(row),
                false => index + 1 < next && 10 * row.profile.width < 9 * last.profile.width,
            };
            match row.shape.above {
                _ if is_body || is_furniture(row) => return index + 1,
                Space::None | Space::Slight => {}
                Space::NewColumn | Space::NewPage if next - index > 8 && !is_small => break,
                _ => return index,
            }
        }
        next
    }
}
