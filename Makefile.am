ACLOCAL_AMFLAGS = -I m4

WARNINGS = -Wall -Wextra -Wshadow -Wpedantic -Wstrict-prototypes -Wmissing-prototypes -Wvla
NVCC_WARNINGS = --compiler-options=-Wall,-Wextra
if WERROR
WARNINGS += -Werror
NVCC_WARNINGS += --Werror=all-warnings --compiler-options=-Werror
endif

# Vector square roots, but no reordering: nl_round relies on the order of its sum.
# Only the kernels fuse products into sums, so that the host finds the very light that a table gives them.
MATH_FLAGS = -ffp-contract=off -fno-math-errno -fno-trapping-math

AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/filter $(FFTW_CFLAGS) $(PNG_CFLAGS) $(SUMS_CFLAGS)
AM_CFLAGS = $(C_STANDARD) $(WARNINGS) $(MATH_FLAGS) $(OPENMP_CFLAGS) $(SANITIZE)

lib_LTLIBRARIES =
noinst_LTLIBRARIES =
check_PROGRAMS =
EXTRA_PROGRAMS =
CLEANFILES = $(EXTRA_PROGRAMS)
nobase_dist_doc_DATA = CHANGELOG.md LICENSE README.md
EXTRA_DIST = quickstart scripts/build-deb scripts/build-imagemagick scripts/install-packages \
	debian/changelog debian/control debian/rules debian/source/format

# Automake leaves the folders that it made.
uninstall-hook:
	for folder in '$(DESTDIR)$(libdir)/nlholo' '$(DESTDIR)$(docdir)'; do \
		! test -d "$$folder" || find "$$folder" -type d -empty -delete; \
	done

include filter/Makefile.inc
include filter/cli/Makefile.inc
include cuda/Makefile.inc
include tests/Makefile.inc
include bench/Makefile.inc
include samples/Makefile.inc
include docs/Makefile.inc
