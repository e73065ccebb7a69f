# shellcheck shell=bash disable=SC2154
# The steps of `.ci/run dist`, which builds the downloads into target/dist and tries each one.

version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
downloads=$PWD/target/dist
oldest_glibc=2.17
# Rust's usual target for Windows needs bcryptprimitives.dll, which Debian's Wine 8 lacks.
windows=x86_64-win7-windows-gnu

dist() {
    # Without the preloader, a start of Wine fails whenever the heap lands on an address that it needs.
    need_packages gcc-mingw-w64-x86-64 wine wine64 wine64-preloader zip unzip
    need_python .ci/dist-requirements.txt
    need_oldest_rust
    need_conda "glibc-$oldest_glibc" "sysroot_linux-64=$oldest_glibc"
    rm -rf "$downloads"
    mkdir -p "$downloads"
    side_by_side 'linux_archive wheel' 'page windows_program'
    run_steps windows_archive
    (cd "$downloads" && sha256sum -- * > "$scratch/SHA256SUMS" && mv "$scratch/SHA256SUMS" .)
}

# No symbols, and no path of the machine that built it.
for_download() {
    CARGO_PROFILE_RELEASE_STRIP=true RUSTFLAGS="--remap-path-prefix=$HOME=~ --remap-path-prefix=$PWD=." "$@"
}

linux_archive() {
    local target=x86_64-unknown-linux-gnu name=marble-escape-$version-x86_64-linux
    for_download cargo zigbuild --locked --release --target "$target.$oldest_glibc" --target-dir target/linux
    gather "$scratch/$name" "target/linux/$target/release/marble-escape" "$target"
    tar --create --gzip --owner 0 --group 0 --numeric-owner --file "$downloads/$name.tar.gz" -C "$scratch" "$name"

    mkdir "$scratch/linux"
    tar -xf "$downloads/$name.tar.gz" -C "$scratch/linux"
    local glibc=$tools/glibc-$oldest_glibc/x86_64-conda-linux-gnu/sysroot/lib64
    env --chdir "$scratch/linux/$name" PATH=/usr/bin:/bin bash "$PWD/.ci/try.sh" \
        "$glibc/ld-linux-x86-64.so.2" --library-path "$glibc" ./marble-escape
}

# conda-forge has no standard library for this target, so it is built from its source.
windows_program() {
    local target=$windows library=$tools/rust-$oldest_rust/lib/rustlib
    export RUSTC_BOOTSTRAP=1 TARGET_CC=x86_64-w64-mingw32-gcc TARGET_AR=x86_64-w64-mingw32-ar
    # The linker wants these two beside the library, and cargo does not build them.
    mkdir -p "$library/$target/lib"
    for part in rsbegin rsend; do
        with_oldest_rust rustc --target "$target" --emit obj -o "$library/$target/lib/$part.o" \
            "$library/src/rust/library/rtstartup/$part.rs"
    done
    for_download with_oldest_rust cargo build --locked --release --target "$target" -Zbuild-std --target-dir target/windows
}

windows_archive() {
    local target=$windows name=marble-escape-$version-x86_64-windows
    gather "$scratch/$name" "target/windows/$target/release/marble-escape.exe" "$target"
    (cd "$scratch" && zip --quiet --recurse-paths "$downloads/$name.zip" "$name")

    unzip -q "$downloads/$name.zip" -d "$scratch/windows"
    # Wine turns file names into UTF-16 by the locale.
    export WINEPREFIX=$scratch/wine WINEDEBUG=-all LC_ALL=C.UTF-8
    wineboot --init 2> /dev/null
    env --chdir "$scratch/windows/$name" PATH=/usr/bin:/bin bash "$PWD/.ci/try.sh" wine ./marble-escape.exe
    wineserver --wait
}

# Fills the folder of an archive. The Linux program must have been built, for the completions.
gather() {
    local folder=$1 program=$2 target=$3
    mkdir -p "$folder"/{completions,man}
    cp -r "$program" README*.md CHANGELOG.md LICENSE-* boards docs examples "$folder"
    for shell in bash:marble-escape.bash zsh:_marble-escape fish:marble-escape.fish \
        elvish:marble-escape.elv powershell:_marble-escape.ps1; do
        target/linux/x86_64-unknown-linux-gnu/release/marble-escape completions "${shell%:*}" > "$folder/completions/${shell#*:}"
    done
    cargo run --locked --quiet --package marble-escape-man-pages -- "$folder/man"
    cargo run --locked --quiet --package marble-escape-licences -- marble-escape "$target" > "$folder/LICENSE-THIRD-PARTY"
}

wheel() {
    for_download maturin build --locked --release --zig --compatibility manylinux2014 --target-dir target/linux --out "$downloads"

    python3 -m venv "$scratch/downloader"
    "$scratch/downloader/bin/pip" install --quiet --disable-pip-version-check "$downloads"/*.whl
    mkdir "$scratch/wheel"
    cp -r boards "$scratch/wheel"
    local without_rust=(env --chdir "$scratch/wheel" PATH="$scratch/downloader/bin:/usr/bin:/bin")
    "${without_rust[@]}" python3 -c 'import marble_escape as me; assert me.solve_file("boards/sample.txt").tolist() == [2, -1, 8, 10]'
    "${without_rust[@]}" bash "$PWD/.ci/try.sh" "$scratch/downloader/bin/marble-escape"
}

page() {
    build_page
    cp target/web/index.html "$downloads/marble-escape-$version.html"

    cp "$downloads/marble-escape-$version.html" "$scratch/page.html"
    MARBLE_ESCAPE_PAGE=$scratch/page.html node --test bindings/web/tests/main-path.test.js
}
