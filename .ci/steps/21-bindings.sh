# The Java, Go and Python bindings, and the linters of every language but Rust and JavaScript.
make -s test-bindings lint-bindings
if command -v micromamba >/dev/null; then
    make -s test-newest-go lint-workflow
else
    echo "without micromamba, the newest Go and the workflow are not checked"
fi
