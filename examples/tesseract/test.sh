#!/usr/bin/env bash
# Builds the example against the Shoshi installed under $1, renders two pages, and checks the BibTeX that it reads.
set -euo pipefail

here=$(dirname "$0")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export OMP_THREAD_LIMIT=1

cmake -S "$here" -B "$scratch" -DCMAKE_PREFIX_PATH="$1" -DCMAKE_CXX_FLAGS='-Wall -Wextra -Werror' >/dev/null
cmake --build "$scratch" >/dev/null

# check PAGE FONT LANGUAGES PATTERN...
check() {
    pango-view --no-display --font="$2 11" --dpi=300 --margin=150 --line-spacing=1.2 -o "$scratch/$1.png" "$here/$1.txt"
    "$scratch/scan" "$3" "$scratch/$1.png" | tee "$scratch/$1.bib"
    [[ $(grep -c '^@' "$scratch/$1.bib") == 3 ]] || { echo "$1: expected three entries" >&2; return 1; }
    for pattern in "${@:4}"; do
        grep -qE -- "$pattern" "$scratch/$1.bib" || { echo "$1: nothing matches $pattern" >&2; return 1; }
    done
}

check english 'Liberation Serif' eng 'author .*Adair.* and Brandt' 'title .*large orchestras' 'year .*2015'
check japanese 'Noto Serif CJK JP' jpn+eng 'author .*青木' 'title .*画像処理の方法' 'year .*2009'
