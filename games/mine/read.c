/* Reads a mine as people save it: with any separators, perhaps a title, perhaps no size line. */
#include "common/text.h"
#include "mine/mine.h"

typedef struct row {
    uint8_t cells[BOUGH_MINE_MAX_SIZE];
    uint32_t width;
    uint32_t line;
    uint32_t unknown_count, cells_before_unknown;
    bough_error unknown; /* about the first symbol that is not a cell */
} row;

typedef struct parser {
    bough_reader *reader;
    const bough_allocator *allocator;
    bough_mine *mine;
    uint32_t rows;
    const char *text; /* the current line, or NULL at the end */
    row row;          /* that line, read as a row */
    row title;        /* the last one, in case it was a row with a slip in it */
    bough_error *error;
} parser;

#define FAIL(p, line, ...)                                   \
    (bough_fail((p)->error, BOUGH_ERROR_INPUT, __VA_ARGS__), \
     bough_error_locate((p)->error, line, 0), BOUGH_ERROR_INPUT)

static const char *skip_separators(const char *text)
{
    while (is_one_of(*(text = skip_spaces(text)), ",;\""))
        text++;
    return text;
}

static void scan_row(parser *p)
{
    row *r = &p->row;
    r->width = r->unknown_count = 0;
    r->line = bough_reader_line_number(p->reader);
    for (const char *at = p->text; *(at = skip_separators(at)) && *at != '#';) {
        int length = 1;
        while ((at[length] & 0xc0) == 0x80)
            length++;
        bool is_gold = *at == '*' || strncmp(at, "\u2217", 3) == 0 || strncmp(at, "\uff0a", 3) == 0;
        if (!is_gold && !is_one_of(*at, "01") && r->unknown_count++ == 0) {
            r->cells_before_unknown = r->width;
            bough_fail(&r->unknown, BOUGH_ERROR_INPUT,
                       "unknown symbol \"%.*s\"; a cell is 0, 1 or *", length, at);
            bough_error_locate(&r->unknown, r->line, bough_reader_column(p->reader, at));
        }
        if (r->width < BOUGH_MINE_MAX_SIZE)
            r->cells[r->width] = is_gold ? GOLD : *at == '1';
        r->width++;
        at += length;
    }
}

/* Moves to the next line that is neither blank nor a comment. */
static bough_status advance(parser *p)
{
    do {
        bough_status status = bough_reader_line(p->reader, &p->text, p->error);
        if (status) {
            p->text = NULL;
            return status == BOUGH_END ? BOUGH_OK : status;
        }
        scan_row(p);
    } while (p->row.width == 0);
    return BOUGH_OK;
}

/* Whether the line is only a number, perhaps after "Size:", or the same one twice as width and
 * height. One that cannot be a size is given as 0. */
static bool is_number(const char *text, uint32_t *size)
{
    text = skip_separators(text);
    if (skip_prefix(&text, "size"))
        text = skip_separators(skip_spaces(text) + is_one_of(*skip_spaces(text), ":="));
    bool negative = *text == '-';
    text += is_one_of(*text, "+-");
    if (!read_number(&text, UINT32_MAX, size))
        return false;
    uint32_t fraction = 0;
    if (*text == '.' && is_digit(*++text))
        read_number(&text, 1, &fraction);
    *size = negative || fraction ? 0 : *size;
    text = skip_separators(text);
    const char *again = text;
    uint32_t height;
    if (skip_prefix(&again, "x") || skip_prefix(&again, "×"))
        again = skip_spaces(again);
    if (*size > 1 && read_number(&again, UINT32_MAX, &height) && height == *size)
        text = skip_separators(again);
    return !*text || *text == '#';
}

static bough_status begin_mine(parser *p, uint32_t size, uint32_t line)
{
    if (size == 0)
        return FAIL(p, line, "the size must be a whole number, and at least 1");
    bough_status status = bough_mine_carve(size, p->allocator, &p->mine, p->error);
    if (status == BOUGH_ERROR_LIMIT)
        bough_error_locate(p->error, line, 0);
    return status;
}

