#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "cli/arguments.h"
#include "cli/cli.h"
#include "cli/decoder.h"

int main(int argc, char **argv)
{
    program_invocation_name = program_invocation_short_name = "nlholo";
    /* A socket or a file must not take the place of a standard stream that is closed. */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0)
            return NL_EXIT_FAILED;
    nl_keep_memory();
    /* Passing ulimit -f is then an error like a full disk. */
    signal(SIGXFSZ, SIG_IGN);

    const char *command = argc > 1 ? argv[1] : "";
    if (strcmp(command, "batch") == 0)
        return nl_batch(argc - 1, argv + 1);
    if (strcmp(command, "stream") == 0)
        return nl_stream(argc - 1, argv + 1);
    if (strcmp(command, "doctor") == 0)
        return nl_doctor(argc - 1, argv + 1);
    if (strcmp(command, NL_DECODER_COMMAND) == 0)
        nl_decoder_serve();
    if (strcmp(command, "--help") == 0 || strcmp(command, "-h") == 0 || strcmp(command, "help") == 0)
        nl_help_and_exit();
    if (strcmp(command, "--version") != 0)
        NL_EXIT_WITH_MESSAGE(NL_EXIT_REFUSED,
                             "the first word must be batch, stream or doctor. nlholo --help explains them");
    printf("nlholo %s\n", nlholo_version());
    return fflush(stdout) == 0 ? EXIT_SUCCESS : NL_EXIT_FAILED;
}
