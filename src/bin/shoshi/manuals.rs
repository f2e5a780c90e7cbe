//! `shoshi manuals`.

use std::fs;
use std::path::PathBuf;

use anyhow::Context;
use clap_complete::Shell;

/// Write the man pages and the shell completions
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  shoshi manuals /usr/local/share")]
pub struct Args {
    /// The data directory of an installation: PREFIX/share
    share: PathBuf,
}

pub fn run(args: Args, mut command: clap::Command) -> anyhow::Result<()> {
    let folder = |name: &str| {
        let path = args.share.join(name);
        fs::create_dir_all(&path).with_context(|| path.display().to_string()).map(|()| path)
    };
    clap_mangen::generate_to(command.clone(), folder("man/man1")?)?;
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
