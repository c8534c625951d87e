/* The rules that draw a game by counting moves. */
#ifndef GAMES_CHECKERS_DRAWS_H
#define GAMES_CHECKERS_DRAWS_H

#include "checkers/position.h"

/* What a lone king faces, where that sets a count running. */
typedef enum ending { NO_ENDING, AGAINST_FEW, AGAINST_THREE } ending;

/* The plies at which each count draws. */
enum {
    AGAINST_FEW_PLIES = 10,
    DIAGONAL_PLIES = 10,
    POOL_PLIES = 26,
    RUSSIAN_PLIES = 30,
    INTERNATIONAL_PLIES = 32,
    STEADY_PLIES = 60
};

static inline uint8_t count_on(uint8_t plies)
{
    return (uint8_t)(plies + (plies < FULL_COUNTER));
}

static ALWAYS_INLINE bool both_have_kings(const position *p)
{
    return (p->pieces[WHITE] & p->kings) && (p->pieces[BLACK] & p->kings);
}

/* The pieces that face a lone king, if they have a king too; else none. */
static ALWAYS_INLINE bitboard facing_lone_king(const position *p)
{
    if (!both_have_kings(p) || (has_several(p->pieces[WHITE]) && has_several(p->pieces[BLACK])))
        return 0;
    return p->pieces[has_several(p->pieces[BLACK])];
}

static ALWAYS_INLINE ending ending_of(const rules *r, const position *p)
{
    bitboard strong = facing_lone_king(p);
    if (r->endings == POOL_ENDINGS)
        return count_bits(strong) == 3 && !(strong & ~p->kings) ? AGAINST_THREE : NO_ENDING;
    if (strong && count_bits(strong) <= 2)
        return AGAINST_FEW;
    if (r->endings == INTERNATIONAL_ENDINGS)
        return count_bits(strong) == 3 ? AGAINST_THREE : NO_ENDING;
    return count_bits(strong & p->kings) >= 3 ? AGAINST_THREE : NO_ENDING;
}

static ALWAYS_INLINE bool holds_long_diagonal(const rules *r, const position *p)
{
    bitboard strong = facing_lone_king(p);
    return count_bits(strong) == 3 && (p->kings & ~strong & r->board->long_diagonal);
}

/* Brings the counters of `p` up to date after a move from `before`. */
static ALWAYS_INLINE void count_ending_plies(const rules *r, const position *before, position *p)
{
    ending now = ending_of(r, p);
    p->ending_plies = now && now == ending_of(r, before) ? count_on(p->ending_plies) : 0;
    if (r->endings != RUSSIAN_ENDINGS)
        return;
    bool steady = count_bits(p->kings) == count_bits(before->kings) &&
                  p->pieces[!before->side] == before->pieces[!before->side];
    bool held = holds_long_diagonal(r, before) && holds_long_diagonal(r, p);
    p->steady_plies = steady && both_have_kings(p) ? count_on(p->steady_plies) : 0;
    p->diagonal_plies = held ? count_on(p->diagonal_plies) : 0;
}

static ALWAYS_INLINE const char *russian_draw_rule(const position *p)
{
    int pieces = count_bits(p->pieces[WHITE] | p->pieces[BLACK]);
    if (p->ending_plies >= RUSSIAN_PLIES)
        return "15 moves of three or more kings against one";
    if (p->diagonal_plies >= DIAGONAL_PLIES)
        return "5 moves with a lone king holding the long diagonal";
    if (p->steady_plies >= STEADY_PLIES && pieces >= 4 && pieces <= 5)
        return "30 moves without a capture or a crowning";
    return p->steady_plies >= 2 * STEADY_PLIES && pieces <= 7
               ? "60 moves without a capture or a crowning"
               : NULL;
}

static ALWAYS_INLINE const char *draw_rule(const rules *r, const position *p)
{
    if (r->king_plies && UNLIKELY(p->king_plies >= r->king_plies)) {
        if (r->endings == NO_ENDINGS)
            return "40 moves with no capture and no man moved";
        return r->endings == RUSSIAN_ENDINGS ? "15 moves of kings only" : "25 moves of kings only";
    }
    if (r->endings == NO_ENDINGS ||
        !UNLIKELY(p->ending_plies | p->steady_plies | p->diagonal_plies))
        return NULL;
    if (r->endings == POOL_ENDINGS)
        return p->ending_plies >= POOL_PLIES ? "13 moves of three kings against one" : NULL;
    if (p->ending_plies >= AGAINST_FEW_PLIES && ending_of(r, p) == AGAINST_FEW)
        return "5 moves of one or two pieces against a lone king";
    if (r->endings == RUSSIAN_ENDINGS)
        return russian_draw_rule(p);
    return p->ending_plies >= INTERNATIONAL_PLIES ? "16 moves of three pieces against a lone king"
                                                  : NULL;
}

/* Any move might begin the shortest count. */
static ALWAYS_INLINE int soonest_draw(const rules *r, const position *p)
{
    int soonest = r->king_plies ? r->king_plies - p->king_plies : INT32_MAX;
    if (r->endings == POOL_ENDINGS)
        soonest = POOL_PLIES - p->ending_plies;
    else if (r->endings != NO_ENDINGS) {
        int most = ending_of(r, p) == AGAINST_FEW ? AGAINST_FEW_PLIES : RUSSIAN_PLIES;
        soonest =
            min_int(min_int(soonest, most - p->ending_plies),
                    min_int(DIAGONAL_PLIES - p->diagonal_plies, STEADY_PLIES - p->steady_plies));
    }
    return max_int(soonest, 0);
}

#endif
