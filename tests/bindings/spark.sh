#!/usr/bin/env bash
# Runs the Spark example on two local workers, and compares what it links with the command.
source tests/c/common.sh
cd "$scratch"
"$prefix/bin/shoshi" index "$root/tests/c/catalogue.json" -o works.index
mkdir references
split --lines=4 "$root/tests/c/references.txt" references/
{ echo 'Costa, M. (2010). Noise at work. Leeds: Harbour Press.'; seq -f 'Ibid., p. %g.' 2500; } > references/long

SPARK_LOCAL_IP=127.0.0.1 spark-submit --master 'local[2]' --conf spark.ui.enabled=false \
    "$root/examples/spark/link_references.py" --model "$prefix/share/shoshi/default.model" --index works.index \
    references linked 2> spark.log || { tail -n 40 spark.log; exit 1; }

"$prefix/bin/shoshi" link --index works.index --format jsonl references/* | sort | diff - <(sort linked/part-*)
prints '"match":\{"id":"yoshida"' cat linked/part-*
echo "ok Spark links as the command does"
