# Shared by the scripts that test an installed Shoshi. Their first argument is its prefix.
set -euo pipefail

root=$PWD
prefix=$1
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig LD_LIBRARY_PATH=$prefix/lib
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
warnings=(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror)
read -ra shoshi_flags < <(pkg-config --cflags --libs shoshi)
export reference='Codd, E. F. (1970). A relational model of data. Communications of the ACM, 13(6), 377-387.'

# Builds tests/c/$1.c as $scratch/$1, with any further libraries.
build_test() {
    "${CC:-cc}" -std=c11 -g "${warnings[@]}" "$root/tests/c/$1.c" -o "$scratch/$1" -pthread "${shoshi_flags[@]}" "${@:2}" \
        -DMODELS="\"${MODELS:-$(pkg-config --variable=modeldir shoshi)}\"" -DVERSION="\"$(pkg-config --modversion shoshi)\""
}

# Runs a command, and fails unless its output matches the pattern $1.
prints() {
    local output
    output=$("${@:2}")
    grep -qE -- "$1" <<<"$output" || { printf '%s printed no "%s":\n%s\n' "$2" "$1" "$output" >&2; return 1; }
}

# Runs a command, and shows its output only if it fails.
quietly() { "$@" > "$scratch/log" 2>&1 || { cat "$scratch/log" >&2; return 1; }; }
