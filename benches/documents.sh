#!/usr/bin/env bash
# Usage: documents.sh SHOSHI DATA. Times `extract` on one thread, in CPU seconds, the best of five runs.
set -euo pipefail
shoshi=$1 data=$2
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

seconds() {
    local TIMEFORMAT='%U %S'
    for _ in 1 2 3 4 5; do
        { time "$@" >/dev/null 2>&1; } 2>&1
    done | awk '{ print $1 + $2 }' | sort -n | sed -n 1p
}
extract() { "$shoshi" extract --threads 1 --format jsonl "$@"; }
peer() { for paper; do pdftotext -layout "$paper" -; done; }
pages() { pdfinfo "$1" 2>/dev/null | awk '$1 == "Pages:" { print $2 }'; }

papers=("$data"/papers/{science,japapers}/*.pdf)
awk -v n=${#papers[@]} -v own="$(seconds extract "${papers[@]}")" -v peer="$(seconds peer "${papers[@]}")" 'BEGIN {
    printf "%d PDFs: to records %.2f s, pdftotext -layout %.2f s, %.1fx\n", n, own, peer, peer / own }'

volume=() count=0
while ((count < 1000)); do
    volume+=("${papers[${#volume[@]} % 30]}")
    count=$((count + $(pages "${volume[-1]}")))
done
pdfunite "${volume[@]}" "$scratch/volume.pdf" 2>/dev/null
env time -o "$scratch/peak" -f %M "$shoshi" extract --threads 1 "$scratch/volume.pdf" >/dev/null 2>&1
echo "One PDF of $count pages and $(($(stat -c %s "$scratch/volume.pdf") / 1000000)) MB: $(($(<"$scratch/peak") / 1000)) MB at most"

count=$((100 * $(cat "$data"/ocr-pages/*.hocr | grep -c "class=.ocr_page. ")))
for suffix in txt tsv hocr alto.xml; do
    for _ in {1..100}; do cat "$data"/ocr-pages/*."$suffix"; done >"$scratch/book"
    awk -v name=$suffix -v n=$count -v own="$(seconds extract "$scratch/book")" 'BEGIN {
        printf "Dense pages as %s: %d a second\n", name, n / own }'
done
