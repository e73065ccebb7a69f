#!/usr/bin/env bash
# Builds target/web/index.html. It needs Node.js 20.19 or later, and Rust with the target
# wasm32-unknown-unknown, which it asks rustup for if that is missing.
set -euo pipefail
cd "$(dirname "$0")"
target=wasm32-unknown-unknown
built=$(cargo metadata --format-version 1 --no-deps | node -p 'JSON.parse(fs.readFileSync(0)).target_directory')

[[ -d $(rustc --print target-libdir --target $target) ]] || rustup target add $target
version=$(sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' Cargo.toml)
PATH=$built/tools/bin:$PATH
if [[ $(wasm-bindgen --version 2> /dev/null) != "wasm-bindgen $version" ]]; then
    cargo install --quiet --debug --locked --root "$built/tools" --config profile.dev.debug=false \
        --bin wasm-bindgen "wasm-bindgen-cli@$version"
fi
[[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund

RUSTFLAGS='-C target-feature=+simd128' cargo build --locked --package marble-escape-web --profile web --target $target
wasm-bindgen --target web --omit-default-module-path --out-dir generated "$built/$target/web/solver.wasm"
gzip -9 --no-name --force generated/solver_bg.wasm
{
    cat ../../LICENSE-MIT && echo
    cargo run --locked --quiet --package marble-escape-licences -- marble-escape-web $target
} | gzip -9 --no-name > generated/licences.txt.gz
npx vite build --logLevel warn
