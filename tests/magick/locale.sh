#!/usr/bin/env bash
# A locale with a decimal comma changes nothing that is read or written.
# shellcheck source=tests/magick/common.bash
. "$SOURCE/tests/magick/common.bash"

printf '%s\n' LC_NUMERIC 'decimal_point ","' 'thousands_sep "."' 'grouping 3' 'END LC_NUMERIC' >comma.def
localedef --force -i comma.def ./comma 2>/dev/null || true # it complains of the other categories
in_comma_locale() {
    env -u LC_ALL LOCPATH="$work" LC_NUMERIC=comma "$@"
}
if [[ $(in_comma_locale locale decimal_point) != , ]]; then
    echo "Skipping: localedef could not make a locale"
    exit 77
fi

# ImageMagick may keep to the C locale. These programs take the user's, as a host of the library might.
for test in options ply response depth; do
    in_comma_locale "$BUILD/tests/$test-test" >log 2>&1 || fail "$test: $(cat log)"
done

seq 255 -1 0 | sed 's/$/.0/' >table.lut
job=(xc: -process "nlholo $small points=$SOURCE/samples/knot.ply pitch=6.4um unit=0.05mm two-pi=2.9pi response=table.lut")
magick "${job[@]}" plain.png
in_comma_locale "$BUILD/magick" "${job[@]}" comma.png
record='%[nlholo:pitch] %[nlholo:distance] %[nlholo:two-pi] %[nlholo:amplitude-scale] %[nlholo:psnr]'
same "the hologram" "$(pixels comma.png) $(ask "$record" comma.png)" "$(pixels plain.png) $(ask "$record" plain.png)"
in_comma_locale "$BUILD/magick" plain.png -process "nlholo-preview response=table.lut" view.png
same "its preview" "$(pixels view.png)" "$(pixels plain.png -process "nlholo-preview response=table.lut")"
