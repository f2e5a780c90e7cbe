# The crate holds every file of models/ that the code embeds. `make test-packages` goes on to install it.
embedded=$(grep -rohE '(embed!\("|models/)[a-z]+\.[a-z]+' src --include='*.rs' --exclude-dir=features | sed 's|embed!("|models/|' | sort -u)
missing=$(comm -23 <(echo "$embedded") <(cargo package -p shoshi --list --locked --allow-dirty | sort))
[[ -z $missing ]] || { echo "add to Cargo.toml's include: $missing" >&2; exit 1; }
