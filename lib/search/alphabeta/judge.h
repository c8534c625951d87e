/* What the selective search and its quiescence search decide without trying a move. */
#ifndef LIB_SEARCH_ALPHABETA_JUDGE_H
#define LIB_SEARCH_ALPHABETA_JUDGE_H

#include "search/alphabeta/steps.h"

#include <stdlib.h>

/* Positions come back, in the next pass or by another order of moves. Networks and games with noisy
 * moves have the costly evaluations, so for them the latest ones are kept. */
static inline value evaluate_once(worker *w, frame *f)
{
    if ((!w->rules.game.noisy_moves && !w->network) || UNLIKELY(f->is_overtaken))
        return evaluate(w, f);
    evaluation *kept = &w->evaluations[f->table_key % KEPT_EVALUATIONS];
    uint32_t check = (uint32_t)(f->table_key >> 32) | 1;
    if (kept->check != check)
        *kept = (evaluation){check, evaluate(w, f)};
    return kept->score;
}

/* The evaluation, blurred at the lower levels. */
static inline value estimate_position(worker *w, frame *f)
{
    value estimate = evaluate_once(w, f);
    if (UNLIKELY(w->noise))
        estimate =
            clamp_int(estimate + noise_at(w, f, estimate), -BOUGH_SCORE_MAX, BOUGH_SCORE_MAX);
    return estimate;
}

static inline value guess(worker *w, value v)
{
    w->guesses++;
    return v;
}

/* Whether the end of the game, a repetition, a database or what is `certain` settles the node as
 * `*result`. */
static ALWAYS_INLINE bool is_decided(worker *w, frame *f, value alpha, value beta, range *certain,
                                     value *result)
{
    if (rules_over(&w->rules, f->state) || (!w->announces_end && list_moves(w, f) == 0)) {
        *result = final_value(w, f);
        return true;
    }
    repetition repeats = repetition_at(&w->keys, &w->rules, f->ply);
    if (UNLIKELY(w->rules.stopped || repeats)) {
        *result = repeats == DRAWING_POSITION ? 0 : guess(w, 0);
        return true;
    }
    if (is_in_database(w, f, result))
        return true;
    *certain = certain_range(w, f);
    *result = certain->low >= beta ? certain->low : certain->high;
    if (certain->low >= beta || certain->high <= alpha ||
        (certain->low == certain->high && !is_decisive(*result)))
        return true;
    if (UNLIKELY(f->ply >= BOUGH_MAX_DEPTH)) {
        *result = guess(w, estimate_position(w, f));
        return true;
    }
    return false;
}

/* Reads the table, with the score counted from this search's root. */
static ALWAYS_INLINE void recall(worker *w, const frame *f, entry *known)
{
    if (!table_probe(&w->table, f->table_key, known) || !known->bound)
        return;
    if (UNLIKELY(known->complete || is_decisive(known->score)))
        bough_recall_proof(w, f, known);
    known->score = value_from_table(known->score, f->ply);
}

/* The estimate, or the table's score where its bound shows that to be nearer the truth. */
static inline value sharpened(value estimate, const entry *known)
{
    int needed = known->score > estimate ? BOUND_LOWER : BOUND_UPPER;
    return (known->bound & needed) && !is_decisive(known->score) ? known->score : estimate;
}

#endif
