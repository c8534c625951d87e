/* Finds captures, for any variant. With constant rules the compiler leaves out what a variant does
 * not need. Victims stay on the board until the move ends: they block, and cannot be taken twice.
 */
#ifndef GAMES_CHECKERS_CAPTURES_H
#define GAMES_CHECKERS_CAPTURES_H

#include "checkers/position.h"

typedef struct hunt {
    bough_move *moves;
    int count;
    uint64_t best_worth;

    int side, from;
    bitboard empty; /* the start of the move counts as empty */
    bitboard enemies, kings;
    bough_move extra; /* CROWNS_ON_THE_WAY, while that is so */

    /* The route so far, for the Italian priority and for whoever wants to see each route. */
    int hops;
    bitboard landings[BOUGH_CHECKERS_MAX_VICTIMS], victims[BOUGH_CHECKERS_MAX_VICTIMS];
    void (*on_route)(void *user, const struct hunt *h, bough_move move);
    void *user;
} hunt;

/* The set, and all squares that it can slide to in one direction. */
static ALWAYS_INLINE bitboard slide(const rules *r, bitboard set, bitboard empty, int step)
{
    UNROLLED
    for (int reach = 1; reach < 2 * r->board->width; reach *= 2) {
        set |= shift(set, reach * step) & empty;
        empty &= shift(empty, reach * step);
    }
    return set;
}

static ALWAYS_INLINE bitboard men_that_can_jump(const rules *r, const position *p, int side)
{
    bitboard empty = empty_squares(r, p);
    bitboard prey = p->pieces[!side] & (r->men_spare_kings ? ~p->kings : ~0ULL);
    bitboard jumpers = 0;
    UNROLLED
    for (int direction = 0; direction < DIRECTIONS; direction++)
        if (r->flying || is_forward(side, direction))
            jumpers |= shift(shift(empty, -step_of(r, direction)) & prey, -step_of(r, direction));
    return jumpers & p->pieces[side] & ~p->kings;
}

static ALWAYS_INLINE bitboard kings_that_can_jump(const rules *r, const position *p, int side)
{
    bitboard empty = empty_squares(r, p);
    bitboard jumpers = 0;
    UNROLLED
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int back = -step_of(r, direction);
        bitboard exposed = shift(empty, back) & p->pieces[!side];
        jumpers |= shift(r->flying ? slide(r, exposed, empty, back) : exposed, back);
    }
    return jumpers & p->pieces[side] & p->kings;
}

static ALWAYS_INLINE bool can_capture(const rules *r, const position *p, int side)
{
    return (men_that_can_jump(r, p, side) |
            (p->pieces[side] & p->kings ? kings_that_can_jump(r, p, side) : 0)) != 0;
}

/* Most pieces; then with a king; then most kings; then kings earliest. */
static inline uint64_t italian_worth(const hunt *h, bitboard taken)
{
    uint64_t order = 0;
    for (int hop = 0; hop < h->hops; hop++)
        order = order * 2 + ((h->victims[hop] & h->kings) != 0);
    return (uint64_t)h->hops << 48 | (h->kings >> h->from & 1) << 40 |
           (uint64_t)count_bits(taken & h->kings) << 32 | order;
}

static ALWAYS_INLINE void finish_capture(const rules *r, hunt *h, bitboard at, bitboard taken)
{
    bough_move move = make_move(h->from, first_square(at), taken) | h->extra;
    if (UNLIKELY(h->on_route))
        h->on_route(h->user, h, move);
    if (r->priority != ANY_CAPTURE) {
        uint64_t worth = r->priority == MOST_PIECES ? (uint64_t)h->hops : italian_worth(h, taken);
        if (worth < h->best_worth)
            return;
        h->count = worth > h->best_worth ? 0 : h->count;
        h->best_worth = worth;
    }
    /* Two routes with the same ends and victims are one move. */
    for (int i = 0; h->hops > 1 && i < h->count; i++)
        if (((h->moves[i] ^ move) & ~(bough_move)CROWNS_ON_THE_WAY) == 0)
            return;
    if (h->count < BOUGH_CHECKERS_MAX_MOVES)
        h->moves[h->count++] = move;
}

