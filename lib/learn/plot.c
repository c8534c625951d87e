/* Only whole numbers are written, which no locale changes. */
#include "base/text.h"
#include "learn/journal.h"

#include <math.h>

enum {
    WIDTH = 640,
    HEIGHT = 380,
    LEFT = 64,
    RIGHT = WIDTH - 28,
    TOP = 64,
    BOTTOM = HEIGHT - 52,
    MOST_TICKS = 6
};

typedef struct axis {
    double low, high, step;
    int from, to; /* pixels */
} axis;

/* Steps are 1, 2 or 5 times a power of ten. */
static axis axis_over(double low, double high, int from, int to)
{
    double step = 1;
    for (int i = 0; (high - low) / step > MOST_TICKS; i++)
        step *= i % 3 == 1 ? 2.5 : 2;
    return (axis){floor(low / step) * step, fmax(ceil(high / step), 1) * step, step, from, to};
}

static int pixel(const axis *a, double value)
{
    return a->from + (int)lround((value - a->low) / (a->high - a->low) * (a->to - a->from));
}

static void label(text_builder *out, int x, int y, const char *anchor, double number)
{
    bough_text_add(out, "<text x='%d' y='%d' text-anchor='%s'>%.0f</text>\n", x, y, anchor,
                   number + 0.0);
}

static void draw_axes(text_builder *out, const axis *x, const axis *y)
{
    for (int i = 0; x->low + i * x->step <= x->high; i++)
        label(out, pixel(x, x->low + i * x->step), BOTTOM + 20, "middle", x->low + i * x->step);
    for (int i = 0; y->low + i * y->step <= y->high; i++) {
        double elo = y->low + i * y->step;
        bough_text_add(out, "<path d='M%d %dH%d' stroke='%s'/>\n", LEFT, pixel(y, elo), RIGHT,
                       elo == 0 ? "#777" : "#e2e2e2");
        label(out, LEFT - 8, pixel(y, elo) + 4, "end", elo);
    }
}

static void draw_matches(text_builder *out, const journal *j, const axis *x, const axis *y,
                         double unit)
{
    const gate_match *matches = matches_in(j);
    bough_text_add(out, "<path fill='none' stroke='#1f6fb2' stroke-width='2' d='M%d %d", LEFT,
                   pixel(y, 0));
    for (size_t i = 0; i < j->match_count; i++)
        if (matches[i].kept)
            bough_text_add(out, "L%d %d", pixel(x, (double)matches[i].milliseconds / unit),
                           pixel(y, (double)matches[i].best.elo));
    bough_text_add(out, "H%d'/>\n", pixel(x, (double)j->milliseconds / unit));
    for (size_t i = 0; i < j->match_count; i++)
        bough_text_add(out, "<path stroke='#1f6fb2' d='M%d %dV%d'/>\n",
                       pixel(x, (double)matches[i].milliseconds / unit),
                       pixel(y, (double)matches[i].best.low),
                       pixel(y, (double)matches[i].best.high));
    for (size_t i = 0; i < j->match_count; i++)
        bough_text_add(out, "<circle cx='%d' cy='%d' r='4' stroke='#1f6fb2' fill='%s'/>\n",
                       pixel(x, (double)matches[i].milliseconds / unit),
                       pixel(y, (double)matches[i].best.elo),
                       matches[i].kept ? "#1f6fb2" : "white");
}

bough_status bough_journal_plot(const journal *j, const char *path, budget *memory,
                                bough_error *error)
{
    bool in_minutes = j->milliseconds > 300000;
    double unit = in_minutes ? 60000 : 1000;
    double lowest = 0;
    double highest = 50;
    double latest = (double)j->milliseconds;
    for (size_t i = 0; i < j->match_count; i++) {
        lowest = fmin(lowest, (double)matches_in(j)[i].best.low);
        highest = fmax(highest, (double)matches_in(j)[i].best.high);
        latest = fmax(latest, (double)matches_in(j)[i].milliseconds);
    }
    axis x = axis_over(0, latest / unit, LEFT, RIGHT);
    axis y = axis_over(lowest, highest, BOTTOM, TOP);
    text_builder out = {.memory = memory};
    bough_text_add(&out,
                   "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' "
                   "font-family='sans-serif' font-size='13'>\n"
                   "<rect width='100%%' height='100%%' fill='white'/>\n"
                   "<text x='%d' y='26' font-size='17'>Elo over the fixed opponent: %+.0f</text>\n"
                   "<text x='%d' y='46' fill='#555'>The best network, with its 95%% interval. At a "
                   "hollow dot a new one failed its test.</text>\n"
                   "<text x='%d' y='%d' text-anchor='middle'>%s of learning</text>\n",
                   WIDTH, HEIGHT, LEFT, (double)rating_of_best(j).elo, LEFT, (LEFT + RIGHT) / 2,
                   HEIGHT - 10, in_minutes ? "minutes" : "seconds");
    draw_axes(&out, &x, &y);
    draw_matches(&out, j, &x, &y, unit);
    bough_text_add(&out, "</svg>\n");
    return bough_text_replace(&out, path, error);
}
