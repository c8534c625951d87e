/* Numbers the endings, without gaps. Stored databases depend on every detail.
 *
 * The mover is taken to be White. A slice has the counts of each side's men and kings, and a name
 * such as MMKvK. Within it, positions go by how many of White's men are on their home row, where
 * Black's cannot be. */
#ifndef GAMES_CHECKERS_NUMBERING_H
#define GAMES_CHECKERS_NUMBERING_H

#include "checkers/draws.h"
#include "common/subsets.h"

#include <bough/database.h>

#include <stdio.h>

enum { MOST_NUMBERED = 7 }; /* pieces */

typedef struct material {
    int men[2], kings[2];
} material;

static inline uint32_t id_of(material m)
{
    return (uint32_t)(m.men[WHITE] | m.kings[WHITE] << 3 | m.men[BLACK] << 6 | m.kings[BLACK] << 9);
}

static inline material material_in(uint32_t id)
{
    int counts = (int)id;
    return (material){{counts & 7, counts >> 6 & 7}, {counts >> 3 & 7, counts >> 9 & 7}};
}

static ALWAYS_INLINE material material_of(const position *p)
{
    bitboard own = p->pieces[p->side];
    bitboard other = p->pieces[!p->side];
    return (material){{count_bits(own & ~p->kings), count_bits(other & ~p->kings)},
                      {count_bits(own & p->kings), count_bits(other & p->kings)}};
}

static ALWAYS_INLINE bitboard middle_rows(const rules *r)
{
    return r->board->all & ~r->board->home[WHITE] & ~r->board->home[BLACK];
}

static ALWAYS_INLINE uint64_t count_with_men_at_home(const rules *r, material m, int at_home)
{
    int width = r->board->width;
    int middle = count_bits(middle_rows(r));
    int free = middle + 2 * width - m.men[WHITE] - m.men[BLACK];
    int away = m.men[WHITE] - at_home;
    return ways(width, at_home) * ways(middle, away) * ways(middle + width - away, m.men[BLACK]) *
           ways(free, m.kings[WHITE]) * ways(free - m.kings[WHITE], m.kings[BLACK]);
}

static ALWAYS_INLINE uint64_t count_with_fewer_at_home(const rules *r, material m, int at_home)
{
    uint64_t count = 0;
    while (at_home-- > 0)
        count += count_with_men_at_home(r, m, at_home);
    return count;
}

static inline int list_slices(const rules *r, int pieces, bough_slice *out, int capacity)
{
    int count = 0;
    for (uint32_t id = 0; id < 1 << 12 && pieces <= MOST_NUMBERED; id++) {
        material m = material_in(id);
        int own = m.men[WHITE] + m.kings[WHITE];
        int other = m.men[BLACK] + m.kings[BLACK];
        if (own + other != pieces || own == 0 || other == 0 || count++ >= capacity)
            continue;
        *out = (bough_slice){.id = id, .count = count_with_fewer_at_home(r, m, m.men[WHITE] + 1)};
        snprintf(out->name, sizeof out->name, "%.*s%.*sv%.*s%.*s", m.kings[WHITE], "KKKKKKK",
                 m.men[WHITE], "MMMMMMM", m.kings[BLACK], "KKKKKKK", m.men[BLACK], "MMMMMMM");
        out++;
    }
    return count;
}

/* A composed position may have a man where it should have been crowned. */
static ALWAYS_INLINE int find_slice(const rules *r, const position *p)
{
    bitboard arrived =
        (p->pieces[WHITE] & r->board->home[BLACK]) | (p->pieces[BLACK] & r->board->home[WHITE]);
    bool is_numbered = count_bits(p->pieces[WHITE] | p->pieces[BLACK]) <= MOST_NUMBERED &&
                       p->pieces[WHITE] && p->pieces[BLACK] && !(arrived & ~p->kings);
    return is_numbered ? (int)id_of(material_of(p)) : 0;
}

static ALWAYS_INLINE uint64_t find_number(const rules *r, const position *p)
{
    const board *b = r->board;
    position seen = seen_by(r, p, p->side);
    bitboard own_men = seen.pieces[WHITE] & ~seen.kings;
    bitboard other_men = seen.pieces[BLACK] & ~seen.kings;
    bitboard free = b->all ^ own_men ^ other_men;
    numeral n = {count_with_fewer_at_home(r, material_of(p), count_bits(own_men & b->home[WHITE])),
                 1};
    put_digit(&n, own_men & b->home[WHITE], b->home[WHITE]);
    put_digit(&n, own_men & middle_rows(r), middle_rows(r));
    put_digit(&n, other_men, b->all & ~b->home[WHITE] & ~own_men);
    put_digit(&n, seen.pieces[WHITE] & seen.kings, free);
    put_digit(&n, seen.pieces[BLACK] & seen.kings, free & ~seen.pieces[WHITE]);
    return n.number;
}

/* All but whether a capture is due. */
static ALWAYS_INLINE position numbered_position(const rules *r, uint32_t id, uint64_t number)
{
    const board *b = r->board;
    material m = material_in(id);
    int at_home = 0;
    for (; number >= count_with_men_at_home(r, m, at_home); at_home++)
        number -= count_with_men_at_home(r, m, at_home);
    bitboard own_men = take_digit(&number, at_home, b->home[WHITE]);
    own_men |= take_digit(&number, m.men[WHITE] - at_home, middle_rows(r));
    bitboard other_men = take_digit(&number, m.men[BLACK], b->all & ~b->home[WHITE] & ~own_men);
    bitboard free = b->all ^ own_men ^ other_men;
    bitboard own_kings = take_digit(&number, m.kings[WHITE], free);
    bitboard other_kings = take_digit(&number, m.kings[BLACK], free ^ own_kings);
    return (position){.pieces = {own_men | own_kings, other_men | other_kings},
                      .kings = own_kings | other_kings,
                      .variant = (unsigned)r->variant & 7,
                      .move_number = 1};
}

#endif
