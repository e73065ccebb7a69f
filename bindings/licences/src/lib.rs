//! The licences of the crates that are compiled into a package, which ask to be passed on with it.

use std::collections::{BTreeMap, HashSet};
use std::error::Error;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use serde_json::Value;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// How the names of files with terms start.
const NAMES: [&str; 5] = ["license", "licence", "copying", "copyright", "notice"];

const NO_FILE: &str = "These come with no file of terms. The list above names their licences.";

/// The list of the crates in a package of this workspace, and then each of their terms once.
pub fn of(package: &str, target: &str) -> Result<String> {
    let tree = "tree --edges normal,no-proc-macro --prefix none --format {p} --package";
    let tree = cargo(&format!("{tree} {package} --target {target}"))?;
    let linked: HashSet<_> = tree.lines().filter_map(|line| line.split(" (").next()).collect();
    let metadata = cargo(&format!("metadata --format-version 1 --filter-platform {target}"))?;
    let metadata: Value = serde_json::from_str(&metadata)?;

    let mut text = "This software contains Rust's standard library (MIT OR Apache-2.0), and these \
                    crates.\n\n"
        .to_owned();
    let mut users = BTreeMap::<String, Vec<String>>::new();
    for about in metadata["packages"].as_array().ok_or("cargo lists no packages")? {
        let field = |name: &str| about[name].as_str().unwrap_or_default();

        let name = format!("{} v{}", field("name"), field("version"));
        if linked.contains(&*name) && !name.starts_with("marble-escape") {
            text += &format!("{name}: {}, {}\n", field("license"), field("repository"));
            let mut own = terms_in(&Path::new(field("manifest_path")).with_file_name(""), 1)?;
            own.extend(own.is_empty().then(|| NO_FILE.to_owned()));
            for terms in own {
                users.entry(terms).or_default().push(name.clone());
            }
        }
    }
    text.extend(users.iter().map(|(terms, all)| format!("\n==== {}\n\n{terms}\n", all.join(", "))));
    Ok(text)
}

/// A crate that brings C code keeps the terms for that in a folder further down.
fn terms_in(folder: &Path, depth: usize) -> Result<Vec<String>> {
    let mut terms = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if entry.file_type()?.is_dir() {
            terms.extend(if depth > 0 { terms_in(&entry.path(), depth - 1)? } else { Vec::new() });
        } else if NAMES.iter().any(|start| name.starts_with(start)) && !name.ends_with(".rs") {
            terms.push(String::from_utf8_lossy(&fs::read(entry.path())?).trim().to_owned());
        }
    }
    Ok(terms)
}

fn cargo(arguments: &str) -> Result<String> {
    let mut command = Command::new(env::var_os("CARGO").ok_or("this must be run by cargo")?);
    let output = command.args(arguments.split(' ')).stderr(Stdio::inherit()).output()?;
    output.status.success().then_some(()).ok_or(format!("`cargo {arguments}` failed"))?;
    Ok(String::from_utf8(output.stdout)?)
}
