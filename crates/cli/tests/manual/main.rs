//! Runs the examples of the README, `docs/` and `--help`, in a copy of `examples/`, and follows the manual's links.

#![cfg(target_os = "linux")]

use std::collections::VecDeque;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use walkdir::WalkDir;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const SHOSHI: &str = env!("CARGO_BIN_EXE_shoshi");
const README: &str = include_str!("../../../../README.md");

/// The fenced blocks of a page in one language.
fn blocks<'a>(page: &'a str, language: &str) -> impl Iterator<Item = &'a str> {
    page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// Runs a script as a user would whose home is the checkout, and gives what it printed.
fn run(script: &str) -> String {
    let home = tempfile::tempdir().unwrap();
    // Only the checkout's own files: not what the examples wrote there before.
    let setup = r#"mkdir examples; cp -r "$ROOT"/examples/{*.txt,*.pdf,*.bib,corrected.jsonl,papers,c} examples"#;
    let output = Command::new("bash")
        .args(["-c", &[include_str!("prelude.sh"), setup, script].join("\n")])
        .envs([("SHOSHI", SHOSHI), ("ROOT", ROOT)])
        .env("HOME", home.path())
        .current_dir(&home)
        .stdin(Stdio::null())
        .output()
        .unwrap();
    assert!(output.status.success(), "{}\nin:\n{script}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Runs the lines that call the command, each once. They may name files that `examples/` does not have.
fn run_loosely<'a>(lines: impl Iterator<Item = &'a str>) -> usize {
    let mut script = vec!["PLACEHOLDERS=1; cd examples"];
    for line in lines.map(|line| line.trim().trim_start_matches("$ ")) {
        if (line.starts_with("shoshi ") || line.contains("| shoshi ")) && !script.contains(&line) {
            script.push(line);
        }
    }
    run(&script.join("\n"));
    script.len() - 1
}

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let folders = ["docs", "examples", "models", "benches"].into_iter().map(|name| Path::new(ROOT).join(name));
    let files = folders.flat_map(WalkDir::new).chain(WalkDir::new(ROOT).max_depth(1));
    let paths = files.map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.extension().is_some_and(|ending| ending == "md")).map(|path| {
        let text = fs::read_to_string(&path).unwrap();
        (path, text)
    })
}

