#!/usr/bin/env bash
# libnlholo as its users get it: what it exports and needs, and the two examples.
# shellcheck source=tests/magick/common.bash
. "$SOURCE/tests/magick/common.bash"

library=$BUILD/.libs/libnlholo.so
nm --dynamic --defined-only "$library" >exported
says exported nlholo_plan_run
same "other exports" "$(grep -v ' nlholo_' exported)" ""
ldd "$library" >needed
same "ImageMagick among its needs" "$(grep -ci magick needed)" 0
nm --dynamic --undefined-only "$library" >called
same "ways to print or exit" "$(grep -cwE 'stdout|stderr|puts|(__)?printf(_chk)?|perror|_?exit|abort|__assert_fail' called)" 0

for compiler in "cc -x c -std=c11" "c++ -x c++ -std=c++11"; do
    $compiler -Wall -Wextra -Wpedantic -Werror -fsyntax-only -include "$SOURCE/filter/nlholo.h" /dev/null
done

"$BUILD/nlholo-example"
same "the C example's discs" "$(ask '%[fx:round(3*p{100,90})]%[fx:round(3*p{220,90})] ' disc-[02].png -process nlholo-preview -blur 0x2)" "31 13 "

LD_PRELOAD=$(sed -n "s/^sanitizer='\(.*\)'/\1/p" "$BUILD/magick") ASAN_OPTIONS=detect_leaks=0 LD_LIBRARY_PATH=$BUILD/.libs \
    python3 "$SOURCE/samples/example.py"
python3 -c 'import sys; sys.stdout.buffer.write(b"P5 256 144 255\n" + bytes(range(256)) * 144)' >picture.pgm
same "the ctypes example" "$(pixels ramp.pgm)" "$(pixels picture.pgm -process "nlholo size=256x144 distance=30mm")"
