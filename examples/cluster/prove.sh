#!/usr/bin/env bash
# Proves the longest puzzle of a size with GNU parallel, and prints its length and the board.
# Run it again with the same arguments to resume. Further arguments go to parallel.
set -euo pipefail

if (($# < 3)); then
    echo "usage: $0 SIZE SHARDS FOLDER [PARALLEL-OPTION]..." >&2
    exit 2
fi
size=$1 shards=$2 folder=$3/$1-in-$2
shift 3
mkdir -p "$folder"
cd "$folder"

# A shard that fails or is interrupted has a status other than 0, so it is run again.
seq "$shards" | parallel --quote --joblog jobs.log --resume-failed --results '{}.board' "$@" \
    marble-escape hardest --size "$size" --exhaustive --shard "{}/$shards" --one-line -j 1 > /dev/null || {
    echo "$0: not every shard has finished" >&2
    awk 'NR > 1 && $7 != 0 { print $1 ".board.err" }' jobs.log | xargs --no-run-if-empty sort --unique >&2
    exit 1
}

seq "$shards" | sed 's/$/.board/' | xargs cat > boards.txt
marble-escape --max-tilts none boards.txt | paste - boards.txt | sort --stable -k 1,1nr | sed -n 1p
