/* Draws the board. Whatever a colour says, a character says too, for terminals without colour. */
#include "shell/play/screen.h"

#include <string.h>

typedef enum shade {
    LIGHT,
    DARK,
    LIGHT_MOVED,
    DARK_MOVED,
    CHOSEN,
    TARGET,
    ALARM,
    HINTED,
    SHADES
} shade;
typedef enum ink { WHITE_INK, BLACK_INK, FAINT_INK, CURSOR_INK, INKS } ink;

/* PDCurses draws any further colours with escape codes, which not every console knows. */
#ifdef PDCURSES
enum {
    HAS_SIXTEEN_COLOURS = 1,
    PLAIN_LIGHT = 8 + COLOR_BLACK,
    PLAIN_DARK = COLOR_YELLOW,
    PLAIN_WHITE = 8 + COLOR_WHITE
};
#else
enum {
    HAS_SIXTEEN_COLOURS = 0,
    PLAIN_LIGHT = COLOR_YELLOW,
    PLAIN_DARK = COLOR_RED,
    PLAIN_WHITE = COLOR_WHITE
};
#endif

/* Mid-tones, on which both white and black pieces stand out; then the best of a few colours. */
static const short shades[2][SHADES] = {{180, 94, 143, 100, 32, 71, 160, 133},
                                        {PLAIN_LIGHT, PLAIN_DARK, COLOR_CYAN, COLOR_CYAN,
                                         COLOR_BLUE, COLOR_GREEN, COLOR_MAGENTA, COLOR_BLUE}};
static const short inks[2][INKS] = {{231, 16, 223, 51},
                                    {PLAIN_WHITE, COLOR_BLACK, COLOR_YELLOW, PLAIN_WHITE}};

typedef struct cell {
    bough_square view;
    shade shade;
    char mark; /* in its top right corner */
    int y, x;
} cell;

void bough_shell_begin_colours(screen *v)
{
    v->coloured =
        bough_wants_colour() && has_colors() && start_color() == OK && COLOR_PAIRS > SHADES * INKS;
    if (!v->coloured)
        return;
    use_default_colors();
    bool few = COLORS < 256 || HAS_SIXTEEN_COLOURS;
    for (int s = 0; s < SHADES; s++)
        for (int i = 0; i < INKS; i++)
            init_pair((short)(1 + s * INKS + i), inks[few][i], shades[few][s]);
}

/* How far right a row begins. */
static int indent_of(const screen *v, int row)
{
    return MARGIN +
           (bough_shell_kit.board->flags & BOUGH_BOARD_HEXAGONAL ? row * v->cell_width / 2 : 0);
}

int bough_shell_board_columns(const screen *v)
{
    return indent_of(v, v->size.rank - 1) + v->size.file * v->cell_width;
}

/* Half a cell must be a whole number of columns on a hexagonal board. */
void bough_shell_fit_board(screen *v)
{
    static const int sizes[][2] = {{9, 4}, {7, 3}, {5, 2}, {3, 1}, {0, 0}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        v->cell_width =
            sizes[i][0] + (sizes[i][0] && bough_shell_kit.board->flags & BOUGH_BOARD_HEXAGONAL);
        v->cell_height = sizes[i][1];
        if (bough_shell_board_columns(v) + 2 + (v->cell_height > 1) * PANEL_COLUMNS <= COLS &&
            v->size.rank * v->cell_height + 1 + FOOTER_ROWS <= LINES)
            return;
    }
}

bool bough_shell_spot_under(const screen *v, int y, int x, bough_spot *at)
{
    if (y < 0 || y >= v->size.rank * v->cell_height)
        return false;
    x -= indent_of(v, y / v->cell_height);
    *at = spot_shown_at(v->session, y / v->cell_height, x / v->cell_width);
    return x >= 0 && x < v->size.file * v->cell_width;
}

static bool is_among(const bough_spot *spots, int count, bough_spot at)
{
    for (int i = 0; i < count; i++)
        if (same_spot(spots[i], at))
            return true;
    return false;
}

/* In the middle of a capture the piece stands where it has got to, and its victims are marked. */
static void show_move_under_way(cell *c, const void *state, const bough_gesture *g, int hops,
                                bough_spot at)
{
    if (same_spot(at, g->squares[hops])) {
        c->view.piece = bough_shell_look_at(state, g->squares[0]).piece;
        c->view.owner = bough_shell_mover_in(state);
        c->shade = CHOSEN;
        c->mark = '<';
    } else if (same_spot(at, g->squares[0])) {
        c->view.piece = 0;
    } else if (is_among(g->victims, hops < g->victim_count ? hops : g->victim_count, at)) {
        c->shade = ALARM;
        c->mark = 'x';
    }
}

static void mark(cell *c, bool applies, shade s, char sign)
{
    if (applies) {
        c->shade = s;
        c->mark = sign;
    }
}

