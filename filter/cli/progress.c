#include "cli/progress.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include "core/system.h"

enum { BAR = 24 };

static const double REDRAW_SECONDS = 0.1;

static void draw(nl_progress *p)
{
    static const char FULL[BAR + 1] = "########################";
    p->drawn = nl_seconds();
    double rate = (double)p->worked / (p->drawn - p->started);
    char line[160];
    int length = snprintf(line, sizeof line, "%s [%-*.*s] %zu/%zu", p->title, BAR, (int)(BAR * p->done / p->total),
                          FULL, p->done, p->total);
    if (p->worked > 0) {
        long left = (long)((double)(p->total - p->done) / rate + 0.5);
        snprintf(line + length, sizeof line - (size_t)length, "  %.*f/s  %ld:%02ld:%02ld left", rate < 10 ? 2 : 0, rate,
                 left / 3600, left / 60 % 60, left % 60);
    }
    /* A line that wraps could not be drawn over. */
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    fprintf(stderr, "\r%.*s\033[K", window.ws_col > 0 ? window.ws_col - 1 : (int)sizeof line, line);
    p->showing = true;
}

nl_progress nl_progress_start(const char *title, size_t total)
{
    nl_progress progress = {title, .total = total, .started = nl_seconds(),
                            .wanted = total > 0 && isatty(STDERR_FILENO)};
    if (progress.wanted)
        draw(&progress);
    return progress;
}

void nl_progress_step(nl_progress *progress, bool worked)
{
    progress->done++;
    progress->worked += worked;
    if (progress->worked == 0)
        progress->started = nl_seconds();
    if (progress->wanted && (!progress->showing || nl_seconds() - progress->drawn > REDRAW_SECONDS))
        draw(progress);
}

void nl_progress_hide(nl_progress *progress)
{
    if (progress->showing)
        fputs("\r\033[K", stderr);
    progress->showing = false;
}

void nl_progress_end(nl_progress *progress)
{
    if (!progress->wanted)
        return;
    draw(progress);
    fputc('\n', stderr);
}
