/* Makes three holograms of a moving disc, and saves them in the current folder.

   cc example.c $(pkg-config --cflags --libs nlholo) -o example */
#include <nlholo.h>
#include <stdio.h>

enum { WIDTH = 320, HEIGHT = 180, RADIUS = 40 };

static void draw_disc(uint8_t grey[HEIGHT][WIDTH], int centre)
{
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            grey[y][x] = (x - centre) * (x - centre) + (y - HEIGHT / 2) * (y - HEIGHT / 2) < RADIUS * RADIUS ? 255 : 64;
}

int main(void)
{
    const char *settings[] = {"size=320x180", "distance=40mm", NULL};
    nlholo_error error;
    nlholo_plan *plan = nlholo_plan_new(&(nlholo_setup){.settings = settings}, &error);
    bool done = plan != NULL;

    for (int frame = 0; done && frame < 3; frame++) {
        static uint8_t grey[HEIGHT][WIDTH];
        draw_disc(grey, 100 + 60 * frame);
        nlholo_image picture = {.samples = grey, .width = WIDTH, .height = HEIGHT, .channels = 1, .type = NLHOLO_UINT8};
        const nlholo_image *hologram = NULL; /* hologram->samples is what the panel is to show */
        char path[32];
        snprintf(path, sizeof path, "disc-%d.png", frame);
        done = nlholo_plan_run(plan, &picture, 1, &hologram, &error) > 0 && nlholo_image_save(hologram, path, &error);
    }

    if (!done)
        fprintf(stderr, "%s\n", error.message);
    nlholo_plan_free(plan);
    return !done;
}
