/* A database leaves draw rules out, and a long win may be overtaken by one. So the win is tried
 * under the real rules: the winner needs one of the database's best moves to work, against every
 * defence. A line ends as soon as the rest of it is shorter than any count. */
#include "search/lookup/root_probe.h"

static bool is_safe(root_probe *p, int ply, uint32_t plies_left)
{
    return plies_left < database_plies_to_draw(p->database, &p->rules, state_at(p, ply)) &&
           (plies_left <= p->nearest_drawing || !can_reach_drawing_position(&p->keys, ply));
}

static bool survives_moves(root_probe *p, int ply, const probed_move *before)
{
    bool winner_moves = bough_root_probe_mover(p, ply) == before->winner;
    double margin = fabs(before->reward);
    for (int i = 0, count = bough_root_probe_moves(p, ply); i < count && !p->rules.stopped; i++) {
        probed_move m = {.move = moves_at(p, ply)[i]};
        bool holds = bough_root_probe_try(p, ply, &m) && m.winner == before->winner &&
                     fabs(m.reward) >= margin && (!winner_moves || m.distance < before->distance) &&
                     bough_beats_draw_rules(p, ply, &m);
        if (holds == winner_moves)
            return holds;
    }
    return !winner_moves && !p->rules.stopped;
}

/* The same counters come by many ways, so answers are kept. */
bool bough_beats_draw_rules(root_probe *p, int ply, const probed_move *m)
{
    if (m->winner == NO_WINNER || (m->distance == 1 && !m->is_partial))
        return true;
    if (m->is_partial)
        return !can_reach_drawing_position(&p->keys, ply + 1);
    if (is_safe(p, ply + 1, m->distance - 1))
        return true;
    if (p->rules.stopped || ply + 1 >= BOUGH_MAX_DEPTH)
        return false;
    uint64_t key = proof_key(&p->keys, &p->rules, ply + 1, state_at(p, ply + 1), mix(p->salt));
    uint64_t *kept = &p->checked[(key >> 32) % KEPT_CHECKS];
    if ((*kept ^ key) > 1) {
        bool holds = survives_moves(p, ply + 1, m);
        *kept = key ^ holds;
    }
    return *kept ^ key;
}
