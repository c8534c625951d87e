/* The history heuristic: which moves have caused cut-offs, on their own and in answer to the last
 * two moves (continuation history). The counter-move table is here too. */
#ifndef LIB_SEARCH_ALPHABETA_HISTORY_H
#define LIB_SEARCH_ALPHABETA_HISTORY_H

#include "base/common.h"

#include <bough/game.h>

enum { HISTORY_MAX = 16384, CONTINUATIONS = 2 };

typedef struct history {
    size_t slots;
    bough_move counter_moves[2][BOUGH_MAX_HINT_SLOTS + 1]; /* [player][slot of the last move] */
    int16_t moves[2][2][BOUGH_MAX_HINT_DETAILS];           /* [player][noisy][detail] */
    int16_t continuations[]; /* [plies back][player][slot of that move, or `slots`][slot] */
} history;

static inline size_t history_bytes(size_t slots)
{
    return sizeof(history) + sizeof(int16_t) * CONTINUATIONS * 2 * (slots + 1) * slots;
}

static inline void history_clear(history *h, size_t slots)
{
    memset(h, 0, history_bytes(slots));
    h->slots = slots;
}

static inline unsigned detail_of(bough_hint hint)
{
    return (hint.detail ? hint.detail : hint.slot) % BOUGH_MAX_HINT_DETAILS;
}

static inline int16_t *history_of_move(history *h, int player, bough_hint hint)
{
    return &h->moves[player][hint.flags & BOUGH_HINT_NOISY][detail_of(hint)];
}

static inline int16_t *history_after(history *h, int back, int player, size_t earlier_slot)
{
    return &h->continuations[((size_t)(back * 2 + player) * (h->slots + 1) + earlier_slot) *
                             h->slots];
}

/* History gravity: moves a count towards ±HISTORY_MAX, ever more slowly, so that old lessons fade.
 */
static inline void history_adjust(int16_t *count, int bonus)
{
    int size = bonus < 0 ? -bonus : bonus;
    *count = (int16_t)(*count + bonus - *count * size / HISTORY_MAX);
}

#endif
