#include "encode/encoding.h"

#include "core/error.h"
#include "core/text.h"

/* Fringes of full contrast send a quarter of the amplitude into one order, and square ones 1/pi of it. Binary fringes
   have harmonics, and their carrier is off the diagonal so that the first few miss the stop. */
static const nl_encoding encodings[] = {
    [NL_ENCODE_PHASE] =
        {1, {NL_PART_PHASE}, {NL_PASS_PHASE}, .exposure = 1, .headroom = 1.25, .bits = 8, .iterations = 24},
    [NL_ENCODE_COMPLEX] = {2,
                           {NL_PART_AMPLITUDE, NL_PART_PHASE},
                           {NL_PASS_MAGNITUDE, NL_PASS_PHASE},
                           .by_peak = true,
                           .exposure = 1,
                           .headroom = 1,
                           .bits = 16},
    [NL_ENCODE_DOUBLE_PHASE] = {1,
                                {NL_PART_PHASE},
                                {NL_PASS_DOUBLE_PHASE},
                                .by_peak = true,
                                .exposure = 1,
                                .headroom = 1,
                                .bits = 8,
                                .filter = 0.4},
    [NL_ENCODE_AMPLITUDE] = {1,
                             {NL_PART_AMPLITUDE},
                             {NL_PASS_FRINGES},
                             .by_peak = true,
                             .exposure = 4,
                             .headroom = 1,
                             .bits = 8,
                             .filter = 0.5,
                             .carrier = {0.25, 0.25}},
    [NL_ENCODE_BINARY] = {1,
                          {NL_PART_AMPLITUDE},
                          {NL_PASS_FRINGES},
                          .exposure = NL_PI,
                          .headroom = 1.4,
                          .bits = 8,
                          .iterations = 32,
                          .filter = 0.2,
                          .carrier = {0.3, 0.2}},
};

static const double DEGREE = NL_PI / 180;

/* Off axis, the stop takes these shares of the room between the orders and of the way to the zero order's arms. It
   needs at least this much room. */
static const double STOP_SHARE = 0.8;
static const double ARM_SHARE = 0.9;
static const double LEAST_ROOM = 0.1;

const nl_encoding *nl_encoding_of(const nlholo_options *options)
{
    return &encodings[options->encode];
}

/* In cycles a pixel. */
static double frequency_of(const nlholo_options *options, int axis, int channel)
{
    return sin(options->carrier[axis] * DEGREE) * options->pitch / options->wavelength.of[channel];
}

static double angle_of(const nlholo_options *options, double frequency, double wavelength)
{
    return asin(fmin(frequency * wavelength / options->pitch, 1)) / DEGREE;
}

nl_carrier nl_carrier_of(const nlholo_options *options, int channel)
{
    return (nl_carrier){(uint32_t)llrint(ldexp(frequency_of(options, 0, channel), 32)),
                        (uint32_t)llrint(ldexp(frequency_of(options, 1, channel), 32))};
}

static double shortest_wavelength(const nlholo_options *options)
{
    nl_values all = options->wavelength;
    return fmin(all.of[0], fmin(nl_value_for(all, 1), nl_value_for(all, 2)));
}

/* Colours share one angle, which suits the middle one unless the shortest would then come near to aliasing. */
static void choose_carrier(nlholo_options *options, const nl_encoding *encoding)
{
    double wavelength = fmin(nl_value_for(options->wavelength, 1), 1.25 * shortest_wavelength(options));
    for (int axis = 0; axis < 2; axis++)
        options->carrier[axis] = angle_of(options, encoding->carrier[axis], wavelength);
    options->given[NL_KEY_CARRIER] = true;
}

/* The largest stop, as a fraction of Nyquist, that blocks the zero order and does not overlap the twin image's. */
static double room_about_carrier(const nlholo_options *options)
{
    double room = INFINITY;
    for (int channel = 0; channel < options->wavelength.count; channel++) {
        double x = frequency_of(options, 0, channel);
        double y = frequency_of(options, 1, channel);
        room = fmin(room, fmin(2 * hypot(x, y), hypot(remainder(2 * x, 1), remainder(2 * y, 1))));
    }
    return room;
}

/* The panel's edges draw the zero order out into a cross. The stop keeps off its arms, unless that would halve it. */
double nl_clean_filter(const nlholo_options *options)
{
    const nl_encoding *encoding = nl_encoding_of(options);
    if (encoding->carrier[0] == 0)
        return encoding->filter;
    double radius = fmin(encoding->filter, STOP_SHARE * fmax(room_about_carrier(options), LEAST_ROOM));
    double to_arm = INFINITY;
    for (int channel = 0; channel < options->wavelength.count; channel++)
        for (int axis = 0; axis < 2; axis++)
            to_arm = fmin(to_arm, 2 * fabs(frequency_of(options, axis, channel)));
    return floor(100 * (to_arm > radius / 2 ? fmin(radius, ARM_SHARE * to_arm) : radius)) / 100;
}

static bool check_aliasing(const nlholo_options *options, nlholo_error *error)
{
    double wavelength = shortest_wavelength(options);
    double largest = angle_of(options, 0.5, wavelength);
    double last_digit = pow(10, floor(log10(largest)) - 3);
    return fmax(fabs(options->carrier[0]), fabs(options->carrier[1])) <= largest ||
           NL_FAIL(
               error, NLHOLO_BAD_OPTION,
               "carrier=%s would alias: with pitch=%s and wavelength=%s the largest angle is %s degrees on each axis",
               nl_value_format(&nl_option_table[NL_KEY_CARRIER], options).text, nl_length_format(options->pitch).text,
               nl_length_format(wavelength).text, nl_print("%.4g", floor(largest / last_digit) * last_digit).text);
}

/* A preview may look at whatever it likes. */
static bool check_room(const nlholo_options *options, double room, nlholo_error *error)
{
    if (options->task == NLHOLO_PREVIEW)
        return true;
    nl_text encode = nl_value_format(&nl_option_table[NL_KEY_ENCODE], options);
    if (room < LEAST_ROOM) {
        nl_text best = nl_print("%.2g", angle_of(options, 0.25, shortest_wavelength(options)));
        return NL_FAIL(
            error, NLHOLO_BAD_OPTION,
            "encode=%.20s works off axis, and this carrier leaves the picture on top of the zero order or of "
            "its twin image: leave carrier out, or give about %.20s,%.20s",
            encode.text, best.text, best.text);
    }
    return (options->filter > 0 && options->filter < room) ||
           NL_FAIL(error, NLHOLO_BAD_OPTION,
                   "encode=%.20s needs a filter that blocks the zero order and the twin image: with this carrier, one "
                   "below %.20s",
                   encode.text, nl_print("%.2f", floor(100 * room) / 100).text);
}

bool nl_encoding_settle(nlholo_options *options, nlholo_error *error)
{
    const nl_encoding *encoding = nl_encoding_of(options);
    bool off_axis = encoding->carrier[0] > 0;
    if (off_axis && !options->given[NL_KEY_CARRIER])
        choose_carrier(options, encoding);
    if (encoding->filter > 0 && !options->given[NL_KEY_FILTER]) {
        options->filter = nl_clean_filter(options);
        options->given[NL_KEY_FILTER] = true;
    }
    if (options->encode == NL_ENCODE_BINARY)
        options->bits = encoding->bits;
    return check_aliasing(options, error) && (!off_axis || check_room(options, room_about_carrier(options), error));
}
