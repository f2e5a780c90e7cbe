#!/usr/bin/env bash
# Times every command on one item, a usual batch and ten times that, with its peak memory.
# Usage: commands.sh SHOSHI DATA WORK. Needs GNU time, jq and pdftotext.
set -euo pipefail
shoshi=$1 data=$2 work=$3
mkdir -p "$work"

# Prints a table's row. In the command, the file `in` holds the first items of the source, each `lines` lines long.
row() {
    local name=$1 source=$2 lines=$3 sizes=$4
    shift 4
    printf '| %s | %s |' "$name" "${sizes// /, }"
    for size in $sizes; do
        head -n $((size * lines)) "$work/$source" > "$work/in"
        env time -o "$work/time" -f %M bash -c 'TIMEFORMAT=%3R; time "$@" > /dev/null 2>&1' - "$shoshi" "$@" 2> "$work/wall"
        awk -v wall="$(cat "$work/wall")" '{ printf " %d ms, %d MB |", wall * 1000, $1 / 1024 }' "$work/time"
    done
    echo
}

# None of these strings was labelled or trained on.
cat "$data"/linking/{pmc,acl,crossref-styles,dblp-scholar}/queries.jsonl | jq -r '.text | gsub("\\s+"; " ")' \
    | shuf --random-source="$data/linking/acl/catalog.jsonl.gz" > "$work/references"
for paper in "$data"/documents/*.pdf; do pdftotext -layout "$paper" - 2> /dev/null; done > "$work/pages"
zcat "$data/linking/acl/catalog.jsonl.gz" > "$work/catalogue"
zcat "$data/references/train/jats-pmc.jsonl.gz" > "$work/corpus"
zcat "$data/phrases/papers/elife.jsonl.gz" > "$work/papers"

echo '| command | items | one | usual | ten times that |'
echo '|---|---|--:|--:|--:|'
batch='1 1500 15000'
for format in jsonl csl bibtex biblatex ris tei jats csv; do
    row "parse -f $format" references 1 "$batch" parse -j1 -f "$format" "$work/in"
done
row 'extract, by 50 lines' pages 50 '1 100 1000' extract -j1 "$work/in"
row index catalogue 1 '1 6000 60000' index "$work/in" -o "$work/index"
row link references 1 "$batch" link -j1 --index "$work/index" "$work/in"
row dedupe references 1 "$batch" dedupe -j1 "$work/in"
row 'train --from default' corpus 1 '1 100 1000' train --from default "$work/in" -o "$work/model"
for method in crf two-stage-crf svm-hmm; do
    row "train --method $method" corpus 1 '10 100 1000' train --method "$method" "$work/in" -o "$work/model"
    row "parse, that model" references 1 "$batch" parse -j1 --model "$work/model" "$work/in"
done
row 'phrases mine' papers 1 '20 60 600' phrases mine "$work/in" -o "$work/book"
row 'phrases search, that book' papers 1 1 phrases search "$work/book" result
