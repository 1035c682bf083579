#include "cli/inputs.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <strings.h>

#include "cli/cli.h"
#include "cli/identity.h"
#include "cli/inspect.h"
#include "cli/list.h"

/* Only these are taken from a folder, since ImageMagick would make a picture of a text file too. */
static const char *const EXTENSIONS[] = {"avif", "bmp",  "dpx",  "exr", "fit", "fits", "gif", "hdr",
                                         "heic", "heif", "jfif", "jp2", "jpe", "jpeg", "jpg", "jxl",
                                         "miff", "pam",  "pbm",  "pfm", "pgm", "ply",  "png", "pnm",
                                         "ppm",  "psd",  "qoi",  "tga", "tif", "tiff", "webp"};

/* Its dot, or else the name's end. */
static const char *extension_of(const char *file)
{
    const char *dot = strrchr(file, '.');
    return dot && dot > file ? dot : file + strlen(file);
}

static bool is_picture_or_cloud(const char *file)
{
    const char *extension = extension_of(file);
    for (size_t i = 0; *extension && i < sizeof EXTENSIONS / sizeof *EXTENSIONS; i++)
        if (strcasecmp(extension + 1, EXTENSIONS[i]) == 0)
            return true;
    return false;
}

static bool is_folder(const char *path)
{
    struct stat about;
    return stat(path, &about) == 0 && S_ISDIR(about.st_mode);
}

static void add_file(nl_items *items, const char *path)
{
    if (items->count == items->room) {
        items->room = 2 * items->room + 64;
        items->at = nl_need(reallocarray(items->at, items->room, sizeof *items->at));
    }
    const char *file = basename(path);
    const char *extension = extension_of(file);
    items->at[items->count++] = (nl_item){nl_need(strdup(path)), nl_need(strndup(file, (size_t)(extension - file))),
                                          .cloud = strcasecmp(extension, ".ply") == 0};
}

/* Hidden files and the folders within it are left out. So are a batch's own holograms, if it writes there. */
static void add_folder(nl_items *items, const char *folder, const char *out)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0)
        NL_EXIT_WITH_MESSAGE(NL_EXIT_REFUSED, "cannot read the folder '%s': %s", folder, strerror(errno));
    bool shared = nl_same_file(folder, out);
    for (int i = 0; i < count; i++) {
        const char *file = entries[i]->d_name;
        char *path = nl_path_in(folder, file, "");
        bool plain =
            *file != '.' && (entries[i]->d_type == DT_REG || !is_folder(path)) && !(shared && nl_is_batch_output(path));
        if (plain && is_picture_or_cloud(file))
            add_file(items, path);
        else if (plain && items->passed_over++ == 0)
            snprintf(items->first_passed, sizeof items->first_passed, "%s", path);
        free(path);
        free(entries[i]);
    }
    free((void *)entries);
}

typedef struct gathering {
    nl_items items;
    const char *out;
} gathering;

static void add_path(void *context, const char *path)
{
    gathering *g = context;
    if (is_folder(path))
        add_folder(&g->items, path, g->out);
    else
        add_file(&g->items, path);
}

static int by_name(const void *a, const void *b)
{
    const nl_item *one = a;
    const nl_item *other = b;
    int order = strcmp(one->name, other->name);
    return order ? order : strcmp(one->path, other->path);
}

static void sort(nl_items *items)
{
    if (items->count > 0)
        qsort(items->at, items->count, sizeof *items->at, by_name);
}

size_t nl_items_find(const nl_items *items, const char *name)
{
    size_t low = 0;
    for (size_t high = items->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(items->at[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* A file that is named twice is done once. */
static void refuse_clashes(nl_items *items)
{
    size_t kept = 0;
    for (size_t i = 0; i < items->count; i++) {
        nl_item item = items->at[i];
        const nl_item *last = kept > 0 ? &items->at[kept - 1] : NULL;
        if (!last || strcmp(last->name, item.name) != 0) {
            items->at[kept++] = item;
            continue;
        }
        if (strcmp(last->path, item.path) != 0 && !nl_same_file(last->path, item.path))
            NL_EXIT_WITH_MESSAGE(
                NL_EXIT_REFUSED,
                "'%s' and '%s' would both become %s.png: rename one, or run them apart with another --out", last->path,
                item.path, item.name);
        free(item.path);
        free(item.name);
    }
    items->count = kept;
}

/* The maps may lie beside the pictures. An EXR without one may have a depth channel. */
static void pair(nl_item *item, const nl_items *maps, bool is_rgbd)
{
    for (size_t i = nl_items_find(maps, item->name); i < maps->count && strcmp(maps->at[i].name, item->name) == 0; i++)
        if (!item->cloud && !maps->at[i].cloud && !nl_same_file(maps->at[i].path, item->path))
            *(item->depth ? &item->rival : &item->depth) = maps->at[i].path;
    if (is_rgbd && !item->depth && strcasecmp(extension_of(basename(item->path)), ".exr") == 0)
        item->depth = item->path;
}

nl_items nl_gather_inputs(const nl_arguments *arguments, nl_items *maps)
{
    gathering g = {.out = arguments->flags[NL_FLAG_OUT]};
    for (size_t i = 0; i < arguments->file_count; i++)
        add_path(&g, arguments->files[i]);
    if (arguments->flags[NL_FLAG_FROM])
        nl_list_read(arguments->flags[NL_FLAG_FROM], add_path, &g);
    nl_items items = g.items;
    if (items.passed_over > 0)
        nl_print_message(
            "files passed over, since their extension is not a picture's or a cloud's: %zu, the first being '%s'",
            items.passed_over, items.first_passed);
    if (items.count == 0)
        NL_EXIT_WITH_MESSAGE(
            NL_EXIT_REFUSED,
            "there are no inputs: give pictures or PLY files, the very folder that holds them, or --from LIST");
    sort(&items);
    refuse_clashes(&items);
    *maps = (nl_items){0};
    if (arguments->flags[NL_FLAG_DEPTH])
        add_folder(maps, arguments->flags[NL_FLAG_DEPTH], g.out);
    sort(maps);
    const char *depth_directory = arguments->flags[NL_FLAG_DEPTH];
    bool is_rgbd = depth_directory || arguments->options.scene == NL_SCENE_RGBD;
    for (size_t i = 0; i < items.count; i++) {
        pair(&items.at[i], maps, is_rgbd);
        if (is_rgbd && !depth_directory && !items.at[i].depth)
            NL_EXIT_WITH_MESSAGE(
                NL_EXIT_REFUSED,
                "scene=rgbd needs --depth DIR, the directory of the depth maps, since '%s' is not an EXR file",
                items.at[i].path);
    }
    return items;
}

void nl_items_free(nl_items *items)
{
    for (size_t i = 0; i < items->count; i++) {
        free(items->at[i].path);
        free(items->at[i].name);
    }
    free(items->at);
}
