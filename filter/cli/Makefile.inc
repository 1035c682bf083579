bin_PROGRAMS = nlholo
nlholo_SOURCES = \
	filter/cli/main.c filter/cli/cli.h filter/cli/messages.h \
	filter/cli/arguments.c filter/cli/arguments.h filter/cli/flags.c filter/cli/flags.h \
	filter/cli/batch.c filter/cli/batch.h filter/cli/piece.c filter/cli/piece.h filter/cli/sweep.c \
	filter/cli/stream.c \
	filter/cli/conveyor.c filter/cli/conveyor.h filter/cli/lanes.c filter/cli/lanes.h \
	filter/cli/decoder.c filter/cli/decoder.h filter/cli/decoder_memory.c filter/cli/decoder_memory.h \
	filter/cli/doctor.c filter/cli/doctor.h filter/cli/doctor_devices.c filter/cli/doctor_magick.c \
	filter/cli/identity.c filter/cli/identity.h filter/cli/setup.c filter/cli/setup.h \
	filter/cli/inputs.c filter/cli/inputs.h filter/cli/list.c filter/cli/list.h \
	filter/cli/outcome.c filter/cli/outcome.h filter/cli/outputs.c filter/cli/outputs.h \
	filter/cli/inspect.c filter/cli/inspect.h filter/cli/progress.c filter/cli/progress.h
nlholo_CPPFLAGS = $(AM_CPPFLAGS) -DNL_MAGICK_COMMAND='"$(MAGICK)"' -DNL_FILTER_DIR='"$(filterdir)"'
nlholo_LDFLAGS = $(RUN_PATH)
nlholo_LDADD = libhost.la libnlholo.la $(MAGICKCORE_LIBS) $(SUMS_LIBS)

man_MANS = nlholo.1
CLEANFILES += $(man_MANS)
EXTRA_DIST += docs/manual.awk
nlholo.1: nlholo$(EXEEXT) $(srcdir)/docs/manual.awk
	$(AM_V_GEN)./nlholo --help | $(AWK) -v version=$(VERSION) -f $(srcdir)/docs/manual.awk >$@.tmp && mv $@.tmp $@
