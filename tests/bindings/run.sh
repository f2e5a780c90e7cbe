#!/usr/bin/env bash
# run.sh PREFIX PACKAGES MAVEN...
# Runs the tests and examples of Java and Python. The wheel and the jar must work with no installed library in sight.
source tests/bindings/fixtures.sh

unset LD_LIBRARY_PATH
"${@:3}" test
grep -h '^Tests run' bindings/java/target/surefire-reports/*.txt
cd "$scratch"
prints '^@article' java -cp "$2/*:/usr/share/java/jna.jar" "$root/bindings/java/Example.java"
prints '^@article' java -cp "$2/*:/usr/share/java/jna.jar" "$root/tests/bindings/Document.java" paper.pdf

python3 -m venv --without-pip clean
"$root/build/venv/bin/pip" --python clean/bin/python install --quiet --no-index "$2"/*.whl
prints '^@article' clean/bin/python "$root/bindings/python/example.py"
prints '^@article' clean/bin/python "$root/tests/bindings/document.py" paper.pdf
# Lends pytest to the clean environment, after its own packages.
echo "$root"/build/venv/lib/*/site-packages > "$(echo clean/lib/*/site-packages)/tools.pth"
clean/bin/python -m pytest --quiet -p no:cacheprovider "$root/bindings/python/tests"
