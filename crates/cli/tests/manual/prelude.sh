# Comes before the manual's examples, so that they run unattended and build nothing.
# SHOSHI is the command under test, and ROOT the checkout. With PLACEHOLDERS set, an example may name a file that is not there.
set -eu
shopt -s lastpipe

shoshi() {
    local messages status=0
    case " $* " in
    *" review "*" --format "*) messages=$("$SHOSHI" "$@" 2>&1 >/dev/null) || status=$? ;;
    *" review "* | *" serve "*) messages=$(serve "$@") || status=$? ;;
    *) { messages=$("$SHOSHI" "$@" 2>&1 >&3) || status=$?; } 3>&1 ;;
    esac
    ((status == 0)) && return
    # A wrong option has status 2, and is found before any file is opened.
    [[ -v PLACEHOLDERS && $status == 1 && $messages == *"No such file"* ]] && return
    echo "shoshi $*: $messages" >&2
    exit 1
}

# Starts a server, and stops it once it has printed its address.
serve() {
    local line
    while read -r line <&4; do
        echo "$line"
        if [[ $line == *http://* ]]; then
            # The next example may need the file that this server has locked.
            kill $!
            wait $! || true
            return
        fi
    done 4< <(exec "$SHOSHI" "$@" 2>&1)
    return 1
}

cargo() {
    [[ "${*:1:3}" == "run --release --" ]]
    shoshi "${@:4}"
}

make() { command make -C "$ROOT" --dry-run MAKE=: "$@" >/dev/null; }

# The programs that examples pipe from give the sample files.
pdftotext() { cat paper.txt; }
tesseract() { cat paper.txt; }
xzcat() { cat library.bib; }
