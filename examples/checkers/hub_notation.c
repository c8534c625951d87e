#include "checkers/hub.h"

#include <bough/module.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_turned(int variant)
{
    return variant == BOUGH_CHECKERS_ENGLISH || variant == BOUGH_CHECKERS_POOL;
}

bough_status hub_read_position(const char *text, int variant, bough_checkers_position *out,
                               bough_error *error)
{
    size_t squares = variant == BOUGH_CHECKERS_INTERNATIONAL ? 50 : 32;
    bool turned = is_turned(variant);
    if (strlen(text) != squares + 1 || !strchr("WB", text[0]) ||
        strspn(text + 1, "wbWBe") != squares)
        return bough_fail(error, BOUGH_ERROR_INPUT,
                          "a position is W or B, then %zu of w, b, W, B and e", squares);
    char fen[2 * sizeof(label)] = {"WB"[(text[0] == 'B') != turned]};
    char *end = fen + 1;
    for (size_t index = 1; index <= squares; index++)
        if (text[index] != 'e')
            end += sprintf(end, ":%c%s%zu", "WB"[(strchr("bB", text[index]) != NULL) != turned],
                           strchr("WB", text[index]) ? "K" : "", turned ? 33 - index : index);
    return bough_checkers_read_fen(fen, variant, (void *)out, error);
}

static int hub_number(const void *state, int square, bool native)
{
    int variant = bough_checkers_variant(state);
    if (is_turned(variant))
        return native ? square : 33 - square;
    bool from_a1 =
        native && (variant == BOUGH_CHECKERS_RUSSIAN || variant == BOUGH_CHECKERS_BRAZILIAN);
    return from_a1 ? 28 - (square - 1) / 4 * 4 + (square - 1) % 4 + 1 : square;
}

/* A move by its ends and its set of victims. */
typedef struct hub_move {
    long ends[2];
    uint64_t victims;
} hub_move;

static hub_move describe(const void *state, bough_move move, bool native)
{
    bough_checkers_route route = {.size = sizeof route};
    bough_checkers_move_route(state, move, 0, &route);
    hub_move m = {{hub_number(state, route.squares[0], native),
                   hub_number(state, route.squares[route.hops], native)},
                  0};
    for (uint32_t i = 0; i < route.victim_count; i++)
        m.victims |= (uint64_t)1 << hub_number(state, route.victims[i], native);
    return m;
}

label hub_move_label(const void *state, bough_move move, bool native)
{
    hub_move m = describe(state, move, native);
    label l;
    char *end = l.text + sprintf(l.text, "%ld%c%ld", m.ends[0], m.victims ? 'x' : '-', m.ends[1]);
    for (int square = 1; square < 64; square++)
        if (m.victims >> square & 1)
            end += sprintf(end, "x%d", square);
    return l;
}

static bool parse(const char *text, hub_move *m)
{
    *m = (hub_move){{0, 0}, 0};
    for (int count = 0;; count++) {
        char *end;
        long square = strtol(text, &end, 10);
        if (square < 1 || square > 50)
            return false;
        if (count < 2)
            m->ends[count] = square;
        else
            m->victims |= (uint64_t)1 << square;
        if (*end != 'x' && *end != '-')
            return !*end;
        text = end + 1;
    }
}

/* The victims may be left out where the ends are enough. */
bough_status hub_read_move(const void *state, const char *text, bool native, bough_move *move,
                           bough_error *error)
{
    bough_move legal[BOUGH_CHECKERS_MAX_MOVES];
    hub_move named;
    int fitting = 0;
    for (int i = parse(text, &named) ? bough_checkers_moves(state, legal) : 0; i-- > 0;) {
        hub_move m = describe(state, legal[i], native);
        if (m.ends[0] == named.ends[0] && m.ends[1] == named.ends[1] &&
            (!named.victims || m.victims == named.victims)) {
            *move = legal[i];
            fitting++;
        }
    }
    if (fitting == 1)
        return BOUGH_OK;
    return bough_fail(error, BOUGH_ERROR_ILLEGAL_MOVE, "the move %.60s is %s", text,
                      fitting ? "ambiguous" : "not legal");
}
