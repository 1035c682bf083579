# What the benchmark scripts share. Sourcing it makes a scratch folder, $work, which lasts until the exit.
set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Ends the script with the comment at its top, after any message.
usage() {
    printf '%s' "${1:+$1$'\n'}"
    awk 'NR > 1 { if (!sub(/^# ?/, "")) exit; print }' "$0"
    exit 2
} >&2

# Refuses any of the words that is not among the known ones.
require() { # "KNOWN..." WORD...
    local word
    for word in "${@:2}"; do
        [[ " $1 " == *" $word "* ]] || usage "$word is not one of: $1"
    done
}

sample() { # NAME
    echo "$(dirname "${BASH_SOURCE[0]}")/../samples/$1"
}

# Scales a picture and its depth map to 8-bit files of one size. Depths are never blended.
scale() { # MAGICK SIZE PICTURE DEPTH NEW-PICTURE NEW-DEPTH
    "$1" "$3" -alpha off -resize "$2!" -depth 8 -type TrueColor "$5"
    "$1" "$4" -alpha off -sample "$2!" -depth 8 -type Grayscale "$6"
}

# Prints a command's wall-clock time, or fails and prints none. The command's own output goes to standard error.
seconds() {
    local TIMEFORMAT=%R elapsed
    elapsed=$({ time "$@" >&3 2>&3; } 3>&2 2>&1) && echo "$elapsed"
}

# Of the numbers on standard input, one a line.
median() {
    sort -g | awk '{ values[NR] = $1 } END { print values[int((NR + 1) / 2)] }'
}
