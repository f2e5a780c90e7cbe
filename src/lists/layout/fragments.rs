//! Pieces of a printed line that an engine gave as lines of their own: list numbers, and words after a wide space.

use super::{NEIGHBOURS, middle};
use crate::lists::Rect;
use crate::lists::row::Row;

/// A marker or key is no wider than this, and no further than this from its reference.
const MARKER: f32 = 12.0;

pub fn reunite(rows: &mut Vec<Row>) {
    let mut index = 0;
    while index < rows.len() {
        match (0..rows.len()).find(|&host| host != index && belongs(rows, index, host)) {
            None => index += 1,
            Some(host) => {
                let mut fragment = std::mem::take(&mut rows[index]);
                if fragment.frame.left < rows[host].frame.left {
                    std::mem::swap(&mut fragment, &mut rows[host]);
                }
                rows[host].append(&fragment);
                rows.remove(index);
            }
        }
    }
}

fn belongs(rows: &[Row], fragment: usize, host: usize) -> bool {
    let (own, other) = (rows[fragment].frame, rows[host].frame);
    if (middle(own) - middle(other)).abs() > 0.9 {
        return false;
    }
    if own.right <= other.left {
        // The short last line of a neighbouring column has longer lines above it, which a marker has not.
        let is_last_line = fragment.checked_sub(1).map(|above| rows[above].frame).is_some_and(|above| {
            (0.0..4.0).contains(&(own.top - above.top)) && above.width() > MARKER && above.right <= other.left
        });
        // Nor does a neighbouring line start between the two, as it does beside an equation's number in the next column.
        let is_outside = rows[host.saturating_sub(1)..rows.len().min(host + 2)].iter().any(|near| {
            (own.right..other.left - 1.5).contains(&near.frame.left) && near.frame.right > other.left + MARKER
        });
        return own.width() <= MARKER && other.left - own.right <= MARKER && !is_last_line && !is_outside;
    }
    // A PDF draws the pieces of a line together, so one that comes much later is in another column.
    if rows[host].parts[0].face.size > 0.0 && fragment.abs_diff(host) > NEIGHBOURS {
        return false;
    }
    // A line above or below the host that reaches as far shows that the fragment is in the same column.
    let neighbours = rows[host.saturating_sub(2)..rows.len().min(host + 3)].iter().map(|row| row.frame);
    let mut spanning = neighbours.filter(|near| near.left < other.right && near.right + 1.5 >= own.right);
    own.left >= other.right && own.width() < 3.0 * MARKER && spanning.any(|near| (near.top - other.top).abs() < 4.5)
}

/// Japanese brackets overlap their neighbours, and `pdftotext -layout` steps down to a new line at each.
pub fn climb_steps(rows: &mut Vec<Row>) {
    let mut last = None;
    rows.dedup_by(|row, host| {
        let above: Rect = last.replace(row.frame).unwrap_or(host.frame);
        let is_step = row.text.starts_with(['（', '『', '「', '〔', '［', '：', '，', '．', '、', '・'])
            && row.frame.top == above.bottom
            && (-2.0..8.0).contains(&(row.frame.left - above.right));
        if is_step {
            row.parts[0].face.is_attached = true;
            host.append(row);
        }
        is_step
    });
}
