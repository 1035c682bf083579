/* nlholo-samples DIR: renders the sample pictures into DIR. */
#include <limits.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/samples.h"
#include "pictures.h"

typedef vec painter(double x, double y);

static png_byte to_byte(double light)
{
    return (png_byte)lroundf(255 * nl_srgb_of_amplitude((float)sqrt(fmax(light, 0))));
}

/* Averages a lattice on which no two samples share a row or a column, and stops early where the first four agree. */
static vec antialias(painter *paint, int x, int y)
{
    static const int rows[16] = {9, 3, 6, 12, 0, 10, 13, 7, 15, 5, 2, 8, 4, 14, 11, 1};
    static const int columns[16] = {0, 6, 15, 9, 2, 4, 13, 11, 3, 1, 12, 7, 8, 5, 14, 10};
    vec sum = {0, 0, 0};
    double squares = 0;
    for (int i = 0; i < 16; i++) {
        vec colour = paint(x + (columns[i] + 0.5) / 16, y + (rows[i] + 0.5) / 16);
        sum = add(sum, colour);
        squares += dot(colour, colour);
        if (i == 3 && 4 * squares < 1.0005 * dot(sum, sum))
            return scale(sum, 1.0 / 4);
    }
    return scale(sum, 1.0 / 16);
}

static void render_colour(painter *paint, png_byte pixels[HEIGHT][WIDTH * 3])
{
#pragma omp parallel for schedule(dynamic)
    for (int y = 0; y < HEIGHT; y++) {
        png_byte *out = pixels[y];
        for (int x = 0; x < WIDTH; x++) {
            vec colour = antialias(paint, x, y);
            *out++ = to_byte(colour.x);
            *out++ = to_byte(colour.y);
            *out++ = to_byte(colour.z);
        }
    }
}

/* Grey is linear in 1 / distance, as defocus is. One sample a pixel: an average across an edge is on no surface. */
static void render_depth(png_byte pixels[HEIGHT][WIDTH * 3])
{
    static double nearness[HEIGHT][WIDTH];
    double low = INFINITY;
    double high = 0;
#pragma omp parallel for schedule(dynamic) reduction(min : low) reduction(max : high)
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            nearness[y][x] = 1 / still_life_depth(x + 0.5, y + 0.5);
            low = lesser(low, nearness[y][x]);
            high = greater(high, nearness[y][x]);
        }
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            pixels[y][x] = (png_byte)lround(255 * (nearness[y][x] - low) / (high - low));
}

/* Grey is depth, which is data, so it gets no colour space; png_image_write_to_file would always add one. */
static bool encode_png(png_structp png, png_infop info, FILE *file, int type, png_byte pixels[HEIGHT][WIDTH * 3])
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_init_io(png, file);
    png_set_compression_level(png, 9);
    png_set_IHDR(png, info, WIDTH, HEIGHT, 8, type, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    if (type == PNG_COLOR_TYPE_RGB)
        png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_write_info(png, info);
    for (int y = 0; y < HEIGHT; y++)
        png_write_row(png, pixels[y]);
    png_write_end(png, info);
    return true;
}

static bool write_png(const char *directory, const char *name, int type, png_byte pixels[HEIGHT][WIDTH * 3])
{
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/%s", directory, name) >= PATH_MAX) {
        fputs("nlholo-samples: the directory's name is too long\n", stderr);
        return false;
    }
    FILE *file = fopen(path, "wb");
    if (!file) {
        perror(path);
        return false;
    }
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    bool encoded = info && encode_png(png, info, file, type, pixels);
    png_destroy_write_struct(&png, &info);
    if (fclose(file) == 0 && encoded)
        return true;
    fprintf(stderr, "nlholo-samples: cannot write %s\n", path);
    return false;
}

int main(int argc, char **argv)
{
    static png_byte pixels[HEIGHT][WIDTH * 3];
    if (argc != 2) {
        fputs("usage: nlholo-samples DIR\n", stderr);
        return EXIT_FAILURE;
    }
    render_colour(landscape_colour, pixels);
    if (!write_png(argv[1], "picture.png", PNG_COLOR_TYPE_RGB, pixels))
        return EXIT_FAILURE;
    render_colour(still_life_colour, pixels);
    if (!write_png(argv[1], "scene.png", PNG_COLOR_TYPE_RGB, pixels))
        return EXIT_FAILURE;
    render_depth(pixels);
    return write_png(argv[1], "scene-depth.png", PNG_COLOR_TYPE_GRAY, pixels) ? EXIT_SUCCESS : EXIT_FAILURE;
}
