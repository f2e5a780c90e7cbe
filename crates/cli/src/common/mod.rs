//! What the commands share: their options, the way from lines to entries, and the way from entries to the output.

pub mod destination;
pub mod folders;
mod options;
mod output;
mod references;
pub mod terminal;

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub use destination::{check_stored, print, print_data};
pub use options::{EncodingArgs, InputArgs, ModelArgs, OutputArgs, ThreadArgs, formats_and};
pub use output::{Printer, Rendered, Style};
pub use references::{Reader, Reported, cause};

/// What a progress bar counts.
#[derive(Clone, Copy)]
pub enum Unit {
    Items,
    Bytes,
}

/// A bar on standard error, or a spinner without a `total`. It shows only on a terminal, and clears itself.
pub fn progress(message: &'static str, total: Option<u64>, unit: Unit) -> ProgressBar {
    let template = match (total, unit) {
        (Some(_), Unit::Items) => "{msg} {wide_bar} {human_pos}/{human_len}, {eta} left",
        (Some(_), Unit::Bytes) => "{msg} {wide_bar} {bytes}/{total_bytes}, {eta} left",
        (None, Unit::Items) => "{spinner} {msg} {human_pos} in {elapsed}",
        (None, Unit::Bytes) => "{spinner} {msg} {bytes} in {elapsed}",
    };
    let bar = total.map_or_else(ProgressBar::no_length, ProgressBar::new);
    let style = ProgressStyle::with_template(template).expect("the templates are well formed");
    let bar = bar.with_style(style).with_message(message).with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
}

/// What messages call an input.
pub fn input_name(path: &Path) -> &Path {
    if path == Path::new("-") { Path::new("standard input") } else { path }
}

/// Writes a message to standard error. Unlike `eprintln!`, it does not panic when that is closed.
pub fn warn(message: impl std::fmt::Display) {
    _ = std::io::stderr().write_all(format!("shoshi: {message}\n").as_bytes());
}
