/* The hand-written evaluation. Each term is White's less Black's, and a man is worth 100. */
#ifndef GAMES_CHECKERS_EVALUATE_H
#define GAMES_CHECKERS_EVALUATE_H

#include "checkers/position.h"

#include <stdlib.h>

typedef enum term {
    MATERIAL,
    CENTRE,
    BACK_ROW,
    SAFE_PIECES,
    ADVANCEMENT,
    RUNAWAYS,
    TRADING_DOWN,
    KING_ENDING,
    TERMS
} term;

typedef struct weights {
    int man, king;
    int centre, back_row, safe;
    int advancement; /* for each row, in sixteenths, times how empty the board is */
    int runaway;
    int trading_down; /* the lead in material grows by this many sixteenths on an empty board */
} weights;

static const weights short_king_weights = {
    .man = 100,
    .king = 135,
    .centre = 5,
    .back_row = 10,
    .safe = 2,
    .advancement = 3,
    .runaway = 22,
    .trading_down = 12,
};
static const weights flying_king_weights = {
    .man = 100,
    .king = 290,
    .centre = 2,
    .back_row = 6,
    .safe = 1,
    .advancement = 3,
    .runaway = 110,
    .trading_down = 8,
};

enum {
    RUNAWAY_STEPS = 3,
    KING_ENDING_PIECES = 8,
    PER_STEP_APART = 3, /* between a hunting king and its prey */
    DOUBLE_CORNER_REFUGE = 12,
    LONG_DIAGONAL_REFUGE = 25,
    DRAWN_ENDING_DIVISOR = 8
};

static ALWAYS_INLINE int lead_in(const position *p, bitboard squares)
{
    return count_bits(p->pieces[WHITE] & squares) - count_bits(p->pieces[BLACK] & squares);
}

/* On an edge, or with friends on both squares behind. */
static ALWAYS_INLINE int safe_pieces(const rules *r, const position *p, int side)
{
    bitboard own = p->pieces[side];
    bitboard backed = shift(own, step_of(r, 2 * side)) & shift(own, step_of(r, 2 * side + 1));
    return count_bits(own & (r->board->edges | backed));
}

/* A black man has come as many rows as its row's number, and a white man the rest. */
static ALWAYS_INLINE int lead_in_rows(const rules *r, const position *p)
{
    bitboard men = (p->pieces[WHITE] | p->pieces[BLACK]) & ~p->kings;
    const bitboard *rows = r->board->row_bits;
    return (2 * r->board->width - 1) * count_bits(men & p->pieces[WHITE]) -
           (count_bits(men & rows[0]) + 2 * count_bits(men & rows[1]) +
            4 * count_bits(men & rows[2]) + 8 * count_bits(men & rows[3]));
}

/* Men with a way to the last row that no enemy man can reach in time to contest. */
static ALWAYS_INLINE int runaways(const rules *r, const position *p, int side)
{
    bitboard men = p->pieces[side] & ~p->kings;
    bitboard last_row = r->board->home[!side];
    bitboard near = last_row;
    UNROLLED
    for (int step = 0; step < RUNAWAY_STEPS; step++)
        near |= ahead(r, !side, near) & r->board->all;
    if (!(men & near) || (r->flying && (p->pieces[!side] & p->kings)))
        return 0;
    bitboard guarded = p->pieces[!side];
    UNROLLED
    for (int step = 0; step < RUNAWAY_STEPS; step++)
        guarded |= ahead(r, !side, guarded) & r->board->all;
    bitboard open = empty_squares(r, p) & ~guarded;
    bitboard way = last_row & open;
    UNROLLED
    for (int step = 1; step < RUNAWAY_STEPS; step++)
        way |= ahead(r, !side, way) & open;
    return count_bits(men & ahead(r, !side, way));
}

/* The steps that each hunting king needs to reach the nearest prey, over an empty board. */
static inline int steps_to_prey(const rules *r, bitboard hunters, bitboard prey)
{
    int steps = 0;
    for (; prey && (hunters &= ~prey); steps += count_bits(hunters))
        prey |= (ahead(r, WHITE, prey) | ahead(r, BLACK, prey)) & r->board->all;
    return steps;
}

/* For the side that is ahead. Short kings must close in and drive the enemy from the double
 * corners; against a flying king, three pieces or fewer rarely win. */
static ALWAYS_INLINE int king_ending(const rules *r, const position *p, int strong, int lead)
{
    bitboard hunters = p->pieces[strong] & p->kings;
    bitboard prey = p->pieces[!strong] & p->kings;
    if (!r->flying)
        return -PER_STEP_APART * steps_to_prey(r, hunters, prey ? prey : p->pieces[!strong]) -
               DOUBLE_CORNER_REFUGE * count_bits(prey & r->board->double_corners);
    bool holds_diagonal = prey & r->board->long_diagonal;
    int needed = r->board->width == 5 || holds_diagonal ? 4 : 3;
    if (prey && count_bits(p->pieces[strong]) < needed)
        return lead / DRAWN_ENDING_DIVISOR - lead;
    return -LONG_DIAGONAL_REFUGE * holds_diagonal;
}

static ALWAYS_INLINE int weigh(const rules *r, const position *p, int terms[TERMS])
{
    const board *b = r->board;
    const weights *w = r->flying ? &flying_king_weights : &short_king_weights;
    int full = 2 * b->width * (b->width - 1);
    int pieces = count_bits(p->pieces[WHITE] | p->pieces[BLACK]);
    int emptiness = 16 * max_int(full - pieces, 0) / full;
    int material = w->man * lead_in(p, ~p->kings) + w->king * lead_in(p, p->kings);
    int guards = count_bits(p->pieces[WHITE] & b->home[WHITE] & ~p->kings) *
                     ((p->pieces[BLACK] & ~p->kings) != 0) -
                 count_bits(p->pieces[BLACK] & b->home[BLACK] & ~p->kings) *
                     ((p->pieces[WHITE] & ~p->kings) != 0);

    terms[MATERIAL] = material;
    terms[CENTRE] = w->centre * lead_in(p, b->centre);
    terms[BACK_ROW] = w->back_row * guards;
    terms[SAFE_PIECES] = w->safe * (safe_pieces(r, p, WHITE) - safe_pieces(r, p, BLACK));
    terms[ADVANCEMENT] = w->advancement * lead_in_rows(r, p) * (emptiness - 4) / 16;
    terms[RUNAWAYS] = w->runaway * (runaways(r, p, WHITE) - runaways(r, p, BLACK));
    terms[TRADING_DOWN] = material * emptiness * emptiness * w->trading_down / (16 * 16 * 16);
    terms[KING_ENDING] = 0;
    if (UNLIKELY(pieces <= KING_ENDING_PIECES && p->kings && abs(material) >= w->man / 2)) {
        int lead = abs(material + terms[TRADING_DOWN]);
        terms[KING_ENDING] =
            material > 0 ? king_ending(r, p, WHITE, lead) : -king_ending(r, p, BLACK, lead);
    }
    return material + terms[CENTRE] + terms[BACK_ROW] + terms[SAFE_PIECES] + terms[ADVANCEMENT] +
           terms[RUNAWAYS] + terms[TRADING_DOWN] + terms[KING_ENDING];
}

#endif
