//! The `shoshi` command.

use std::process::ExitCode;

use clap::Parser;
use shoshi_cli::commands::Command;

fn main() -> ExitCode {
    match Command::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.is::<shoshi_cli::common::Reported>() => ExitCode::FAILURE,
        Err(error) => {
            shoshi_cli::common::warn(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}
