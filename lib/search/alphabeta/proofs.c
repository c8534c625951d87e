/* Guesses are shared by all ways to a position, but a proof may hold after only one of them. Such a
 * proof is stored twice: under the usual key, where its move and score guide any search, and under
 * a key that covers the past as well. */
#include "search/alphabeta/steps.h"

/* A win holds after any past that has no way to draw the game before the end. */
static bool holds_after_any_such_past(worker *w, const frame *f, const entry *e)
{
    if (!is_decisive(e->score))
        return !e->has_past && !depends_on_past(&w->keys, &w->rules, f->ply);
    if (can_reach_drawing_position(&w->keys, f->ply))
        return false;
    return !has_hidden_counters(&w->rules.game) ||
           WIN - abs(e->score) <
               (int64_t)bough_plies_to_draw(&w->rules, w->search->game.user, f->state, 0);
}

static uint64_t key_with_past(const worker *w, const frame *f)
{
    return proof_key(&w->keys, &w->rules, f->ply, f->state, mix(w->salt + 1));
}

void bough_tt_probe_proof(worker *w, const frame *f, entry *tt_entry)
{
    entry proof;
    if (holds_after_any_such_past(w, f, tt_entry))
        return;
    if (table_probe(&w->table, key_with_past(w, f), &proof)) {
        *tt_entry = proof;
        return;
    }
    tt_entry->complete = false;
    tt_entry->bound = is_decisive(tt_entry->score) ? BOUND_NONE : tt_entry->bound;
}

void bough_tt_store_proof(worker *w, const frame *f, entry found)
{
    found.has_past = depends_on_past(&w->keys, &w->rules, f->ply);
    if (!holds_after_any_such_past(w, f, &found))
        table_store(&w->table, key_with_past(w, f), found);
    table_store(&w->table, f->table_key, found);
}
