/* What the selective search and its quiescence search decide without trying a move. */
#ifndef LIB_SEARCH_ALPHABETA_STATIC_EVAL_H
#define LIB_SEARCH_ALPHABETA_STATIC_EVAL_H

#include "search/alphabeta/smoothing.h"

#include <stdlib.h>

static inline uint32_t cache_check(const frame *f)
{
    return (uint32_t)(f->table_key >> 32) | 1;
}

static inline structure structure_at(worker *w, const frame *f)
{
    uint64_t room[MAX_PLANES];
    return w->corrects
               ? structure_of(w->corrections, evaluator_planes(&w->evaluator, position_of(f), room))
               : (structure){{0}};
}

/* Positions come back, in the next iteration or by another order of moves. So the latest
 * evaluations are kept, unless the game is known to have a cheap one. */
static inline value evaluate_with_cache(worker *w, frame *f)
{
    if ((!w->rules.game.noisy_moves && !w->evaluator.network && !w->measures_pruning &&
         !w->smooths) ||
        UNLIKELY(f->is_overtaken)) {
        f->structure = structure_at(w, f);
        return evaluate(w, f);
    }
    cached_eval *kept = cache_slot(w, f);
    if (kept->check != cache_check(f)) {
        value score = w->smooths ? evaluate_finely(w, f) : evaluate(w, f);
        *kept = (cached_eval){cache_check(f), score, structure_at(w, f)};
    }
    f->structure = kept->structure;
    return kept->score;
}

/* Only a game that goes on is evaluated, so a position in the cache needs no list of moves to show
 * it. */
static inline bool has_no_moves(worker *w, frame *f)
{
    return !(w->measures_pruning && cache_slot(w, f)->check == cache_check(f)) &&
           list_moves(w, f) == 0;
}

/* `after` is what the position after the move is worth to its maker, without any search. */
static inline void note_gain(worker *w, const frame *f, bough_move move, value after)
{
    if (f->static_eval != NO_VALUE)
        bough_note_gain(w->odds, f->player, move,
                        is_decisive(after)
                            ? after
                            : clamp_int(after - f->static_eval, -BOUGH_SCORE_MAX, BOUGH_SCORE_MAX));
}

/* The evaluation, corrected by its history, and damped as a count of plies nears a draw. It is
 * blurred at the lower levels. */
static inline value static_evaluation(worker *w, frame *f)
{
    value static_eval = evaluate_with_cache(w, f);
    if (w->corrects && !f->is_overtaken) {
        uint32_t span = 2 * w->rules.game.claim_plies;
        uint32_t plies = (uint32_t)w->keys.plies[f->ply].reversible;
        if (plies < span)
            static_eval -= (value)((int64_t)static_eval * plies / span);
        static_eval += correction_of(w->corrections, f->player, f->structure, w->scale);
    }
    if (UNLIKELY(w->noise))
        static_eval += noise_at(w, f, static_eval);
    return clamp_int(static_eval, -BOUGH_SCORE_MAX, BOUGH_SCORE_MAX);
}

/* A search that fails high stops at the first good news, so its score is too hopeful. It is drawn
 * towards beta, and the further the less deep the search was. */
static inline value softened(const worker *w, value score, value beta, int depth)
{
    if (score <= beta || !has_quiet_evals(w) || is_disabled(w, BOUGH_NO_FUTILITY) ||
        is_decisive(score) || is_decisive(beta))
        return score;
    return score - (score - beta) / (depth + 1);
}

static inline value mark_inexact(worker *w, value v)
{
    w->inexact_scores++;
    return v;
}

/* Whether the end of the game, a repetition, a database or what is `certain` settles the node as
 * `*result`. */
static ALWAYS_INLINE bool is_decided(worker *w, frame *f, value alpha, value beta, range *certain,
                                     value *result)
{
    if (rules_over(&w->rules, f->state) || (!w->announces_end && has_no_moves(w, f))) {
        *result = final_value(w, f);
        return true;
    }
    repetition repeats = repetition_at(&w->keys, &w->rules, f->ply);
    if (UNLIKELY(w->rules.stopped || repeats)) {
        *result = repeats == DRAWING_POSITION ? 0 : mark_inexact(w, 0);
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
        *result = mark_inexact(w, static_evaluation(w, f));
        return true;
    }
    return false;
}

/* Reads the table, with the score counted from this search's root. */
static ALWAYS_INLINE void tt_probe(worker *w, const frame *f, entry *tt_entry)
{
    if (!table_probe(&w->table, f->table_key, tt_entry) || !tt_entry->bound)
        return;
    if (UNLIKELY(tt_entry->complete || is_decisive(tt_entry->score)))
        bough_tt_probe_proof(w, f, tt_entry);
    tt_entry->score = value_from_table(tt_entry->score, f->ply);
}

/* The estimate, or the table's score where its bound shows that to be nearer the truth. */
static inline value refined_eval(value static_eval, const entry *tt_entry)
{
    int needed = tt_entry->score > static_eval ? BOUND_LOWER : BOUND_UPPER;
    return (tt_entry->bound & needed) && !is_decisive(tt_entry->score) ? tt_entry->score
                                                                       : static_eval;
}

#endif
