# NL_MAGICK
# Finds MagickCore 6 or 7 through pkg-config, the command that belongs to it, whether that loads modules, and where
# our modules are to be installed.
AC_DEFUN([NL_MAGICK], [
PKG_CHECK_MODULES([MAGICKCORE], [MagickCore >= 6.9.10], [],
  [AC_MSG_ERROR([MagickCore is missing. Run ./quickstart, or install it (Debian: libmagickcore-dev)])])
magick_version=`$PKG_CONFIG --modversion MagickCore`
AC_SUBST([MAGICK_MAJOR], [${magick_version%%.*}])
AC_SUBST([MAGICKCORE_CFLAGS], [`echo " $MAGICKCORE_CFLAGS" | sed 's/ -I/ -isystem /g'`])

AC_ARG_VAR([MAGICK], [the magick command (version 6: convert) of the MagickCore in use])
AS_IF([test "$MAGICK_MAJOR" = 6], [magick_names="convert-im6 convert"], [magick_names=magick])
magick_bin=`$PKG_CONFIG --variable=prefix MagickCore`/bin
AC_PATH_PROGS([MAGICK], [$magick_names], [], [$magick_bin$PATH_SEPARATOR$PATH])
AS_IF([test -z "$MAGICK"], [AC_MSG_ERROR([ImageMagick's commands are missing (Debian: imagemagick)])])

AC_MSG_CHECKING([whether $MAGICK can load modules])
AS_IF(["$MAGICK" -version | grep '^Features:.* Modules' >/dev/null], [magick_modules=yes], [magick_modules=NO])
AC_MSG_RESULT([$magick_modules])

AC_ARG_WITH([filter-dir], [AS_HELP_STRING([--with-filter-dir=DIR|system],
  [where to install the filters and the coder @<:@system, which is ImageMagick's own folders; or with --prefix LIBDIR/nlholo@:>@])],
  [filterdir=$withval], [AS_IF([test "x$prefix" = xNONE], [filterdir=system], [filterdir=])])
coderdir=$filterdir
AS_IF([test "x$filterdir" = xsystem], [
  filterdir=`"$MAGICK" -list configure | sed -n 's/^FILTER_PATH  *//p'`
  coderdir=`"$MAGICK" -list configure | sed -n 's/^CODER_PATH  *//p'`])
AC_SUBST([filterdir], [${filterdir:-'${libdir}/nlholo'}])
AC_SUBST([coderdir], [${coderdir:-$filterdir}])
])
