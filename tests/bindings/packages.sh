#!/usr/bin/env bash
# packages.sh PREFIX TARBALL PROFILE
# Installs the committed tree in each way, outside the checkout. The other scripts do so for the bindings.
source tests/c/common.sh
version=$(pkg-config --modversion shoshi)
unset LD_LIBRARY_PATH
paper=$root/tests/c/paper.pdf
extracts() { prints '^@article' "$1" extract --format bibtex "$paper"; }

tar -xf "$2" -C "$scratch" --one-top-level=tarball --strip-components=1
extracts "$scratch/tarball/bin/shoshi"
read -ra moved_flags < <(PKG_CONFIG_PATH=$scratch/tarball/lib/pkgconfig pkg-config --cflags --libs shoshi)
cc examples/c/document.c -o "$scratch/document" "${moved_flags[@]}" -Wl,-rpath,"$scratch/tarball/lib"
prints '^@article' "$scratch/document" "$paper"
echo "ok the tarball"

# Sharing the checkout's build folder saves compiling the dependencies again.
export CARGO_TARGET_DIR=$root/target
cargo package -p shoshi --quiet --locked --no-verify
crate=$CARGO_TARGET_DIR/package/shoshi-$version.crate
(($(stat -c %s "$crate") < 10000000)) || { echo "the crate is over 10 MB" >&2; exit 1; }
cd "$scratch"
tar -xf "$crate"
cargo new --quiet --vcs none user
cat > user/src/main.rs <<END
fn main() -> shoshi::Result<()> {
    let mut references = shoshi::Bibliography::new()?;
    references.read_file("$paper")?;
    print!("{}", references.export(shoshi::Format::Bibtex));
    Ok(())
}
END
echo "shoshi.path = '../shoshi-$version'" >> user/Cargo.toml
prints '^@article' cargo run --quiet --manifest-path user/Cargo.toml
echo "ok the crate, of $(stat -c %s "$crate") bytes"

cargo install --quiet --locked --profile "$3" --root from-git --git "file://$root"
extracts from-git/bin/shoshi
echo "ok cargo install from git"
