#!/usr/bin/env bash
# Prints the milliseconds that one more frame costs through each interface: a long run's time less a short one's.
# Usage: [VARIABLE=value...] interfaces.sh BUILD-FOLDER PICTURE DEPTH
#   BACKEND     cpu (the default) or cuda
#   SIZES       any WIDTHxHEIGHT; by default 256x256 1001x777 1920x1080 4160x2464
#   JOBS        any of: phase complex double-phase amplitude binary colour rgbd rgbd-double-phase layers points preview
#               and none, which is ImageMagick with no filter
#   INTERFACES  any of: filter mogrify batch stream library
#   POINTS      a PLY file (samples/knot.ply)
#   SPAN        the milliseconds by which the two runs should differ (1000); more gives steadier figures
#   OPTIONS     more key=value for every hologram
# Reading and writing count: Netpbm files in TMPDIR, batch's own PNG files, and pipes for stream.
# A dash is a job that the interface lacks, and "noise" a cost too small to tell from the process's start.

# shellcheck source=bench/common.bash
. "$(dirname "$0")/common.bash"
(($# == 3)) || usage
magick=$1/magick
nlholo=$1/nlholo
stages=$1/nlholo-stages
backend=${BACKEND:-cpu}
span=${SPAN:-1000}
all_jobs="none phase complex double-phase amplitude binary colour rgbd rgbd-double-phase layers points preview"
all_interfaces="filter mogrify batch stream library"
read -ra sizes <<<"${SIZES:-256x256 1001x777 1920x1080 4160x2464}"
read -ra jobs <<<"${JOBS:-$all_jobs}"
read -ra interfaces <<<"${INTERFACES:-$all_interfaces}"
read -ra options <<<"backend=$backend ${OPTIONS-}"
require "cpu cuda" "$backend"
require "$all_jobs" "${jobs[@]}"
require "$all_interfaces" "${interfaces[@]}"
for number in "$span" "${sizes[@]%%x*}" "${sizes[@]#*x}"; do
    [[ $number =~ ^[1-9][0-9]*$ ]] || usage "$number is not a whole number from 1 up"
done
mkdir "$work/frames" "$work/maps"
ln -s "$(realpath "${POINTS:-$(sample knot.ply)}")" "$work/cloud.ply"

# Makes a file of $work/in, unless an earlier job of this size has.
input() { # NAME
    local in=$work/in level layers=()
    [[ ! -e $in/$1 ]] || return 0
    case $1 in
    rgbd.pnm) cat "$in/picture.ppm" "$in/depth.pgm" >"$in/$1" ;;
    layers.pam)
        for level in 0 25 50 75; do
            layers+=(\( "$in/picture.ppm" \( "$in/depth.pgm" -threshold "$level%" \) -composite \))
        done
        "$magick" -compose CopyOpacity "${layers[@]}" "$in/$1"
        ;;
    blank.pgm) "$magick" xc: "$in/$1" ;;
    hologram.png) "$magick" "$in/picture.ppm" -process "nlholo size=$size iterations=0 ${options[*]}" "slm:$in/$1" ;;
    picture.raw) "$magick" "$in/picture.ppm" "rgb:$in/$1" ;;
    rgbd.raw) { "$magick" "$in/picture.ppm" rgb:- && "$magick" "$in/depth.pgm" gray:-; } >"$in/$1" ;;
    layers.raw) input layers.pam && "$magick" "$in/layers.pam" "rgba:$in/$1" ;;
    esac
}

# Sets what $job needs. Its weight is a rough cost, in milliseconds a megapixel on a GPU, from which frames are counted.
describe() {
    keys=() scene=picture.ppm layout=() type=pgm weight=7
    case $job in
    none) weight=1 ;;
    phase | binary) keys=("encode=$job") ;;
    complex | double-phase | amplitude) keys=("encode=$job") weight=4 ;;
    colour) keys=("wavelength=638nm,520nm,450nm") type=ppm weight=22 ;;
    rgbd) keys=(scene=rgbd) scene=rgbd.pnm layout=(--depth-format gray) weight=22 ;;
    rgbd-double-phase) keys=(scene=rgbd encode=double-phase) scene=rgbd.pnm layout=(--depth-format gray) weight=5 ;;
    layers) keys=(scene=layers) scene=layers.pam layout=(--layers 4 --format rgba) weight=25 ;;
    points) scene=blank.pgm weight=22 ;;
    preview) scene=hologram.png weight=4 ;;
    esac
    keys+=("size=$size" "${options[@]}")
    case $job in
    none) process=(-channel R -separate +channel) ;;
    points) process=(-process "nlholo points='$work/cloud.ply' ${keys[*]}") ;;
    preview) process=(-process "nlholo-preview backend=$backend") ;;
    *) process=(-process "nlholo ${keys[*]}") ;;
    esac
}

