#include "cli/outputs.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "cli/cli.h"
#include "cli/inspect.h"
#include "core/record.h"
#include "library/disk.h"

char *nl_output_path(nl_outputs outputs, const nl_item *item, int image)
{
    const char *half = image == 0 ? "-0.png" : "-1.png";
    return nl_path_in(outputs.folder, item->name, outputs.images == 1 ? ".png" : half);
}

typedef struct places {
    nl_place_on_disk *at;
    size_t count;
} places;

static void add_place(places *inputs, const char *path)
{
    inputs->count += path && nl_find_place(path, &inputs->at[inputs->count]);
}

#define UNRELATED_FILE_MESSAGE "'%s' is not a hologram, and one would replace it: remove it, or give another --out"

/* A picture may be the original of a.jpg, or the two folders may have been given the wrong way round. */
static void guard(const char *path, const places *inputs, bool own)
{
    nl_place_on_disk place;
    if (!nl_find_place(path, &place))
        return;
    if (bsearch(&place, inputs->at, inputs->count, sizeof place, nl_compare_places))
        NL_EXIT_WITH_MESSAGE(NL_EXIT_REFUSED, "'%s' is an input, and a hologram would replace it: give another --out",
                             path);
    if (own && nl_is_unrelated_file(path))
        NL_EXIT_WITH_MESSAGE(NL_EXIT_REFUSED, UNRELATED_FILE_MESSAGE, path);
}

void nl_outputs_guard(nl_outputs outputs, const nl_items *items, const nl_place_on_disk *others, size_t other_count)
{
    if (access(outputs.folder, F_OK) != 0)
        return;
    places inputs = {nl_need(calloc(3 * items->count + other_count, sizeof *others)), other_count};
    memcpy(inputs.at, others, other_count * sizeof *others);
    for (const nl_item *item = items->at; item < items->at + items->count; item++) {
        add_place(&inputs, item->path);
        add_place(&inputs, item->depth);
        add_place(&inputs, item->rival);
    }
    qsort(inputs.at, inputs.count, sizeof *inputs.at, nl_compare_places);
    for (size_t index = 0; index < items->count; index++) {
        for (int image = 0; image < outputs.images; image++) {
            char *path = nl_output_path(outputs, &items->at[index], image);
            guard(path, &inputs, nl_is_own(outputs, index));
            free(path);
        }
    }
    free(inputs.at);
}

static void make_folder(const char *folder)
{
    char *path = nl_string("%s/", folder);
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path, ACCESSPERMS) != 0 && errno != EEXIST)
            NL_EXIT_WITH_MESSAGE(NL_EXIT_REFUSED, "cannot make the folder '%s': %s", path, strerror(errno));
        *slash = '/';
    }
    if (access(path, W_OK | X_OK) != 0)
        NL_EXIT_WITH_MESSAGE(NL_EXIT_REFUSED, "cannot write in '%s': %s", folder, strerror(errno));
    free(path);
}

/* Other shards and other batches may be writing there now. */
void nl_outputs_prepare(nl_outputs outputs, const nl_items *items)
{
    make_folder(outputs.folder);
    char *pattern = nl_string(".*%s.png.????????.part", outputs.images == 1 ? "" : "-?");
    DIR *folder = opendir(outputs.folder);
    for (const struct dirent *entry = NULL; folder && (entry = readdir(folder));) {
        if (fnmatch(pattern, entry->d_name, 0) != 0)
            continue;
        char *name = nl_need(strndup(entry->d_name + 1, strlen(entry->d_name) - strlen(pattern) + 1));
        size_t index = nl_items_find(items, name);
        char *part = nl_path_in(outputs.folder, entry->d_name, "");
        if (index < items->count && nl_is_own(outputs, index) && strcmp(items->at[index].name, name) == 0)
            nlholo_remove_abandoned_file(part);
        free(part);
        free(name);
    }
    if (folder)
        closedir(folder);
    free(pattern);
}

static nlholo_property property_of(nl_digest stamp)
{
    nlholo_property property = {.name = NL_JOB_PROPERTY};
    snprintf(property.value, sizeof property.value, "%016" PRIx64 "%016" PRIx64, stamp.high, stamp.low);
    return property;
}

bool nl_outputs_finished(nl_outputs outputs, const nl_item *item, nl_digest stamp)
{
    nlholo_property property = property_of(stamp);
    bool finished = true;
    for (int i = 0; finished && i < outputs.images; i++) {
        char *path = nl_output_path(outputs, item, i);
        finished = nl_is_finished(path, &property);
        free(path);
    }
    return finished;
}

static bool write_temporary_file(nl_outputs outputs, const nl_item *item, int index, nlholo_image image,
                                 nl_digest stamp, nl_temporary_file *file, nlholo_error *error)
{
    nl_record record;
    memcpy(record.properties, image.properties, image.property_count * sizeof *record.properties);
    record.properties[image.property_count++] = property_of(stamp);
    image.properties = record.properties;
    char *path = nl_output_path(outputs, item, index);
    /* The file may have appeared since the batch started. */
    bool succeeded = nl_is_unrelated_file(path) ? NL_FAIL(error, NLHOLO_BAD_INPUT, UNRELATED_FILE_MESSAGE, path)
                                                : nlholo_write_temporary_file(&image, path, file, error);
    free(path);
    return succeeded;
}

/* Half of a new pair beside half of an old one would be a wrong hologram. So the old second half is removed before the
   new first one is renamed, and a lock on the directory keeps another batch's pair from coming in between. */
static bool commit_pair(const char *directory, const nl_temporary_file files[2], nlholo_error *error)
{
    int lock_descriptor = open(directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock_descriptor >= 0)
        flock(lock_descriptor, LOCK_EX);
    unlink(files[1].target);
    bool succeeded = nlholo_commit_temporary_file(&files[0], error);
    if (succeeded)
        succeeded = nlholo_commit_temporary_file(&files[1], error);
    else
        nlholo_discard_temporary_file(&files[1]);
    if (lock_descriptor >= 0)
        close(lock_descriptor);
    return succeeded;
}

bool nl_outputs_save(nl_outputs outputs, const nl_item *item, const nlholo_image *images, nl_digest stamp,
                     nlholo_error *error)
{
    nl_temporary_file files[2];
    if (!write_temporary_file(outputs, item, 0, images[0], stamp, &files[0], error))
        return false;
    if (outputs.images == 1)
        return nlholo_commit_temporary_file(&files[0], error);
    if (write_temporary_file(outputs, item, 1, images[1], stamp, &files[1], error))
        return commit_pair(outputs.folder, files, error);
    nlholo_discard_temporary_file(&files[0]);
    return false;
}
