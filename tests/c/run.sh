#!/usr/bin/env bash
# Tests the installed C and C++ interfaces as their users build against them.
source tests/c/common.sh
memcheck=(valgrind --quiet --error-exitcode=9 --leak-check=full --errors-for-leak-kinds=all
    --suppressions="$root/tests/c/rust.supp")
cd "$scratch"

cc -std=c99 "${warnings[@]}" -DSHOSHI_FIRMWARE -fsyntax-only "$prefix/include/shoshi.h"
c++ -std=c++17 "${warnings[@]}" -fsyntax-only -x c++ "$prefix/include/shoshi.h"

"$prefix/bin/shoshi" index "$root/tests/c/catalogue.json" -o catalogue.index
cp "$root"/tests/c/{page.txt,paper.pdf,export.ris,catalogue.json,references.txt} .
cp "$root/tests/data/stored/words-1.dict" other.dict
for test in model parser bibliography files; do
    build_test $test
    "${memcheck[@]}" ./$test
done
"$prefix/bin/shoshi" index catalogue.json export.ris -o expected.index
cmp expected.index both.index
# valgrind runs one thread at a time.
./parser >/dev/null
# Without valgrind, which would meet the cap on memory first.
build_test memory
./memory
# Nor can it trap.
build_test floats -lm
./floats

build_test link
formats=(jsonl csl bibtex biblatex ris tei jats csv)
for number in "${!formats[@]}"; do
    command=("$prefix/bin/shoshi" link --index catalogue.index --format "${formats[number]}" "$root/tests/c/references.txt")
    diff <(./link catalogue.index "$number" 0 < "$root/tests/c/references.txt") <("${command[@]}" 2> /dev/null)
    diff <(./link catalogue.index "$number" 16 < "$root/tests/c/references.txt") <("${command[@]}" --correct 2> /dev/null)
done
prints 'Catalogue: ' ./link catalogue.index 2 0 < "$root/tests/c/references.txt"
echo "ok linked exports are those of the command"

c++ -std=c++17 -g -fsanitize=address,undefined -fno-sanitize-recover=all "${warnings[@]}" "$root/tests/c/wrapper.cpp" \
    -o wrapper -DMODELS="\"$prefix/share/shoshi\"" "${shoshi_flags[@]}"
./wrapper

# Statically, with pkg-config; then both ways, with CMake.
read -ra static_flags < <(pkg-config --static --cflags --libs shoshi)
cc -std=c99 "${warnings[@]}" "$root/examples/c/parse.c" -o parse "${static_flags[@]/#-lshoshi/-l:libshoshi.a}"
LD_LIBRARY_PATH='' prints '^year .* 1970$' ./parse "$reference"
cmake -S "$root/examples/c" -B cmake -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_{C,CXX}_FLAGS="${warnings[*]}" >/dev/null
cmake --build cmake --parallel 2 >/dev/null
LD_LIBRARY_PATH='' prints '^year .* 1970$' cmake/parse "$reference"
LD_LIBRARY_PATH='' prints '^@article' cmake/bibtex <<<"$reference"
LD_LIBRARY_PATH='' prints '^@article' cmake/document paper.pdf
echo "ok the examples"
