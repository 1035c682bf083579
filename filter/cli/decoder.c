#include "cli/decoder.h"

#include <errno.h>
#include <limits.h>
#include <spawn.h>
#include <string.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/cli.h"
#include "cli/decoder_memory.h"
#include "core/image.h"
#include "core/system.h"
#include "magick/standalone.h"

enum { SOCKET_BYTES = 8 << 20 };

/* A thread that feeds a GPU must not wait for a core behind a decoder. */
enum { NICENESS = 10 };

/* A request is answered by the memory that the file needs, and when that has been sent back, by a reply. After a good
   one come any shaper, and each image's input, layout and samples. Both ends are one program, so structs travel as they
   are, and their pointers are set anew. */
typedef struct request {
    nl_list_request list_request;
    char path[PATH_MAX];
} request;

typedef struct reply {
    nlholo_error error;
    nl_decoded decoded;
} reply;

static bool transfer(int socket, bool out, const void *data, size_t bytes)
{
    for (char *at = (char *)data; bytes > 0;) {
        ssize_t moved = out ? send(socket, at, bytes, MSG_NOSIGNAL) : recv(socket, at, bytes, MSG_WAITALL);
        if (moved <= 0 && !(moved < 0 && errno == EINTR))
            return false;
        at += moved > 0 ? moved : 0;
        bytes -= moved > 0 ? (size_t)moved : 0;
    }
    return true;
}

static bool transfer_header(int socket, bool out, const nl_decoded *decoded, size_t index)
{
    return transfer(socket, out, &decoded->inputs[index], sizeof *decoded->inputs) &&
           transfer(socket, out, &decoded->images[index], sizeof *decoded->images);
}

static void wait_for_memory(size_t bytes)
{
    if (!transfer(STDIN_FILENO, true, &bytes, sizeof bytes) || !transfer(STDIN_FILENO, false, &bytes, sizeof bytes))
        _exit(EXIT_SUCCESS);
}

/* A large image gives its pages back as they are sent, so that the two processes do not both hold it. */
static bool send_samples(const nlholo_image *image)
{
    char *samples = (char *)image->samples;
    size_t bytes = nl_image_bytes(image);
    for (size_t sent = 0, length = 0; sent < bytes; sent += length) {
        size_t misalignment = (uintptr_t)(samples + sent) % SOCKET_BYTES;
        length = MIN(SOCKET_BYTES - misalignment, bytes - sent);
        if (!transfer(STDIN_FILENO, true, samples + sent, length))
            return false;
        if (length == SOCKET_BYTES && bytes > 4 * SOCKET_BYTES)
            madvise(samples + sent, length, MADV_DONTNEED);
    }
    return true;
}

void nl_decoder_serve(void)
{
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
    nl_magick_start();
    for (request question = {}; transfer(STDIN_FILENO, false, &question, sizeof question);) {
        reply answer = {0};
        nl_decoded *decoded = &answer.decoded;
        bool good = nl_magick_read(question.path, question.list_request, wait_for_memory, decoded, &answer.error);
        good = transfer(STDIN_FILENO, true, &answer, sizeof answer) && good &&
               transfer(STDIN_FILENO, true, decoded->shaper, decoded->shaper ? sizeof *decoded->shaper : 0);
        for (size_t i = 0; good && i < decoded->count; i++)
            good = transfer_header(STDIN_FILENO, true, decoded, i) && send_samples(&decoded->images[i]);
        nl_decoded_free(decoded);
    }
    /* Unloading ImageMagick would only keep the batch waiting. */
    _exit(EXIT_SUCCESS);
}

