#!/bin/sh
# seal.sh ARCHIVE SEALED
# Copies Cargo's ELF archive, leaving only the header's functions visible. Rust's own symbols would clash with those of
# another Rust library in the same program, and Cargo cannot hide them.
set -eu

header=$(dirname "$0")/../../include/shoshi.h
object=${2%.a}.o
# A function that this build lacks stays undefined, which is harmless since nothing calls it.
roots=$(sed -n 's/^[^/#].*[ *]\(shoshi_[a-z0-9_]*\)(.*/-u \1/p' "$header" | sort -u)
# shellcheck disable=SC2086
"${LD:-ld}" -r --gc-sections --force-group-allocation -o "$object" $roots "$1"
"${OBJCOPY:-objcopy}" --wildcard --keep-global-symbol='shoshi_*' --strip-unneeded -R .llvmbc -R .llvmcmd "$object"
rm -f "$2"
"${AR:-ar}" rcsD "$2" "$object"
rm "$object"
