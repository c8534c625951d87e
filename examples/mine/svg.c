/* Draws each method's explored cells and route side by side, and below them each of its legs. */
#include "mine/result.h"

#include <inttypes.h>
#include <math.h>

enum { PANEL = 300, GAP = 20, HEADING = 46, LEGEND = 34, MOST_NUMBERED = 64 };
enum { LEGS_ACROSS = 3, LEG = 96, LEG_GAP = 6, LEG_HEADING = 18 };

/* With `mask` 0, this asks for rock. */
static bool cell_has(const walk *w, int row, int column, int mask)
{
    if (row >= w->size || column >= w->size)
        return false;
    return mask ? *mark_at(w, row, column) & mask
                : bough_mine_cell(w->mine, row, column) == BOUGH_MINE_ROCK;
}

/* Neighbouring cells become one stroke, which keeps a large mine's file small. A stroke covers its
 * cells, or with `link` joins their centres. */
static void write_runs(FILE *out, const walk *w, int mask, bool down, bool link)
{
    for (int line = 0; line < w->size; line++)
        for (int start = 0, end = 0; start < w->size; start = ++end) {
            while (down ? cell_has(w, end, line, mask) : cell_has(w, line, end, mask))
                end++;
            if (end > start && down)
                fprintf(out, "M%d.5 %d.5v%d", line, start, end - start);
            else if (end > start)
                fprintf(out, "M%d%s %d.5h%d", start, link ? ".5" : "", line, end - start);
        }
}

static void write_arrows(FILE *out, const walk *w, double pixel)
{
    static const int angles[] = {-90, 180, 0, 90};
    int spacing = (int)fmax(2, 24 * pixel);
    for (int row = 0; row < w->size; row++)
        for (int column = (spacing - row % spacing) % spacing; column < w->size; column += spacing)
            if (heading_at(w, row, column) != NO_HEADING)
                fprintf(out,
                        "<path d=\"M-1-1L1.2 0-1 1z\" fill=\"#d62839\" transform=\"translate(%d.5 "
                        "%d.5) rotate(%d) scale(%.2f)\"/>\n",
                        column, row, angles[heading_at(w, row, column)], fmax(0.28, 2.5 * pixel));
}

static void write_order(FILE *out, const walk *w, double pixel)
{
    double cell = 1 / pixel;
    for (uint32_t i = 0; i < w->gold && w->gold <= MOST_NUMBERED; i++) {
        uint32_t row = w->taken[i] / (uint32_t)w->size;
        uint32_t column = w->taken[i] % (uint32_t)w->size;
        fprintf(out,
                "<g transform=\"translate(%u.5 %u.5) scale(%f)\"><circle r=\"%.1f\" "
                "fill=\"#ffc61a\" stroke=\"#6b4e00\" stroke-width=\"0.7\"/><text y=\"3.2\" "
                "font-size=\"9\" text-anchor=\"middle\" fill=\"#000000\">%u</text></g>\n",
                column, row, pixel, fmax(6.5, 0.36 * cell), i + 1);
    }
}

static void write_gold(FILE *out, const walk *w, double pixel)
{
    for (int row = 0; row < w->size; row++)
        for (int column = 0; column < w->size; column++)
            if (bough_mine_cell(w->mine, row, column) == BOUGH_MINE_GOLD)
                fprintf(out,
                        "<circle cx=\"%d.5\" cy=\"%d.5\" r=\"%.2f\" fill=\"%s\" stroke=\"#6b4e00\" "
                        "stroke-width=\"%.3f\"/>\n",
                        column, row, fmax(0.36, 1.5 * pixel),
                        *mark_at(w, row, column) & GOLD_TAKEN ? "#ffc61a" : "#ffffff", 0.7 * pixel);
}

static void write_map(FILE *out, const walk *w, int x, int y, int side, int start)
{
    double pixel = (double)w->size / side;
    fprintf(out, "<g transform=\"translate(%d %d) scale(%f)\" fill=\"none\">\n", x, y, 1 / pixel);
    fprintf(out, "<rect width=\"%d\" height=\"%d\" fill=\"#faf6ec\"/>\n", w->size, w->size);
    fprintf(out, "<path shape-rendering=\"crispEdges\" stroke=\"#bcdcf5\" d=\"");
    write_runs(out, w, EXPLORED, false, false);
    fprintf(out, "\"/>\n<path shape-rendering=\"crispEdges\" stroke=\"#55504a\" d=\"");
    write_runs(out, w, 0, false, false);
    fprintf(out,
            "\"/>\n<path stroke=\"#d62839\" stroke-linecap=\"round\" stroke-width=\"%.2f\" d=\"",
            fmax(0.22, pixel));
    write_runs(out, w, 1 << BOUGH_MINE_RIGHT, false, true);
    write_runs(out, w, 1 << BOUGH_MINE_DOWN, true, true);
    fprintf(out, "\"/>\n");
    write_arrows(out, w, pixel);
    write_gold(out, w, pixel);
    fprintf(out, "<circle cx=\"%d.5\" cy=\"%d.5\" r=\"%.2f\" fill=\"#1b9e4b\"/>\n", start % w->size,
            start / w->size, fmax(0.42, 3 * pixel));
    if (side == PANEL)
        write_order(out, w, pixel);
    fprintf(out, "</g>\n");
}

