/* A panel's calibration: from two-pi, response, flatness and invert to a curve for each channel, and back. */
#ifndef NL_CALIBRATION_H
#define NL_CALIBRATION_H

#include "core/buffer.h"
#include "core/record.h"

typedef struct nl_curve_tables nl_curve_tables;

/* It applies to an encoding's last image. Without any of those options, it is all zeros. */
typedef struct nl_calibration {
    nl_curve curves[NL_COLOURS]; /* on the host */
    nl_curve_tables *tables[NL_COLOURS];
} nl_calibration;

/* Reads the files. Where bits is not given, a response table sets it. After a failure too, it is to be freed. */
bool nl_calibration_open(nl_calibration *calibration, nlholo_options *options, const nlholo_host *host,
                         nlholo_error *error);
void nl_calibration_free(nl_calibration *calibration);

/* Adds a hash of the response table and of the flatness image, where the options name them. */
void nl_record_calibration_hashes(nl_record *record, const nl_calibration *calibration, const nlholo_options *options);

/* Fails if the hologram records a hash that differs from that of the file which the options name. */
bool nl_check_calibration_hashes(const nlholo_input *hologram, const nl_calibration *calibration,
                                 const nlholo_options *options, nlholo_error *error);

/* Sets `curve` to a channel's, in `buffer` on the device. */
bool nl_calibration_send(const nl_calibration *calibration, int channel, size_t pixels, nl_device *device,
                         nl_buffer *buffer, nl_curve *curve, nlholo_error *error);

/* Turns the drives of a saved image, on the host, into the levels that an ideal panel would need. */
bool nl_calibration_undo(const nl_calibration *calibration, int channel, size_t pixels, const char *name,
                         uint16_t *samples, int *top, nlholo_error *error);

#endif
