//! The part of a document that a row stands in, by the last heading before it.

use super::features::bucket;
use super::layout::Space;
use super::lexicon::Heading;
use super::row::Row;
use super::scan::Profile;

/// After this many rows of prose, a heading says nothing more of what follows.
const FORGOTTEN: u8 = 8;

/// The last heading before a row, and how much prose has come since.
#[derive(Clone, Copy, Default)]
pub struct Section {
    pub heading: Heading,
    /// The row before was that heading.
    pub is_new: bool,
    prose_rows: u8,
    /// The size of a list's heading in large type. Any other row as large heads another part.
    size: Option<f32>,
}

impl Section {
    pub fn after(self, row: &Row) -> Self {
        let (Profile { heading, prose, years, .. }, shape) = (&row.profile, row.shape);
        let is_large = row.is_large() && row.furniture.repeats == 0;
        let is_peer = is_large && self.size.is_some_and(|size| shape.look.size > 0.98 * size);
        let heading = if *heading == Heading::None && is_peer { Heading::Chapter } else { *heading };
        // A weak heading may be a reference's last line, or a running head.
        let is_weak = heading != Heading::List && self.follows_list_heading() && !is_large;
        let is_at_edge = shape.from_top == 0 || shape.is_apart && shape.from_bottom < 3 || row.furniture.repeats > 0;
        if heading != Heading::None && !(is_weak && (shape.above == Space::None || is_at_edge)) {
            let size = match heading {
                Heading::List if is_large => Some(shape.look.size),
                Heading::List | Heading::PerhapsList => self.size,
                _ => None,
            };
            return Self { heading, is_new: true, prose_rows: 0, size };
        }
        let prose_rows = match *prose {
            _ if self.prose_rows >= FORGOTTEN => FORGOTTEN,
            // Its lists are left out, so it must end even in a language whose prose is not known.
            _ if self.heading == Heading::OtherWorks => (self.prose_rows + 1) * u8::from(*years == 0),
            0 if row.profile.opens_with_date() => self.prose_rows.saturating_sub(1),
            _ => self.prose_rows + u8::from(*prose >= 2),
        };
        Self { prose_rows, is_new: false, ..self }
    }

    pub fn follows_list_heading(self) -> bool {
        self.heading == Heading::List && self.prose_rows < FORGOTTEN
    }

    pub fn may_be_list(self) -> bool {
        matches!(self.heading, Heading::List | Heading::PerhapsList) && self.prose_rows < FORGOTTEN
    }

    pub fn has_other_works(self) -> bool {
        self.heading == Heading::OtherWorks && self.prose_rows < FORGOTTEN
    }

    pub fn code(self) -> u8 {
        self.heading as u8 * 4 + bucket(self.prose_rows, &[1, 3, FORGOTTEN])
    }
}
