#include "cli/setup.h"

#include "cli/cli.h"
#include "cli/decoder.h"
#include "cli/messages.h"

typedef struct opening {
    nlholo_results results; /* first, since they are the host's context */
    nl_setup setup;
    nl_decoder decoder;
    nl_decoded image;
} opening;

static void remember(nl_setup *setup, const char *path)
{
    setup->place_count += nl_find_place(path, &setup->places[setup->place_count]);
}

static bool read_file(void *context, const char *path, size_t limit, nlholo_bytes *file, nlholo_error *error)
{
    opening *o = context;
    if (!nlholo_results_host(&o->results, 1).read_file(context, path, limit, file, error))
        return false;
    nl_digest_add(&o->setup.digest, file->data, file->size);
    remember(&o->setup, path);
    return true;
}

static bool open_image(void *context, const char *path, nlholo_input *input, nlholo_error *error)
{
    opening *o = context;
    nl_decoded_free(&o->image);
    if (!nl_digest_add_file(&o->setup.digest, path, error) ||
        !nl_decoder_read(&o->decoder, path, (nl_list_request){.kind = NL_LIST_DATA}, &o->image, error))
        return false;
    *input = o->image.inputs[0];
    remember(&o->setup, path);
    return true;
}

nl_setup nl_setup_from(const nlholo_options *options, int threads, const char *subject)
{
    opening o = {0};
    nlholo_error error;
    nlholo_host host = nlholo_results_host(&o.results, threads);
    host.read_file = read_file;
    host.open_image = open_image;
    o.setup.recipe = nlholo_recipe_new(options, &host, &error);
    nl_print_messages(NULL, o.results.messages);
    nlholo_results_clear(&o.results);
    nl_decoded_free(&o.image);
    nl_decoders_close(&o.decoder, 1);
    if (!o.setup.recipe)
        NL_EXIT_WITH_MESSAGE(NL_EXIT_REFUSED, "%s%s", subject, error.message);
    return o.setup;
}