static bough_status refuse_symbol(const parser *p, const row *r)
{
    if (p->error)
        *p->error = r->unknown;
    return BOUGH_ERROR_INPUT;
}

static bough_status add_row(parser *p, const row *r)
{
    uint32_t size = p->mine->size;
    if (p->rows == size)
        return FAIL(p, r->line, "an extra row: the mine has only %u", size);
    if (r->unknown_count)
        return refuse_symbol(p, r);
    if (r->width != size)
        return FAIL(p, r->line, "the row is too %s: it has %u cells, not %u",
                    r->width < size ? "short" : "long", r->width, size);
    if (p->rows == 0 && r->cells[0] == ROCK)
        return FAIL(p, r->line, "the start, at the top left, is rock");
    bough_mine_set_row(p->mine, p->rows++, r->cells);
    return BOUGH_OK;
}

static bough_status begin_with_row(parser *p, const row *first)
{
    bool title_was_row = p->title.unknown_count && p->title.width >= first->width &&
                         2 * p->title.unknown_count <= first->width &&
                         p->title.width <= first->width + 1;
    bool had_remark = p->title.unknown_count && p->title.cells_before_unknown == first->width &&
                      first->width > 1 && p->title.cells[0] != GOLD;
    if (title_was_row || had_remark)
        return refuse_symbol(p, &p->title);
    bough_status status = begin_mine(p, first->width, first->line);
    return status ? status : add_row(p, first);
}

/* A first line such as "10" could be a size or a row, and the line below it decides. */
static bough_status begin_with_number(parser *p, uint32_t size)
{
    row first = p->row;
    bough_status status = advance(p);
    if (status)
        return status;
    uint32_t below = p->text ? p->row.width : 0;
    bool could_be_row = !first.unknown_count && first.width > 1 && below > 0 && below != size;
    if (could_be_row && (below == first.width || first.cells[0] == FREE))
        return begin_with_row(p, &first);
    return begin_mine(p, size, first.line);
}

/* A line of stars that no row like it follows only decorates a title. */
static bool is_banner(const parser *p, const row *r)
{
    for (uint32_t i = 0; i < r->width && i < BOUGH_MINE_MAX_SIZE; i++)
        if (r->cells[i] != GOLD)
            return false;
    return p->text && (p->row.unknown_count || p->row.width != r->width);
}

/* Leaves the parser at the first row that has not been added. */
static bough_status read_heading(parser *p)
{
    bough_status status = advance(p);
    while (!status && p->text) {
        uint32_t size;
        if (is_number(p->text, &size))
            return begin_with_number(p, size);
        row first = p->row;
        if ((status = advance(p)))
            return status;
        if (!first.unknown_count && !is_banner(p, &first))
            return begin_with_row(p, &first);
        p->title = first;
    }
    if (status)
        return status;
    return p->title.unknown_count ? refuse_symbol(p, &p->title)
                                  : FAIL(p, 1, "the file holds no mine");
}

static bough_status read_mine(parser *p)
{
    bough_status status = read_heading(p);
    while (!status && p->text && !(status = add_row(p, &p->row)))
        status = advance(p);
    if (!status && p->rows < p->mine->size)
        return FAIL(p, bough_reader_line_number(p->reader),
                    "rows are missing: the file ends after %u of %u", p->rows, p->mine->size);
    return status;
}

bough_status bough_mine_read(bough_reader *reader, const bough_allocator *allocator,
                             bough_mine **mine, bough_error *error)
{
    if (!reader || !mine)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT,
                          "reading a mine needs a reader and a place for it");
    parser p = {.reader = reader, .allocator = allocator, .error = error};
    bough_status status = read_mine(&p);
    if (status)
        bough_mine_destroy(p.mine);
    *mine = status ? NULL : p.mine;
    return status;
}
