#!/usr/bin/env bash
# Point clouds through the filter, and the files that it opens.
# shellcheck source=tests/magick/common.bash
. "$SOURCE/tests/magick/common.bash"

printf '%s\n' ply 'format ascii 1.0' 'element vertex 3' 'property float '{x,y,z} 'property uchar '{red,green,blue} \
    end_header '0 0 0 255 0 0' '1 0 0 0 255 0' '1 1 1 0 0 255' >cloud.ply
points="nlholo $small distance=18mm:22mm"

magick xc: -process "$points points=cloud.ply wavelength=638nm,520nm,450nm" colour.png
same "red at the lower left and green at the lower right, far away" \
    "$(ask '%[fx:p{47,102}.r>0.8] %[fx:p{47,102}.g<0.2] %[fx:p{144,102}.g>0.8] %[fx:p{144,5}.b<0.6]' colour.png \
        -process "nlholo-preview focus=18mm")" "1 1 1 1"
same "blue at the upper right, near" "$(ask '%[fx:p{144,5}.b>0.8]' colour.png -process "nlholo-preview focus=22mm")" 1

wanted=$(pixels xc: -process "$points points=cloud.ply")
cp cloud.ply 'my cloud.ply'
same "a name with a space" "$(pixels xc: -define 'nlholo:points=my cloud.ply' -process "$points")" "$wanted"
same "and in quotes" "$(pixels xc: -process "$points 'points=my cloud.ply'")" "$wanted"
same "standard input" "$(pixels xc: -process "$points points=-" <cloud.ply)" "$wanted"
same "true scale sets the distance" "$(ask '%[nlholo:distance]' xc: -process "nlholo $small points=cloud.ply unit=0.5mm iterations=0")" \
    199.75mm:200.25mm

refused "cannot read 'missing.ply'" xc: -process "$points points=missing.ply" out.png
refused "cannot read '.'" xc: -process "$points points=." out.png
refused "not a PLY file" xc: -process "$points points=picture.png" out.png
refused "give only xc:" xc: xc: -process "$points points=cloud.ply" out.png
head -n -1 cloud.ply >short.ply
refused "ends after 2 of the 3" xc: -process "$points points=short.ply" out.png
{
    sed 's/vertex 3/vertex 504/' cloud.ply
    seq 500 | sed 's/.*/0.& 0 0 9 9 9/'
    echo 1e6 0 0 9 9 9
} >stray.ply
magick xc: -process "$points points=stray.ply iterations=0" null: 2>log
says log "fall on only"

seq 255 -1 0 >secret.lut
cp cloud.ply secret.ply
magick -size 192x108 xc:black secret.png
for key in points=secret.ply response=secret.lut flatness=secret.png; do
    magick xc: -process "nlholo $small iterations=0 $key" null:
    under_policy '<policy domain="path" rights="none" pattern="*secret*"/>' \
        refused "security policy" xc: -process "nlholo $small $key" out.png
done
