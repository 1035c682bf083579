#!/usr/bin/env bash
# What the filter writes, and what each option does to it.
# shellcheck source=tests/magick/common.bash
. "$SOURCE/tests/magick/common.bash"

if sanitized; then # where refining a whole panel takes most of a minute
    magick "$SOURCE/samples/picture.png" -process "nlholo iterations=1" out.png
else
    magick "$SOURCE/samples/picture.png" -process nlholo out.png
    holds "the default hologram's recorded quality" "$(ask '%[nlholo:psnr] > 36 && %[nlholo:light] > 0.5' out.png)"
fi
same "the default hologram" "$(ask '%wx%h %z %[colorspace]' out.png)" "1920x1080 8 Gray"
same "its record" "$(ask '%[nlholo:format] %[nlholo:distance] %[nlholo:pitch] %[nlholo:wavelength]' out.png)" \
    "1 200mm 8um 532nm"

magick picture.png -process "nlholo $small encode=complex" pair.png
same "a complex pair" "$(ask '%z %[nlholo:part],' pair-0.png pair-1.png)" "16 amplitude,16 phase,"
same "amplitude reaches full scale" "$(ask '%[fx:maxima]' pair-0.png)" 1

plain=$(pixels picture.png -process "nlholo $small")

for option in pitch=6.4um wavelength=450nm distance=-20mm surface=diffuse bits=6 iterations=0 iterations=5 \
    carrier=0.3,0 filter=0.5 encode=double-phase encode=amplitude encode=binary wavelength=638nm,520nm,450nm; do
    [[ $(pixels picture.png -process "nlholo $small $option") != "$plain" ]] || fail "$option changes nothing"
done
fine="nlholo $small pitch=2um distance=1mm"
[[ $(pixels picture.png -process "$fine") != $(pixels picture.png -process "$fine propagation=fresnel") ]] ||
    fail "propagation changes nothing"
diffuse=$(pixels picture.png -process "nlholo $small surface=diffuse seed=7")
[[ $(pixels picture.png -process "nlholo $small surface=diffuse") != "$diffuse" ]] || fail "seed changes nothing"

same "an image's place in the list" \
    "$(pixels scene.png picture.png -process "nlholo $small surface=diffuse seed=7" -delete 0)" "$diffuse"
deep=$(pixels -limit thread 1 scene.png depth.png -process "nlholo $small scene=rgbd")
same "the number of threads" "$(pixels -limit thread 2 scene.png depth.png -process "nlholo $small scene=rgbd")" "$deep"
same "pairs in a list" "$(pixels picture.png depth.png scene.png depth.png -process "nlholo $small scene=rgbd" -delete 0)" "$deep"
same "a depth map's colour space is ignored" \
    "$(pixels scene.png \( depth.png -set colorspace RGB \) -process "nlholo $small scene=rgbd")" "$deep"
same "a larger depth map is sampled" \
    "$(pixels scene.png \( depth.png -sample 300% \) -process "nlholo $small scene=rgbd")" "$deep"
same "a turned picture" "$(pixels picture.png -rotate -90 -orient RightTop -process "nlholo $small")" "$plain"
same "layers are one scene" "$(ask '%n %[nlholo:distance]' picture.png scene.png depth.png -process "nlholo $small scene=layers occlusion")" \
    "1 197mm:203mm"

magick picture.png -alpha on -repage 500x500+9+9 -orient TopLeft -set comment private -process "nlholo $small" bare.png
same "nothing of the input's look" "$(ask '%g %[opaque] [%c]' bare.png | tr T t)" "192x108+0+0 true []"
magick picture.png -strip -process "nlholo $small" stripped.png
same "-strip on the picture leaves the record alone" "$(ask '%[nlholo:format]' stripped.png)" 1
same "a black picture" "$(ask '%[fx:maxima]' xc:black -process "nlholo $small" -process nlholo-preview)" 0
[[ $(pixels picture.png scene.png -process "nlholo $small scene=layers occlusion=true") != \
    $(pixels picture.png scene.png -process "nlholo $small scene=layers occlusion=false") ]] || fail "occlusion changes nothing"
magick picture.png -process "nlholo $small score=false" unscored.png
same "score=false changes only the properties" \
    "$(pixels unscored.png) $(magick identify -verbose unscored.png | grep -c 'nlholo:psnr\|nlholo:light')" "$plain 0"

colours=wavelength=638nm,520nm,450nm
for format in png ppm tiff; do
    magick picture.png -process "nlholo $small $colours" "colour.$format"
    same "a colour hologram's green, in $format" "$(pixels "colour.$format" -channel G -separate)" \
        "$(pixels picture.png -channel G -separate +channel -process "nlholo $small $colours" -channel G -separate)"
done

# At no distance the amplitude image is the placed picture.
placed() {
    ask '%@' -size "$1" xc:white -process "nlholo size=90x60 distance=0 encode=complex fit=$2" -delete 1 \
        -threshold 50% -bordercolor black -border 1
}
same "fit=contain" "$(placed 20x40 contain)" 30x60+31+1
same "fit=cover" "$(placed 20x40 cover)" 90x60+1+1
same "fit=none" "$(placed 20x40 none)" 20x40+36+11
same "fit=none crops" "$(placed 200x10 none)" 90x10+1+26
scale=$(ask '%[nlholo:amplitude-scale]' -size 400x400 pattern:gray50 -process "nlholo size=100x100 distance=0 iterations=0")
holds "resampling keeps linear light" "$scale^2 > 0.48 && $scale^2 < 0.51"
ratio="$(ask '%[nlholo:amplitude-scale]' xc:'rgba(255,255,255,0.25)' -process "nlholo $small")"
ratio+=" / $(ask '%[nlholo:amplitude-scale]' xc:white -process "nlholo $small")"
holds "alpha dims the light" "$ratio > 0.499 && $ratio < 0.501"

# Ten full layers do not fit in memory at once. Only the last has light, so it must equal a flat picture there.
magick -size 192x108 xc:black -duplicate 8 picture.png -process "nlholo scene=layers occlusion distance=2mm:5mm encode=complex score=false" -delete 1 many.pgm
magick picture.png -process "nlholo distance=5mm encode=complex" -delete 1 one.pgm
holds "layers that come in lots" "$(psnr many.pgm one.pgm) > 55"
