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

marble-escape generate -n 100000 --size any --seed 2 -o boards.marbles
SPARK_LOCAL_IP=127.0.0.1 spark-submit --master 'local[2]' --conf spark.ui.enabled=false \
    "$examples/solve_with_spark.py" boards.marbles spark 12500 2> spark.log || { cat spark.log; exit 1; }
marble-escape boards.marbles | cmp - <(cat spark/part-*)
echo "GNU parallel and Spark agree with single runs"
