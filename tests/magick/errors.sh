#!/usr/bin/env bash
# A bad option or input gives one message, a failing status and no file.
# shellcheck source=tests/magick/common.bash
. "$SOURCE/tests/magick/common.bash"

refused "did you mean 'distance'" picture.png -process "nlholo distanse=1mm" out.png
refused "did you mean 'pitch'" picture.png -resize 50% -define nlholo:pich=8um -process nlholo out.png
refused "with its unit" picture.png -process "nlholo distance=200" -process nlholo-preview out.png
refused "applies only with scene=rgbd" picture.png -process "nlholo planes=8" out.png
refused "applies only with encode=phase or" picture.png -process "nlholo encode=double-phase iterations=3" out.png
refused "the largest angle is 1.905 degrees" picture.png -process "nlholo carrier=2,0" out.png
refused "only the levels 0 and 255" picture.png -process "nlholo encode=binary bits=4" out.png
refused "method=lut cannot meet" picture.png -process "nlholo method=lut" out.png
refused "pitch=0um is not valid" picture.png -process "nlholo pitch=0um" out.png
refused "decimal point" picture.png -process "nlholo pitch=6,4um" out.png
CUDA_VISIBLE_DEVICES=-1 refused "backend=cpu" picture.png -process "nlholo backend=cuda" out.png

rgbd="nlholo $small scene=rgbd"
refused "even number of images" scene.png depth.png scene.png -process "$rgbd" out.png
refused "image 3 ('scene.png') is in colour" scene.png depth.png depth.png scene.png -process "$rgbd distance=20mm" out.png
refused "not the shape of its picture" scene.png \( depth.png -crop 100x100+0+0 \) -process "$rgbd" out.png

magick picture.png -process "nlholo $small" phase.png
magick picture.png -process "nlholo $small encode=complex" pair.png
refused "give distance=" depth.png -process nlholo-preview out.png
refused "is in colour" picture.png -process "nlholo-preview distance=1mm" out.png
refused "half of a complex hologram" pair-1.png -process nlholo-preview out.png
refused "half of a complex hologram" pair-0.png pair-0.png -process nlholo-preview out.png
refused "resizing ruins" phase.png -resize 50% -process nlholo-preview out.png
refused "damaged property nlholo:pitch" phase.png -set nlholo:pitch wide -process nlholo-preview out.png
refused "use a newer one" phase.png -set nlholo:format 2 -process nlholo-preview out.png
magick picture.png -process "nlholo $small wavelength=638nm,520nm,450nm iterations=0" colour.png
refused "give three wavelengths" colour.png -process "nlholo-preview wavelength=520nm" out.png
refused "one channel of a colour hologram" colour.png -channel G -separate -process nlholo-preview out.png
magick colour.png colour.pgm
refused "save them as PNG" colour.pgm -process "nlholo-preview distance=200mm wavelength=638nm,520nm,450nm" out.png
refused "no phase to show" picture.png -process "nlholo $small distance=20mm encode=amplitude" -process "nlholo-preview show=phase" out.png
refused "damaged property nlholo:carrier" phase.png -set nlholo:carrier 1 -process nlholo-preview out.png
refused "damaged property nlholo:two-pi" phase.png -set nlholo:two-pi nan -process nlholo-preview out.png
refused "bits=4 cannot hold" phase.png -process "nlholo-preview bits=4" out.png

# These two commands would go on to write the picture under the hologram's name, or over itself.
magick picture.png photo.jpg
before=$(cksum photo.jpg*)
mkdir folder
refused "size=big" convert picture.png -process "nlholo size=big" out.png
refused "size=big" convert photo.jpg -process "nlholo size=big" photo.jpg
refused "size=big" mogrify -process "nlholo size=big" photo.jpg
refused "size=big" mogrify -path folder -format png -process "nlholo size=big" photo.jpg
same "nothing is lost or left" "$(cksum photo.jpg*)$(ls folder)" "$before"
