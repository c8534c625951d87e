/* Moves as text: 11-15, 2x18, 2x9x18, c3-d4, c1:e3:g5, and the short forms cd4, d:f6 and 3228. */
#include "checkers/routes.h"
#include "checkers/squares.h"
#include "common/text.h"

#include <stdlib.h>

enum { MOST_CHOICES_LISTED = 6 };

typedef struct path {
    uint64_t
        squares[BOUGH_CHECKERS_MAX_VICTIMS + 1]; /* for each, a bit for every number that fits */
    int count;
    bool whole; /* every landing must be named */
} path;

/* A square, or a file on its own. */
static bool read_place(const rules *r, const char **text, uint64_t *squares)
{
    int file = to_lower(**text) - 'a';
    int number;
    *squares = 0;
    if (bough_checkers_scan_square(r, text, &number)) {
        *squares = bit(number);
        return true;
    }
    if (file < 0 || file >= 2 * r->board->width)
        return false;
    for (int rank = 0; rank < 2 * r->board->width; rank++)
        *squares |= bit(bough_checkers_number_at(r, file, rank));
    return ++*text;
}

/* Three digits may split either way, but only one of the two is ever a step. */
static bool read_digits(const rules *r, const char *text, path *out)
{
    size_t digits = strspn(text, "0123456789");
    uint32_t number;
    if ((digits != 3 && digits != 4) || !read_number(&text, 9999, &number) ||
        text[strspn(text, "!?*+# \t\r\n")])
        return false;
    uint32_t from = number / 100;
    uint32_t to = number % 100;
    if (digits == 3 && to > from + (uint32_t)r->board->width + 1) {
        from = number / 10;
        to = number % 10;
    }
    *out =
        (path){.squares = {from < 64 ? bit((int)from) : 0, to < 64 ? bit((int)to) : 0}, .count = 2};
    return true;
}

static bool read_path(const rules *r, const char *text, path *out)
{
    out->count = 0;
    if (read_digits(r, skip_spaces(text), out))
        return true;
    for (text = skip_spaces(text); *text && !is_one_of(*text, "!?*+#");) {
        if (out->count > BOUGH_CHECKERS_MAX_VICTIMS ||
            !read_place(r, &text, &out->squares[out->count++]))
            return false;
        text = skip_spaces(text);
        if (skip_joint(&text) && !*(text = skip_spaces(text)))
            return false;
    }
    return out->count >= 2 && !text[strspn(text, "!?*+# \t\r\n")];
}

/* The ends are known to agree. */
static bool follows_path(void *user, const bough_checkers_route *route)
{
    const path *named = user;
    int matched = 1;
    for (uint32_t hop = 1; hop < route->hops && matched < named->count - 1; hop++)
        matched += (int)(named->squares[matched] >> route->squares[hop] & 1);
    return matched == named->count - 1 && (!named->whole || (int)route->hops == matched);
}

/* Moves those of the first `count` moves that fit to the front, and returns how many do. */
static int keep_fitting(const position *p, path *named, bough_move *moves, int count)
{
    const rules *r = rules_of(p->variant);
    int fitting = 0;
    for (int i = 0; i < count; i++) {
        bough_move move = moves[i];
        if (!(named->squares[0] & bit(bough_checkers_number_of(r, move_from(move)))) ||
            !(named->squares[named->count - 1] & bit(bough_checkers_number_of(r, move_to(move)))))
            continue;
        if ((named->count == 2 && !named->whole) ||
            bough_checkers_find_route(p, move, follows_path, named)) {
            moves[i] = moves[fitting];
            moves[fitting++] = move;
        }
    }
    return fitting;
}

static bough_status refuse(const bough_checkers_position *from, const char *text, const char *why,
                           const bough_move *choices, int count, bough_error *error)
{
    char list[MOST_CHOICES_LISTED * (BOUGH_CHECKERS_TEXT_SIZE + 4)] = "";
    char *end = list;
    for (int i = 0; error && i < count && i < MOST_CHOICES_LISTED; i++) {
        end += give_text(i ? " or " : " ", end, sizeof " or ");
        end += bough_checkers_write_move(from, choices[i], BOUGH_CHECKERS_FULL_PATH, end,
                                         BOUGH_CHECKERS_TEXT_SIZE);
    }
    return bough_fail(error, BOUGH_ERROR_ILLEGAL_MOVE, "\"%.*s\" %s%s%s", LONGEST_QUOTE, text, why,
                      list, count > MOST_CHOICES_LISTED ? " or others" : "");
}

