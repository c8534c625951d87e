/* Positions as text: the side to move, then each side's pieces, such as "W:W21-32:B1,K5". */
#include "checkers/captures.h"
#include "checkers/squares.h"
#include "common/text.h"

#include <stdio.h>

enum { MOST_PIECES_A_SIDE = 30 }; /* more could have more moves than a list holds */

typedef struct parser {
    const rules *rules;
    const char *text, *at;
    position p;
    bough_error *error;
} parser;

static bough_status fail(const parser *f, const char *what)
{
    return fail_in_text(f->error, f->text, f->at, what);
}

/* Moves past `c`, and the spaces on both sides, if it comes next. */
static bool take(parser *f, char c)
{
    const char *next = skip_spaces(f->at);
    if (to_lower(*next) != c)
        return false;
    f->at = c == ',' || c == ':' || c == '-' ? skip_spaces(next + 1) : next + 1;
    return true;
}

static bough_status read_square(parser *f, int *number)
{
    const char *after = f->at;
    if (!bough_checkers_scan_square(f->rules, &after, number))
        return fail(f, "expected a square");
    if (*number == NO_SQUARE)
        return fail(f, square_count(f->rules) == 32 ? "this variant's 8x8 board has no such square"
                                                    : "the 10x10 board has no such square");
    f->at = after;
    return BOUGH_OK;
}

static bough_status read_range(parser *f, int side)
{
    const char *start = f->at;
    bool kings = take(f, 'k');
    int first = NO_SQUARE;
    bough_status status = read_square(f, &first);
    int last = first;
    if (status || (take(f, '-') && (status = read_square(f, &last))))
        return status;
    if (last < first)
        return fail_in_text(f->error, f->text, start, "the range runs backward");
    for (int number = first; number <= last; number++) {
        bitboard square = bit(bough_checkers_index_of(f->rules, number));
        if ((f->p.pieces[WHITE] | f->p.pieces[BLACK]) & square)
            return fail_in_text(f->error, f->text, start, "a square is given twice");
        f->p.pieces[side] |= square;
        f->p.kings |= kings ? square : 0;
    }
    return BOUGH_OK;
}

static bool list_goes_on(const parser *f)
{
    return is_digit(*f->at) || is_letter(*f->at);
}

static bough_status read_pieces(parser *f, int side)
{
    bough_status status = BOUGH_OK;
    if (is_digit(*skip_spaces(f->at)))
        f->at = skip_spaces(f->at);
    for (bool more = list_goes_on(f); more && !status;) {
        status = read_range(f, side);
        more = take(f, ',') && list_goes_on(f);
    }
    return status;
}

static const char COUNTER_LETTERS[] = "hesd";

static uint8_t *counter_of(position *p, ptrdiff_t index)
{
    return (uint8_t *[]){&p->king_plies, &p->ending_plies, &p->steady_plies,
                         &p->diagonal_plies}[index];
}

static bough_status read_field(parser *f)
{
    uint32_t number;
    if (!*f->at || is_one_of(*f->at, ":.;"))
        return BOUGH_OK; /* as in "W::" */
    if (take(f, 'w'))
        return read_pieces(f, WHITE);
    if (take(f, 'b'))
        return read_pieces(f, BLACK);
    const char *letter = *f->at ? strchr(COUNTER_LETTERS, to_lower(*f->at)) : NULL;
    if (letter && take(f, *letter) && read_number(&f->at, FULL_COUNTER - (*letter == 'h'), &number))
        *counter_of(&f->p, letter - COUNTER_LETTERS) = (uint8_t)number;
    else if (take(f, 'f') && read_number(&f->at, LAST_MOVE_NUMBER, &number))
        f->p.move_number = (number ? number : 1) & LAST_MOVE_NUMBER;
    else
        return fail(f, "expected W or B and a list of squares");
    return BOUGH_OK;
}

bough_status bough_checkers_scan_fen(const char **text, const rules *r, position *out,
                                     bough_error *error)
{
    parser f = {.rules = r, .text = *text, .at = skip_spaces(*text), .error = error};
    f.p.variant = (unsigned)r->variant & 7;
    f.p.move_number = 1;
    char side = to_lower(*f.at);
    if (!is_one_of(side, "wb?") || *skip_spaces(f.at + 1) != ':')
        return fail(&f, "expected the side to move, W or B, and a colon");
    f.p.side = (uint8_t)(side == '?' ? r->first_player : side == 'b');
    for (f.at++; take(&f, ':');) {
        bough_status status = read_field(&f);
        if (status)
            return status;
    }
    take(&f, '.');
    if (*f.at && *f.at != ';' && !space_length(f.at))
        return fail(&f, "expected a comma or a colon");
    if (max_int(count_bits(f.p.pieces[WHITE]), count_bits(f.p.pieces[BLACK])) > MOST_PIECES_A_SIDE)
        return bough_fail(error, BOUGH_ERROR_LIMIT, "a side has more than %d pieces",
                          MOST_PIECES_A_SIDE);
    f.p.must_capture = can_capture(r, &f.p, f.p.side);
    *out = f.p;
    *text = f.at;
    return BOUGH_OK;
}

bough_status bough_checkers_read_fen(const char *text, int variant, bough_checkers_position *out,
                                     bough_error *error)
{
    if (!rules_of(variant))
        return bough_checkers_bad_variant(variant, error);
    if (!text || !out)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "reading FEN needs a text and a position");
    position p;
    const char *rest = text;
    bough_status status = bough_checkers_scan_fen(&rest, rules_of(variant), &p, error);
    if (status)
        return status;
    if (*skip_spaces(rest))
        return fail_in_text(error, text, skip_spaces(rest), "expected a comma or a colon");
    memcpy(out, &p, sizeof p);
    return BOUGH_OK;
}

/* Numbers count from the top, and algebraic squares from the bottom. */
static int square_numbered(const rules *r, int n)
{
    int width = r->board->width;
    return (r->algebraic ? square_count(r) - width - n / width * width + n % width : n) + 1;
}

int bough_checkers_write_fen(const bough_checkers_position *from, char *out, int capacity)
{
    const position *p = inside(from);
    const rules *r = rules_of(p->variant);
    char text[BOUGH_CHECKERS_TEXT_SIZE];
    char *end = text;
    *end++ = "WB"[p->side];
    for (int side = WHITE; side <= BLACK; side++) {
        *end++ = ':';
        *end++ = "WB"[side];
        const char *list = end;
        for (int n = 0; n < square_count(r); n++) {
            bitboard square = bit(bough_checkers_index_of(r, square_numbered(r, n)));
            if (!(p->pieces[side] & square))
                continue;
            if (end > list)
                *end++ = ',';
            if (p->kings & square)
                *end++ = 'K';
            end = bough_checkers_put_square(r, square_numbered(r, n), end);
        }
    }
    *end = '\0';
    return give_text(text, out, capacity);
}

int bough_checkers_write_whole_fen(const bough_checkers_position *from, char *out, int capacity)
{
    position p = *inside(from);
    char text[BOUGH_CHECKERS_TEXT_SIZE];
    char *end = text + bough_checkers_write_fen(from, text, sizeof text);
    if (p.king_plies || p.move_number > 1)
        end += sprintf(end, ":H%d:F%d", p.king_plies, p.move_number);
    for (int i = 1; COUNTER_LETTERS[i]; i++)
        if (*counter_of(&p, i))
            end += sprintf(end, ":%c%d", COUNTER_LETTERS[i] - 'a' + 'A', *counter_of(&p, i));
    return give_text(text, out, capacity);
}
