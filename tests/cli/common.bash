# Sourced by each test of the nlholo command.
# shellcheck source=tests/magick/common.bash
. "$SOURCE/tests/magick/common.bash"

PATH=$BUILD:$PATH

quick=(size=96x54 distance=20mm iterations=2)

batch() {
    nlholo batch "${quick[@]}" "$@"
}

# The command must end with this status and say this.
ends() { # STATUS TEXT COMMAND...
    local status=0
    "${@:3}" 2>stderr || status=$?
    says stderr "$2" >&2
    same "the status" "$status" "$1" >&2
}

# Every file in a folder, hidden ones too.
listed() {
    find "$1" -mindepth 1 -printf '%P\n' | LC_ALL=C sort | paste -sd ' '
}

# Of each line of JSON on standard input, a Python expression in `line`.
fields() {
    python3 -c 'import json, sys; print(*(eval(sys.argv[1]) for line in map(json.loads, sys.stdin.buffer)))' "$1"
}

signatures() {
    ask '%# %z %[colorspace] %[nlholo:*]' "$@" | grep -v '^nlholo:job='
}
