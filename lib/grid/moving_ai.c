/* The maps and scenarios of Sturtevant's Moving AI benchmarks. */
#include "base/sized.h"
#include "grid/grid.h"

#include <stdlib.h>

enum { WATER = 1, NUMBERS = 7 };

static bough_status refuse_map(const bough_reader *reader, bough_error *error)
{
    bough_error_locate(error, bough_reader_line_number(reader), 0);
    return BOUGH_ERROR_INPUT;
}

/* The next line that is not blank, without its indentation. */
static bough_status next_line(bough_reader *reader, const char **line, bough_error *error)
{
    bough_status status;
    while (!(status = bough_reader_line(reader, line, error)) && !*(*line += strspn(*line, " \t")))
        continue;
    return status;
}

/* Takes a word in either case off the front of the line. */
static bool take_map_word(const char **line, const char *word)
{
    size_t length = 0;
    while (word[length] && ((*line)[length] | 0x20) == word[length])
        length++;
    *line += word[length] ? 0 : length;
    return !word[length];
}

static uint32_t map_side_in(const char *text)
{
    long side = strtol(text, NULL, 10);
    return side > 0 && side <= BOUGH_MAX_GRID_SIDE ? (uint32_t)side : 0;
}

static bough_status read_map_head(bough_reader *reader, bough_grid_options *o, bough_error *error)
{
    const char *line;
    bough_status status;
    o->width = o->height = 0;
    while (!(status = next_line(reader, &line, error)) && !take_map_word(&line, "map")) {
        if (take_map_word(&line, "width"))
            o->width = map_side_in(line);
        else if (take_map_word(&line, "height"))
            o->height = map_side_in(line);
    }
    if (status != BOUGH_END && (status || (o->width && o->height)))
        return status;
    bough_fail(error, BOUGH_ERROR_INPUT,
               "expected a width and a height from 1 to %d, and then \"map\"", BOUGH_MAX_GRID_SIDE);
    return refuse_map(reader, error);
}

/* Whatever is not ground, swamp or water is in the way. */
static bough_status read_row(bough_reader *reader, bough_grid *g, int y, bough_error *error)
{
    static const bool is_passable[256] = {['.'] = true, ['G'] = true, ['S'] = true, ['W'] = true};
    const char *line = "";
    bough_status status = next_line(reader, &line, error);
    if (status && status != BOUGH_END)
        return status;
    size_t length = status ? 0 : strcspn(line, " \t");
    if (length != (size_t)g->width) {
        bough_fail(error, BOUGH_ERROR_INPUT, "row %d of %d has %zu cells, but the width is %d",
                   y + 1, g->height, length, g->width);
        return refuse_map(reader, error);
    }
    size_t first = cell_index(g, (bough_cell){0, y});
    for (size_t x = 0; x < length; x++)
        bough_grid_put(g, first + x, is_passable[(unsigned char)line[x]] ? 1 : INFINITY,
                       line[x] == 'W' ? WATER : 0);
    return BOUGH_OK;
}

/* Scenarios may follow a map in one stream, but another row may not. */
static bough_status check_end_of_map(bough_reader *reader, const bough_grid *g, bough_error *error)
{
    const char *line;
    bough_status status = next_line(reader, &line, error);
    if (status)
        return status == BOUGH_END ? BOUGH_OK : status;
    size_t cells = strspn(line, ".G@OTSW");
    if (line[cells + strspn(line + cells, " \t")]) {
        bough_reader_put_back(reader, line);
        return BOUGH_OK;
    }
    bough_fail(error, BOUGH_ERROR_INPUT, "the map has more rows than its height of %d", g->height);
    return refuse_map(reader, error);
}

bough_status bough_grid_read(bough_reader *reader, const bough_grid_options *options,
                             bough_grid **grid, bough_error *error)
{
    bough_grid_options o;
    if (grid)
        *grid = NULL;
    if (!reader || !grid)
        return bad_argument(error, "reading a map needs a reader, and a place for the grid");
    bough_status status = bough_struct_read(&o, sizeof o, options, "bough_grid_options", error);
    o.size = sizeof o;
    if (status || (status = read_map_head(reader, &o, error)) ||
        (status = bough_grid_create(&o, grid, error)))
        return status;
    for (int y = 0; y < (int)o.height && !status; y++)
        status = read_row(reader, *grid, y, error);
    if (!status && !(status = check_end_of_map(reader, *grid, error)))
        return BOUGH_OK;
    bough_grid_destroy(*grid);
    *grid = NULL;
    return status;
}

typedef struct number {
    double value;
    int decimals;
} number;

/* Not strtod, which depends on the locale. */
static bool read_number(const char *word, size_t length, number *n)
{
    double unit = 1;
    bool is_past_point = false;
    *n = (number){0};
    for (const char *at = word; at < word + length; at++) {
        if (*at == '.' && !is_past_point) {
            is_past_point = true;
            continue;
        }
        if (*at < '0' || *at > '9')
            return false;
        n->value = 10 * n->value + (*at - '0');
        n->decimals += is_past_point;
        unit *= is_past_point ? 10 : 1;
    }
    n->value /= unit;
    return n->value < 1e9;
}

/* The map's name may hold spaces, so a line is read from its end. */
static bool read_numbers(const char *line, number numbers[NUMBERS])
{
    const char *end = line + strlen(line);
    for (int i = NUMBERS; i-- > 0;) {
        while (end > line && strchr(" \t", end[-1]))
            end--;
        const char *word = end;
        while (word > line && word[-1] != ' ' && word[-1] != '\t')
            word--;
        if (word == end || !read_number(word, (size_t)(end - word), &numbers[i]))
            return false;
        end = word;
    }
    return true;
}

static bough_cell cell_of(const number pair[2])
{
    return (bough_cell){(int32_t)pair[0].value, (int32_t)pair[1].value};
}

bough_status bough_grid_read_scenario(bough_reader *reader, bough_scenario *scenario,
                                      bough_error *error)
{
    const char *line;
    number n[NUMBERS];
    if (!reader || !scenario)
        return bad_argument(error, "reading a scenario needs a reader, and a place for it");
    bough_status status = check_output(scenario, "bough_scenario", error);
    while (!status && !(status = next_line(reader, &line, error)) &&
           take_map_word(&line, "version"))
        continue;
    if (status)
        return status;
    if (!read_numbers(line, n)) {
        bough_fail(error, BOUGH_ERROR_INPUT,
                   "expected a bucket, a map, its width and height, two cells and a length");
        return refuse_map(reader, error);
    }
    /* A length is as exact as its last digit, but a whole one is a sum of straight steps. */
    static const double last_digit[] = {1e-4, 1e-1, 1e-2, 1e-3, 1e-4};
    number length = n[NUMBERS - 1];
    bough_scenario read = {.map_size = cell_of(n),
                           .start = cell_of(n + 2),
                           .goal = cell_of(n + 4),
                           .length = length.value,
                           .tolerance =
                               last_digit[min_int(length.decimals, 4)] + 1e-5 * length.value};
    bough_struct_write(scenario, &read, sizeof read);
    return BOUGH_OK;
}
