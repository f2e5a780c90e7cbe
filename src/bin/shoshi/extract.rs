//! `shoshi extract`.

/// Find and parse the references on pages of text or OCR output
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> anyhow::Result<()> {
    anyhow::bail!("not built yet")
}
