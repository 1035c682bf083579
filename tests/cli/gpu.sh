#!/usr/bin/env bash
# The command on the GPU, where several scenes share it at once.
# shellcheck source=tests/cli/common.bash
. "$SOURCE/tests/cli/common.bash"

if ! magick xc: -process "nlholo size=8x8 backend=cuda" null: 2>log; then
    echo "Skipping: no GPU"
    exit 77
fi

nlholo doctor >log
says log "ok     GPU 0"

mkdir frames maps
pairs=()
for i in $(seq 10 29); do
    magick scene.png -roll "+$i+0" "frames/$i.png"
    magick depth.png -roll "+$i+0" "maps/$i.png"
    pairs+=("frames/$i.png" "maps/$i.png")
done
for options in "size=960x540" "size=641x577 encode=double-phase wavelength=638nm,520nm,450nm exposure=1.2"; do
    read -ra settings <<<"$options"
    nlholo batch "${settings[@]}" verbose --jobs 4 --out out --depth maps frames 2>log
    says log "(sm_"
    same "no frame on the CPU" "$(grep -c 'device: CPU' log)" 0
    same "batch with $options" "$(signatures out/*)" "$(signatures "${pairs[@]}" -process "nlholo $options scene=rgbd")"
    magick "${pairs[@]}" -depth 8 rgb:- | nlholo stream "${settings[@]}" scene=rgbd --frame 192x108 >raw
    format=$([[ $options == *,* ]] && echo rgb || echo gray)
    magick out/* "$format:-" | cmp - raw
done

nlholo batch exposure=hold depth-range=auto --shard 1/2 --out held --depth maps frames
same "a shard holds what the filter holds" "$(signatures held/10.png)" \
    "$(signatures "${pairs[@]}" -process "nlholo exposure=hold depth-range=auto scene=rgbd" -delete 1--1)"
