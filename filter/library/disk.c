#include "library/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/file.h>
#include <sys/param.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/error.h"
#include "core/image.h"
#include "library/png.h"

/* Leaves the cause in errno. */
static bool refuse(nlholo_status status, const char *doing, const char *path, int cause, nlholo_error *error)
{
    nl_report(error, status, "cannot %s '%.300s': %s", doing, path, strerror(cause));
    errno = cause;
    return false;
}

/* A pipe has no size, so the room doubles as it fills. Returns 0, or the error's number. */
static int read_all(int descriptor, size_t limit, nlholo_bytes *file)
{
    struct stat about;
    if (fstat(descriptor, &about) != 0)
        return errno;
    size_t room = 0;
    for (ssize_t got = 1; got != 0 && file->size < limit;) {
        if (file->size == room) {
            room = MIN(room ? 2 * room : (size_t)about.st_size + BUFSIZ, limit);
            char *data = realloc(file->data, room + 1);
            if (!data)
                return ENOMEM;
            file->data = data;
        }
        got = read(descriptor, file->data + file->size, room - file->size);
        if (got < 0 && errno != EINTR)
            return errno;
        file->size += (size_t)MAX(got, 0);
    }
    if (file->data)
        file->data[MIN(file->size, room)] = '\0';
    return 0;
}

bool nlholo_file_read(const char *path, size_t limit, nlholo_bytes *file, nlholo_error *error)
{
    *file = (nlholo_bytes){0};
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    int fault = descriptor < 0 ? errno : read_all(descriptor, limit, file);
    if (descriptor >= 0)
        close(descriptor);
    if (!fault)
        return true;
    free(file->data);
    *file = (nlholo_bytes){0};
    return refuse(fault == ENOMEM ? NLHOLO_NO_MEMORY : NLHOLO_BAD_INPUT, "read", path, fault, error);
}

typedef struct file_sink {
    FILE *stream;
    rlim_t bytes_left; /* under ulimit -f, past which SIGXFSZ would end the process */
    int error_number;
} file_sink;

static bool write_bytes(void *context, const void *bytes, size_t count)
{
    file_sink *sink = context;
    errno = EFBIG;
    if (count > sink->bytes_left || fwrite(bytes, 1, count, sink->stream) != count)
        sink->error_number = errno;
    sink->bytes_left -= count;
    return sink->error_number == 0;
}

/* Follows links even where the last one has no target yet, which realpath does not. False leaves the cause in errno. */
static bool resolve_links(const char *path, char target[PATH_MAX])
{
    char link[PATH_MAX];
    int length = snprintf(target, PATH_MAX, "%s", path);
    for (int link_count = 0; length < PATH_MAX && link_count < MAXSYMLINKS; link_count++) {
        ssize_t link_length = readlink(target, link, sizeof link);
        if (link_length < 0)
            return true;
        int directory_length = *link == '/' ? 0 : (int)(basename(target) - target);
        length = directory_length + snprintf(target + directory_length, (size_t)(PATH_MAX - directory_length), "%.*s",
                                             (int)link_length, link);
    }
    errno = length < PATH_MAX ? ELOOP : ENAMETOOLONG;
    return false;
}

/* Another process may remove the file before it is locked, and then this makes another. A file system without locks
   is no failure. False leaves the cause in errno. */
static bool create_locked_file(nl_temporary_file *file)
{
    const char *name = basename(file->target);
    for (struct stat status = {}; status.st_nlink == 0;) {
        uint32_t tag = 0;
        if (getrandom(&tag, sizeof tag, 0) < 0)
            return false;
        int length = snprintf(file->path, PATH_MAX, "%.*s.%.*s.%08" PRIx32 ".part", (int)(name - file->target),
                              file->target, NAME_MAX - (int)strlen("..XXXXXXXX.part"), name, tag);
        errno = ENAMETOOLONG;
        file->lock_descriptor =
            length < PATH_MAX ? open(file->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE) : -1;
        if (file->lock_descriptor < 0)
            return false;
        flock(file->lock_descriptor, LOCK_EX);
        if (stat(file->path, &status) != 0)
            close(file->lock_descriptor);
    }
    return true;
}

/* A rename would replace a device, a pipe or a read-only file, and reset a file's permissions. */
static bool create_temporary_file(const char *path, nl_temporary_file *file, nlholo_error *error)
{
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode))
        return NL_FAIL(error, NLHOLO_BAD_INPUT, "cannot write '%.300s': something other than a file has that name",
                       path);
    if ((exists && access(path, W_OK) != 0) || !resolve_links(path, file->target) || !create_locked_file(file))
        return refuse(NLHOLO_HOST_FAILED, "write", path, errno, error);
    if (exists)
        fchmod(file->lock_descriptor, status.st_mode & ACCESSPERMS);
    return true;
}

bool nlholo_write_temporary_file(const nlholo_image *image, const char *path, nl_temporary_file *file,
                                 nlholo_error *error)
{
    if (!nl_png_check(image, error) || !create_temporary_file(path, file, error))
        return false;
    struct rlimit size_limit = {.rlim_cur = RLIM_INFINITY};
    getrlimit(RLIMIT_FSIZE, &size_limit);
    file_sink sink = {fdopen(fcntl(file->lock_descriptor, F_DUPFD_CLOEXEC, 0), "wb"), size_limit.rlim_cur, 0};
    sink.error_number = sink.stream ? 0 : errno;
    bool is_written = sink.stream && nlholo_png_write(image, write_bytes, &sink, error);
    if (sink.stream && fclose(sink.stream) != 0 && sink.error_number == 0)
        sink.error_number = errno;
    if (is_written && sink.error_number == 0)
        return true;
    nlholo_discard_temporary_file(file);
    return sink.error_number != 0 && refuse(NLHOLO_HOST_FAILED, "write", path, sink.error_number, error);
}

bool nlholo_commit_temporary_file(const nl_temporary_file *file, nlholo_error *error)
{
    if (rename(file->path, file->target) != 0) {
        nlholo_discard_temporary_file(file);
        return refuse(NLHOLO_HOST_FAILED, "write", file->target, errno, error);
    }
    close(file->lock_descriptor);
    return true;
}

void nlholo_discard_temporary_file(const nl_temporary_file *file)
{
    int cause = errno;
    unlink(file->path);
    close(file->lock_descriptor);
    errno = cause;
}

void nlholo_remove_abandoned_file(const char *path)
{
    int descriptor = open(path, O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return;
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0)
        unlink(path);
    close(descriptor);
}

bool nlholo_image_save(const nlholo_image *image, const char *path, nlholo_error *error)
{
    nlholo_error unwanted;
    error = error ? error : &unwanted;
    if (!image || !path)
        return NL_FAIL(error, NLHOLO_BAD_INPUT, "saving needs an image and a path");
    nl_temporary_file file;
    return nlholo_write_temporary_file(image, path, &file, error) && nlholo_commit_temporary_file(&file, error);
}
