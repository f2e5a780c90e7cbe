#!/usr/bin/env bash
# Compares the installed library with the ABI baseline. With `--update` after the prefix, rewrites the baseline.
source tests/c/common.sh
baseline=$root/tests/c/libshoshi.abi
library=$prefix/lib/libshoshi.so
cd "$scratch"

dynamic() { objdump -p "$library" | awk -v tag="$1" '$1 == tag { print $2 }'; }
symbols() { nm --defined-only --extern-only --just-symbols "$@" | sort; }

# Rust's debugging information describes Rust's types. What callers depend on is the header's, so abidiff gets a
# library of empty functions with the header's types, and with its constants as an enum.
{
    sed '/^#ifdef _WIN32/,/^#endif/d; s/);$/) {}/' "$prefix/include/shoshi.h"
    echo 'enum shoshi_constant {'
    sed -n '/SHOSHI_VERSION_/d; s/^#define \(SHOSHI_[A-Z0-9_]*\) \([0-9]*\)$/\1_ = \2,/p' "$prefix/include/shoshi.h"
    echo '} constants;'
} > abi.c
cc -w -g -shared -fPIC -Wl,-soname,"$(dynamic SONAME)" abi.c -o libshoshi.so

if [[ ${2:-} == --update ]]; then
    abidw --no-corpus-path --no-comp-dir-path --no-show-locs --no-parameter-names libshoshi.so > "$baseline"
fi
abidiff --no-added-syms "$baseline" libshoshi.so

# Both libraries export just the header's functions.
symbols --dynamic libshoshi.so | grep ^shoshi_ > declared
symbols --dynamic "$library" | diff declared -
symbols "$prefix/lib/libshoshi.a" | diff declared -

if dynamic NEEDED | grep -vE '^(libc|libm|libgcc_s|ld-linux.*)\.so'; then
    echo "libshoshi must not need the libraries above" >&2
    exit 1
fi
echo "ok the ABI"
