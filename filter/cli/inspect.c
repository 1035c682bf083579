#include "cli/inspect.h"

#include <endian.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

#include "library/disk.h"

/* Our writer's properties lie within the first. No hologram is larger than the second. */
static const size_t HEAD_BYTES = 4096, MOST_BYTES = (size_t)1 << 31;

/* A chunk is its length, its type, its data and a checksum of those two. */
enum { SIGNATURE_BYTES = 8, WORD = 4, CHUNK_OVERHEAD = 3 * WORD };

/* For free(). It is empty for anything but a plain file that can be read. */
static nlholo_bytes contents(const char *path, size_t limit)
{
    struct stat about;
    nlholo_bytes file = {0};
    nlholo_error ignored;
    if (stat(path, &about) == 0 && S_ISREG(about.st_mode))
        nlholo_file_read(path, limit, &file, &ignored);
    return file;
}

static bool contains(nlholo_bytes file, const char *text)
{
    return file.data && memmem(file.data, file.size, text, strlen(text));
}

bool nl_is_batch_output(const char *path)
{
    nlholo_bytes head = contents(path, HEAD_BYTES);
    bool stamped = contains(head, "tEXt" NL_JOB_PROPERTY);
    free(head.data);
    return stamped;
}

static bool is_hologram(nlholo_bytes file)
{
    return contains(file, "tEXt" NL_PREFIX) && memcmp(file.data, "\x89PNG\r\n\x1A\n", SIGNATURE_BYTES) == 0;
}

/* A power cut leaves a file that was not yet on the disk empty, or filled with zeros. */
static bool is_all_zeros(nlholo_bytes file)
{
    return file.size == 0 || (file.data[0] == 0 && memcmp(file.data, file.data + 1, file.size - 1) == 0);
}

/* ImageMagick may put properties at the end. A file that cannot be read is not known to be a hologram. */
bool nl_is_unrelated_file(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    nlholo_bytes head = contents(path, HEAD_BYTES);
    bool is_replaceable = is_hologram(head);
    free(head.data);
    if (is_replaceable)
        return false;
    nlholo_bytes whole = contents(path, MOST_BYTES);
    is_replaceable = whole.data && (is_hologram(whole) || is_all_zeros(whole));
    free(whole.data);
    return !is_replaceable;
}

static size_t number_at(const char *bytes)
{
    uint32_t number = 0;
    memcpy(&number, bytes, sizeof number);
    return be32toh(number);
}

static bool is_ours(const char *type)
{
    return memcmp(type, "IHDR", WORD) == 0 || memcmp(type, "IDAT", WORD) == 0 || memcmp(type, "IEND", WORD) == 0 ||
           strncmp(type, "tEXt" NL_PREFIX, strlen("tEXt" NL_PREFIX)) == 0;
}

/* An editor keeps the stamp, but adds chunks of its own. */
static bool has_only_sound_chunks(nlholo_bytes file)
{
    for (size_t at = SIGNATURE_BYTES; at + CHUNK_OVERHEAD <= file.size;) {
        size_t length = number_at(file.data + at);
        const char *type = file.data + at + WORD;
        at += length + CHUNK_OVERHEAD;
        if (at > file.size || !is_ours(type) ||
            crc32_z(0, (const Bytef *)type, WORD + length) != number_at(type + WORD + length))
            return false;
        if (memcmp(type, "IEND", WORD) == 0)
            return true;
    }
    return false;
}

bool nl_is_finished(const char *path, const nlholo_property *stamp)
{
    char chunk[WORD + sizeof *stamp];
    int length = snprintf(chunk, sizeof chunk, "tEXt%s%c%s", stamp->name, 0, stamp->value);
    nlholo_bytes file = contents(path, MOST_BYTES);
    bool finished = file.data && memmem(file.data, file.size, chunk, (size_t)length) && has_only_sound_chunks(file);
    free(file.data);
    return finished;
}
