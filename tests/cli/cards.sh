#!/usr/bin/env bash
# Several GPUs, one of which is unusable and one of which fails: all are mocks.
# shellcheck source=tests/cli/common.bash
. "$SOURCE/tests/cli/common.bash"

# The library opens the module that lies beside it. The command leaves its GPUs to the exit.
mkdir lib frames
cp "$BUILD"/.libs/libnlholo.so.* lib
cp "$BUILD/tests/.libs/mock-gpus.so" lib/libnlholo-cuda.so
with_mocks() {
    ASAN_OPTIONS=detect_leaks=0 LD_LIBRARY_PATH=$work/lib:${LD_LIBRARY_PATH-} "$BUILD/.libs/nlholo" "$@"
}

for i in $(seq 10 39); do
    ln picture.png "frames/$i.png"
done
large=(size=512x512 distance=20mm encode=double-phase)
nlholo batch "${large[@]}" backend=cpu --out wanted frames

ends 0 "GPU 1 cannot be used" with_mocks batch "${large[@]}" verbose --jobs 2 --out out frames
says stderr "scenes at once: 4"
grep -q 'frames/.*device: mock 0' stderr || fail "no frame on card 0"
grep -q 'frames/.*device: mock 2' stderr || fail "no frame on card 2"
says stderr "the GPU failed, so the CPU finishes the job (made to fail)"
holds "the failing card's two lanes give the CPU a frame each, at most" "$(grep -c 'device: CPU' stderr) <= 2"
diff -r out wanted

if with_mocks doctor >report; then
    fail "doctor passed a bad GPU"
fi
says report "ok     GPU 0"
says report "FAILED GPU 1        made not to open"
