# Other people's programs read our exports back. `make check-exports` adds bibtex, biber and the CSL schema.
.ci/apt pandoc libxml2-utils
.ci/pip jsonschema rispy
build/venv/bin/python crates/cli/tests/cli/readers.py target/debug/shoshi crates/cli/tests/cli/fixtures/references.txt
