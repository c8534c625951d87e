/* A database leaves draw rules out, and a long win may be overtaken by one. So the win is tried
 * under the real rules: the winner needs one of the database's best moves to work, against every
 * defence. A line ends as soon as the rest of it is shorter than any count. */
#include "search/lookup/root_probe.h"

static bool is_safe(root_probe *d, int ply, uint32_t plies_left)
{
    return plies_left < database_plies_to_draw(d->database, &d->rules, state_at(d, ply)) &&
           (plies_left <= d->nearest_drawing || !can_reach_drawing_position(&d->keys, ply));
}

static bool survives_moves(root_probe *d, int ply, const probed_move *before)
{
    bool winner_moves = bough_root_probe_mover(d, ply) == before->winner;
    double margin = fabs(before->reward);
    for (int i = 0, count = bough_root_probe_moves(d, ply); i < count && !d->rules.stopped; i++) {
        probed_move o = {.move = moves_at(d, ply)[i]};
        bool holds = bough_root_probe_try(d, ply, &o) && o.winner == before->winner &&
                     fabs(o.reward) >= margin && (!winner_moves || o.distance < before->distance) &&
                     bough_beats_draw_rules(d, ply, &o);
        if (holds == winner_moves)
            return holds;
    }
    return !winner_moves && !d->rules.stopped;
}

/* The same counters come by many ways, so answers are kept. */
bool bough_beats_draw_rules(root_probe *d, int ply, const probed_move *o)
{
    if (o->winner == NO_WINNER || (o->distance == 1 && !o->is_partial))
        return true;
    if (o->is_partial)
        return !can_reach_drawing_position(&d->keys, ply + 1);
    if (is_safe(d, ply + 1, o->distance - 1))
        return true;
    if (d->rules.stopped || ply + 1 >= BOUGH_MAX_DEPTH)
        return false;
    uint64_t key = proof_key(&d->keys, &d->rules, ply + 1, state_at(d, ply + 1), mix(d->salt));
    uint64_t *kept = &d->checked[(key >> 32) % KEPT_CHECKS];
    if ((*kept ^ key) > 1) {
        bool holds = survives_moves(d, ply + 1, o);
        *kept = key ^ holds;
    }
    return *kept ^ key;
}
