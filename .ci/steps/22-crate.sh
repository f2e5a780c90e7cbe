# The crate holds every file of models/ that the code embeds. `make test-packages` goes on to install it.
embedded=$(grep -ohE 'models/[^ :]+' target/debug/deps/shoshi-*.d | sort -u)
missing=$(comm -23 <(echo "$embedded") <(cargo package --list --locked --allow-dirty | sort))
[[ -z $missing ]] || { echo "add to Cargo.toml's include: $missing" >&2; exit 1; }
