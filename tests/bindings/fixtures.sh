# Fills the folder that the bindings' tests read.
source tests/c/common.sh
export SHOSHI_FIXTURES=$scratch

build_test spans
"$scratch/spans" < tests/c/references.txt > "$scratch/spans.txt"
"$prefix/bin/shoshi" index tests/c/catalogue.json -o "$scratch/catalogue.index"
cp tests/c/{page.txt,paper.pdf,export.ris} models/lists.model "$scratch"
