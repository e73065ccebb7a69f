#!/usr/bin/env bash
# Measures the fuzz targets. It puts each bug of bugs.txt into a copy of the source, and prints a
# row of the table in docs/fuzzing.md: how long the target takes to fail, if it starts from nothing.
# Usage: fuzz/plant.sh [TARGET]
set -euo pipefail
cd "$(dirname "$0")/.."
copy=$PWD/target/planted
mkdir -p "$copy"
git ls-files -z | xargs -0 cp --parents --target-directory "$copy"
cd "$copy"
status=0
while read -r bug && read -r target && read -r file && read -r old && read -r new; do
    [[ $target == "${1-$target}" ]] || continue
    source=$(< "$OLDPWD/$file")
    [[ $source == *"$old"* ]] || { echo "$file no longer has: $old" >&2; exit 2; }
    printf '%s\n' "${source/"$old"/"$new"}" > "$file"
    rm -rf fuzz/corpus fuzz/artifacts
    cargo fuzz build -s none "$target" 2> log || { cat log >&2; exit 2; }
    SECONDS=0
    cargo fuzz run -s none "$target" -- -seed=1 -max_total_time=120 &> log < /dev/null || true
    seconds=$SECONDS
    # The saved input must fail by itself too.
    if saved=$(compgen -G "fuzz/artifacts/$target/crash-*") &&
        ! cargo fuzz run -s none "$target" "$saved" &> /dev/null; then
        echo "| $bug | \`$target\` | $seconds |"
    else
        echo "| $bug | \`$target\` | missed |"
        status=1
    fi
    cp "$OLDPWD/$file" "$file"
done < <(grep -v '^#\|^$' fuzz/bugs.txt)
exit "$status"
