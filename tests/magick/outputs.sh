#!/usr/bin/env bash
# A hologram is written with its exact levels, or not at all.
# shellcheck source=tests/magick/common.bash
. "$SOURCE/tests/magick/common.bash"

plain="nlholo $small iterations=0"
colour=wavelength=638nm,520nm,450nm
message="would change the hologram's levels"

refused "$message" picture.png -process "$plain" out.jpg
refused "$message" picture.png -process "$plain" JPEG:out
refused "$message" picture.png -process "$plain" out.pbm
refused "$message" picture.png -process "$plain" -compress jpeg out.tiff
refused "$message" picture.png -process "$plain" -define png:bit-depth=4 -define png:color-type=0 out.png
refused "$message" picture.png -process "$plain" -write out.jpg null:
for output in out.gif out.pgm gray:out.raw; do
    refused "$message" picture.png -process "$plain $colour" $output
done
for output in out.bmp out.tga out.gif PNG24:out.png; do
    refused "$message" picture.png -process "$plain bits=10" $output
done
refused "$message" picture.png -process "$plain bits=10" -depth 8 out.png
refused "$message" picture.png -process "$plain bits=10" -depth 8 slm:out.png

for output in exact.gif exact.tga exact.sgi; do
    magick picture.png -process "$plain" $output
    same "grey in $output" "$(pixels $output)" "$(pixels picture.png -process "$plain")"
done
magick picture.png -process "$plain encode=binary" exact.pbm
same "binary in a PBM" "$(pixels exact.pbm)" "$(pixels picture.png -process "$plain encode=binary")"
magick picture.png -process "$plain" tiff:- | cat >piped.tiff
same "a format that seeks, through a pipe" "$(pixels piped.tiff)" "$(pixels picture.png -process "$plain")"
magick picture.png -process "$plain" -process nlholo-preview preview.jpg
magick picture.png -process "$plain" +set nlholo:format thumbnail.jpg

mkdir originals
for case in photo.jpg: photo.bmp:bits=10; do
    file=originals/${case%:*}
    magick picture.png "$file"
    cp "$file" backup
    if magick mogrify -process "$plain ${case#*:}" "$file" 2>stderr; then
        fail "mogrify accepted $case"
    fi
    says stderr "$message"
    cmp "$file" backup
done
same "mogrify leaves no other file" "$(find originals -type f | wc -l)" 2

magick picture.png -process "$plain" hologram.png
refused "already a hologram" hologram.png -process "$plain" out.png
refused "already a hologram" picture.png -process "$plain" -process "$plain" out.png
magick hologram.png +set nlholo:format -process "$plain" null:
