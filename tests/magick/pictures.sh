#!/usr/bin/env bash
# The same picture, saved another way, gives the same wavefront.
# tests/profiles/ has Little CMS's sRGB, and with a gamma of 1.5: grey, and Rec. 2020 as a matrix and as a table.
# shellcheck source=tests/magick/common.bash
. "$SOURCE/tests/magick/common.bash"

# At no distance the wavefront's amplitude is the picture's. This writes it to FILE, with white as 1.
amplitude() { # FILE ARGUMENT...
    local scale
    scale=$(magick "${@:2}" -process "nlholo $small distance=0 encode=complex score=false" -delete 1 \
        -print '%[nlholo:amplitude-scale]' "$1")
    magick "$1" -evaluate multiply "$(awk "BEGIN { print $scale / 1.5 }")" "$1"
}

alike() { # WHAT DECIBELS ARGUMENT...
    amplitude seen.pgm "${@:3}"
    holds "$1" "$(psnr seen.pgm wanted.pgm) > $2"
}

amplitude wanted.pgm picture.png
magick picture.png PNG48:wide.png
alike "16 bits" 90 wide.png
magick picture.png -repage 500x500+40+9 PNG32:offset.png
alike "opaque alpha and a page offset" 90 offset.png
save_with_gamma 1 linear.png picture.png -colorspace RGB -set colorspace sRGB -define png:format=png48
alike "linear" 60 linear.png
if magick -list format | grep -q 'EXR.*rw'; then
    magick picture.png -colorspace RGB linear.exr
    alike "an EXR" 60 linear.exr
    magick picture.png -colorspace RGB -alpha set -channel A -evaluate set 50% +channel faint.exr
    alike "whose alpha is multiplied in already" 60 faint.exr
fi
magick picture.png -colorspace RGB -set colorspace sRGB linear.pfm
alike "a PFM is linear" 60 linear.pfm
for space in CMYK Lab; do
    magick picture.png -colorspace $space -depth 16 other.tiff
    alike $space 50 other.tiff
done
for turn in RightTop:-90 BottomRight:180 LeftBottom:90; do
    magick picture.png -rotate "${turn#*:}" -orient "${turn%:*}" turned.tiff
    alike "oriented ${turn%:*}" 90 turned.tiff
done
save_with_gamma 0.625 gamma.png picture.png -colorspace RGB -set colorspace sRGB -evaluate pow 0.625 -define png:format=png48
alike "a PNG's gamma of 1.6" 55 gamma.png
alike "a linear PNG that has been converted" 60 linear.png -colorspace sRGB
magick picture.png -profile "$SOURCE/tests/profiles/srgb.icc" tagged.png
alike "an sRGB profile" 90 tagged.png
magick tagged.png -depth 16 -profile "$SOURCE/tests/profiles/wide.icc" gamut.tiff
alike "a wide-gamut profile" 55 gamut.tiff
magick tagged.png -depth 16 -profile "$SOURCE/tests/profiles/table.icc" table.tiff
alike "a profile with a table" 45 table.tiff
amplitude seen.pgm gamut.tiff +profile icc
holds "which matters" "$(psnr seen.pgm wanted.pgm) < 35"

magick picture.png -colorspace Gray -depth 8 -strip PNG24:grey.png
amplitude wanted.pgm grey.png
magick grey.png -type Grayscale grey.pgm
alike "grey" 90 grey.pgm
magick grey.png -profile "$SOURCE/tests/profiles/srgb.icc" -depth 16 -profile "$SOURCE/tests/profiles/grey.icc" grey.tiff
alike "a grey profile" 55 grey.tiff
save_with_palette palette.bmp grey.png
alike "a palette" 90 palette.bmp

amplitude wanted.pgm -size 108x108 xc:gray50
alike "one pixel" 90 xc:gray50
same "a sliver" "$(ask '%wx%h' -size 1x9000 xc:white -process "nlholo $small fit=cover iterations=0")" 192x108

{
    printf 'Pf\n192 108\n-255\n'
    magick grey.pgm -flip -depth 32 -define quantum:format=floating-point -endian LSB gray:-
} >bright.pfm
if [[ $(magick -version) == *HDRI* ]]; then
    magick bright.pfm -depth 32 -define quantum:format=floating-point -compress zip to-255.tiff
    refused "if white is 255" to-255.tiff -process "nlholo $small" out.png
    score_at() { # SCALE
        ask '%[nlholo:psnr]' bright.pfm -evaluate multiply "$1" -process "nlholo $small distance=20mm"
    }
    holds "the PSNR of an HDR image does not depend on its scale" "($(score_at 0.02) - $(score_at 20))^2 < 0.01"
else
    refused "clips them to 1" bright.pfm -process "nlholo $small" out.png
fi

magick -size 64x64 xc:none -fill black -draw "circle 32,32 32,10" logo.png
refused -negate logo.png -process "nlholo $small" out.png
holds "the remedy gives light" \
    "$(ask '%[nlholo:amplitude-scale]' logo.png -channel RGB -negate +channel -process "nlholo $small distance=20mm") > 0.1"