/* Whatever ImageMagick or a program of its own prints must stay out of the command's output. */
static bool start(nl_decoder *decoder, nlholo_error *error)
{
    int ends[2];
    int fault = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0 ? 0 : errno;
    if (!fault) {
        setsockopt(ends[1], SOL_SOCKET, SO_SNDBUF, &(int){SOCKET_BYTES}, sizeof(int));
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
        fault = posix_spawn(&decoder->process, "/proc/self/exe", &actions, NULL,
                            (char *[]){"nlholo", NL_DECODER_COMMAND, NULL}, environ);
        posix_spawn_file_actions_destroy(&actions);
        close(ends[1]);
        decoder->socket = ends[0];
        if (fault)
            close(ends[0]);
    }
    decoder->process = fault ? 0 : decoder->process;
    return !fault || NL_FAIL(error, NLHOLO_HOST_FAILED,
                             "cannot start a process to read images (%s): give a smaller --threads", strerror(fault));
}

static int stop(nl_decoder *decoder)
{
    int status = 0;
    close(decoder->socket);
    waitpid(decoder->process, &status, 0);
    decoder->process = 0;
    return status;
}

/* They are all told first, so that they end side by side. */
void nl_decoders_close(nl_decoder *decoders, int count)
{
    for (int i = 0; i < count; i++)
        if (decoders[i].process)
            shutdown(decoders[i].socket, SHUT_RDWR);
    for (int i = 0; i < count; i++)
        if (decoders[i].process)
            stop(&decoders[i]);
}

static bool receive_images(int socket, nl_decoded *decoded, nlholo_error *error)
{
    decoded->shaper = decoded->shaper ? nl_need(malloc(sizeof *decoded->shaper)) : nullptr;
    bool done = nl_allocate_decoded(decoded, decoded->count, error) &&
                transfer(socket, false, decoded->shaper, decoded->shaper ? sizeof *decoded->shaper : 0);
    for (size_t i = 0; done && i < decoded->count; i++) {
        nlholo_image *image = &decoded->images[i];
        image->samples = transfer_header(socket, false, decoded, i) ? nl_alloc(nl_image_bytes(image), error) : NULL;
        done = image->samples && transfer(socket, false, image->samples, nl_image_bytes(image));
    }
    if (done)
        nl_link_decoded(decoded);
    return done;
}

static bool receive_reply(int socket, nl_decoded *decoded, nlholo_error *error)
{
    reply answer;
    if (!transfer(socket, false, &answer, sizeof answer))
        return false;
    *error = answer.error;
    if (error->status != NLHOLO_OK)
        return true;
    *decoded = answer.decoded;
    return receive_images(socket, decoded, error);
}

/* Returns whether the process lived through it. */
static bool consult(const nl_decoder *decoder, const request *question, nl_decoded *decoded, nlholo_error *error)
{
    size_t bytes = 0;
    if (!transfer(decoder->socket, true, question, sizeof *question) ||
        !transfer(decoder->socket, false, &bytes, sizeof bytes))
        return false;
    nl_acquire_decoder_memory(bytes);
    bool is_alive =
        transfer(decoder->socket, true, &bytes, sizeof bytes) && receive_reply(decoder->socket, decoded, error);
    nl_release_decoder_memory(bytes);
    return is_alive;
}

/* A process may be killed for no fault of the file's, so the file gets a second one. */
bool nl_decoder_read(nl_decoder *decoder, const char *path, nl_list_request list_request, nl_decoded *decoded,
                     nlholo_error *error)
{
    request question = {.list_request = list_request};
    snprintf(question.path, sizeof question.path, "%s", path);
    *decoded = (nl_decoded){0};
    error->status = NLHOLO_OK;
    int status = 0;
    for (int tries = 0; tries < 2 && error->status == NLHOLO_OK; tries++) {
        nl_decoded_free(decoded);
        if (!decoder->process && !start(decoder, error))
            return false;
        if (consult(decoder, &question, decoded, error))
            return error->status == NLHOLO_OK;
        status = stop(decoder);
    }
    return error->status == NLHOLO_OK &&
           NL_FAIL(error, NLHOLO_BAD_INPUT, "cannot read '%.300s': ImageMagick ended on it (%s)", path,
                   WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "with a fatal error");
}
