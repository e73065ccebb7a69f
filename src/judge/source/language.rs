//! How each language is built and run.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::Path;

use super::java::Classes;

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Java,
    JavaScript,
    Python,
    Rust,
}

/// Each command is a program and its arguments.
pub struct Recipe {
    /// What the copy of the source is called.
    pub file: String,
    /// They are tried in turn, since no one version of a language takes both old code and new.
    pub builds: Vec<Vec<OsString>>,
    pub run: Vec<OsString>,
}

impl Language {
    pub const BY_ENDING: [(&str, Language); 8] = [
        ("c", Language::C),
        ("cc", Language::Cpp),
        ("cpp", Language::Cpp),
        ("cxx", Language::Cpp),
        ("java", Language::Java),
        ("js", Language::JavaScript),
        ("py", Language::Python),
        ("rs", Language::Rust),
    ];

    pub fn of(source: &Path) -> Option<Language> {
        let ending = source.extension()?;
        let known =
            Language::BY_ENDING.iter().find(|(known, _)| ending.eq_ignore_ascii_case(known));
        known.map(|&(_, language)| language)
    }

    /// The compiler, or the interpreter, whose build is a check of the syntax.
    pub fn tool(self) -> &'static str {
        match self {
            Language::C => "gcc",
            Language::Cpp => "g++",
            Language::Java => "javac",
            Language::JavaScript => "node",
            Language::Python => PYTHON,
            Language::Rust => "rustc",
        }
    }

    /// Editors on Windows save UTF-16, byte order marks, and comments in a local encoding, which
    /// compilers refuse. A Python file declares its own encoding.
    pub(super) fn as_compiler_reads(self, text: Vec<u8>) -> Vec<u8> {
        match self {
            Language::Python => text,
            _ => encoding_rs::UTF_8.decode(&text).0.into_owned().into(),
        }
    }

    /// `source` is absolute, and `folder` is where the commands run.
    pub(super) fn recipe(self, text: &[u8], source: &Path, folder: &Path) -> Recipe {
        let program = format!("solution{EXE_SUFFIX}");
        let build = |arguments: &str| words(&format!("{} {arguments}", self.tool()));
        let gcc = |arguments: &str| {
            // Headers are still found beside the source.
            let headers = ["-iquote".into(), source.with_file_name("").into()];
            [build(&format!("-O2 -w -DONLINE_JUDGE -o {program} {arguments}")), headers.into()]
                .concat()
        };
        let rustc = |edition| {
            build(&format!(
                "-O -Awarnings --cfg ONLINE_JUDGE --edition {edition} -o {program} solution.rs"
            ))
        };
        let native = vec![folder.join(&program).into()];
        let (file, builds, run) = match self {
            Language::C => ("solution.c", vec![gcc("solution.c -lm")], native),
            Language::Cpp => {
                let builds = ["-std=gnu++17 solution.cpp", "-std=gnu++20 solution.cpp"].map(gcc);
                ("solution.cpp", builds.into(), native)
            }
            Language::Rust => ("solution.rs", vec![rustc(2021), rustc(2024)], native),
            Language::JavaScript => {
                ("solution.js", vec![build("--check solution.js")], build("solution.js"))
            }
            Language::Python => {
                ("solution.py", vec![build("-m py_compile solution.py")], build("solution.py"))
            }
            Language::Java => {
                let Classes { public, main } = Classes::of(&String::from_utf8_lossy(text));
                let file = format!("{public}.java");
                let builds = vec![build(&format!("-nowarn -encoding UTF-8 -cp . -d . {file}"))];
                let run = words(&format!(
                    "java -XX:+UseSerialGC -XX:-UsePerfData -Xss64m -DONLINE_JUDGE=1 -cp . {main}"
                ));
                return Recipe { file, builds, run };
            }
        };
        Recipe { file: file.to_owned(), builds, run }
    }

    /// For the build and for each run.
    pub(super) fn variables(self, folder: &Path) -> Vec<(&'static str, OsString)> {
        // A compiler that is ended leaves its temporary files behind.
        let mut variables = vec![("ONLINE_JUDGE", "1".into()), ("TMPDIR", folder.into())];
        if self == Language::Java {
            // In the plain C locale, a class with a Korean name can have no file.
            variables.push(("LC_ALL", "C.UTF-8".into()));
        }
        variables
    }
}

/// Only for words of our own and Java's names, which hold no blanks.
fn words(command: &str) -> Vec<OsString> {
    command.split(' ').map(OsString::from).collect()
}
