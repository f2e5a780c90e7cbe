#!/usr/bin/env bash
# packages.sh PREFIX TARBALL PROFILE
# Installs the committed tree in each way, outside the checkout. run.sh does the same for the wheel and the jar.
source tests/c/common.sh
version=$(pkg-config --modversion shoshi)
unset LD_LIBRARY_PATH
parses() { prints '"label":"year"' "$1" parse --format jsonl <<<"$reference"; }

tar -xf "$2" -C "$scratch" --one-top-level=tarball --strip-components=1
parses "$scratch/tarball/bin/shoshi"
read -ra moved_flags < <(PKG_CONFIG_PATH=$scratch/tarball/lib/pkgconfig pkg-config --cflags --libs shoshi)
cc examples/c/parse.c -o "$scratch/parse" "${moved_flags[@]}" -Wl,-rpath,"$scratch/tarball/lib"
prints '^year .* 1970$' "$scratch/parse" "$reference"
echo "ok the tarball"

# Sharing the checkout's build folder saves compiling the dependencies again.
export CARGO_TARGET_DIR=$root/target
cargo package -p shoshi --quiet --locked --no-verify
crate=$CARGO_TARGET_DIR/package/shoshi-$version.crate
(($(stat -c %s "$crate") < 10000000)) || { echo "the crate is over 10 MB" >&2; exit 1; }
cd "$scratch"
tar -xf "$crate"
cargo check --quiet --manifest-path "shoshi-$version/Cargo.toml"
echo "ok the crate, of $(stat -c %s "$crate") bytes"

cargo install --quiet --locked --profile "$3" --root from-git --git "file://$root"
parses from-git/bin/shoshi
echo "ok cargo install from git"
