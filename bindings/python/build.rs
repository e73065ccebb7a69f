//! Writes the licences that `pyproject.toml` puts into the wheel.

use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let licences = marble_escape_licences::of(env!("CARGO_PKG_NAME"), &env::var("TARGET")?)?;
    fs::write(Path::new(&env::var("OUT_DIR")?).join("LICENSE-THIRD-PARTY"), licences)?;
    println!("cargo::rerun-if-changed=../../Cargo.lock");
    Ok(())
}
