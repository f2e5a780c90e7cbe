//! Taking reference lists out of text that does not mark them.

use shoshi::lists::{Finder, ListModel};

/// The text without the references that the list finder sees in it.
pub fn without_references(text: &str, model: &ListModel) -> String {
    let mut finder = Finder::new(model);
    let mut lines: Vec<_> = text.split('\n').map(str::to_owned).collect();
    for line in &lines {
        // A line that is too long for the finder is no reference, and stays.
        let _ = finder.line(line, None);
    }
    finder.finish();
    while let Some(reference) = finder.next_reference() {
        for place in reference.places(0..reference.text.len()) {
            let bytes = place.start as usize..place.end as usize;
            if let Some(line) = lines.get_mut(place.line as usize).filter(|line| line.get(bytes.clone()).is_some()) {
                line.replace_range(bytes.clone(), &" ".repeat(bytes.len()));
            }
        }
    }
    lines.join("\n")
}
