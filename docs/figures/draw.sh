#!/usr/bin/env bash
# Makes the README's pictures. Usage: draw.sh MAGICK SAMPLES FOLDER
set -euo pipefail
magick=$1 samples=$2 folder=$3
colour=wavelength=638nm,520nm,450nm

"$magick" "$samples/picture.png" -resize 480x270 -strip -quality 85 "$folder/input.jpg"

# Shrinking the hologram averages its finest pattern away, so a corner is inset at twice its size.
"$magick" "$samples/picture.png" -process "nlholo $colour" -write mpr:hologram +set nlholo:format -resize 480x270 \
    \( mpr:hologram -crop 64x64+1100+400 +repage -sample 200% -bordercolor white -border 1 \) \
    -gravity southeast -geometry +6+6 -composite -strip -quality 80 -write "$folder/hologram.jpg" +delete \
    mpr:hologram -process nlholo-preview -resize 480x270 -strip -quality 85 "$folder/preview.jpg"

"$magick" "$samples/scene.png" "$samples/scene-depth.png" -process "nlholo scene=rgbd" \
    -process "nlholo-preview focus=197mm:203mm:6" -crop 1120x630+200+380 +repage -resize 50% \
    +dither -colors 48 -strip "$folder/sweep.gif"
