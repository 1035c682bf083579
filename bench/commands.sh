#!/usr/bin/env bash
# Times whole magick commands, beside one that only reads the picture and writes 1920x1080 grey noise as a PNG.
# Usage: [VARIABLE=value...] commands.sh BUILD-FOLDER [PICTURE DEPTH]
#   BACKEND  auto (the default), cpu or cuda
#   ROWS     any of: flat rgbd flat-slm rgbd-slm
#   RUNS     how many interleaved runs each median is of (5)
#   OPTIONS  more of the filter's key=value
# The default inputs are the RGB-D sample as 1920x1080 PNG files. Peak memory needs GNU time.

# shellcheck source=bench/common.bash
. "$(dirname "$0")/common.bash"
(($# == 1 || $# == 3)) || usage
magick=$1/magick
picture=${2-$work/picture.png}
depth=${3-$work/depth.png}
runs=${RUNS:-5}
options="backend=${BACKEND:-auto} ${OPTIONS-}"
all_rows="flat rgbd flat-slm rgbd-slm"
read -ra rows <<<"${ROWS:-$all_rows}"
require "$all_rows" "${rows[@]}"
[[ $runs =~ ^[1-9][0-9]*$ ]] || usage "RUNS must be a whole number from 1 up"
rows=(baseline "${rows[@]}")

meter=(env time -f %M -o "$work/peak")
"${meter[@]}" true 2>/dev/null || meter=()

run() { # ROW
    local out=$work/out.png
    [[ $1 != *-slm ]] || out=slm:$out
    case $1 in
    baseline) set -- "$picture" +delete "$work/noise.pgm" ;;
    flat*) set -- "$picture" -process "nlholo $options" ;;
    rgbd*) set -- "$picture" "$depth" -process "nlholo scene=rgbd $options" ;;
    esac
    rm -f "$work/out.png"
    seconds "${meter[@]}" "$magick" "$@" "$out"
}

(($# == 3)) || scale "$magick" 1920x1080 "$(sample scene.png)" "$(sample scene-depth.png)" "$picture" "$depth"
{
    echo "P5 1920 1080 255"
    head -c $((1920 * 1080)) /dev/urandom
} >"$work/noise.pgm"

declare -A times peaks failed medians
for ((round = 0; round < runs; round++)); do
    for row in "${rows[@]}"; do
        [[ ! -v failed[$row] ]] || continue
        if times[$row]+=$(run "$row")$'\n'; then
            [[ ! -e $work/peak ]] || peaks[$row]+=$(<"$work/peak")$'\n'
        else
            failed[$row]=1
        fi
    done
done
for row in "${rows[@]}"; do
    [[ -v failed[$row] ]] || medians[$row]=$(printf %s "${times[$row]}" | median)
done

echo "Medians of $runs, $(nproc) cores, $options"
format='%-9s %8s %11s %14s %7s %8s\n'
awk -v format="$format" 'BEGIN { printf format, "", "seconds", "x baseline", "over baseline", "x flat", "peak MB" }'
for row in "${rows[@]}"; do
    flat=
    [[ $row != rgbd* ]] || flat=${medians[${row/rgbd/flat}]-}
    awk -v format="$format" -v row="$row" -v time="${medians[$row]-}" -v base="${medians[baseline]-}" -v flat="$flat" \
        -v peak="$(printf %s "${peaks[$row]-}" | median)" '
        function figure(known, form, value) { return known && time ? sprintf(form, value) : "-" }
        function ratio(to) { return to ? figure(1, "%.2f", time / to) : "-" }
        BEGIN {
            printf format, row, time ? time : "FAILED", ratio(base), figure(base, "%+.3f", time - base), ratio(flat),
                figure(peak, "%.0f", peak * 1024 / 1e6)
        }'
done
[[ -z ${failed[*]-} ]]