# Prints the seconds that $interface takes for some frames. Each frame's file is a link to the one scene.
run() { # FRAMES
    local file=$scene suffix=pnm frames=() command=() frame i
    case $interface:$scene in
    stream:*) file=${scene%.*}.raw ;;
    batch:rgbd.pnm) file=picture.ppm ;;
    batch:blank.pgm) file=../cloud.ply suffix=ply ;;
    *:hologram.png) suffix=png ;;
    esac
    input "$file" && ln -sfn "in/$file" "$work/scene" && rm -rf "$work/out" && mkdir "$work/out" || return
    for ((i = 0; i < $1; i++)); do
        frame=$work/frames/$i.$suffix
        [[ -L $frame ]] || ln -s ../scene "$frame"
        [[ $interface:$scene != batch:rgbd.pnm || -L $work/maps/$i.pgm ]] || ln -s ../in/depth.pgm "$work/maps/$i.pgm"
        frames+=("$frame")
    done
    case $interface:$job in
    filter:layers | filter:points) # These take the whole list as one scene, so the filter runs once a frame.
        for i in "${!frames[@]}"; do
            command+=("${frames[i]}" "${process[@]}" -write "$work/out/$i.$type" +delete)
        done
        command=("$magick" "${command[@]}" xc: null:)
        ;;
    filter:*) command=("$magick" "${frames[@]}" "${process[@]}" "$work/out/%d.$type") ;;
    mogrify:*) command=("$magick" mogrify -path "$work/out" -format "$type" "${process[@]}" "${frames[@]}") ;;
    batch:rgbd*) command=(--depth "$work/maps") ;&
    batch:*) command=("$nlholo" batch "${keys[@]}" "${command[@]}" --out "$work/out" "${frames[@]}") ;;
    stream:*) command=(stream "${frames[@]}") ;;
    esac
    seconds "${command[@]}" 2>"$work/log" || { cat "$work/log" >&2 && false; }
}

# Both ends are pipes, as in use.
stream() { # FILE...
    cat "$@" | "$nlholo" stream "${keys[@]}" --frame "$size" "${layout[@]}" | cat >/dev/null
}

# The library has its images in memory, and needs no difference of two runs.
library() {
    local settings="${options[0]} ${keys[*]}" elapsed
    case $job in
    points) elapsed=$("$stages" frame "$settings points=$work/cloud.ply") ;;
    preview) elapsed=$("$stages" preview "$settings iterations=0" "$work/in/picture.ppm") ;;
    *) input "$scene" && elapsed=$("$stages" frame "$settings" "$work/in/$scene") ;;
    esac && awk -v seconds="$elapsed" 'BEGIN { printf "%.2f\n", 1000 * seconds }'
}

# Frames come in waves, of as many as an interface can work on at once, so that both runs end with every lane busy.
cell() {
    local wave=1 cost=$weight short long waves gap
    [[ $backend == cuda ]] || cost=$((weight > 5 ? cost * 20 : cost * 2)) # The heavy jobs are the refined ones.
    case $interface:$backend in
    filter:* | mogrify:*) cost=$((cost + 20)) ;;
    *:cuda) wave=8 ;;
    *:cpu) wave=$(nproc) ;;
    esac
    waves=$((span * 1000000 / (cost * wave * (${size/x/*} + 200000)) + 1))
    short=$(run "$wave") || return
    for _ in 1 2 3; do
        long=$(run $((wave + waves * wave))) || return
        gap=$((10#${long/./} - 10#${short/./}))
        if ((gap * 3 >= span)); then
            awk -v gap="$gap" -v frames=$((waves * wave)) 'BEGIN { printf "%.2f\n", gap / frames }'
            return
        fi
        waves=$((waves * (gap * 6 > span ? 3 : 6)))
    done
    echo noise
}

status=0
echo "Milliseconds a frame, $(nproc) cores, ${options[*]}"
for size in "${sizes[@]}"; do
    rm -rf "$work/in"
    mkdir "$work/in"
    scale "$magick" "$size" "$2" "$3" "$work/in/picture.ppm" "$work/in/depth.pgm"
    printf '\n%-18s%s\n' "$size" "$(printf ' %9s' "${interfaces[@]}")"
    for job in "${jobs[@]}"; do
        describe
        # A machine's first cuFFT plan of a size is slow, and would lengthen only the short run.
        [[ $backend == cpu || ${interfaces[*]} == library ]] || interface=filter run 1 &>/dev/null || true
        cells=()
        for interface in "${interfaces[@]}"; do
            case $interface:$job in
            batch:none | stream:none | library:none | batch:preview | stream:preview | stream:points) figure=- ;;
            library:*) figure=$(library) || figure=FAILED status=1 ;;
            *) figure=$(cell) || figure=FAILED status=1 ;;
            esac
            cells+=("$figure")
        done
        printf '%-18s%s\n' "$job" "$(printf ' %9s' "${cells[@]}")"
    done
done
((status == 0))
