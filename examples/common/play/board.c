/* Draws the board. Whatever a colour says, a character says too, for terminals without colour. */
#include "common/play/screen.h"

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

/* Mid-tones, on which both white and black pieces stand out; then the best of eight colours. */
static const short shades[2][SHADES] = {{180, 94, 143, 100, 32, 71, 160, 133},
                                        {COLOR_YELLOW, COLOR_RED, COLOR_CYAN, COLOR_CYAN,
                                         COLOR_BLUE, COLOR_GREEN, COLOR_MAGENTA, COLOR_BLUE}};
static const short inks[2][INKS] = {{231, 16, 223, 51},
                                    {COLOR_WHITE, COLOR_BLACK, COLOR_YELLOW, COLOR_WHITE}};

typedef struct cell {
    square_view view;
    shade shade;
    char mark; /* in its top right corner */
    int y, x;
} cell;

void begin_colours(screen *v)
{
    v->coloured =
        wants_colour() && has_colors() && start_color() == OK && COLOR_PAIRS > SHADES * INKS;
    if (!v->coloured)
        return;
    use_default_colors();
    bool few = COLORS < 256;
    for (int s = 0; s < SHADES; s++)
        for (int i = 0; i < INKS; i++)
            init_pair((short)(1 + s * INKS + i), inks[few][i], shades[few][s]);
}

void fit_board(screen *v)
{
    static const int sizes[][2] = {{9, 4}, {7, 3}, {5, 2}, {3, 1}, {0, 0}};
    int i = 0;
    while (sizes[i][0] &&
           (MARGIN + v->size * sizes[i][0] + 2 + (sizes[i][1] > 1) * PANEL_COLUMNS > COLS ||
            v->size * sizes[i][1] + 1 + FOOTER_ROWS > LINES))
        i++;
    v->cell_width = sizes[i][0];
    v->cell_height = sizes[i][1];
}

bool spot_under(const screen *v, int y, int x, spot *at)
{
    if (x < MARGIN || x >= MARGIN + v->size * v->cell_width || y < 0 ||
        y >= v->size * v->cell_height)
        return false;
    *at = spot_shown_at(v->session, y / v->cell_height, (x - MARGIN) / v->cell_width);
    return true;
}

static bool is_among(const spot *spots, int count, spot at)
{
    for (int i = 0; i < count; i++)
        if (same_spot(spots[i], at))
            return true;
    return false;
}

/* In the middle of a capture the piece stands where it has got to, and its victims are marked. */
static void show_move_under_way(cell *c, const void *state, const gesture *g, int hops, spot at)
{
    if (same_spot(at, g->squares[hops])) {
        c->view.piece = kit.look_at(state, g->squares[0]).piece;
        c->view.owner = mover_in(state);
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

static cell describe_cell(const screen *v, spot at, bool must_capture)
{
    const bough_record *record = v->session->record;
    const void *state =
        bough_record_state_at(record, bough_record_plies(record) - (v->hops_shown > 0));
    cell c = {.view = kit.look_at(state, at)};
    c.shade = c.view.dark ? DARK : LIGHT;
    if (v->hops_shown) {
        show_move_under_way(&c, state, &v->last, v->hops_shown, at);
        return c;
    }
    bool is_next = is_next_square(v, at);
    mark(&c, is_among(v->last.squares, v->last.length, at), c.view.dark ? DARK_MOVED : LIGHT_MOVED,
         v->coloured ? 0 : '\'');
    mark(&c, is_among(v->hint.squares, v->hint.length, at), HINTED, '?');
    mark(&c, c.view.in_check || (must_capture && is_next && v->picked.length == 0), ALARM, '!');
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

/* Each character holds two pixels, one above the other. */
static void draw_art(const screen *v, const cell *c, const char *const *art, int rows)
{
    static const char *const blocks[] = {NULL, "▀", "▄", "█"};
    int width = (int)strlen(art[0]);
    int top = v->cell_height - rows / 2; /* in pixels */
    for (int y = 0; y < v->cell_height; y++)
        for (int x = 0; x < width; x++) {
            int upper = 2 * y - top;
            int filled = (upper >= 0 && upper < rows && art[upper][x] == '#') +
                         2 * (upper + 1 >= 0 && upper + 1 < rows && art[upper + 1][x] == '#');
            if (filled)
                mvaddstr(c->y + y, c->x + (v->cell_width - width) / 2 + x, blocks[filled]);
        }
}

static void draw_piece(const screen *v, const cell *c)
{
    const piece_look *look = &kit.pieces[c->view.piece];
    bool unicode = v->session->unicode;
    int y = c->y + v->cell_height / 2;
    int x = c->x + v->cell_width / 2;
    use_ink(v, c, c->view.owner == WHITE ? WHITE_INK : BLACK_INK);
    if (unicode && v->coloured && v->cell_height >= 3)
        draw_art(v, c, look->art, ART_ROWS);
    else if (unicode && v->coloured && v->cell_height == 2 && look->small_art[0])
        draw_art(v, c, look->small_art, 4);
    else if (unicode)
        mvprintw(y, x - 1, " %s ", look->symbols[v->coloured ? BLACK : c->view.owner]);
    else
        mvprintw(y, x - 1, c->view.owner == WHITE ? "(%c)" : "{%c}", look->letters[c->view.owner]);
}

static void draw_cell(const screen *v, const cell *c, bool has_cursor)
{
    bool has_art = v->session->unicode && v->coloured && v->cell_height < 3;
    use_ink(v, c, FAINT_INK);
    for (int y = 0; y < v->cell_height; y++)
        for (int x = 0; x < v->cell_width; x++)
            mvaddch(c->y + y, c->x + x, !v->coloured && c->view.dark ? '.' : ' ');
    if (!c->view.piece || (v->cell_height > 1 && !has_art))
        mvaddstr(c->y, c->x, c->view.number);
    if (c->view.piece)
        draw_piece(v, c);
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

void draw_board(const screen *v)
{
    const void *state = current(v->session);
    const bough_game *game = kit.game(state);
    bool must_capture =
        kit.capture_is_compulsory && game->forced(game->user, state) && person_may_move(v);
    for (int row = 0; row < v->size; row++) {
        for (int column = 0; column < v->size; column++) {
            spot at = spot_shown_at(v->session, row, column);
            cell c = describe_cell(v, at, must_capture);
            c.y = row * v->cell_height;
            c.x = MARGIN + column * v->cell_width;
            draw_cell(v, &c, v->cursor_is_shown && same_spot(at, v->cursor));
        }
        spot corner = spot_shown_at(v->session, row, row);
        mvprintw(row * v->cell_height + v->cell_height / 2, 0, "%2d", corner.rank + 1);
        mvaddch(v->size * v->cell_height, MARGIN + row * v->cell_width + v->cell_width / 2,
                (chtype)('a' + corner.file));
    }
}
