# shellcheck shell=bash
# Installs what .ci/run needs, outside the checkout, unless it is there already.

tools=${XDG_CACHE_HOME:-$HOME/.cache}/marble-escape-ci
oldest_rust=$(sed -n 's/^rust-version = "\(.*\)"/\1.0/p' Cargo.toml)
PATH=$tools/bin:$tools/python/bin:$PATH

install_tools() {
    local packages=(g++ gcc-aarch64-linux-gnu libc6-dev-arm64-cross parallel python3-venv qemu-user shellcheck)
    command -v java > /dev/null || packages+=(default-jre-headless)
    if (($(dpkg-query --show --showformat '${Status}\n' "${packages[@]}" 2> /dev/null | grep -c 'ok installed') < ${#packages[@]})); then
        local as_root=()
        ((EUID == 0)) || as_root=(sudo)
        "${as_root[@]}" apt-get update -qq
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
    fi

    # A debug build is ready sooner, and all that it does is call cargo.
    command -v cargo-fuzz > /dev/null || cargo install --quiet --debug --locked --root "$tools" cargo-fuzz

    [[ -x $tools/python/bin/pip ]] || python3 -m venv "$tools/python"
    pip install --quiet --disable-pip-version-check --requirement .ci/requirements.txt

    if [[ ! -x $tools/rust-$oldest_rust/bin/cargo ]]; then
        micromamba create --yes --quiet --prefix "$tools/rust-$oldest_rust" --channel conda-forge "rust=$oldest_rust" \
            rust-std-{aarch64-unknown-linux-gnu,x86_64-pc-windows-msvc,aarch64-apple-darwin}="$oldest_rust"
    fi
}

oldest_cargo() {
    PATH=$tools/rust-$oldest_rust/bin:$PATH CARGO_TARGET_DIR=target/oldest cargo "$@"
}
