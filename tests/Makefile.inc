# The reference's complex products need no care for infinities, and are several times faster without it.
TEST_CFLAGS = $(AM_CFLAGS) -I$(srcdir)/tests $(CMOCKA_CFLAGS) -fcx-limited-range

check_LTLIBRARIES = tests/libsupport.la
tests_libsupport_la_SOURCES = \
	tests/backend/accuracy.c tests/backend/calibration.c tests/backend/deep.c tests/backend/flat.c \
	tests/backend/exposure.c tests/backend/passes.c tests/backend/pictures.c tests/backend/points.c \
	tests/backend/properties.c tests/backend/replay.c tests/backend/studio.c tests/backend/studio.h \
	tests/backend/trial.c tests/backend/trial.h \
	tests/support/check.h tests/support/copies.h tests/support/job.c tests/support/job.h tests/support/random.h \
	tests/support/reference.c tests/support/reference.h
tests_libsupport_la_CFLAGS = $(TEST_CFLAGS)
tests_libsupport_la_LIBADD = libengine.la $(CMOCKA_LIBS)

# The path makes libtool build a module that is never installed.
check_LTLIBRARIES += tests/mock-gpus.la
tests_mock_gpus_la_SOURCES = tests/support/mock_gpus.c
tests_mock_gpus_la_LIBADD = -lfftw3f_threads libengine.la
tests_mock_gpus_la_LDFLAGS = -module -avoid-version -rpath /nowhere -export-symbols-regex '^nlholo_cuda_'

unit_tests = \
	tests/cpu-test tests/gpu-test tests/gpu-faults-test tests/depth-test tests/fallback-test tests/formulas-test \
	tests/fuzz-test tests/library-test tests/options-test tests/planner-test tests/ply-test \
	tests/conveyor-test tests/plan-test tests/response-test
check_PROGRAMS += $(unit_tests)

tests_cpu_test_SOURCES = tests/backend/cpu.c
tests_cpu_test_CFLAGS = $(TEST_CFLAGS)
tests_cpu_test_LDADD = tests/libsupport.la

tests_gpu_test_SOURCES = tests/backend/gpu.c
tests_gpu_test_CFLAGS = $(TEST_CFLAGS)
tests_gpu_test_LDADD = tests/libsupport.la
if CUDA
tests_gpu_test_LDADD += libgpu.la $(CUDA_LIBS)
endif

tests_gpu_faults_test_SOURCES = tests/backend/gpu_faults.c
tests_gpu_faults_test_CFLAGS = $(TEST_CFLAGS)
tests_gpu_faults_test_LDADD = $(tests_gpu_test_LDADD)

tests_formulas_test_SOURCES = tests/unit/formulas.c
tests_formulas_test_CFLAGS = $(TEST_CFLAGS)
tests_formulas_test_LDADD = tests/libsupport.la

tests_library_test_SOURCES = tests/unit/library.c
tests_library_test_CFLAGS = $(TEST_CFLAGS)
tests_library_test_LDADD = tests/libsupport.la

tests_options_test_SOURCES = tests/unit/options.c
tests_options_test_CFLAGS = $(TEST_CFLAGS)
tests_options_test_LDADD = tests/libsupport.la

tests_conveyor_test_SOURCES = tests/unit/conveyor.c filter/cli/conveyor.c
tests_conveyor_test_CFLAGS = $(TEST_CFLAGS)
tests_conveyor_test_LDADD = $(CMOCKA_LIBS)

tests_plan_test_SOURCES = tests/unit/plan.c
tests_plan_test_CFLAGS = $(TEST_CFLAGS)
tests_plan_test_LDADD = tests/libsupport.la

tests_planner_test_SOURCES = tests/unit/planner.c
tests_planner_test_CFLAGS = $(TEST_CFLAGS)
tests_planner_test_LDADD = tests/libsupport.la

