#!/usr/bin/env bash
# ImageMagick's own ways: -define, mogrify, -monitor and -limit.
# shellcheck source=tests/magick/common.bash
. "$SOURCE/tests/magick/common.bash"

same "-define" "$(ask '%wx%h' picture.png -resize 50% -define nlholo:size=30x20 -process nlholo)" 30x20
same "-process comes first" "$(ask '%wx%h' -define nlholo:size=30x20 picture.png -process "nlholo size=8x9")" 8x9
same "one -define for both filters" \
    "$(ask '%wx%h' -define nlholo:size=30x20 -define nlholo:scene=rgbd -define nlholo:focus=1mm scene.png depth.png \
        -process nlholo -process nlholo-preview)" 30x20

mkdir holograms
magick scene.png -crop 50x108+0+0 +repage tall.jpg
magick mogrify -path holograms -format png -process "nlholo $small verbose" picture.png tall.jpg scene.png >stdout 2>log
same "mogrify writes each file" "$(echo holograms/*)$(cat stdout)" "holograms/picture.png holograms/scene.png holograms/tall.png"
same "with the same pixels" "$(pixels holograms/scene.png)" "$(pixels scene.png -process "nlholo $small")"
same "and one plan" "$(grep -o 'plan (.*)' log | xargs)" "plan (new) plan (kept) plan (kept)"
cp scene.png inplace.png
magick mogrify -process "nlholo $small" inplace.png
same "mogrify in place" "$(pixels inplace.png)" "$(pixels holograms/scene.png)"

magick picture.png scene.png -monitor -process "nlholo $small" null: 2>log
says log "Hologram/Image[picture.png]: 3 of 4, 100% complete"

magick -limit thread 1 picture.png -process "nlholo $small verbose" null: 2>log
says log "threads: 1"
says log "device: CPU"
says log "wavefront"
magick picture.png -process "nlholo $small distance=20mm" null: >log 2>&1
same "silence without verbose" "$(cat log)" ""
magick picture.png -process "nlholo $small distance=0.5mm score=false" null: 2>log
says log "dB: at this distance the SLM can move light only 2 px"
magick picture.png -process "nlholo $small distance=2m" null: 2>log
says log "dB: from this distance the SLM resolves no detail"

magick xc: -process "nlholo help" null: >log
says log "tolerance=2e-3"
magick xc: -process "nlholo-preview help" null: >log
says log "show=light"

LD_DEBUG=files magick xc: -process "nlholo size=512x512 backend=cpu" null: 2>log
says log libnlholo.so
same "backend=cpu loads no CUDA" "$(grep -c -E 'libnlholo-cuda|libcufft|libcuda' log)" 0
CUDA_VISIBLE_DEVICES=-1 magick xc: -process "nlholo size=512x512 verbose" null: 2>log
says log "no GPU"
says log "device: CPU"