static int legs_shown(const result *r)
{
    const bough_mine_report *report = &r->report;
    bool ends_at_gold =
        report->steps == 0 || report->actions[report->steps - 1] == BOUGH_MINE_PICK_UP;
    return r->explorers ? (int)fmin(report->gold + !ends_at_gold, MOST_LEGS) : 0;
}

/* Each begins on a clean map, where the last one ended. */
static void write_legs(FILE *out, const result *r, int x)
{
    walk w = begin_walk(r->walk.mine);
    uint64_t step = 0;
    for (int leg = 0; leg < legs_shown(r); leg++) {
        int start = w.row * w.size + w.column;
        int explored = 0;
        for (int cell = 0; cell < w.size * w.size; cell++) {
            w.marks[cell] = r->explorers[cell] >> leg & 1 ? EXPLORED : 0;
            explored += w.marks[cell] != 0;
        }
        while (step < r->report.steps && w.gold == (uint32_t)leg)
            follow_action(&w, r->report.actions[step++]);
        int left = x + leg % LEGS_ACROSS * (LEG + LEG_GAP);
        int top = HEADING + PANEL + LEGEND + leg / LEGS_ACROSS * (LEG + LEG_HEADING) + LEG_HEADING;
        fprintf(out, "<text x=\"%d\" y=\"%d\" font-size=\"10\">leg %d: %d cells</text>\n", left,
                top - 4, leg + 1, explored);
        write_map(out, &w, left, top, LEG, start);
    }
    end_walk(&w);
}

static void write_panel(FILE *out, const result *r, int x)
{
    fprintf(out, "<text x=\"%d\" y=\"22\" font-size=\"17\" font-weight=\"bold\">%s%s</text>\n", x,
            r->method, r->report.optimal ? " (proven)" : "");
    fprintf(out,
            "<text x=\"%d\" y=\"39\">%u gold, %" PRIu64 " moves, %" PRIu64 " explored</text>\n", x,
            r->report.gold, r->report.moves, r->report.explored);
    write_map(out, &r->walk, x, HEADING, PANEL, 0);
    if (r->explorers)
        write_legs(out, r, x);
}

static void write_legend(FILE *out)
{
    static const char *const keys[][2] = {{"#1b9e4b", "start"},
                                          {"#d62839", "route"},
                                          {"#ffc61a", "gold"},
                                          {"#55504a", "rock"},
                                          {"#bcdcf5", "explored"}};
    for (int i = 0, y = HEADING + PANEL + 12; i < (int)(sizeof keys / sizeof *keys); i++)
        fprintf(out,
                "<rect x=\"%d\" y=\"%d\" width=\"11\" height=\"11\" fill=\"%s\"/><text x=\"%d\" "
                "y=\"%d\">%s</text>\n",
                GAP + 58 * i, y, keys[i][0], GAP + 58 * i + 15, y + 10, keys[i][1]);
}

typedef struct gallery {
    const result *results;
    int count;
} gallery;

static bough_status write_gallery(void *user, void *file, bough_error *error)
{
    (void)error;
    const gallery *g = user;
    int width = g->count * (PANEL + GAP) + GAP;
    int legs = 0;
    for (int i = 0; i < g->count; i++)
        legs = (int)fmax(legs, legs_shown(&g->results[i]));
    int leg_rows = (legs + LEGS_ACROSS - 1) / LEGS_ACROSS;
    int height = HEADING + PANEL + LEGEND + leg_rows * (LEG + LEG_HEADING) + (legs ? GAP : 0);
    fprintf(file,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d "
            "%d\" "
            "font-family=\"sans-serif\" font-size=\"12\">\n<rect width=\"100%%\" height=\"100%%\" "
            "fill=\"#ffffff\"/>\n",
            width, height, width, height);
    for (int i = 0; i < g->count; i++)
        write_panel(file, &g->results[i], GAP + i * (PANEL + GAP));
    write_legend(file);
    fprintf(file, "</svg>\n");
    return BOUGH_OK;
}

bool write_svg(const char *path, const result *results, int count)
{
    bough_error error;
    return !bough_write_output(path, write_gallery, &(gallery){results, count}, &error) ||
           !bough_complain("%s", error.message);
}
