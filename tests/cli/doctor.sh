#!/usr/bin/env bash
# nlholo doctor tells each way in which ImageMagick can fail to load the filter.
# shellcheck source=tests/cli/common.bash
. "$SOURCE/tests/cli/common.bash"

doctor() {
    CUDA_VISIBLE_DEVICES=-1 nlholo doctor "$@" >&2
}

# The build's magick script, changed by sed.
variant() {
    sed "$1" "$BUILD/magick" >variant
    chmod +x variant
}

ends 0 "nlholo, nlholo-preview and slm: all run" doctor
says stderr "ok     CPU"
says stderr "CUDA_VISIBLE_DEVICES is -1"

under_policy '<policy domain="filter" rights="none" pattern="*"/>' ends 1 "policy: " doctor
says stderr "$work/policy/policy.xml"

mkdir elsewhere
variant "/^export MAGICK_.*_PATH/s|=.*|=$work/elsewhere|"
ends 1 "wrong path: nlholo.la is not in $work/elsewhere" doctor ./variant
echo "dlname='lost.so'" >elsewhere/nlholo.la
ends 1 "is on ImageMagick's path, but does not run" doctor ./variant

variant '/^exec/s/$/ | sed "s, Modules,,"/'
ends 1 "no module support" doctor ./variant
variant '/^exec/s/$/ | sed "s,ImageMagick [67],ImageMagick 8,"/'
ends 1 "wrong version" doctor ./variant
ends 1 "is not ImageMagick" doctor ./missing
