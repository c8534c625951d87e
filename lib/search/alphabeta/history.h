/* The history heuristic: which moves have caused cut-offs, on their own and in answer to the last
 * two moves (continuation history). The counter-move table is here too. */
#ifndef LIB_SEARCH_ALPHABETA_HISTORY_H
#define LIB_SEARCH_ALPHABETA_HISTORY_H

#include "base/layout.h"

#include <bough/game.h>

enum { HISTORY_MAX = 16384, CONTINUATIONS = 2 };

typedef struct history {
    size_t slots, details;     /* the second is a power of two */
    bough_move *counter_moves; /* [slot of the last move, or `slots`][player] */
    int16_t *moves;            /* [player][noisy][detail] */
    int16_t *continuations;    /* [plies back][player][slot of that move, or `slots`][slot] */
} history;

static inline void lay_out_history(history *h, layout *l, size_t slots, size_t details)
{
    *h = (history){.slots = slots, .details = details};
    h->counter_moves = carve(l, sizeof(bough_move) * 2 * (slots + 1));
    h->moves = carve(l, sizeof(int16_t) * 4 * details);
    h->continuations = carve(l, sizeof(int16_t) * CONTINUATIONS * 2 * (slots + 1) * slots);
}

static inline size_t detail_of(const history *h, bough_hint hint)
{
    return (hint.detail ? hint.detail : hint.slot) & (h->details - 1);
}

static inline int16_t *history_of_move(history *h, int player, bough_hint hint)
{
    return &h->moves[(size_t)(2 * player + (hint.flags & BOUGH_HINT_NOISY)) * h->details +
                     detail_of(h, hint)];
}

static inline int16_t *history_after(history *h, int back, int player, size_t earlier_slot)
{
    return &h->continuations[((size_t)(back * 2 + player) * (h->slots + 1) + earlier_slot) *
                             h->slots];
}

/* History gravity: moves a count towards ±HISTORY_MAX, ever more slowly, so that old results fade.
 */
static inline void history_adjust(int16_t *count, int bonus)
{
    int size = bonus < 0 ? -bonus : bonus;
    *count = (int16_t)(*count + bonus - *count * size / HISTORY_MAX);
}

#endif
