//! `shoshi manuals`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Command;
use clap_complete::Shell;

/// Write the man pages and the shell completions
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  shoshi manuals ~/.local/share")]
pub struct Args {
    /// The data directory of an installation: PREFIX/share
    share: PathBuf,
}

pub fn run(args: Args, command: Command) -> anyhow::Result<()> {
    let folder = |name: &str| {
        let path = args.share.join(name);
        fs::create_dir_all(&path).with_context(|| path.display().to_string()).map(|()| path)
    };
    let mut pages = command.clone().disable_help_subcommand(true);
    pages.build();
    write_man_pages(&pages, &folder("man/man1")?)?;
    let mut command = without_hidden(&command).version(env!("CARGO_PKG_VERSION"));
    for (shell, place, file) in [
        (Shell::Bash, "bash-completion/completions", "shoshi"),
        (Shell::Zsh, "zsh/site-functions", "_shoshi"),
        (Shell::Fish, "fish/vendor_completions.d", "shoshi.fish"),
    ] {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut command, "shoshi", &mut script);
        fs::write(folder(place)?.join(file), script)?;
    }
    Ok(())
}

fn write_man_pages(command: &Command, folder: &Path) -> anyhow::Result<()> {
    let man = clap_mangen::Man::new(command.clone()).source(concat!("Shoshi ", env!("CARGO_PKG_VERSION")));
    let mut page = Vec::new();
    man.render(&mut page)?;
    // The text after the help is always its examples.
    let page = String::from_utf8(page)?.replace(".SH EXTRA\nExamples:\n", ".SH EXAMPLES\n.nf\n");
    let path = folder.join(man.get_filename());
    fs::write(&path, page).with_context(|| path.display().to_string())?;
    visible(command).try_for_each(|command| write_man_pages(command, folder))
}

/// The scripts would offer hidden commands too. A command that has others below it has no options of its own.
fn without_hidden(command: &Command) -> Command {
    if !command.has_subcommands() {
        return command.clone();
    }
    let bare = Command::new(command.get_name().to_owned()).about(command.get_about().cloned().unwrap_or_default());
    bare.subcommands(visible(command).map(without_hidden))
}

fn visible(command: &Command) -> impl Iterator<Item = &Command> {
    command.get_subcommands().filter(|command| !command.is_hide_set())
}
