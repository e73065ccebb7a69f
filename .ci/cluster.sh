#!/usr/bin/env bash
# Runs the cluster examples in a scratch folder, and compares them with single runs.
set -euo pipefail
examples=$PWD/examples/cluster
cd "$1"

marble-escape hardest --size 6x7 --exhaustive --one-line > longest
marble-escape --max-tilts none longest | paste - longest > proof
"$examples/prove.sh" 6x7 8 shards | cmp - proof

# Make it look as if the run had stopped after five shards. Only the other three may run again.
head -n 6 shards/6x7-in-8/jobs.log > five-jobs
cp five-jobs shards/6x7-in-8/jobs.log
"$examples/prove.sh" 6x7 8 shards | cmp - proof
head -n 6 shards/6x7-in-8/jobs.log | cmp - five-jobs
(($(wc -l < shards/6x7-in-8/jobs.log) == 9))

# A shard that fails stops the proof, and its message is passed on.
"$examples/prove.sh" 10x10 2 shards 2> refusal && exit 1
grep --quiet 'at most 2^40' refusal

# Some boards lose their hole, and some their last rows. Others are quoted, or have spaced cells.
marble-escape generate -n 100000 --size any --seed 2 --one-line | sed '0~9973 s/O/./; 0~7919 s/.\{5\}$//; 0~101 s/.*/"&"/; 0~103 s/./& /g; s/ $//' > one-line
marble-escape one-line > single 2> /dev/null || (($? == 1))
# One line is far too long for a board.
head -c 2000000 /dev/zero | tr '\0' . | cat - <(echo) >> one-line
echo invalid >> single
SPARK_LOCAL_IP=127.0.0.1 spark-submit --master 'local[2]' --conf spark.ui.enabled=false \
    "$examples/solve_with_spark.py" one-line spark 2> spark.log || { cat spark.log; exit 1; }
grep --quiet invalid single
paste one-line single | cmp - <(cat spark/part-*)
echo "GNU parallel and Spark agree with single runs"
