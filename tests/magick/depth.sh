#!/usr/bin/env bash
# Depth maps as cameras, renderers and networks write them.
# shellcheck source=tests/magick/common.bash
. "$SOURCE/tests/magick/common.bash"

rgbd="nlholo $small scene=rgbd iterations=0 score=false"
magick depth.png -auto-level -depth 8 map.pgm
wanted=$(pixels scene.png map.pgm -process "$rgbd")

gives_the_same() { # FILE [OPTIONS]
    same "$*" "$(pixels scene.png "$1" -process "$rgbd ${2-}" 2>log)$(cat log)" "$wanted"
}

magick map.pgm PNG24:rgb.png
save_with_palette palette.bmp map.pgm
magick map.pgm -depth 16 -define png:bit-depth=16 wide.png
save_with_gamma 1 linear.png map.pgm
save_with_gamma 0.625 gamma.png map.pgm
magick rgb.png -profile "$SOURCE/tests/profiles/wide.icc" -type TrueColor profile.tiff
magick map.pgm -rotate -90 -orient RightTop turned.tiff
for file in rgb.png palette.bmp wide.png linear.png gamma.png profile.tiff turned.tiff; do
    gives_the_same $file
done
magick map.pgm -negate negative.pgm
gives_the_same negative.pgm depth-white=far

magick map.pgm -depth 32 -define quantum:format=floating-point -compress zip float.tiff
magick map.pgm float.pfm
gives_the_same float.tiff depth-range=0:1
magick float.tiff -depth 8 was-float.png
gives_the_same was-float.png depth-range=0:255
gives_the_same float.pfm depth-range=0:1

# Millimetres from 1000 to 3550, where larger is farther.
magick negative.pgm -depth 16 -fx '(1000 + 2550 * u) / 65535' sensor.png
refused "give depth-range=auto or depth-range=LO:HI, and depth-white=far" scene.png sensor.png -process "$rgbd" out.png
gives_the_same sensor.png "depth-range=auto depth-white=far"
gives_the_same sensor.png "depth-range=1000:3550 depth-white=far"
refused "give depth-white=far if larger is farther" scene.png sensor.png -process "$rgbd depth-range=auto" out.png
magick sensor.png -evaluate add 50% signed.tiff
refused "If it is signed" scene.png signed.tiff -process "$rgbd" out.png

# A map without an orientation is stored as its image is, unless its shape says otherwise.
for turn in RightTop:-90 BottomRight:180; do
    magick scene.png -rotate "${turn#*:}" -orient "${turn%:*}" turned-scene.tiff
    magick map.pgm -rotate "${turn#*:}" stored.pgm
    same "a map follows ${turn%:*}" "$(pixels turned-scene.tiff stored.pgm -process "$rgbd" 2>log)" "$wanted"
done
says log "apply -auto-orient"
magick scene.png -rotate -90 -orient RightTop turned-scene.tiff
same "an upright map" "$(pixels turned-scene.tiff map.pgm -process "$rgbd")" "$wanted"

# The same in metres, by the scale in a PFM's header.
{
    printf 'Pf\n192 108\n-65.535\n'
    magick sensor.png -flip -depth 32 -define quantum:format=floating-point -endian LSB gray:-
} >metres.pfm
if [[ $(magick -version) == *HDRI* ]]; then
    refused "outside 0 to 1" scene.png metres.pfm -process "$rgbd" out.png
    gives_the_same metres.pfm "depth-range=auto depth-white=far"
else
    refused "HDRI" scene.png metres.pfm -process "$rgbd depth-range=auto depth-white=far" out.png
fi

magick -size 48x27 xc:gray30 -fill gray80 -draw "rectangle 24,0 47,26" -depth 8 step.pgm
wanted=$(pixels scene.png \( step.pgm -sample 400% \) -process "$rgbd")
magick step.pgm -fill black -draw "rectangle 21,0 23,26" shadow.pgm
gives_the_same shadow.pgm depth-hole=0
