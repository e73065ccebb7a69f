//! Prints the licences of the crates in a package. Its arguments are the package and the target.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, package, target] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give a package and a target".into());
    };
    print!("{}", marble_escape_licences::of(package, target)?);
    Ok(())
}