static cell describe_cell(const screen *v, bough_spot at, bool must_capture)
{
    const bough_record *record = v->session->record;
    const void *state =
        bough_record_state_at(record, bough_record_plies(record) - (v->hops_shown > 0));
    cell c = {.view = bough_shell_look_at(state, at)};
    bool is_dark = c.view.flags & BOUGH_SQUARE_DARK || !v->is_chequered;
    c.shade = is_dark ? DARK : LIGHT;
    if (v->hops_shown) {
        show_move_under_way(&c, state, &v->last, v->hops_shown, at);
        return c;
    }
    bool is_next = bough_shell_is_next_square(v, at);
    mark(&c, is_among(v->last.squares, v->last.length, at), is_dark ? DARK_MOVED : LIGHT_MOVED,
         v->coloured ? 0 : '\'');
    mark(&c, is_among(v->hint.squares, v->hint.length, at), HINTED, '?');
    mark(&c,
         (c.view.flags & BOUGH_SQUARE_IN_DANGER) ||
             (must_capture && is_next && v->picked.length == 0),
         ALARM, '!');
    if (v->picked.length > 0)
        show_move_under_way(&c, state, &v->picked, v->picked.length - 1, at);
    mark(&c, is_next && v->picked.length > 0, TARGET, '*');
    return c;
}

static void use_ink(const screen *v, const cell *c, ink i)
{
    attrset(v->coloured ? COLOR_PAIR(1 + (int)c->shade * INKS + (int)i) |
                              (COLORS < 256 && i == WHITE_INK ? A_BOLD : 0)
                        : A_NORMAL);
}

static bool has_pixel(const char *const *art, int rows, int y, int x)
{
    return y >= 0 && y < rows && art[y] && (size_t)x < strlen(art[y]) && art[y][x] == '#';
}

/* Each character holds two pixels, one above the other. */
static void draw_art(const screen *v, const cell *c, const char *const *art, int rows)
{
    static const char *const blocks[] = {NULL, "▀", "▄", "█"};
    int width = (int)strlen(art[0]);
    int top = v->cell_height - rows / 2; /* in pixels */
    for (int y = 0; y < v->cell_height; y++)
        for (int x = 0; x < width; x++) {
            int upper = 2 * y - top;
            int filled = has_pixel(art, rows, upper, x) + 2 * has_pixel(art, rows, upper + 1, x);
            if (filled)
                mvaddstr(c->y + y, c->x + (v->cell_width - width) / 2 + x, blocks[filled]);
        }
}

static void draw_piece(const screen *v, const cell *c)
{
    const bough_piece *look = bough_shell_piece_look(c->view.piece);
    bool unicode = v->session->unicode;
    int y = c->y + v->cell_height / 2;
    int x = c->x + v->cell_width / 2;
    use_ink(v, c, c->view.owner == 0 ? WHITE_INK : BLACK_INK);
    if (unicode && v->coloured && v->cell_height >= 3 && look->art[0])
        draw_art(v, c, look->art, COUNT_OF(look->art));
    else if (unicode && v->coloured && v->cell_height == 2 && look->small_art[0])
        draw_art(v, c, look->small_art, 4);
    else if (unicode && look->symbols[0] && look->symbols[1])
        mvprintw(y, x - 1, " %s ", look->symbols[v->coloured ? 1 : c->view.owner]);
    else
        mvprintw(y, x - 1, c->view.owner == 0 ? "(%c)" : "{%c}", look->letters[c->view.owner]);
}

static void draw_cell(const screen *v, const cell *c, bool has_cursor)
{
    use_ink(v, c, FAINT_INK);
    for (int y = 0; y < v->cell_height; y++)
        for (int x = 0; x < v->cell_width; x++)
            mvaddch(c->y + y, c->x + x,
                    !v->coloured && (c->view.flags & BOUGH_SQUARE_DARK) ? '.' : ' ');
    if (!c->view.piece && !v->is_chequered)
        mvaddch(c->y + v->cell_height / 2, c->x + v->cell_width / 2, '.');
    if (c->view.piece)
        draw_piece(v, c);
    use_ink(v, c, FAINT_INK);
    if (!c->view.piece || v->cell_height > 1)
        mvaddstr(c->y, c->x, c->view.name);
    use_ink(v, c, CURSOR_INK);
    attron(A_BOLD);
    if (c->mark)
        mvaddch(c->y, c->x + v->cell_width - 1, (chtype)c->mark);
    if (has_cursor) {
        mvaddch(c->y + v->cell_height / 2, c->x, '[');
        mvaddch(c->y + v->cell_height / 2, c->x + v->cell_width - 1, ']');
    }
    attrset(A_NORMAL);
}

static void draw_coordinates(const screen *v)
{
    bool by_number = bough_shell_kit.board->flags & BOUGH_BOARD_NUMBERS_FILES;
    for (int row = 0; row < v->size.rank && !by_number; row++)
        mvprintw(row * v->cell_height + v->cell_height / 2, indent_of(v, row) - MARGIN, "%2d",
                 spot_shown_at(v->session, row, 0).rank + 1);
    for (int column = 0; column < v->size.file; column++)
        mvprintw(v->size.rank * v->cell_height,
                 indent_of(v, v->size.rank - 1) + column * v->cell_width + v->cell_width / 2,
                 by_number ? "%d" : "%c",
                 spot_shown_at(v->session, 0, column).file + (by_number ? 1 : 'a'));
}

void bough_shell_draw_board(const screen *v)
{
    bool must_capture = bough_shell_is_forced(current(v->session), BOUGH_FORCED_TO_CAPTURE) &&
                        bough_shell_person_may_move(v);
    for (int row = 0; row < v->size.rank; row++)
        for (int column = 0; column < v->size.file; column++) {
            bough_spot at = spot_shown_at(v->session, row, column);
            cell c = describe_cell(v, at, must_capture);
            c.y = row * v->cell_height;
            c.x = indent_of(v, row) + column * v->cell_width;
            draw_cell(v, &c, v->cursor_is_shown && same_spot(at, v->cursor));
        }
    draw_coordinates(v);
}
