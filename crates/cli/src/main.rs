//! The `shoshi` command.

use std::process::ExitCode;

use clap::Parser;
use shoshi_cli::commands::Command;

fn main() -> ExitCode {
    // Windows' shells leave patterns such as *.pdf to the program. Elsewhere these are the arguments as they are.
    match Command::parse_from(wild::args_os()).run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.is::<shoshi_cli::common::Reported>() => ExitCode::FAILURE,
        Err(error) => {
            shoshi_cli::common::warn(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}
