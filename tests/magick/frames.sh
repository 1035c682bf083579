#!/usr/bin/env bash
# Animations, layered documents and files with thumbnails are read as a viewer shows them.
# shellcheck source=tests/cli/common.bash
. "$SOURCE/tests/cli/common.bash"

magick -size 192x108 xc:gray20 -fill gray60 -draw "rectangle 20,20 90,80" -depth 8 first.png
magick first.png -fill white -draw "rectangle 150,70 170,90" -draw "point 120,60" second.png
magick first.png -fill gray80 -draw "rectangle 5,90 30,100" third.png
magick first.png second.png third.png -layers optimize optimised.gif
same "the frames are partial" "$(ask '%[fx:w<192]' optimised.gif)" 011
plain="nlholo ${quick[*]}"
same "an optimised GIF" "$(pixels optimised.gif -process "$plain")" "$(pixels first.png second.png third.png -process "$plain")"
same "coalesced and cropped" "$(pixels optimised.gif -coalesce -crop 100x60+80+40 -process "$plain")" \
    "$(pixels first.png second.png third.png -crop 100x60+80+40 +repage -process "$plain")"
refused -coalesce 'optimised.gif[1]' -process "$plain" out.png

magick first.png -dispose previous \( -size 21x21 xc:white -repage +150+70 \) \( -size 26x11 xc:gray80 -repage +5+90 \) disposed.gif
same "disposal" "$(pixels disposed.gif -process "$plain" -delete 0,1)" "$(pixels third.png -process "$plain")"

magick -size 30x20 xc:white -repage 192x108+140+10 patch.png
magick -size 192x108 xc:none patch.png -background none -flatten PNG32:patch-on-canvas.png
magick scene.png patch.png -flatten composite.png
magick composite.png scene.png \( -size 30x20 xc:white -repage +140+10 \) \( -size 90x90 xc:red -repage +0+0 \) \
    -depth 8 -type TrueColor visible.psd
# ImageMagick cannot write a hidden layer, so this sets the last one's flag.
python3 -c 'import re, sys
document = bytearray(sys.stdin.buffer.read())
document[list(re.finditer(b"8BIM(norm|mron)", document))[-1].end() + 2] = 2
sys.stdout.buffer.write(document)' <visible.psd >document.psd
save_wavefront expected.pgm "" composite.png
assert_same_wavefront "a PSD's composite" "" document.psd
same "and nothing else" "$(ask '%n' document.psd -process "$plain")" 1
save_wavefront expected.pgm scene=layers scene.png patch-on-canvas.png
assert_same_wavefront "its visible layers" scene=layers document.psd
assert_same_wavefront "layers with page offsets" scene=layers scene.png patch.png
batch scene=layers --out layers document.psd
same "those in a batch" "$(pixels layers/document.png)" "$(pixels document.psd -process "$plain scene=layers")"

python3 "$SOURCE/tests/support/write_xcf.py" 192 108 120,40,40,30,255,1 10,10,30,30,200,0 132,48,60,60,120,1 >document.xcf
save_wavefront expected.pgm "" -size 192x108 xc:black -fill "gray(120)" -draw "rectangle 132,48 191,107" \
    -fill white -draw "rectangle 120,40 159,69"
assert_same_wavefront "an XCF's visible layers" "" document.xcf

# The second page's NewSubfileType becomes that of a reduced image.
magick scene.png \( +clone -resize 25% \) -define tiff:endian=lsb tiff:- | python3 -c 'import sys
pages = bytearray(sys.stdin.buffer.read())
pages[pages.rindex(bytes.fromhex("fe00 0400 01000000 02000000")) + 8] = 1
sys.stdout.buffer.write(pages)' >thumbnail.tif
same "thumbnails are no images" "$(pixels thumbnail.tif -process "$plain")" "$(pixels scene.png -process "$plain")"
batch --out pages thumbnail.tif document.psd
same "nor in a batch" "$(listed pages)" "document.png thumbnail.png"

refused "give occlusion=false" picture.png scene.png -process "$plain scene=layers" out.png
