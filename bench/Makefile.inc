EXTRA_PROGRAMS += nlholo-bench
nlholo_bench_SOURCES = \
	bench/baselines.h bench/bench.h bench/fftw_loop.c bench/holograms.c bench/load.c bench/main.c bench/map.c \
	bench/measure.c bench/methods.c bench/points.c bench/rig.c
nlholo_bench_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/tests -DSAMPLE_FOLDER='"$(abs_srcdir)/samples"'
nlholo_bench_CFLAGS = $(AM_CFLAGS) -fcx-limited-range
nlholo_bench_LDADD = -lfftw3f_omp libengine.la $(PNG_LIBS)

if CUDA
EXTRA_LTLIBRARIES = bench/libbaselines.la
CLEANFILES += $(EXTRA_LTLIBRARIES)
bench_libbaselines_la_SOURCES = bench/gpu_baselines.cu
nlholo_bench_SOURCES += bench/dense.c
nlholo_bench_LDADD += bench/libbaselines.la libgpu.la -lcublas $(CUDA_LIBS)
endif
bench/gpu_baselines.lo: bench/baselines.h tests/support/copies.h $(cuda_includes)

EXTRA_PROGRAMS += nlholo-stages
nlholo_stages_SOURCES = bench/median.h bench/stages.c
nlholo_stages_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/tests
nlholo_stages_LDADD = libhost.la libnlholo.la $(MAGICKCORE_LIBS)
EXTRA_DIST += bench/batch.sh bench/commands.sh bench/common.bash bench/interfaces.sh

.PHONY: bench
bench: nlholo-bench$(EXEEXT) nlholo-stages$(EXEEXT)
