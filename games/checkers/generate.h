/* The legal moves, for any variant. */
#ifndef GAMES_CHECKERS_GENERATE_H
#define GAMES_CHECKERS_GENERATE_H

#include "checkers/captures.h"

/* Most directions have few steps, and a loop whose length varies is mispredicted. So the first few
 * are written whether they exist or not, and only the count says which are real. */
static ALWAYS_INLINE bough_move *add_steps(const rules *r, bough_move *out, bitboard targets,
                                           int step)
{
    bough_move *end = out + count_bits(targets);
    bough_move origin = (bough_move)-step << FROM_AT;
    int unconditional = r->board->width + 1;
    UNROLLED
    for (int i = 0; i < unconditional; i++) {
        out[i] = (bough_move)first_square_or_junk(targets) * 65 + origin;
        targets &= targets - 1;
    }
    for (out += unconditional; UNLIKELY(targets);)
        *out++ = (bough_move)take_square(&targets) * 65 + origin;
    return end;
}

static ALWAYS_INLINE bough_move *add_flights(const rules *r, bough_move *out, int from,
                                             bitboard empty)
{
    bitboard targets = 0;
    UNROLLED
    for (int direction = 0; direction < DIRECTIONS; direction++)
        targets |= slide(r, bit(from), empty, step_of(r, direction)) ^ bit(from);
    while (targets)
        *out++ = make_move(from, take_square(&targets), 0);
    return out;
}

static ALWAYS_INLINE int find_quiet_moves(const rules *r, const position *p, int side,
                                          bough_move *out)
{
    bitboard empty = empty_squares(r, p);
    bitboard kings = p->pieces[side] & p->kings;
    bitboard steppers = r->flying ? p->pieces[side] ^ kings : p->pieces[side];
    bough_move *end = out;
    UNROLLED
    for (int direction = 2 * side; direction < 2 * side + 2; direction++)
        end = add_steps(r, end, shift(steppers, step_of(r, direction)) & empty,
                        step_of(r, direction));
    while (r->flying && kings)
        end = add_flights(r, end, take_square(&kings), empty);
    if (!r->flying && kings) {
        UNROLLED
        for (int direction = 2 - 2 * side; direction < 4 - 2 * side; direction++)
            end = add_steps(r, end, shift(kings, step_of(r, direction)) & empty,
                            step_of(r, direction));
    }
    return (int)(end - out);
}

static ALWAYS_INLINE bool can_move(const rules *r, const position *p)
{
    bitboard up = p->pieces[p->side] & (p->side == WHITE ? ~0ULL : p->kings);
    bitboard down = p->pieces[p->side] & (p->side == BLACK ? ~0ULL : p->kings);
    return (((ahead(r, WHITE, up) | ahead(r, BLACK, down)) & empty_squares(r, p)) |
            p->must_capture) != 0;
}

#endif
