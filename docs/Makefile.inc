nobase_dist_doc_DATA += docs/architecture.md docs/building.md docs/depth.md docs/encodings.md docs/exr.md docs/files.md \
	docs/library.md docs/limits.md docs/optics.md docs/options.md docs/panels.md docs/performance.md \
	docs/pipelines.md docs/points.md docs/preview.md docs/refinement.md docs/scenes.md docs/testing.md \
	docs/figures/hologram.jpg docs/figures/input.jpg docs/figures/preview.jpg docs/figures/speed.svg \
	docs/figures/sweep.gif
EXTRA_DIST += docs/figures/chart.awk docs/figures/draw.sh

check_PROGRAMS += nlholo-option-table
nlholo_option_table_SOURCES = docs/option_table.c
nlholo_option_table_LDADD = libengine.la

.PHONY: docs
docs: nlholo-option-table$(EXEEXT)
	./nlholo-option-table <$(srcdir)/docs/options.md >options.tmp
	mv options.tmp $(srcdir)/docs/options.md
	LC_ALL=C $(AWK) -f $(srcdir)/docs/figures/chart.awk $(srcdir)/docs/performance.md >$(srcdir)/docs/figures/speed.svg

.PHONY: figures
figures: all
	$(srcdir)/docs/figures/draw.sh ./magick $(srcdir)/samples $(srcdir)/docs/figures
