# The whole library, with its inner symbols in reach of the tests and the benchmark.
noinst_LTLIBRARIES += libengine.la
pass_headers = filter/passes/descent.h filter/passes/emission.h filter/passes/levels.h filter/passes/pace.h \
	filter/passes/pass.h filter/passes/pictures.h filter/passes/points.h filter/passes/racing.h filter/passes/sums.h \
	filter/passes/targets.h
libengine_la_SOURCES = \
	filter/hosts.h \
	filter/core/backend.h filter/core/buffer.h filter/core/emitters.h filter/core/error.h filter/core/samples.h \
	filter/core/channel.c filter/core/channel.h \
	filter/core/engine.c filter/core/engine.h \
	filter/core/exposure.c filter/core/exposure.h \
	filter/core/fft.c filter/core/fft.h filter/core/fork.c filter/core/fork.h \
	filter/core/help.c filter/core/host.h \
	filter/core/hold.c filter/core/hold.h \
	filter/core/hologram.c \
	filter/core/image.c filter/core/image.h \
	filter/core/job.c filter/core/job.h \
	filter/core/option_table.c filter/core/options.c filter/core/options.h \
	filter/core/outlet.c filter/core/outlet.h \
	filter/core/panels.h filter/core/rules.c \
	filter/core/quality.c filter/core/quality.h \
	filter/core/recipe.c filter/core/recipe.h \
	filter/core/record.c filter/core/record.h \
	filter/core/rows.c filter/core/rows.h filter/core/tone.h \
	filter/core/system.c filter/core/system.h \
	filter/core/text.c filter/core/text.h \
	filter/core/values.c filter/core/values.h \
	filter/cpu/accumulate.c filter/cpu/gather.c \
	filter/cpu/cpu.h filter/cpu/device.c filter/cpu/device.h \
	filter/cpu/hop.c \
	filter/encode/calibration.c filter/encode/calibration.h filter/encode/flatness.c filter/encode/flatness.h \
	filter/encode/decode.c filter/encode/encode.c filter/encode/encode.h \
	filter/encode/encoding.c filter/encode/encoding.h \
	filter/files/lines.c filter/files/lines.h filter/files/response.c filter/files/response.h \
	filter/files/cloud.c filter/files/cloud.h filter/files/ply_colour.c filter/files/ply_colour.h \
	filter/files/ply.c filter/files/ply.h filter/files/ply_header.c filter/files/ply_header.h \
	filter/library/disk.c filter/library/disk.h filter/library/plan.c \
	filter/library/png.c filter/library/png.h filter/library/results.c filter/library/results.h \
	filter/optics/chirp.c filter/optics/chirp.h filter/optics/cost.c filter/optics/cost.h \
	filter/optics/fit.c filter/optics/tables.c filter/optics/tables.h \
	filter/optics/optics.c filter/optics/optics.h \
	filter/optics/plan.c filter/optics/plan.h \
	filter/optics/replay.c filter/optics/replay.h \
	filter/optics/transfer.c filter/optics/transfer.h \
	filter/optics/viewer.c filter/optics/viewer.h \
	filter/optics/wavefront.c filter/optics/wavefront.h \
	$(pass_headers) filter/passes/run.c filter/passes/run.h \
	filter/preview/preview.c \
	filter/preview/render.c filter/preview/render.h \
	filter/preview/saved.c filter/preview/saved.h \
	filter/refine/camera.c filter/refine/target.c filter/refine/target.h \
	filter/refine/judge.c filter/refine/judge.h \
	filter/refine/refine.c filter/refine/refine.h \
	filter/refine/steering.c filter/refine/steering.h \
	filter/scene/depth.c filter/scene/depth.h filter/scene/doubts.c filter/scene/doubts.h \
	filter/scene/survey.c filter/scene/survey.h filter/scene/histogram.c filter/scene/histogram.h \
	filter/scene/holes.c filter/scene/holes.h filter/scene/look.c filter/scene/look.h \
	filter/scene/points.c filter/scene/points.h filter/scene/pose.c filter/scene/pose.h \
	filter/scene/scene.c filter/scene/scene.h filter/scene/easel.c filter/scene/easel.h \
	filter/scene/emit.c filter/scene/emit.h \
	filter/scene/layers.c filter/scene/layers.h \
	filter/scene/picture.c filter/scene/picture.h \
	filter/scene/placement.c filter/scene/placement.h \
	filter/scene/srgb.c filter/scene/srgb.h filter/scene/validation.c filter/scene/validation.h
libengine_la_LIBADD = libportable.la $(FFTW_LIBS) $(PNG_LIBS) $(SUMS_LIBS) -lm

KERNEL_CFLAGS = $(AM_CFLAGS) -ffp-contract=fast
noinst_LTLIBRARIES += libportable.la
libportable_la_SOURCES = \
	filter/cpu/kernels.c filter/cpu/kernels.h filter/cpu/hop_loops.h filter/cpu/pass_loops.h filter/cpu/vector.h
