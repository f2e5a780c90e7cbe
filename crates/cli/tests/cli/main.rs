//! The command line, the export formats, the corpus readers and the scores.

mod corpus;
mod eval;
mod extract;
mod files;
mod formats;
mod link;
mod parse;
mod train;

use std::io::Write;
use std::process::{Child, Command, Output, Stdio};

fn start(args: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_shoshi"));
    command.args(args).env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn run(args: &[&str], input: impl AsRef<[u8]>) -> Output {
    let (mut child, input) = (start(args), input.as_ref());
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    })
}

fn stdout(args: &[&str], input: impl AsRef<[u8]>) -> String {
    let output = run(args, input);
    assert!(output.status.success(), "{}", stderr(&output));
    String::from_utf8(output.stdout).unwrap()
}

fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into()
}

fn objects(jsonl: impl AsRef<[u8]>) -> Vec<serde_json::Value> {
    str::from_utf8(jsonl.as_ref()).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
