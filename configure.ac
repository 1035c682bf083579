AC_PREREQ([2.71])
AC_INIT([nlholo], [0.6.0])
AC_CONFIG_SRCDIR([filter/nlholo.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIR([m4])
AM_INIT_AUTOMAKE([foreign subdir-objects -Wall -Wno-portability])
AM_SILENT_RULES([yes])

: "${CFLAGS=-O3 -g}"
AC_PROG_CC([gcc-16 gcc cc])
NL_C23
AC_PROG_AWK
AM_PROG_AR
LT_INIT([disable-static dlopen])
AC_OPENMP
AS_IF([test "x$ac_cv_prog_c_openmp" = xunsupported], [AC_MSG_ERROR([nlholo needs a C compiler with OpenMP, such as gcc])])
AC_SEARCH_LIBS([dlopen], [dl])
AM_CONDITIONAL([X86_64], [test "x$host_cpu" = xx86_64])

PKG_PROG_PKG_CONFIG
PKG_CHECK_MODULES([FFTW], [fftw3f], [], [AC_MSG_ERROR([single-precision FFTW is missing (Debian: libfftw3-dev)])])
PKG_CHECK_MODULES([PNG], [libpng], [], [AC_MSG_ERROR([libpng is missing (Debian: libpng-dev)])])
PKG_CHECK_MODULES([LCMS], [lcms2], [], [AC_MSG_ERROR([Little CMS is missing (Debian: liblcms2-dev)])])
PKG_CHECK_MODULES([OPENEXR], [OpenEXR >= 3.1], [], [AC_MSG_ERROR([OpenEXR 3.1 or later is missing (Debian: libopenexr-dev)])])
# Only its C library is used.
OPENEXR_CFLAGS=`echo " $OPENEXR_CFLAGS" | sed 's/ -I/ -isystem /g'`
OPENEXR_LIBS=`printf '%s\n' $OPENEXR_LIBS | grep -E '^-(L|lOpenEXRCore)' | xargs`
PKG_CHECK_MODULES([SUMS], [libxxhash >= 0.8 zlib], [], [AC_MSG_ERROR([xxHash or zlib is missing (Debian: libxxhash-dev zlib1g-dev)])])
PKG_CHECK_MODULES([CMOCKA], [cmocka], [have_cmocka=yes], [have_cmocka="no, so make check will fail (Debian: libcmocka-dev)"])
NL_MAGICK
NL_CUDA

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
AM_CONDITIONAL([WERROR], [test "x$enable_werror" = xyes])
AC_ARG_ENABLE([sanitizers], [AS_HELP_STRING([--enable-sanitizers], [build the C code with ASan and UBSan])])
AS_IF([test "x$enable_sanitizers" = xyes], [
  SANITIZE="-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -fno-omit-frame-pointer"
  SANITIZER_RUNTIME=`$CC -print-file-name=libasan.so`])
AC_SUBST([SANITIZE])
AC_SUBST([SANITIZER_RUNTIME])

AC_CONFIG_FILES([Makefile nlholo.pc:filter/nlholo.pc.in])
AC_CONFIG_FILES([magick:scripts/magick.in], [chmod +x magick])
AC_OUTPUT

cat <<SUMMARY

nlholo $PACKAGE_VERSION
  ImageMagick      $magick_version, $MAGICK
  Loads filters    $magick_modules
  Filters go to    $filterdir
  CUDA             $cuda_summary
  Unit tests       $have_cmocka
  Compiler         $CC $C_STANDARD $CFLAGS $SANITIZE
SUMMARY
AS_IF([test -n "$compiler_notice"], [printf '\n%s\n' "$compiler_notice"])
AS_IF([test "x$magick_modules" != xyes], [cat <<SUMMARY

This ImageMagick was built without module support, so it cannot load nlholo or
any other filter. Run ./quickstart, which builds one that can, or put such a
build's lib/pkgconfig folder in PKG_CONFIG_PATH and configure again.
SUMMARY
])
