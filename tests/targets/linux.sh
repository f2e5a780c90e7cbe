#!/usr/bin/env bash
# linux.sh HOST_PREFIX TARGET_PREFIX TOOLS QEMU_PROCESSOR REFERENCES...
# Runs the C tests on another processor, and compares its spans with the host's.
source tests/c/common.sh
cat "${@:5}" > "$scratch/references"
cd "$scratch"
cp "$root/tests/data/stored/words-1.dict" other.dict
build_test spans
./spans < references > expected

shoshi_flags=("-I$2/include" "-L$2/lib" -lshoshi)
qemu=("qemu-$4" -L "/usr/$3" -E "LD_LIBRARY_PATH=$2/lib")
for test in spans model parser; do
    CC=$3-gcc MODELS=$root/models build_test $test
done
"${qemu[@]}" ./model
"${qemu[@]}" ./parser
"${qemu[@]}" ./spans < references | diff expected -

if [[ $4 == aarch64 ]]; then
    # Viterbi's saturating sums of eight 16-bit scores.
    prints 'qadd\s+v[0-9]+\.8h' "$3-objdump" -d "$2/lib/libshoshi.so"
fi
echo "ok $4 gives the same spans on $(wc -l < references) references"
