#!/usr/bin/env bash
# Times `nlholo batch` beside its own stages alone and beside mogrify, on a folder of PNG files.
# Usage: [RUNS=3] batch.sh BUILD-FOLDER PICTURE-FOLDER "key=value..." [mogrify]

# shellcheck source=bench/common.bash
. "$(dirname "$0")/common.bash"
(($# >= 3)) || usage
build=$1
files=("$2"/*.png)
read -ra settings <<<"$3"

typical() {
    for _ in $(seq "${RUNS-3}"); do
        rm -f "$work"/*.png
        "$@"
    done | median
}

# The fastest way to share the cores counts.
compute() {
    for plans in $(printf '%s\n' 1 4 "$(nproc)" | sort -nu); do
        "$build/nlholo-stages" compute "$plans" "${settings[*]}" "${files[@]}"
    done | sort -g | sed -n 1p
}

row() { # WHAT COMMAND...
    local elapsed
    elapsed=$("${@:2}")
    awk -v what="$1" -v seconds="$elapsed" -v batch="$batch" -v files=${#files[@]} 'BEGIN {
        printf "%-14s %8.2f s %8.2f a second   batch takes %.3g times that\n", what, seconds, files / seconds,
            batch / seconds
    }'
}

echo "${#files[@]} files, $(nproc) cores, ${settings[*]}"
batch=$(typical seconds "$build/nlholo" batch "${settings[@]}" --out "$work" "$2")
row batch echo "$batch"
row "coding alone" typical "$build/nlholo-stages" coding "$work" "${files[@]}"
row "compute alone" compute
if [[ ${4-} == mogrify ]]; then
    row mogrify seconds "$build/magick" mogrify -path "$work" -process "nlholo ${settings[*]}" "${files[@]}"
fi
