#!/usr/bin/env bash
# run.sh PREFIX PACKAGES MAVEN...
# Runs each binding's tests and example. The wheel and the jar must work with no installed library in sight.
source tests/c/common.sh
export SHOSHI_FIXTURES=$scratch

build_test spans
"$scratch/spans" < tests/c/references.txt > "$scratch/spans.txt"
"$prefix/bin/shoshi" index tests/c/catalogue.json -o "$scratch/catalogue.index"
cp tests/c/page.txt "$scratch"

# Go's cache sees neither pkg-config's answer nor the header, but it does see this.
CGO_CPPFLAGS=-DSHOSHI_INSTALLATION=$(cat - "$prefix/include/shoshi.h" <<<"$prefix" | cksum | tr -d ' ')
export CGO_CPPFLAGS
go_run() { (cd bindings/go && go "$@"); }
go_run test -race -count=1 .
prints '^@article' go_run run ./example

unset LD_LIBRARY_PATH
"${@:3}" test
grep -h '^Tests run' bindings/java/target/surefire-reports/*.txt
cd "$scratch"
prints '^@article' java -cp "$2/*:/usr/share/java/jna.jar" "$root/bindings/java/Example.java"

python3 -m venv --without-pip clean
"$root/build/venv/bin/pip" --python clean/bin/python install --quiet --no-index "$2"/*.whl
prints '^@article' clean/bin/python "$root/bindings/python/example.py"
# Lends pytest to the clean environment, after its own packages.
echo "$root"/build/venv/lib/*/site-packages > "$(echo clean/lib/*/site-packages)/tools.pth"
clean/bin/python -m pytest --quiet -p no:cacheprovider "$root/bindings/python/tests"