int bough_checkers_read_choices(const void *state, const char *text, bough_move *out)
{
    const position *p = state;
    path named = {0};
    if (!read_path(rules_of(p->variant), text, &named))
        return 0;
    return keep_fitting(p, &named, out, bough_checkers_moves(state, out));
}

bough_status bough_checkers_read_move(const bough_checkers_position *from, const char *text,
                                      bough_move *move, bough_error *error)
{
    if (!from || !text || !move)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT,
                          "reading a move needs a position, a text and a move");
    const position *p = inside(from);
    const rules *r = rules_of(p->variant);
    path named = {0};
    if (!read_path(r, text, &named))
        return bough_fail(error, BOUGH_ERROR_INPUT, "\"%.*s\" is not a move; write one as %s",
                          LONGEST_QUOTE, text, r->algebraic ? "c3-d4 or c3xe5" : "22-18 or 22x15");

    bough_move moves[BOUGH_CHECKERS_MAX_MOVES];
    int legal = bough_checkers_moves(from, moves);
    int fitting = keep_fitting(p, &named, moves, legal);
    /* A text that is the whole path of one move means that move, or it could never be written. */
    named.whole = true;
    if (fitting == 1 || keep_fitting(p, &named, moves, fitting) == 1) {
        *move = moves[0];
        return BOUGH_OK;
    }
    if (fitting > 1)
        return refuse(from, text, "is ambiguous: it could be", moves, fitting, error);
    if (p->must_capture)
        return refuse(from, text, "is not legal: the capture must be", moves, legal, error);
    const char *why = p->side == WHITE ? "is not a legal move for White here"
                                       : "is not a legal move for Black here";
    return refuse(from, text, legal ? why : "is not legal: the game is over", NULL, 0, error);
}

/* A king that goes straight on may touch down anywhere, and PDN names the square just behind its
 * victim. Squares further along a diagonal differ more in their numbers. */
static bool keep_if_tighter(void *user, const bough_checkers_route *route)
{
    bough_checkers_route *kept = user;
    int slack = 0;
    for (uint32_t hop = 0; hop < route->hops; hop++)
        slack += abs(route->squares[hop + 1] - route->victims[hop]) -
                 abs(kept->squares[hop + 1] - kept->victims[hop]);
    if (slack < 0 && memcmp(route->victims, kept->victims, sizeof kept->victims) == 0)
        *kept = *route;
    return false;
}

int bough_checkers_write_move(const bough_checkers_position *from, bough_move move, int style,
                              char *out, int capacity)
{
    const rules *r = rules_of(inside(from)->variant);
    bough_checkers_route route = {.size = sizeof route};
    if (!bough_checkers_move_route(from, move, 0, &route))
        return give_text("", out, capacity);

    bough_move legal[BOUGH_CHECKERS_MAX_MOVES];
    bool whole = style == BOUGH_CHECKERS_FULL_PATH;
    for (int i = route.hops > 1 ? bough_checkers_moves(from, legal) : 0; i-- > 0;)
        whole |= legal[i] != move && ((legal[i] ^ move) & MOVE_ENDS) == 0;

    if (whole && route.hops > 1)
        bough_checkers_find_route(inside(from), move, keep_if_tighter, &route);

    char text[BOUGH_CHECKERS_TEXT_SIZE];
    char *end = bough_checkers_put_square(r, route.squares[0], text);
    for (uint32_t hop = whole ? 1 : route.hops; hop <= route.hops; hop++) {
        *end++ = (char)(route.victim_count ? r->capture_sign : '-');
        end = bough_checkers_put_square(r, route.squares[hop], end);
    }
    *end = '\0';
    return give_text(text, out, capacity);
}
