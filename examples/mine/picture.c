/* Follows a route over the mine, and draws it in the terminal. */
#include "mine/result.h"

#include <unistd.h>

enum { LARGEST_PIPED = 64, CELLS_PER_ARROW = 3 };

walk begin_walk(const bough_mine *mine)
{
    size_t size = bough_mine_size(mine);
    return (walk){.mine = mine,
                  .size = (int)size,
                  .marks = allocate(size * size, sizeof(uint16_t)),
                  .taken = allocate(bough_mine_gold(mine) + 1, sizeof(uint32_t)),
                  .battery = bough_mine_battery(mine)};
}

void end_walk(walk *w)
{
    free(w->marks);
    free(w->taken);
}

void follow_action(walk *w, int action)
{
    if (action == BOUGH_MINE_PICK_UP) {
        *mark_at(w, w->row, w->column) |= GOLD_TAKEN;
        w->battery += (uint64_t)BOUGH_MINE_BATTERIES_PER_GOLD * bough_mine_battery(w->mine);
        w->taken[w->gold++] = (uint32_t)(w->row * w->size + w->column);
        return;
    }
    *mark_at(w, w->row, w->column) |= (uint16_t)(1 << action | 1 << (LEAVES_AT + action));
    w->row += (action == BOUGH_MINE_DOWN) - (action == BOUGH_MINE_UP);
    w->column += (action == BOUGH_MINE_RIGHT) - (action == BOUGH_MINE_LEFT);
    *mark_at(w, w->row, w->column) |= (uint16_t)(1 << (BOUGH_MINE_DOWN - action));
    w->battery--;
    w->moves++;
}

int heading_at(const walk *w, int row, int column)
{
    int marks = *mark_at(w, row, column);
    for (int way = BOUGH_MINE_UP; way <= BOUGH_MINE_DOWN; way++)
        if (marks >> LEAVES_AT == 1 << way &&
            (marks & ON_ROUTE) == (1 << way | 1 << (BOUGH_MINE_DOWN - way)))
            return way;
    return NO_HEADING;
}

static int terminal_columns(int *rows)
{
    int columns;
    bough_terminal_size(&columns, rows);
    return isatty(STDOUT_FILENO) ? columns : 2 * LARGEST_PIPED + 2;
}

bool picture_fits(const bough_mine *mine, bool in_height)
{
    int rows;
    int size = (int)bough_mine_size(mine);
    return size + 2 <= terminal_columns(&rows) && (!in_height || size + 5 <= rows);
}

typedef struct style {
    bool unicode, colour, live;
    bool wide; /* two characters to a cell, which makes it about square */
} style;

static void print_glyph(const style *s, const char *colour, const char *unicode, const char *ascii)
{
    if (s->colour)
        printf("\033[%sm%s\033[m", colour, s->unicode ? unicode : ascii);
    else
        fputs(s->unicode ? unicode : ascii, stdout);
}

static void print_route_at(const walk *w, const style *s, int row, int column, int marks)
{
    static const char *const lines[] = {" ", "╵", "╴", "┘", "╶", "└", "─", "┴",
                                        "╷", "│", "┐", "┤", "┌", "├", "┬", "┼"};
    static const char *const ascii[] = {" ", "|", "-", "+", "-", "+", "-", "+",
                                        "|", "|", "+", "+", "+", "+", "+", "+"};
    static const char *const arrows[][2] = {{"↑", "^"}, {"←", "<"}, {"→", ">"}, {"↓", "v"}};
    const char *colour = s->live && (marks & EXPLORED) ? "34" : "36";
    int heading = heading_at(w, row, column);
    if (heading != NO_HEADING && (row + column) % CELLS_PER_ARROW == 0)
        print_glyph(s, colour, arrows[heading][0], arrows[heading][1]);
    else
        print_glyph(s, colour, lines[marks & ON_ROUTE], ascii[marks & ON_ROUTE]);
}

/* When the gold was taken: 1 to 9, and then by letters as far as they go. */
static void print_order(const walk *w, const style *s, int row, int column)
{
    static const char signs[] = "123456789abcdefghijklmnopqrstuvwxyz";
    char sign[] = " ";
    for (uint32_t i = 0; i < w->gold && signs[i]; i++)
        if (w->taken[i] == (uint32_t)(row * w->size + column))
            *sign = signs[i];
    print_glyph(s, "33", sign, sign);
}

static void print_cell(const walk *w, const style *s, int row, int column)
{
    int cell = bough_mine_cell(w->mine, row, column);
    int marks = cell == BOUGH_MINE_ROCK ? 0 : *mark_at(w, row, column);
    if (cell == BOUGH_MINE_ROCK)
        print_glyph(s, "90", "█", "#");
    else if (s->live && row == w->row && column == w->column)
        print_glyph(s, "1;35", "@", "@");
    else if (cell == BOUGH_MINE_GOLD)
        print_glyph(s, marks & GOLD_TAKEN ? "1;33" : "1;31", marks & GOLD_TAKEN ? "$" : "*",
                    marks & GOLD_TAKEN ? "$" : "*");
    else if (row == 0 && column == 0)
        print_glyph(s, "1;32", "S", "S");
    else if (s->live && (marks & EXPLORED) && !(marks & ON_ROUTE))
        print_glyph(s, "34", "·", ".");
    else
        print_route_at(w, s, row, column, marks);

    bool goes_right = marks & 1 << BOUGH_MINE_RIGHT;
    if (s->wide && cell == BOUGH_MINE_ROCK)
        print_glyph(s, "90", "█", "#");
    else if (s->wide && (marks & GOLD_TAKEN))
        print_order(w, s, row, column);
    else if (s->wide)
        print_glyph(s, "36", goes_right ? "─" : " ", goes_right ? "-" : " ");
}

void print_picture(const walk *w, bool live)
{
    int rows;
    style s = {bough_wants_unicode(), bough_wants_colour(), live,
               2 * w->size + 4 <= terminal_columns(&rows)};
    for (int row = -1; row <= w->size; row++) {
        for (int column = -1; column <= w->size; column++)
            print_cell(w, &s, row, column);
        printf("\n");
    }
}
