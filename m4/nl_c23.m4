# NL_C23
# Checks the C compiler's version, and sets C_STANDARD to the flag that selects C23. GCC 13 spells that -std=c2x.
AC_DEFUN([NL_C23], [
AC_MSG_CHECKING([for the version of GCC])
AC_COMPUTE_INT([gcc_major], [GCC_MAJOR], [
#if defined __GNUC__ && !defined __clang__
#define GCC_MAJOR __GNUC__
#else
#define GCC_MAJOR 0
#endif])
AS_IF([test "$gcc_major" = 0], [AC_MSG_RESULT([not GCC])], [AC_MSG_RESULT([$gcc_major])])
compiler_requirement="nlholo requires GCC 16, or GCC 13 and later on a CUDA host that has nothing newer"

AC_MSG_CHECKING([for the $CC flag that selects C23])
C_STANDARD=
saved_cflags=$CFLAGS
for standard_flag in -std=c23 -std=c2x; do
  CFLAGS="$saved_cflags $standard_flag"
  AC_COMPILE_IFELSE([AC_LANG_SOURCE([[
    constexpr int ONE = 1;
    enum byte_sized : unsigned char { FIRST = ONE };
    static_assert(sizeof(enum byte_sized) == ONE);
    [[nodiscard]] bool is_null(const void *pointer, int) { return pointer == nullptr; }]])],
    [C_STANDARD=$standard_flag; break])
done
CFLAGS=$saved_cflags
AC_MSG_RESULT([${C_STANDARD:-none}])
AS_IF([test -z "$C_STANDARD"], [AC_MSG_ERROR([$CC cannot compile C23. $compiler_requirement: install one, and set CC to it])])
AC_SUBST([C_STANDARD])

compiler_notice=
AS_CASE([$gcc_major], [13|14|15], [compiler_notice="$CC is GCC $gcc_major. $compiler_requirement."])
])
