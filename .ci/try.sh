#!/usr/bin/env bash
# Tries a download as its user would, in a folder that holds boards/. It writes files there.
# Usage: try.sh [LAUNCHER...] PROGRAM
set -euo pipefail
trap 'echo "try.sh: line $LINENO failed: $BASH_COMMAND" >&2' ERR
command=("$@")
me() { "${command[@]}" "$@"; }
# Wine starts a Windows program's children itself.
[[ $1 == wine ]] && solution=("${command[@]:1}") || solution=("${command[@]}")
ends_with() {
    local status=0
    me "${@:2}" || status=$?
    ((status == $1))
}

printf '%s\n' 2 -1 8 10 > sample.answers
me boards/sample.txt | cmp - sample.answers
sed 's/$/\r/' boards/sample.txt | me | cmp - sample.answers

me generate -n 20000 --size any --seed 1 > many.txt
me --engine bfs --moves --max-tilts none many.txt > many.answers
me --moves --max-tilts none many.txt | cmp - many.answers
me --no-mmap --engine bitboard --moves --max-tilts none many.txt | cmp - many.answers

mkdir -p '구슬 탈출/더 보기'
cp boards/sample.txt '구슬 탈출/2.in'
gzip < boards/sample.txt > '구슬 탈출/더 보기/예제.gz'
me '구슬 탈출' | cmp - <(cat sample.answers sample.answers)
me --with-file '구슬 탈출' | grep --count '더 보기.예제.gz:' | cmp - <(echo 4)
[[ $1 != wine ]] || me 'boards/s*.txt' | cmp - sample.answers

# `-o` makes a file, replaces one, keeps it if the run fails, and never overwrites an input.
me many.txt -o 답.txt
me '구슬 탈출/2.in' -o 답.txt
ends_with 2 many.txt missing.txt -o 답.txt 2> /dev/null
ends_with 2 답.txt -o 답.txt 2> refusal
grep --quiet '답.txt is also an input' refusal
cmp 답.txt sample.answers
[[ ! -e 답.txt.partial ]]
[[ $1 != wine ]] || me many.txt -o NUL

# The program is its own solution: a right one, one with the wrong limit, and one that hangs.
me judge --runs 30 -- "${solution[@]}"
me judge --batch -- "${solution[@]}"
ends_with 1 judge --no-shrink -- "${solution[@]}" --max-tilts 9 > failing.txt 2> /dev/null
me failing.txt | cmp - <(echo 10)
ends_with 1 judge --no-shrink --timeout 0.5 --format json -- "${solution[@]}" hardest --time 600 > hung.json 2> /dev/null
grep --quiet time-out hung.json
echo "${command[-1]} works"