/* Each of these takes what it can from `at`, and returns whether it could take anything. */
static inline bool jump_as_flying_king(const rules *r, hunt *h, bitboard at, bitboard taken)
{
    bool jumped = false;
    UNROLLED
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int step = step_of(r, direction);
        bitboard victim = shift(slide(r, at, h->empty, step), step) & h->enemies & ~taken;
        if (!(shift(victim, step) & h->empty))
            continue;
        jumped = true;
        h->victims[h->hops++] = victim;
        bitboard landings = slide(r, victim, h->empty, step) ^ victim;
        bool went_on = false; /* it must land where it can go on, if it can */
        for (bitboard left = landings; left;) {
            h->landings[h->hops - 1] = bit(take_square(&left));
            went_on |= jump_as_flying_king(r, h, h->landings[h->hops - 1], taken | victim);
        }
        while (!went_on && landings) {
            h->landings[h->hops - 1] = bit(take_square(&landings));
            finish_capture(r, h, h->landings[h->hops - 1], taken | victim);
        }
        h->hops--;
    }
    return jumped;
}

/* The victims next to a man or a short king that it can jump, in all its directions at once. */
static ALWAYS_INLINE bitboard adjacent_victims(const rules *r, const hunt *h, bitboard at,
                                               bitboard taken)
{
    bool is_king = !r->flying && (h->kings >> h->from & 1);
    bitboard prey = h->enemies & ~taken & (r->men_spare_kings && !is_king ? ~h->kings : ~0ULL);
    bitboard victims[2] = {0, 0};
    UNROLLED
    for (int direction = 0; direction < DIRECTIONS; direction++)
        victims[direction / 2] |=
            shift(at, step_of(r, direction)) & shift(h->empty, -step_of(r, direction));
    return prey & (r->flying || is_king ? victims[WHITE] | victims[BLACK] : victims[h->side]);
}

/* `victims` are the choices for the next hop, and there is at least one. */
static inline void jump_short(const rules *r, hunt *h, bitboard at, bitboard taken,
                              bitboard victims)
{
    int hop = h->hops++;
    do {
        int over = take_square(&victims);
        bitboard landing = h->landings[hop] = bit(2 * over - first_square(at));
        h->victims[hop] = bit(over);
        if (r->crowns_in_passing && (landing & r->board->home[!h->side])) {
            h->extra = CROWNS_ON_THE_WAY;
            bool went_on = jump_as_flying_king(r, h, landing, taken | bit(over));
            h->extra = 0;
            if (went_on)
                continue;
        }
        bitboard next = adjacent_victims(r, h, landing, taken | bit(over));
        if (next)
            jump_short(r, h, landing, taken | bit(over), next);
        else
            finish_capture(r, h, landing, taken | bit(over));
    } while (victims);
    h->hops--;
}

/* The caller sets `moves` and `on_route`. Returns the count of moves. */
static ALWAYS_INLINE int find_captures(const rules *r, const position *p, int side, hunt *h)
{
    h->count = h->hops = 0;
    h->best_worth = h->extra = 0;
    h->side = side;
    h->enemies = p->pieces[!side];
    h->kings = p->kings;
    bitboard jumpers = men_that_can_jump(r, p, side);
    if (p->pieces[side] & p->kings)
        jumpers |= kings_that_can_jump(r, p, side);
    while (jumpers) {
        h->from = take_square(&jumpers);
        bitboard at = bit(h->from);
        h->empty = empty_squares(r, p) | at;
        if (r->flying && (p->kings & at))
            jump_as_flying_king(r, h, at, 0);
        else
            jump_short(r, h, at, 0, adjacent_victims(r, h, at, 0));
    }
    return h->count;
}

#endif