#[test]
fn the_readmes_commands_work_as_typed() {
    let printed = run(&blocks(README, "sh").filter(|block| !block.contains("pkg-config")).collect::<String>());
    for result in [
        r#""title":"商店街の世代交代""#,
        "@incollection{",
        "title = {{Noise at Work}}",
        r#""match":{"id":"zielonka1998""#,
        r#""cluster":4"#,
        "These results suggest that <CL>",
    ] {
        assert!(printed.contains(result), "{result}\nis not in\n{printed}");
    }
    assert!(!printed.contains(r#""cluster":5"#));
}

#[test]
fn the_readmes_program_is_the_file_that_it_names() {
    assert_eq!(Vec::from_iter(blocks(README, "c")), [include_str!("../../../../examples/c/hello.c")]);
}

#[test]
#[ignore = "needs the C library: `make test-manual` runs it"]
fn the_readmes_program_builds_against_an_installation() {
    let commands: String = blocks(README, "sh").filter(|block| block.contains("pkg-config")).collect();
    let printed = run(&format!("ln -s \"$SHOSHI_PREFIX\" .local; cd examples\n{commands}"));
    assert!(
        printed.starts_with("author: Okafor, B.\nyear: 1984\ntitle: Tidal mills of the north coast\n"),
        "{printed}"
    );
}

/// Every command that the help lists, as its words, with its examples.
fn commands() -> Vec<(Vec<String>, Vec<String>)> {
    let (mut waiting, mut commands) = (VecDeque::from([Vec::new()]), Vec::new());
    while let Some(words) = waiting.pop_front() {
        let help = String::from_utf8(Command::new(SHOSHI).args(&words).arg("-h").output().unwrap().stdout).unwrap();
        let section =
            |title| help.lines().skip_while(move |line| *line != title).skip(1).take_while(|line| !line.is_empty());
        let names = section("Commands:").filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
        let names = names.filter(|name| !["", "help"].contains(name));
        waiting.extend(names.map(|name| [&words[..], &[name.to_owned()]].concat()));
        commands.push((words, section("Examples:").map(String::from).collect()));
    }
    commands
}

#[test]
fn every_command_has_examples_a_man_page_and_completions() {
    let share = tempfile::tempdir().unwrap();
    assert!(Command::new(SHOSHI).arg("manuals").arg(share.path()).status().unwrap().success());
    let read = |name: &str| fs::read_to_string(share.path().join(name)).expect(name);
    let completions = read("bash-completion/completions/shoshi");
    assert!(completions.contains("--min-papers") && !completions.contains("train-chunker"));
    for (words, examples) in commands() {
        let name = words.iter().fold("shoshi".to_owned(), |name, word| name + "-" + word);
        assert!(!examples.is_empty() && read(&format!("man/man1/{name}.1")).contains(".SH EXAMPLES"), "{name}");
        assert!(words.iter().all(|word| completions.contains(word)), "{name}");
    }
}

#[test]
fn the_examples_in_help_and_in_the_guides_run() {
    let help: Vec<_> = commands().into_iter().flat_map(|(_, examples)| examples).collect();
    let guides: Vec<_> = pages().filter(|(path, _)| path.starts_with(Path::new(ROOT).join("docs"))).collect();
    let examples = guides.iter().flat_map(|(_, text)| blocks(text, "sh").chain(blocks(text, "console")));
    assert!(run_loosely(help.iter().map(String::as_str).chain(examples.flat_map(str::lines))) > 45);
}

#[test]
fn the_guide_to_the_command_line_shows_its_real_output() {
    let session = blocks(include_str!("../../../../docs/command-line.md"), "console").next().unwrap();
    let (command, shown) = session.trim_start_matches("$ ").split_once('\n').unwrap();
    assert_eq!(run(&format!("{command} --format text")).trim_end(), shown.trim_end());
}

/// The fragment by which a heading is linked to.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
}

#[test]
fn links_lead_to_files_and_headings_that_exist() {
    let mut broken = Vec::new();
    for (path, text) in pages() {
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, fragment) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_heading = |page: String| page.lines().any(|line| line.starts_with('#') && anchor(line) == fragment);
            if !target.exists() || !fragment.is_empty() && !fs::read_to_string(target).is_ok_and(has_heading) {
                broken.push(format!("{}: {link}", path.display()));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}

#[test]
fn the_make_targets_that_pages_name_exist() {
    let files = fs::read_dir(Path::new(ROOT).join("make")).unwrap().map(|entry| entry.unwrap().path());
    let rules = files.chain([Path::new(ROOT).join("Makefile")]).map(|path| fs::read_to_string(path).unwrap());
    let rules: String = rules.collect();
    let targets: Vec<_> =
        rules.lines().filter_map(|line| line.split_once(':')).flat_map(|rule| rule.0.split(' ')).collect();
    // The changelog may name a target that is gone.
    for (path, text) in pages().filter(|(path, _)| !path.ends_with("CHANGELOG.md")) {
        let commands = text.split("`make ").skip(1).filter_map(|rest| rest.split(['`', '=']).next());
        for target in commands.flat_map(str::split_whitespace).filter(|word| word.starts_with(char::is_lowercase)) {
            assert!(targets.contains(&target), "{}: make {target}", path.display());
        }
    }
}

#[test]
fn the_architecture_page_names_every_folder() {
    let page = include_str!("../../../../docs/architecture.md");
    for entry in fs::read_dir(Path::new(ROOT).join("src")).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        assert!(name == "lib.rs" || page.contains(&format!("`{name}")), "{name}");
    }
}
