# The Java, Go and Python bindings, and the linters of every language but Rust and JavaScript.
make -s test-bindings lint-bindings
