//! How each language is built and run.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use bstr::ByteSlice;

use super::java::Classes;

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
const KOTLINC: &str = if cfg!(windows) { "kotlinc.bat" } else { "kotlinc" };
const JAVA: &str = "java -XX:+UseSerialGC -XX:-UsePerfData -Xss64m -DONLINE_JUDGE=1 -DBOJ=1";
/// On Baekjoon a solution may keep a large array on its stack. Where the system allows less than
/// these 256 MiB, the stack stays as it is.
const WITH_LARGE_STACK: [&str; 3] =
    ["/bin/sh", "-c", r#"ulimit -s 262144 2> /dev/null; exec "$0""#];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Go,
    Java,
    JavaScript,
    Kotlin,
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
    pub const BY_ENDING: [(&str, Language); 10] = [
        ("c", Language::C),
        ("cc", Language::Cpp),
        ("cpp", Language::Cpp),
        ("cxx", Language::Cpp),
        ("go", Language::Go),
        ("java", Language::Java),
        ("js", Language::JavaScript),
        ("kt", Language::Kotlin),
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
            Language::Go => "go",
            Language::Java => "javac",
            Language::JavaScript => "node",
            Language::Kotlin => KOTLINC,
            Language::Python => PYTHON,
            Language::Rust => "rustc",
        }
    }

    /// The time that Baekjoon gives this language, where a problem has this limit.
    pub fn allowance(self, limit: Duration) -> Duration {
        match self {
            Language::JavaScript | Language::Python => 3 * limit + Duration::from_secs(2),
            Language::Java | Language::Kotlin => 2 * limit + Duration::from_secs(1),
            Language::C | Language::Cpp | Language::Go | Language::Rust => limit,
        }
    }

    /// A source that every working compiler builds.
    pub(super) fn empty_program(self) -> &'static str {
        match self {
            Language::C | Language::Cpp => "int main() {}",
            Language::Go => "package main; func main() {}",
            Language::Java | Language::JavaScript | Language::Python => "",
            Language::Kotlin => "fun main() {}",
            Language::Rust => "fn main() {}",
        }
    }

    /// Editors on Windows save UTF-16, byte order marks, and comments in a local encoding, which
    /// compilers refuse.
    pub(super) fn as_compiler_reads(self, text: Vec<u8>) -> Vec<u8> {
        match self {
            Language::Python if declares_other_encoding(&text) => text,
            _ => encoding_rs::UTF_8.decode(&text).0.into_owned().into(),
        }
    }

    /// `source` is absolute, and `folder` is where the commands run.
    pub(super) fn recipe(self, text: &[u8], source: &Path, folder: &Path) -> Recipe {
        let program = format!("solution{EXE_SUFFIX}");
        let build = |arguments: &str| words(&format!("{} {arguments}", self.tool()));
        let gcc = |standard: &str, rest: &str| {
            let options =
                format!("-O2 -w -DONLINE_JUDGE -DBOJ -std={standard} -o {program} {rest}");
            // Headers are still found beside the source.
            [build(&options), vec!["-iquote".into(), source.with_file_name("").into()]].concat()
        };
        let rustc = |edition| {
            build(&format!(
                "-O --cap-lints allow --cfg ONLINE_JUDGE --edition {edition} -o {program} solution.rs"
            ))
        };
        let shell = if cfg!(unix) { &WITH_LARGE_STACK[..] } else { &[] };
        let native =
            shell.iter().map(OsString::from).chain([folder.join(&program).into()]).collect();
        let (file, builds, run) = match self {
            Language::C => {
                // Since version 14, gcc refuses undeclared functions unless it is told to permit them.
                let builds = ["gnu99", "gnu11", "gnu2x", "gnu89"]
                    .map(|standard| gcc(standard, "-fpermissive solution.c -lm"));
                ("solution.c", builds.into(), native)
            }
            Language::Cpp => {
                let builds = ["gnu++17", "gnu++20", "gnu++14", "gnu++11", "gnu++98", "gnu++2b"]
                    .map(|standard| gcc(standard, "solution.cpp"));
                ("solution.cpp", builds.into(), native)
            }
            Language::Go => {
                // Without the mode, a package that is not `main` builds into a library.
                let builds = vec![build(&format!("build -buildmode=exe -o {program} solution.go"))];
                ("solution.go", builds, native)
            }
            Language::Rust => ("solution.rs", [2021, 2024, 2018, 2015].map(rustc).into(), native),
            Language::JavaScript => {
                ("solution.js", vec![build("--check solution.js")], build("solution.js"))
            }
            Language::Python => {
                ("solution.py", vec![build("-m py_compile solution.py")], build("solution.py"))
            }
            Language::Kotlin => {
                let builds = vec![build("-nowarn -include-runtime -d Main.jar Main.kt")];
                ("Main.kt", builds, words(&format!("{JAVA} -jar Main.jar")))
            }
            Language::Java => {
                let Classes { public, main } = Classes::of(&String::from_utf8_lossy(text));
                let file = format!("{public}.java");
                let builds = vec![build(&format!("-nowarn -encoding UTF-8 -cp . -d . {file}"))];
                return Recipe { file, builds, run: words(&format!("{JAVA} -cp . {main}")) };
            }
        };
        Recipe { file: file.to_owned(), builds, run }
    }

    /// The environment variables for the build and for each run.
    pub(super) fn variables(self, folder: &Path) -> Vec<(&'static str, OsString)> {
        // A compiler that is ended leaves its temporary files behind.
        let mut variables = vec![("ONLINE_JUDGE", "1".into()), ("TMPDIR", folder.into())];
        if matches!(self, Language::Java | Language::Kotlin) {
            // In the plain C locale, a class with a Korean name can have no file.
            variables.push(("LC_ALL", "C.UTF-8".into()));
        }
        variables
    }
}

/// Python reads a file in the encoding that a comment on one of its first two lines names.
fn declares_other_encoding(python: &[u8]) -> bool {
    python.lines().take(2).map(<[u8]>::to_ascii_lowercase).any(|line| {
        let declares = line.contains_str("coding:") || line.contains_str("coding=");
        line.trim_ascii_start().starts_with(b"#") && declares && !line.contains_str("utf")
    })
}

/// Splits a command at its blanks. That suits only our own words and Java's names, which hold none.
fn words(command: &str) -> Vec<OsString> {
    command.split(' ').map(OsString::from).collect()
}
