/* Where a turn is a chain of rolls and decisions, a tree of averages undervalues going on, since it
 * averages over the poor decisions that it tries after each roll. Expectimax takes the best of
 * them, but needs an evaluation. So playouts teach the critic for a share of the limits, and the
 * critic becomes that evaluation. */
#include "search/monte-carlo/steps.h"

TUNABLE(TEACHING_SHARE, 35); /* percent of a search's limits */

enum { MOST_TEACHING_NODES = 1 << 21 };

static bool rolls_in_chains(const playout_learner *l)
{
    return 2 * l->rolls_within_a_turn > l->rolls;
}

static bool has_more_to_teach(const simulator *m)
{
    const limits *l = &m->search->limits;
    if (m->rules.stopped ||
        (m->learner->playouts >= WATCHING_PLAYOUTS && !rolls_in_chains(m->learner)))
        return false;
    return m->rules.nodes < share_of_nodes(l, MOST_TEACHING_NODES, TEACHING_SHARE) &&
           bough_limits_allow_share(l, TEACHING_SHARE);
}

const critic *bough_teach_critic(search_thread *t)
{
    simulator *m = bough_simulator_at(t->search, t->index);
    pause_state *pause = &t->search->pause;
    if (!is_resuming(pause))
        bough_rules_poll(&m->rules);
    while (!pauses(pause, &m->rules) && has_more_to_teach(m)) {
        copy_state(m->state, m->root_state, m->rules.stride);
        m->ply = m->trail_length = 0;
        m->player = m->root->player;
        bough_play_out_to_teach(m);
        if (!m->rules.stopped)
            bough_learn_from_trail(m);
    }
    bough_simulator_report_nodes(m);
    return m->learner->critic.is_fitted && rolls_in_chains(m->learner) ? &m->learner->critic : NULL;
}
