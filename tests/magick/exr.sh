#!/usr/bin/env bash
# EXR files as renderers write them. 108 rows leave a last ZIP chunk of 12.
# shellcheck source=tests/cli/common.bash
. "$SOURCE/tests/cli/common.bash"

if ! magick -list format | grep 'EXR.*rw' >/dev/null; then
    echo "Skipping: this ImageMagick has no EXR coder"
    exit 77
fi

save_floats() { # FILE ARGUMENT...
    magick "${@:2}" -depth 32 -define quantum:format=floating-point -endian LSB "gray:$1"
}
write_exr() { # FILE ARGUMENT...
    python3 "$SOURCE/tests/support/write_exr.py" "$1" 192 108 "${@:2}"
}
list_rgb() { # PREFIX
    echo "$1R=red" "$1G=green" "$1B=blue"
}
for channel in red green blue; do
    save_floats $channel scene.png -colorspace RGB -channel $channel -separate +channel -set colorspace Gray
done
save_floats ones -size 192x108 xc:white
save_floats ramp -size 192x108 gradient:
magick depth.png -auto-level -depth 8 map.pgm
# Distances from 5 to 2, and a background of 1e10 where the map is black.
tail -c $((192 * 108)) map.pgm | python3 -c 'import struct, sys
sys.stdout.buffer.write(b"".join(struct.pack("<f", 5 - 3 * v / 255 if v else 1e10) for v in sys.stdin.buffer.read()))' >z

read -ra rgb < <(list_rgb "")
read -ra view_layer < <(list_rgb View.Combined.)
read -ra render_layer < <(list_rgb RenderLayer.Combined.)
write_exr rgb.exr "${rgb[@]}"
write_exr rgbz.exr "${rgb[@]}" A=ones Z=z
write_exr passes.exr "${view_layer[@]}" View.Combined.A=ones View.Depth.Z=z View.Mist.Z=ramp View.Normal.{X,Y,Z}=ramp View.DiffCol.{R,G,B}=ramp
write_exr render-layer.exr "${render_layer[@]}" RenderLayer.Depth.Z=z
write_exr occlusion-pass.exr "${rgb[@]}" AO.{R,G,B}=ramp depth.Z=z
write_exr parts.exr part=normal {X,Y,Z}=ramp part=rgba "${rgb[@]}" part=depth Z=z
rgbd_files=(rgbz.exr passes.exr render-layer.exr occlusion-pass.exr parts.exr)

save_wavefront expected.pgm "" scene.png
for file in rgb.exr "${rgbd_files[@]}"; do
    assert_same_wavefront "$file as an image" "" "$file"
done

save_wavefront expected.pgm scene=rgbd scene.png map.pgm
metres="scene=rgbd depth-range=2:5 depth-white=far"
for name in Z V Y; do
    write_exr lone.exr $name=z
    assert_same_wavefront "depth in $name alone" "$metres" scene.png lone.exr
done
for file in "${rgbd_files[@]}"; do
    assert_same_wavefront "$file as image and depth map" "$metres" "$file"
done
assert_same_wavefront "the same file twice" "$metres" passes.exr passes.exr
assert_same_wavefront "another depth map" scene=rgbd passes.exr map.pgm
same "each file is a scene" "$(ask '%n ' rgbz.exr passes.exr -process "nlholo ${quick[*]} $metres")" "2 2 "
automatic="nlholo ${quick[*]} scene=rgbd depth-range=auto"
same "Z is a distance" "$(pixels passes.exr -process "$automatic")" "$(pixels passes.exr -process "$automatic depth-white=far")"
batch scene=rgbd depth-range=auto --out holograms "${rgbd_files[@]}"
for file in "${rgbd_files[@]}"; do
    same "$file in a batch" "$(pixels "holograms/${file%.exr}.png")" "$(pixels "$file" -process "$automatic")"
done
ends 1 "has no depth channel" batch scene=rgbd --out holograms rgb.exr

write_exr grey.exr Y=green
write_exr grey-rgb.exr {R,G,B}=green
save_wavefront expected.pgm "" grey-rgb.exr
assert_same_wavefront "luminance alone" "" grey.exr

write_exr border.exr window=40,9,100,70 "${rgb[@]}"
save_wavefront expected.pgm "" scene.png -crop 100x70+40+9 -background black -flatten
assert_same_wavefront "a data window" "" border.exr

# After an edit, only ImageMagick's own pixels can be used.
assert_right_or_refused() { # DESCRIPTION MESSAGE ARGUMENT...
    if save_wavefront actual.pgm "" "${@:3}" 2>stderr; then
        holds "$1" "$(psnr actual.pgm expected.pgm) > 55"
    else
        says stderr "$2"
    fi
}
save_wavefront expected.pgm "" scene.png -flop
assert_right_or_refused "the last rows of an edited file" "lost its last rows" rgb.exr -flop
assert_right_or_refused "the layers of an edited file" "cannot be edited" passes.exr -flop
refused "does not deliver its layers" render-layer.exr -flop -process "nlholo $small" out.png
if magick rgbz.exr -sample 50% -process "$automatic" null: 2>stderr; then
    refused "resize with -sample" rgbz.exr -resize 50% -process "$automatic" out.png
else
    grep -E "cannot be edited|HDRI" stderr
fi

write_exr b44.exr compression=B44 "${rgb[@]}"
save_wavefront expected.pgm "" scene.png
assert_right_or_refused "32-bit floats under B44" "B44 compression" b44.exr

write_exr two-views.exr "${view_layer[@]}" "${render_layer[@]}"
refused "could be its image" two-views.exr -process "nlholo $small" out.png
write_exr lone.exr Z=z
refused "no R, G and B channels" lone.exr -process "nlholo $small" out.png
refused "not through a pipe" exr:- -process "nlholo $small" out.png < <(cat rgb.exr)
