/* Image files are decoded in processes of their own. ImageMagick lets only one thread of a process into some of its
   decoders (PNG in version 6, JPEG in 7), its memory limits are for a process, and a file that crashes it must not end
   the batch. */
#ifndef NL_DECODER_H
#define NL_DECODER_H

#include <sys/types.h>

#include "magick/decoded.h"

/* The word with which the command starts itself as a decoder. */
#define NL_DECODER_COMMAND "serve-decoder"

/* It starts as zeros, and its process with the first file. It serves one thread at a time. */
typedef struct nl_decoder {
    pid_t process;
    int socket;
} nl_decoder;

/* As nl_magick_read. After a failure too, `decoded` is to be freed. */
bool nl_decoder_read(nl_decoder *decoder, const char *path, nl_list_request list_request, nl_decoded *decoded,
                     nlholo_error *error);
void nl_decoders_close(nl_decoder *decoders, int count);

/* The decoder's side, with the socket as standard input. */
[[noreturn]] void nl_decoder_serve(void);

#endif