tests_depth_test_SOURCES = tests/unit/depth.c
tests_depth_test_CFLAGS = $(TEST_CFLAGS)
tests_depth_test_LDADD = tests/libsupport.la

tests_fallback_test_SOURCES = tests/unit/fallback.c
tests_fallback_test_CFLAGS = $(TEST_CFLAGS)
tests_fallback_test_LDADD = tests/libsupport.la

tests_ply_test_SOURCES = tests/unit/ply.c
tests_ply_test_CFLAGS = $(TEST_CFLAGS)
tests_ply_test_LDADD = tests/libsupport.la

tests_response_test_SOURCES = tests/unit/response.c
tests_response_test_CFLAGS = $(TEST_CFLAGS)
tests_response_test_LDADD = tests/libsupport.la

fuzz_sources = tests/fuzz/targets.c tests/fuzz/targets.h
tests_fuzz_test_SOURCES = tests/fuzz/replay.c $(fuzz_sources)
tests_fuzz_test_CFLAGS = $(TEST_CFLAGS)
tests_fuzz_test_LDADD = tests/libsupport.la

# `make fuzz` needs a build with clang: see docs/testing.md. Each target starts from its cases in tests/fuzz/.
EXTRA_PROGRAMS += nlholo-fuzzer
nlholo_fuzzer_SOURCES = tests/fuzz/fuzzer.c $(fuzz_sources)
nlholo_fuzzer_CFLAGS = $(TEST_CFLAGS) -fsanitize=fuzzer
nlholo_fuzzer_LDADD = tests/libsupport.la
FUZZ_SECONDS = 180
fuzz_targets = fuzz-options fuzz-properties fuzz-ply fuzz-response
.PHONY: fuzz $(fuzz_targets)
fuzz: $(fuzz_targets)
$(fuzz_targets): fuzz-%: nlholo-fuzzer
	$(MKDIR_P) corpus/$*
	NLHOLO_FUZZ=$* ./nlholo-fuzzer -max_total_time=$(FUZZ_SECONDS) -timeout=20 -artifact_prefix=corpus/$*- \
		corpus/$* $(srcdir)/tests/fuzz/$*

shell_tests = \
	tests/docs.sh tests/magick/depth.sh tests/magick/errors.sh tests/magick/gpu.sh tests/magick/hologram.sh \
	tests/magick/host.sh tests/magick/limits.sh tests/magick/locale.sh tests/magick/panels.sh \
	tests/magick/pictures.sh tests/magick/points.sh tests/magick/preview.sh tests/magick/slm.sh \
	tests/magick/exr.sh tests/magick/frames.sh tests/magick/outputs.sh tests/cli/safety.sh \
	tests/cli/batch.sh tests/cli/cards.sh tests/cli/doctor.sh tests/cli/failures.sh \
	tests/cli/gpu.sh tests/cli/sequence.sh tests/cli/stream.sh tests/library.sh
EXTRA_DIST += $(shell_tests) tests/cli/common.bash tests/magick/common.bash tests/installed.sh tests/formats tests/profiles \
	tests/support/write_exr.py tests/support/write_xcf.py tests/fuzz/options tests/fuzz/ply tests/fuzz/properties tests/fuzz/response

TESTS = $(unit_tests) $(shell_tests)
# This test takes all the GPU's memory, so it comes last. The variable keeps Automake's own rule for it.
last_log = tests/gpu-faults-test.log
$(last_log): tests/gpu-test.log $(shell_tests:=.log)
# Waiting threads sleep, so that tests can share the cores.
AM_TESTS_ENVIRONMENT = export BUILD='$(abs_builddir)' SOURCE='$(abs_srcdir)' OMP_WAIT_POLICY=passive;

installcheck-local:
	SOURCE='$(abs_srcdir)' MAGICK='$(MAGICK)' BIN_DIR='$(bindir)' LIB_DIR='$(libdir)' MAN_DIR='$(mandir)' \
		FILTER_DIR='$(filterdir)' $(srcdir)/tests/installed.sh
