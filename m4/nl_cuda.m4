# NL_CUDA
# Finds nvcc, a host compiler that it accepts, the architectures that it supports, and cuFFT, and tests them on a
# kernel. A toolkit that is present and does not work is an error, so that a build is never CPU-only by accident.
AC_DEFUN([NL_CUDA], [
AC_ARG_WITH([cuda], [AS_HELP_STRING([--with-cuda@<:@=DIR@:>@], [build the CUDA back end @<:@if nvcc is found@:>@])],
  [], [with_cuda=auto])
AC_ARG_WITH([cuda-archs], [AS_HELP_STRING([--with-cuda-archs=LIST],
  [compute capabilities to build for; the lowest and highest also as PTX @<:@those of "75 80 90 100 110 120" that nvcc supports@:>@])])
AC_ARG_VAR([NVCC], [the CUDA compiler])
AC_ARG_VAR([NVCCFLAGS], [flags for the CUDA compiler])
AC_ARG_VAR([CUDAHOSTCXX], [the C++ compiler that nvcc uses for host code @<:@the first that it accepts@:>@])
: "${NVCCFLAGS=-O3 -lineinfo}"

have_cuda=no
cuda_summary="no (--without-cuda)"
AS_IF([test "x$with_cuda" != xno], [
  AS_CASE([$with_cuda], [yes|auto], [cuda_path=$PATH$PATH_SEPARATOR/usr/local/cuda/bin], [cuda_path=$with_cuda/bin])
  AC_PATH_PROG([NVCC], [nvcc], [], [$cuda_path])
  cuda_summary="no (nvcc was not found)"
  AS_IF([test -n "$NVCC"], [
    _NL_CUDA_FIND_HOST_COMPILER
    _NL_CUDA_SELECT_ARCHITECTURES
    _NL_CUDA_CHECK_LINK
    have_cuda=yes
    cuda_summary="$NVCC${NVCC_HOST_FLAG:+ $NVCC_HOST_FLAG}, for $cuda_archs and later"],
    [test "x$with_cuda" != xauto], [AC_MSG_ERROR([--with-cuda was given, but nvcc was not found])])
])
AM_CONDITIONAL([CUDA], [test $have_cuda = yes])
AC_SUBST([NVCC_HOST_FLAG])
AC_SUBST([CUDA_GENCODE])
AC_SUBST([CUDA_CPPFLAGS])
AC_SUBST([CUDA_LIBS])
])

# Each nvcc release rejects a GCC that is newer than itself: 13.0 accepts up to GCC 15.
AC_DEFUN([_NL_CUDA_FIND_HOST_COMPILER], [
AC_MSG_CHECKING([for a C++20 host compiler that nvcc accepts])
cat >conftest.cu <<'SOURCE'
#include <algorithm>
#include <cufft.h>
template <class Sample> requires(sizeof(Sample) > 1) __global__ void kernel(Sample) {}
int main() { int version; kernel<<<1, 1>>>(0); return cufftGetVersion(&version); }
SOURCE
cuda_host=
for cuda_candidate in ${CUDAHOSTCXX:-default g++-16 g++-15 g++-14 g++-13 g++-12 g++-11 /usr/bin/g++}; do
  AS_IF([test "$cuda_candidate" = default], [NVCC_HOST_FLAG=], [NVCC_HOST_FLAG=-ccbin=$cuda_candidate])
  AS_IF(["$NVCC" $NVCC_HOST_FLAG -std=c++20 $NVCCFLAGS -c conftest.cu -o conftest.o >&AS_MESSAGE_LOG_FD 2>&1],
    [cuda_host=$cuda_candidate; break])
done
AC_MSG_RESULT([${cuda_host:-none}])
AS_IF([test -z "$cuda_host"], [AC_MSG_ERROR([$NVCC compiles C++20 with none of the host compilers here; config.log has its messages.
Install a g++ that this CUDA Toolkit supports (Debian: g++-14 or g++-12), set CUDAHOSTCXX to one, or give --without-cuda.])])
])

# PTX for the lowest architecture runs on every later GPU. A driver prefers machine code, and then the highest PTX.
AC_DEFUN([_NL_CUDA_SELECT_ARCHITECTURES], [
cuda_archs=$with_cuda_archs
AS_IF([test -z "$cuda_archs"],
  [cuda_archs=`"$NVCC" --list-gpu-arch | sed -En 's/^compute_(75|80|90|100|110|120)$/\1/p'`])
cuda_archs=`echo $cuda_archs | tr ', ' '\n\n' | sort -nu | xargs`
CUDA_GENCODE=
for cuda_arch in $cuda_archs; do
  cuda_target=`echo $cuda_arch | sed 's/^90$/90a/'` # sm_90a adds wgmma
  CUDA_GENCODE="$CUDA_GENCODE -gencode=arch=compute_$cuda_target,code=sm_$cuda_target"
done
for cuda_arch in `printf '%s\n' $cuda_archs | sed -n '1p; $p' | uniq`; do
  CUDA_GENCODE="$CUDA_GENCODE -gencode=arch=compute_$cuda_arch,code=compute_$cuda_arch"
done
])

AC_DEFUN([_NL_CUDA_CHECK_LINK], [
# A distribution's toolkit is in the compiler's default search paths, and has no lib64 directory.
cuda_home=`readlink -f "$NVCC"`
cuda_home=${cuda_home%/bin/*}
CUDA_LIBS="-lcufft -lcudart_static -lstdc++ -ldl -lrt -lpthread"
AS_IF([test -e "$cuda_home/lib64/libcufft.so"], [
  CUDA_CPPFLAGS="-isystem $cuda_home/include"
  CUDA_LIBS="-L$cuda_home/lib64 -Wl,-rpath,$cuda_home/lib64 $CUDA_LIBS"])

AC_MSG_CHECKING([whether a CUDA kernel compiles for $cuda_archs and links with cuFFT])
AS_IF(["$NVCC" $NVCC_HOST_FLAG -std=c++20 $NVCCFLAGS $CUDA_GENCODE -c conftest.cu -o conftest.o >&AS_MESSAGE_LOG_FD 2>&1 &&
       $CC $LDFLAGS conftest.o $CUDA_LIBS -o conftest >&AS_MESSAGE_LOG_FD 2>&1],
  [AC_MSG_RESULT([yes])],
  [AC_MSG_RESULT([no])
   AC_MSG_ERROR([$NVCC cannot build a kernel with cuFFT; config.log has its messages. Repair the CUDA Toolkit, or give --without-cuda.])])
rm -f conftest conftest.o conftest.cu
])
