EXTRA_PROGRAMS += nlholo-samples
nlholo_samples_SOURCES = samples/generate.c samples/landscape.c samples/paint.h samples/pictures.h samples/still_life.c
nlholo_samples_LDADD = $(PNG_LIBS) -lm

check_PROGRAMS += nlholo-example
nlholo_example_SOURCES = samples/example.c
nlholo_example_LDADD = libnlholo.la

nobase_dist_doc_DATA += samples/example.c samples/example.py samples/parallel.sh samples/slurm.sh
EXTRA_DIST += samples/knot.ply samples/knot.sh samples/picture.png samples/scene.png samples/scene-depth.png

.PHONY: samples
samples: nlholo-samples$(EXEEXT)
	./nlholo-samples$(EXEEXT) $(srcdir)/samples
	$(srcdir)/samples/knot.sh >$(srcdir)/samples/knot.ply
