#!/usr/bin/env bash
# The preview filter on saved files.
# shellcheck source=tests/magick/common.bash
. "$SOURCE/tests/magick/common.bash"

magick picture.png -colorspace RGB -grayscale Rec709Luminance -colorspace sRGB -colorspace Gray grey.png
near="nlholo $small distance=4mm"

magick picture.png -process "$near encode=complex" pair.png
magick pair-0.png pair-1.png -process nlholo-preview view.png
holds "a complex pair gives its picture back" "$(psnr view.png grey.png) > 28"
same "either order" "$(pixels pair-1.png pair-0.png -process nlholo-preview)" "$(pixels view.png)"
same "a preview is no hologram" "$(magick identify -verbose view.png | grep -c nlholo:)" 0

magick picture.png -process "$near" phase.png
light() {
    ask '%[fx:mean]' "$@" -gamma 0.4545
}
ratio="$(light phase.png -process nlholo-preview) / $(light grey.png)"
holds "a phase hologram is about as bright" "$ratio > 0.7 && $ratio < 1.3"
seen=$(pixels phase.png -process nlholo-preview)
[[ $(pixels phase.png -process "nlholo-preview wavelength=633nm") != "$seen" ]] || fail "a key does not override the file"

scale=$(ask '%[nlholo:amplitude-scale]' phase.png)
magick phase.png phase.pgm
same "a file without properties" "$(pixels phase.pgm -process "nlholo-preview distance=4mm amplitude-scale=$scale")" "$seen"
grey=$(light phase.pgm -process "nlholo-preview distance=4mm")
holds "is mid-grey by default" "$grey > 0.13 && $grey < 0.2"

magick picture.png -process "$near bits=10" ten.png
magick ten.png -process nlholo-preview ten-view.png
magick phase.png -process nlholo-preview eight-view.png
holds "ten bits replay like eight" "$(psnr ten-view.png eight-view.png) > 40"

# A dot on each of two layers. Only the one in focus is bright.
dot() {
    magick -size 192x108 xc:black -fill white -draw "rectangle $1" "$2"
}
dot "49,29 51,31" far.png
dot "139,69 141,71" close.png
magick far.png close.png -process "nlholo $small scene=layers distance=-3mm:8mm encode=complex" dots.png
for expected in -3mm:1,0 8mm:0,1; do
    same "focus=${expected%:*}" \
        "$(ask '%[fx:p{50,30}>0.8],%[fx:p{140,70}>0.8]' dots-0.png dots-1.png -process "nlholo-preview focus=${expected%:*}")" \
        "${expected#*:}"
done

magick phase.png -process "nlholo-preview show=phase" map.png
same "show=phase adds a legend" "$(ask '%wx%h %[colorspace]' map.png)" "192x132 sRGB"
same "and has a colour for each level" "$(ask '%k' map.png -crop 192x108+0+0)" "$(ask '%k' phase.png)"
same "and takes the phase image of a pair alone" "$(pixels pair-1.png -process "nlholo-preview show=phase")" \
    "$(pixels pair-0.png pair-1.png -process "nlholo-preview show=phase")"
same "a list of holograms" "$(ask '%p' phase.png pair-0.png pair-1.png phase.png -process nlholo-preview)" 012

far="nlholo $small distance=20mm"
for case in phase:30 double-phase:19 amplitude:19 binary:18; do
    encode=${case%:*}
    magick picture.png -process "$far encode=$encode" "$encode.png"
    magick "$encode.png" -process nlholo-preview view.png
    holds "$encode gives its picture back" "$(psnr view.png grey.png) > ${case#*:}"
    scale=$(ask '%[nlholo:amplitude-scale]' "$encode.png")
    magick "$encode.png" "$encode.pgm"
    same "and needs only its encoding and exposure told" \
        "$(pixels "$encode.pgm" -process "nlholo-preview distance=20mm encode=$encode amplitude-scale=$scale")" "$(pixels view.png)"
done
magick picture.png -process "$far encode=double-phase filter=0.9 verbose" null: 2>log
says log "limit: a filter wider than 0.4"
magick double-phase.png -process "nlholo-preview filter=none" unfiltered.png
holds "without its filter, double phase is spoilt" "$(psnr unfiltered.png grey.png) < 18"

magick picture.png -process "$far wavelength=638nm,520nm,450nm" colour.png
magick colour.png -process nlholo-preview view.png
for channel in R G B; do
    magick view.png -channel $channel -separate seen.png
    magick picture.png -channel $channel -separate wanted.png
    holds "channel $channel of a colour preview" "$(psnr seen.png wanted.png) > 28"
done
same "one channel alone" "$(pixels colour.png -channel G -separate +channel -process "nlholo-preview wavelength=520nm")" \
    "$(pixels view.png -channel G -separate)"
same "a phase map for each colour" "$(ask '%p' colour.png -process "nlholo-preview show=phase")" 012

magick dots-0.png dots-1.png -process "nlholo-preview focus=-3mm:8mm:6" sweep.gif
same "a sweep is a timed GIF" "$(ask '%wx%h:%T ' sweep.gif | xargs -n1 | uniq -c | xargs)" "6 192x108:50"
same "that ends where it was asked to" "$(pixels sweep.gif -coalesce -delete 0-4)" \
    "$(pixels dots-0.png dots-1.png -process "nlholo-preview focus=8mm")"

# Files of each released format must replay as they always did. They are never made anew.
saved=$SOURCE/tests/formats/1
magick "$saved/phase.png" "$saved/complex-0.png" "$saved/complex-1.png" -process nlholo-preview -append replayed.png
holds "format 1 replays" "$(psnr replayed.png "$saved/replayed.png") > 50"
magick "$saved"/{double-phase,amplitude,binary,colour}.png -process nlholo-preview -colorspace sRGB -append replayed.png
holds "and so do its other encodings" "$(psnr replayed.png "$saved/others-replayed.png") > 50"
cp "$saved"/{response.lut,flatness.png} .
magick "$saved/calibrated.png" -process "nlholo-preview response=response.lut flatness=flatness.png" replayed.png
holds "and a calibrated one" "$(psnr replayed.png "$saved/calibrated-replayed.png") > 50"

magick picture.png scene.png -process "nlholo $small encode=complex exposure=2 score=false" job-%d.png
magick picture.png -process "nlholo $small encode=complex exposure=2 wavelength=450nm" blue-%d.png
refused "nlholo:pair differs" job-0.png job-3.png -process nlholo-preview out.png
refused "nlholo:wavelength differs" job-0.png blue-1.png -process nlholo-preview out.png
