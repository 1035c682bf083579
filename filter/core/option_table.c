#include "core/options.h"
#include "core/panels.h"
#include "optics/plan.h"

#define AT(field) offsetof(nlholo_options, field)

enum { CALIBRATION = NL_FOR_BOTH | NL_RECORDED | NL_IF_GIVEN };

const nl_option nl_option_table[NL_KEY_COUNT] = {
    [NL_KEY_PANEL] = {"panel", NL_KIND_CHOICE, NL_FOR_BOTH, AT(panel), NULL, NL_PANEL_CHOICES, 0, 0,
                      "Sets size, pitch and bits, where they are not given, and for micromirrors encode=binary."},
    [NL_KEY_SIZE] = {"size", NL_KIND_SIZE, NL_FOR_BOTH | NL_RECORDED, AT(size), "1920x1080", NULL, 1, NL_MAX_SIDE,
                     "The panel's pixels."},
    [NL_KEY_PITCH] = {"pitch", NL_KIND_LENGTH, NL_FOR_BOTH | NL_RECORDED, AT(pitch), "8um", NULL, 1e-9, 1,
                      "From one pixel to the next."},
    [NL_KEY_WAVELENGTH] =
        {"wavelength", NL_KIND_LENGTHS, NL_FOR_BOTH | NL_RECORDED, AT(wavelength), "532nm", NULL, 1e-12, 1,
         "Of the laser. Three, as 638nm,520nm,450nm, give an RGB image with a hologram in each channel."},
    [NL_KEY_SCENE] = {"scene", NL_KIND_CHOICE, NL_FOR_HOLOGRAM, AT(scene), "flat", "flat|rgbd|layers", 0, 0,
                      "flat: each image is a hologram. rgbd: each pair of a picture and its depth map is. layers: the "
                      "whole list is one scene, an image a plane."},
    [NL_KEY_DISTANCE] = {"distance", NL_KIND_SPAN, NL_FOR_BOTH | NL_RECORDED, AT(distance), "200mm", NULL, -1000, 1000,
                         "From the panel to the scene; negative is a virtual image behind it. A:B puts black, or the "
                         "first layer, at A and white, or the last, at B. One value D for a deep scene means "
                         "D-3mm:D+3mm."},
    [NL_KEY_PLANES] = {"planes", NL_KIND_INTEGER, NL_FOR_HOLOGRAM, AT(planes), "256", NULL, 1, NL_MAX_PLANES,
                       "For scene=rgbd and points. A depth v from 0 to 1 lies on plane round(v*(planes-1))."},
    [NL_KEY_DEPTH_RANGE] = {"depth-range", NL_KIND_RANGE, NL_FOR_HOLOGRAM, AT(depth_range), NULL, NULL, -1e30, 1e30,
                            "The samples of a depth map that count as black and as white. auto takes them from all "
                            "maps of the call. Default: the file's whole range."},
    [NL_KEY_DEPTH_WHITE] = {"depth-white", NL_KIND_CHOICE, NL_FOR_HOLOGRAM, AT(depth_white), NULL, "near|far", 0, 0,
                            "far is for depth cameras and Z buffers. Default: white lies at B, which is near unless A "
                            "is the larger; but far for an EXR's Z channel under depth-range=auto."},
    [NL_KEY_DEPTH_HOLE] =
        {"depth-hole", NL_KIND_NUMBER, NL_FOR_HOLOGRAM, AT(depth_hole), NULL, NULL, -1e30, 1e30,
         "The sample that means no data. NaN, infinity and transparency always do, and 0 does under depth-range=auto."},
    [NL_KEY_OCCLUSION] = {"occlusion", NL_KIND_SWITCH, NL_FOR_HOLOGRAM, AT(occlusion), "true", NULL, 0, 0,
                          "For scene=layers. Whether a nearer layer hides what lies behind it, or all add their light. "
                          "Required if the front layer is opaque almost everywhere."},
    [NL_KEY_POINTS] = {"points", NL_KIND_FILE, NL_FOR_HOLOGRAM, AT(points), NULL, NULL, 0, 0,
                       "A PLY file as the scene, in place of one image such as xc:."},
    [NL_KEY_ROTATE] = {"rotate", NL_KIND_ROTATION, NL_FOR_HOLOGRAM, AT(rotate), "0,0,0", NULL, -360, 360,
                       "Turns the points about x, then y, then z, anticlockwise as seen from each axis's tip."},
    [NL_KEY_UNIT] = {"unit", NL_KIND_LENGTH, NL_FOR_HOLOGRAM, AT(unit), NULL, NULL, 1e-15, 1000,
                     "Shows the points in true proportions, with 1 in the file this long. Default: they fill the panel "
                     "and the distance."},
    [NL_KEY_ORIGIN] =
        {"origin", NL_KIND_POSITION, NL_FOR_HOLOGRAM, AT(origin), NULL, NULL, -1e30, 1e30,
         "The position in the PLY file that lies on the optical axis, and with unit at the distance. each "
         "is each cloud's own centre. Default: each; but with unit, a batch takes the centre of all its clouds."},
    [NL_KEY_POINT_SIZE] = {"point-size", NL_KIND_NUMBER, NL_FOR_HOLOGRAM, AT(point_size), NULL, NULL, 1, 32,
                           "A point's diameter in pixels. Default 4, or in a scanned surface what closes its gaps."},
    [NL_KEY_FIT] = {"fit", NL_KIND_CHOICE, NL_FOR_HOLOGRAM, AT(fit), "contain", "contain|cover|none", 0, 0,
                    "contain shows the whole picture, cover fills the panel, none centres it pixel for pixel."},
    [NL_KEY_SURFACE] = {"surface", NL_KIND_CHOICE, NL_FOR_HOLOGRAM, AT(surface), "smooth", "smooth|diffuse", 0, 0,
                        "Whether emitters are in phase, or each has a random one."},
    [NL_KEY_SEED] = {"seed", NL_KIND_SEED, NL_FOR_HOLOGRAM, AT(seed), "0", NULL, 0, 0,
                     "For the random phases of surface=diffuse."},
    [NL_KEY_ENCODE] = {"encode", NL_KIND_CHOICE, NL_FOR_BOTH | NL_RECORDED, AT(encode), "phase",
                       "phase|complex|double-phase|amplitude|binary", 0, 0,
                       "phase: refined, for a bare phase panel. complex: two images, the wavefront's amplitude and "
                       "then its phase. double-phase: for a phase panel with a Fourier filter. amplitude, binary: "
                       "off-axis fringes, in grey or in black and white."},
    [NL_KEY_ITERATIONS] =
        {"iterations", NL_KIND_INTEGER, NL_FOR_HOLOGRAM, AT(iterations), NULL, NULL, 0, 10000,
         "Steps of refinement; 0 encodes the plain wavefront. Default 24 for encode=phase, and 32 for encode=binary."},
    [NL_KEY_EXPOSURE] = {"exposure", NL_KIND_HELD, NL_FOR_HOLOGRAM, AT(exposure), NULL, NULL, NL_LEAST_EXPOSURE, 1e12,
                         "One amplitude-scale for every scene, so that a sequence keeps its brightness on the panel. "
                         "hold takes the largest that any scene of the call needs. each gives every scene its own. "
                         "Default: each; but a stream takes what a white frame needs."},
    [NL_KEY_CARRIER] = {"carrier", NL_KIND_ANGLES, NL_FOR_BOTH | NL_RECORDED | NL_IF_GIVEN, AT(carrier), NULL, NULL,
                        -90, 90,
                        "Tilts the picture's light to the right and down. Default 0,0; amplitude and binary get about "
                        "half the largest angle."},
    [NL_KEY_FILTER] = {"filter", NL_KIND_RADIUS, NL_FOR_BOTH | NL_RECORDED | NL_IF_GIVEN, AT(filter), NULL, NULL, 0.01,
                       1.5,
                       "The radius of a round Fourier stop about the carrier, as a fraction of Nyquist. Default: what "
                       "the encoding needs."},
    [NL_KEY_BITS] = {"bits", NL_KIND_INTEGER, NL_FOR_BOTH | NL_RECORDED, AT(bits), NULL, NULL, 1, 16,
                     "Of a hologram's sample. Default 8, 16 for encode=complex, or what the response table needs."},
    [NL_KEY_TWO_PI] = {"two-pi", NL_KIND_STROKES, CALIBRATION, AT(two_pi), NULL, NULL, 0.25, 1 << 18,
                       "The grey level that delays light by 2 pi, or the delay of the panel's whole range. Default: "
                       "one past the highest level."},
    [NL_KEY_RESPONSE] = {"response", NL_KIND_FILES, CALIBRATION, AT(response), NULL, NULL, 0, 0,
                         "A table of the drive value to write for each grey level."},
    [NL_KEY_FLATNESS] = {"flatness", NL_KIND_FILES, CALIBRATION, AT(flatness), NULL, NULL, 0, 0,
                         "A phase image of the panel's size, which is added to the hologram."},
    [NL_KEY_INVERT] = {"invert", NL_KIND_SWITCHES, CALIBRATION, AT(invert), NULL, NULL, 0, 0,
                       "For a panel on which more grey is less delay, or less light."},
    [NL_KEY_PALETTE] = {"palette", NL_KIND_SWITCH, NL_FOR_HOLOGRAM, AT(palette), NULL, NULL, 0, 0,
                        "Gives the image a palette of all 256 greys, for an 8-bit BMP."},
    [NL_KEY_PROPAGATION] = {"propagation", NL_KIND_CHOICE, NL_FOR_BOTH | NL_RECORDED, AT(propagation), "exact",
                            "exact|fresnel", 0, 0, "The angular spectrum, or its paraxial form."},
    [NL_KEY_METHOD] =
        {"method", NL_KIND_CHOICE, NL_FOR_HOLOGRAM, AT(method), "auto", "auto|lut|fft", 0, 0,
         "lut: tables all the way to the panel. fft: one FFT a plane. auto: the fastest of those, or tables "
         "to nearby planes and then FFT hops."},
    [NL_KEY_TOLERANCE] = {"tolerance", NL_KIND_NUMBER, NL_FOR_HOLOGRAM, AT(tolerance), "2e-3", NULL, NL_LEAST_TOLERANCE,
                          0.1, "The wavefront's relative L2 error."},
    [NL_KEY_SCORE] = {"score", NL_KIND_SWITCH, NL_FOR_HOLOGRAM, AT(score), "true", NULL, 0, 0,
                      "Records the simulated PSNR and share of light. Without refinement, false saves a replay."},
    [NL_KEY_FOCUS] = {"focus", NL_KIND_FOCUS, NL_FOR_PREVIEW, AT(focus), NULL, NULL, -1000, 1000,
                      "The distance to look at, or a sweep of N frames from A to B. Default: the middle of the scene."},
    [NL_KEY_SHOW] = {"show", NL_KIND_CHOICE, NL_FOR_PREVIEW, AT(show), "light", "light|phase", 0, 0,
                     "The light that the panel forms, or the hologram's phase on a cyclic colour map with a legend."},
    [NL_KEY_AMPLITUDE_SCALE] = {"amplitude-scale", NL_KIND_NUMBERS, NL_FOR_PREVIEW | NL_RECORDED, AT(amplitude_scale),
                                NULL, NULL, 0, 1e12,
                                "The amplitude that full transmission stands for, white being 1. Default: the file's, "
                                "or else what gives mid-grey on average."},
    [NL_KEY_BACKEND] = {"backend", NL_KIND_CHOICE, NL_FOR_BOTH, AT(backend), "auto", "auto|cpu|cuda", 0, 0,
                        "auto takes a usable GPU from 512x512 pixels up. cuda never falls back. cpu never loads CUDA."},
    [NL_KEY_VERBOSE] = {"verbose", NL_KIND_SWITCH, NL_FOR_BOTH, AT(verbose), NULL, NULL, 0, 0,
                        "Prints the device, the plan, each stage's time and the simulated quality on standard error."},
    [NL_KEY_HELP] = {"help", NL_KIND_SWITCH, NL_FOR_BOTH, AT(help), NULL, NULL, 0, 0,
                     "Prints the options and leaves the images as they are."},
};
