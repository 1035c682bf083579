#!/usr/bin/env bash
# nlholo stream gives the filter's samples at the exposure of a white frame, in order.
# shellcheck source=tests/cli/common.bash
. "$SOURCE/tests/cli/common.bash"

stream() {
    nlholo stream "${quick[@]}" --frame 192x108 "$@"
}
filtered() { # SETTINGS FORMAT IMAGE...
    magick "${@:3}" -process "nlholo ${quick[*]} $1 exposure=1" -endian LSB "$2:-" | cksum
}

film=(picture.png scene.png depth.png picture.png picture.png scene.png depth.png)
magick "${film[@]}" -depth 8 rgb:film.rgb
same "frames in order" "$(stream --jobs 3 <film.rgb | cksum)" "$(filtered "" gray "${film[@]}")"
colour="wavelength=638nm,520nm,450nm"
same "colour in 10 bits" "$(stream "$colour" bits=10 <film.rgb | cksum)" "$(filtered "$colour bits=10" rgb "${film[@]}")"
same "layers" "$(stream scene=layers --layers 7 <film.rgb 2>log | cksum)" "$(filtered "scene=layers occlusion" gray "${film[@]}")"
says log "give occlusion=false"
same "exposure=each" "$(stream exposure=each <film.rgb | cksum)" \
    "$(magick "${film[@]}" -process "nlholo ${quick[*]}" gray:- | cksum)"

magick depth.png -depth 16 -evaluate divide 20 -evaluate add 500 mm.pgm
for picture in scene.png picture.png; do
    magick "$picture" -alpha opaque -depth 8 rgba:-
    magick mm.pgm -endian LSB gray:-
done >rgbd.raw
sensor=(scene=rgbd depth-range=500:3800 depth-white=far)
same "RGB-D" "$(stream "${sensor[@]}" --format rgba --depth-format gray16le <rgbd.raw | cksum)" \
    "$(filtered "${sensor[*]}" gray scene.png mm.pgm picture.png mm.pgm)"

# A camera that drops out, and then sees only a far wall.
for depth in 0 9000; do
    magick scene.png -alpha opaque -depth 8 rgba:-
    magick mm.pgm -evaluate set "$depth" -depth 16 -endian LSB gray:-
done >away.raw
ends 0 "frame 0: warning: the depth map has nothing but holes" stream "${sensor[@]}" --format rgba --depth-format gray16le <away.raw >raw
same "both lie on the farthest plane" "$(cksum <raw)" \
    "$(filtered "${sensor[*]}" gray scene.png \( mm.pgm -evaluate set 3800 \) -duplicate 1,0-1 2>/dev/null)"

# The source stays open, so the hologram can only come if nothing waits for more.
coproc live { stream; }
head -c $((192 * 108 * 3)) film.rgb >&"${live[1]}"
timeout 60 head -c $((96 * 54)) <&"${live[0]}" >first.raw
feed=${live[1]}
exec {feed}>&-
wait
same "a live frame" "$(cksum <first.raw)" "$(filtered "" gray picture.png)"

head -c -1 film.rgb >short.rgb
ends 1 "frame 6: the input ends after 62207 of its 62208 bytes" stream <short.rgb >raw
same "the whole frames before it are written" "$(wc -c <raw)" $((6 * 96 * 54))
ends 1 "frame 0: the depth map is in colour" stream scene=rgbd <film.rgb >raw
ends 1 "frame 0: the input ends after 0" stream </dev/null >raw
ends 1 "No space left" stream <film.rgb >/dev/full
ends 2 "give exposure as a number" stream exposure=hold <film.rgb >raw
ends 2 "give depth-range=LO:HI" stream scene=rgbd depth-range=auto <film.rgb >raw
ends 2 "there is no format 'yuv420p'" stream --format yuv420p <film.rgb >raw
ends 2 "needs --frame" nlholo stream <film.rgb >raw
