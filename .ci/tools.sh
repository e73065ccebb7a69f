# shellcheck shell=bash
# Installs what .ci/run needs, outside the checkout, unless it is there already.

tools=${XDG_CACHE_HOME:-$HOME/.cache}/marble-escape-ci
oldest_rust=$(sed -n 's/^rust-version = "\(.*\)"/\1.0/p' Cargo.toml)
PATH=$tools/bin:$tools/python/bin:$PATH
mkdir -p "$tools"

need_packages() {
    (($(dpkg-query --show --showformat '${Status}\n' "$@" 2> /dev/null | grep -c 'ok installed') < $#)) || return 0
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    # apt does not wait for its own locks.
    local apt=(flock "$tools" "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    "${apt[@]}" update
    "${apt[@]}" install -y --no-install-recommends "$@"
}

# Usage: need_cargo_tool PROGRAM [CRATE@VERSION]
need_cargo_tool() {
    local version=${2-}
    [[ $("$1" --version 2> /dev/null) != *" ${version#*@}"* ]] || return 0
    # A debug build is ready sooner, and these tools spend their time in cargo.
    cargo install --quiet --debug --locked --root "$tools" --bin "$1" "${2-$1}" \
        --config profile.dev.debug=false --config 'profile.dev.package."*".opt-level=0'
}

# Usage: need_conda FOLDER PACKAGE...
need_conda() {
    local folder=$tools/$1
    [[ $(cat "$folder/wanted" 2> /dev/null) != "$*" ]] || return 0
    micromamba create --yes --quiet --prefix "$folder" --channel conda-forge "${@:2}"
    echo "$*" > "$folder/wanted"
}

need_node() {
    command -v npm > /dev/null && return 0
    need_conda node nodejs=22
    PATH=$tools/node/bin:$PATH
}

# Usage: need_python [REQUIREMENTS]
need_python() {
    need_packages python3-venv
    [[ -x $tools/python/bin/pip ]] || python3 -m venv "$tools/python"
    pip install --quiet --disable-pip-version-check --no-compile --requirement "${1-.ci/requirements.txt}"
}

need_oldest_rust() {
    local parts=(rust rust-src rust-std-{aarch64-unknown-linux-gnu,x86_64-pc-windows-msvc,aarch64-apple-darwin,wasm32-unknown-unknown})
    need_conda "rust-$oldest_rust" "${parts[@]/%/=$oldest_rust}"
}

with_oldest_rust() {
    PATH=$tools/rust-$oldest_rust/bin:$PATH CARGO_TARGET_DIR=$PWD/target/oldest "$@"
}
