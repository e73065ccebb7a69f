//! Records the compiler's version, which `marble-escape bench` prints above its table.

use std::env;
use std::process::Command;

fn main() {
    let output =
        Command::new(env::var_os("RUSTC").expect("Cargo sets it")).arg("--version").output();
    let version = output.expect("the compiler runs").stdout;
    println!(
        "cargo::rustc-env=MARBLE_ESCAPE_COMPILER={}",
        String::from_utf8_lossy(&version).trim()
    );
    println!("cargo::rerun-if-changed=build.rs");
}
