#!/usr/bin/env bash
# system.sh HOST_PREFIX SYSTEM PACKAGE REFERENCES...
# Unpacks a system's package outside the checkout, runs the C tests against it, and compares its command with the host's.
source tests/c/common.sh
unset LD_LIBRARY_PATH
cat "${@:4}" > "$scratch/references.txt"
cp tests/c/{paper.pdf,page.txt,export.ris,catalogue.json} "$scratch"
cd "$scratch"
cmake -E tar xf "$root/$3"
mv shoshi-* package

command=(package/bin/shoshi)
case $2 in
manylinux)
    options=()
    newest=$(objdump -T package/bin/shoshi package/lib/libshoshi.so | grep -o 'GLIBC_[0-9.]*' | sort -uV | tail -n 1)
    [[ $(printf '%s\n' "$newest" GLIBC_2.17 | sort -V | tail -n 1) == GLIBC_2.17 ]] || { echo "it needs $newest" >&2; exit 1; }
    ;;
musl)
    # Debian has neither a C++ library nor an unwinder for musl.
    options=(-DCMAKE_C_COMPILER=musl-gcc -DWITH_CXX=OFF)
    prints 'ld-musl|static' file package/bin/shoshi
    ;;
windows)
    export WINEPREFIX=$scratch/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
    export WINEPATH=$scratch
    wine=$(command -v wine64 || echo /usr/lib/wine/wine64)
    # One server for all the runs, which ends with them.
    mkdir -p "$WINEPREFIX"
    wineserver --persistent
    trap 'wineserver --kill; rm -rf "$scratch"' EXIT
    quietly "$wine" wineboot
    x86_64-w64-mingw32-gcc -shared "$root/tests/targets/prng.c" -o bcryptprimitives.dll -ladvapi32
    command=("$wine" package/bin/shoshi.exe)
    options=(-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc -DCMAKE_EXE_LINKER_FLAGS=-static
        -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++ -DCMAKE_CROSSCOMPILING_EMULATOR="$wine")
    ;;
macos)
    python3 -m ziglang cc -target aarch64-macos -Ipackage/include -Lpackage/lib -lshoshi "$root/examples/c/document.c" -o document
    for file in document package/bin/shoshi package/lib/libshoshi.1.dylib; do prints 'Mach-O 64-bit arm64' file $file; done
    grep -qF @rpath/libshoshi.1.dylib document
    echo "ok macos links; nothing was run"
    exit
    ;;
esac

quietly cmake -S "$root/tests/c" -B tests -Dshoshi_DIR="$scratch/package/lib/cmake/shoshi" "${options[@]}"
quietly cmake --build tests
ctest --test-dir tests --output-on-failure --timeout 1200 | grep -v '^ *Start'

same() {
    "$prefix/bin/shoshi" "$@" > expected 2> /dev/null
    "${command[@]}" "$@" > found 2> log || { cat log >&2; return 1; }
    [[ -s expected ]] && diff expected found
}
cp paper.pdf '論文 é.pdf'
quietly "${command[@]}" index catalogue.json export.ris -o 目録.index
cmp 目録.index tests/both.index
same parse --format jsonl references.txt
same extract --format bibtex '論文 é.pdf'
same link --index 目録.index --format jsonl "$root/tests/c/references.txt"
same dedupe --format ris export.ris "$root/tests/c/references.txt"

if [[ $2 == windows ]]; then
    # Windows' shells leave patterns to the program.
    prints '^@article' "${command[@]}" extract --format bibtex 'pap*.pdf'
    # `script` gives Wine a terminal, and so the command a console.
    sed -n 2p "$root/tests/c/references.txt" > japanese.txt
    script --quiet --return --command "stty cols 200 rows 50; ${command[*]} parse japanese.txt" console < /dev/null > /dev/null
    prints '日本水産学会誌' cat console
    prints $'\e\\[[0-9;]*[39][1-6]m' cat console
fi
echo "ok $2 gives the same spans and records on $(wc -l < references.txt) references"
