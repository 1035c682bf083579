#include "cli/identity.h"

#include <errno.h>
#include <string.h>
#include <xxhash.h>

#include "cli/cli.h"

enum { BLOCK_BYTES = 1 << 18 };

bool nl_find_place(const char *path, nl_place_on_disk *place)
{
    struct stat about;
    if (stat(path, &about) != 0)
        return false;
    *place = (nl_place_on_disk){about.st_dev, about.st_ino};
    return true;
}

int nl_compare_places(const void *a, const void *b)
{
    const nl_place_on_disk *one = a;
    const nl_place_on_disk *other = b;
    if (one->device != other->device)
        return one->device < other->device ? -1 : 1;
    return (one->inode > other->inode) - (one->inode < other->inode);
}

bool nl_same_file(const char *a, const char *b)
{
    nl_place_on_disk places[2];
    return nl_find_place(a, &places[0]) && nl_find_place(b, &places[1]) && nl_compare_places(places, places + 1) == 0;
}

void nl_digest_add(nl_digest *digest, const void *bytes, size_t count)
{
    XXH128_hash_t hash = XXH3_128bits(bytes, count);
    uint64_t both[] = {digest->high, digest->low, hash.high64, hash.low64};
    hash = XXH3_128bits(both, sizeof both);
    *digest = (nl_digest){hash.high64, hash.low64};
}

static const char *add_stream(nl_digest *digest, FILE *stream)
{
    char block[BLOCK_BYTES];
    while (!feof(stream) && !ferror(stream) && !nl_stopped)
        nl_digest_add(digest, block, fread(block, 1, sizeof block, stream));
    if (ferror(stream))
        return strerror(errno);
    return feof(stream) ? NULL : "the batch was stopped";
}

bool nl_digest_add_file(nl_digest *digest, const char *path, nlholo_error *error)
{
    struct stat about;
    const char *fault = stat(path, &about) == 0 ? NULL : strerror(errno);
    if (!fault && (!S_ISREG(about.st_mode) || about.st_size == 0))
        fault = S_ISREG(about.st_mode) ? "it is empty" : "it is not a plain file";
    FILE *stream = fault || !digest ? NULL : fopen(path, "rbe");
    if (!fault && digest)
        fault = stream ? add_stream(digest, stream) : strerror(errno);
    if (stream)
        fclose(stream);
    return !fault || NL_FAIL(error, NLHOLO_BAD_INPUT, "cannot read '%.300s': %s", path, fault);
}
