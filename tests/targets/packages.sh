#!/usr/bin/env bash
# packages.sh HOST_PREFIX FOLDER
# Checks the wheels and the jar that `make packages` built, and runs those that are for this machine.
source tests/c/common.sh
unset LD_LIBRARY_PATH
built=$root/$2/shoshi-$(pkg-config --modversion shoshi)
cp tests/c/paper.pdf "$scratch"
cd "$scratch"

for tag in manylinux_2_17_x86_64 musllinux_1_2_x86_64; do
    auditwheel show "$built-py3-none-$tag.whl" | tr '\n' ' ' > audit
    prints "consistent with +the +following +platform +tag: +\"$tag\"" cat audit
done
prints shoshi/shoshi.dll python3 -m zipfile --list "$built"-*-win_amd64.whl
prints shoshi/libshoshi.dylib python3 -m zipfile --list "$built"-*-macosx_*.whl
python3 -m venv --without-pip clean
pip --python clean/bin/python install --quiet --no-index "$built"-*-manylinux_*.whl
prints '^@article' clean/bin/python "$root/tests/bindings/document.py" paper.pdf
prints '^@article' clean/bin/shoshi extract --format bibtex paper.pdf
echo "ok the wheels"

for file in linux-x86-64{,-musl}/libshoshi.so.1 win32-x86-64/shoshi.dll darwin-aarch64/libshoshi.1.dylib; do
    prints "shoshi/$file" python3 -m zipfile --list "$built.jar"
done
prints '^@article' java -cp "$built.jar:/usr/share/java/jna.jar" "$root/tests/bindings/Document.java" paper.pdf
echo "ok the jar"