libportable_la_CFLAGS = $(KERNEL_CFLAGS)

if X86_64
noinst_LTLIBRARIES += libavx2.la libavx512.la
libavx2_la_SOURCES = filter/cpu/kernels.c
libavx2_la_CFLAGS = $(KERNEL_CFLAGS) -DNL_BUILD_AVX2 -mavx2 -mfma
libavx512_la_SOURCES = filter/cpu/kernels.c
libavx512_la_CFLAGS = $(KERNEL_CFLAGS) -DNL_BUILD_AVX512 -mavx512f -mavx512bw -mavx512dq -mavx512vl -mfma \
	-mprefer-vector-width=512
libengine_la_LIBADD += libavx2.la libavx512.la
endif

# nodelete keeps the library, its threads and its parked engine when ImageMagick unloads a filter.
lib_LTLIBRARIES += libnlholo.la
libnlholo_la_SOURCES =
libnlholo_la_LIBADD = libengine.la
libnlholo_la_LDFLAGS = -version-info 1:0:0 -export-symbols-regex '^nlholo_' -Wl,-z,nodelete
include_HEADERS = filter/nlholo.h
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = nlholo.pc

noinst_LTLIBRARIES += libhost.la
libhost_la_SOURCES = \
	filter/magick/core.h filter/magick/host.h filter/magick/filter.c \
	filter/magick/colour.c filter/magick/colour.h filter/magick/shaper.c filter/magick/slm.c filter/magick/slm.h \
	filter/magick/files.c filter/magick/results.c filter/magick/sources.c \
	filter/magick/standalone.c filter/magick/standalone.h \
	filter/magick/output_blob.h filter/magick/command_line.c filter/magick/command_line.h \
	filter/magick/decoded.c filter/magick/decoded.h filter/magick/exr.c filter/magick/exr.h \
	filter/magick/exr_channels.c filter/magick/exr_channels.h filter/magick/exr_samples.c \
	filter/magick/frames.c filter/magick/frames.h filter/magick/input_list.c filter/magick/list_request.h \
	filter/magick/jpeg_stream.c filter/magick/jpeg_stream.h filter/magick/lossless.c filter/magick/lossless.h \
	filter/magick/orientation.h filter/magick/output_guard.c filter/magick/output_guard.h \
	filter/magick/pack.c filter/magick/pack.h filter/magick/shaper.h
libhost_la_LIBADD = $(LCMS_LIBS) $(OPENEXR_LIBS) -lm
HOST_CPPFLAGS = $(AM_CPPFLAGS) $(MAGICKCORE_CFLAGS) $(LCMS_CFLAGS) $(OPENEXR_CFLAGS) -DNL_MAGICK_MAJOR=$(MAGICK_MAJOR)
libhost_la_CPPFLAGS = $(HOST_CPPFLAGS)

# The run path finds libnlholo in /usr/local/lib before anybody has run ldconfig. nodelete keeps a filter's slm: writer
# and its guard on other formats.
RUN_PATH = -Wl,-rpath,$(libdir)
MODULE_LDFLAGS = -module -avoid-version $(RUN_PATH)
FILTER_LDFLAGS = $(MODULE_LDFLAGS) -export-symbols-regex '^nlholo.*Image$$' -Wl,-z,nodelete
filter_LTLIBRARIES = nlholo.la nlholopreview.la
nlholo_la_SOURCES = filter/magick/nlholo.c
nlholo_la_CPPFLAGS = $(HOST_CPPFLAGS)
nlholo_la_LDFLAGS = $(FILTER_LDFLAGS)
nlholo_la_LIBADD = libhost.la libnlholo.la $(MAGICKCORE_LIBS)
nlholopreview_la_SOURCES = filter/magick/nlholopreview.c
nlholopreview_la_CPPFLAGS = $(HOST_CPPFLAGS)
nlholopreview_la_LDFLAGS = $(FILTER_LDFLAGS)
nlholopreview_la_LIBADD = libhost.la libnlholo.la $(MAGICKCORE_LIBS)

coder_LTLIBRARIES = slm.la
slm_la_SOURCES = filter/magick/slm_coder.c
slm_la_CPPFLAGS = $(HOST_CPPFLAGS)
slm_la_LDFLAGS = $(MODULE_LDFLAGS) -export-symbols-regex 'SLMImage$$'
slm_la_LIBADD = libhost.la libnlholo.la $(MAGICKCORE_LIBS)

# libtool relinks the modules against the installed library, so that must come first. The variable keeps Automake from
# taking this for a replacement of its own rules.
install_modules = install-filterLTLIBRARIES install-coderLTLIBRARIES
$(install_modules): install-libLTLIBRARIES
