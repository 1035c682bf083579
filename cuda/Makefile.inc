cuda_headers = \
	cuda/gpu.h cuda/launch.cuh cuda/lines.cuh cuda/map_lines.cuh cuda/operands.cuh cuda/spread.cuh \
	cuda/stack_bands.cuh cuda/stack_lines.cuh cuda/status.h cuda/sweep.cuh cuda/tile.cuh cuda/warpgroup.cuh

if CUDA
# The back end, for the tests and the benchmark to link.
noinst_LTLIBRARIES += libgpu.la
libgpu_la_SOURCES = cuda/accumulate.cu cuda/device.c cuda/gather.cu cuda/hop.c cuda/hopper.cu cuda/pixels.cu \
	$(cuda_headers)
AM_CPPFLAGS += -DNL_HAVE_CUDA -I$(srcdir)/cuda $(CUDA_CPPFLAGS)

# The same as the module that libnlholo opens.
lib_LTLIBRARIES += libnlholo-cuda.la
libnlholo_cuda_la_SOURCES =
libnlholo_cuda_la_LIBADD = libgpu.la $(CUDA_LIBS) -lm
libnlholo_cuda_la_LDFLAGS = -module -avoid-version -export-symbols-regex '^nlholo_cuda_'
endif

# Automake tracks no headers for a language that it does not know.
cuda_includes = $(cuda_headers) filter/nlholo.h filter/core/backend.h filter/core/buffer.h \
	filter/core/emitters.h filter/core/error.h filter/core/samples.h $(pass_headers)
cuda/accumulate.lo cuda/gather.lo cuda/hopper.lo cuda/pixels.lo: $(cuda_includes)

# nvcc takes the PIC flag only by way of its own option, so libtool is told not to add one.
SUFFIXES = .cu
.cu.lo:
	@$(MKDIR_P) $(@D)
	$(AM_V_GEN)$(LIBTOOL) $(AM_V_lt) --tag=CC --mode=compile $(NVCC) -prefer-non-pic --compiler-options=-fPIC \
		$(NVCC_HOST_FLAG) -std=c++20 --threads=0 -I$(srcdir)/filter -I$(srcdir)/cuda -I$(srcdir)/tests \
		$(NVCC_WARNINGS) $(CUDA_GENCODE) $(NVCCFLAGS) -c -o $@ $<
