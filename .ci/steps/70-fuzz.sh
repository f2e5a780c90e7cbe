# The fuzz targets are a workspace of their own, so `make lint` does not reach them.
cargo fmt --check --manifest-path fuzz/Cargo.toml
cargo clippy --manifest-path fuzz/Cargo.toml --examples --target-dir target -- -D warnings
