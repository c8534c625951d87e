/* Orders quiet moves by what they gain, in a game whose pruning is measured. Near the root each
 * move is played and evaluated. Further down that would cost as much as the search, so a move is
 * taken to gain what it last did, usually in a sibling of this position. */
#include "search/alphabeta/move_picker.h"
#include "search/alphabeta/static_eval.h"

TUNABLE(EVALUATED_ORDER_DEPTH, 3);
TUNABLE(UNSEEN_GAIN, 12000); /* so that a new move gets its chance */
TUNABLE(CHANGE_WEIGHT, 100); /* percent */

/* Returns the history of what the move changes. */
static int try_move(worker *w, frame *f, bough_move move)
{
    frame *child = enter(w, f, move, 0);
    range certain;
    value score;
    if (!is_decided(w, child, -INFINITE, INFINITE, &certain, &score))
        score = static_evaluation(w, child);
    score = leave(w, child, turn_changed(child) ? -score : score);
    *gain_of(w->odds, f->player, move) = 0;
    note_gain(w, f, move, score);
    return bough_change_history(w->odds, f->player, f->state, child->state,
                                w->rules.game.state_size, 0);
}

void bough_order_by_gains(worker *w, frame *f, int depth)
{
    const bough_move *moves = w->moves + f->first;
    bough_hint *hints = w->hints + f->first;
    bool evaluates = depth >= EVALUATED_ORDER_DEPTH && f->static_eval != NO_VALUE;
    uint64_t guesses = w->inexact_scores;
    for (int i = 0; i < f->count; i++) {
        int rank =
            evaluates && !w->rules.stopped ? try_move(w, f, moves[i]) * CHANGE_WEIGHT / 100 : 0;
        int gain = *gain_of(w->odds, f->player, moves[i]);
        rank += gain ? gain : UNSEEN_GAIN;
        hints[i].order =
            (int16_t)clamp_int(hints[i].order + rank / ORDER_WEIGHT, INT16_MIN, INT16_MAX);
        if (!(hints[i].flags & (BOUGH_HINT_NOISY | BOUGH_HINT_FORCING)))
            hints[i].flags |= BOUGH_HINT_REDUCIBLE;
    }
    w->inexact_scores = guesses; /* an order is no guess at a value */
}
