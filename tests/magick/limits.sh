#!/usr/bin/env bash
# Our limits and ImageMagick's. Each job would take far longer than its cap on processor time.
# shellcheck source=tests/magick/common.bash
. "$SOURCE/tests/magick/common.bash"

ulimit -t 20
long="nlholo backend=cpu iterations=10000"
refused "from 1 to 16384" picture.png -process "$long size=16385x1080" out.png
refused "from 1 to 4096" scene.png depth.png -process "$long scene=rgbd planes=4097" out.png
refused "at most 4096 images" xc: -duplicate 4096 -process "$long scene=layers" out.png
refused "from 0 to 10000" picture.png -process "nlholo iterations=10001" out.png
refused "N from 2 to 1000" depth.png -process "nlholo-preview focus=1mm:2mm:1001" out.png
refused "to 1000m" picture.png -process "$long distance=1001m" out.png
refused "the limit is 1e10" picture.png -process "$long propagation=fresnel pitch=8nm distance=100m" out.png

refused "raise its -limit width" picture.png -limit width 500 -process "$long" out.png
refused "raise its -limit height" picture.png -limit height 500 -process "$long" out.png
refused "raise its -limit memory, area or disk" -limit memory 1MB -limit disk 1MB picture.png -process "$long" out.png
refused "raise its -limit time" -limit time 1 picture.png -process "$long" out.png
under_policy '<policy domain="resource" name="list-length" value="5"/>' \
    refused "raise its -limit list-length" depth.png -process "nlholo-preview focus=1mm:2mm:1000" out.png
same "a low limit on memory alone is no obstacle" "$(pixels -limit memory 1KB picture.png -process "nlholo $small")" \
    "$(pixels picture.png -process "nlholo $small")"

if ! sanitized; then
    for size in 4000x4000 16000x16000; do
        (ulimit -v 900000 && refused "memory" -limit thread 2 picture.png -process "$long size=$size" out.png)
    done
else
    echo "Skipping ulimit -v: the sanitizers cannot start under it"
fi
