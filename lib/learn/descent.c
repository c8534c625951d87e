#include "base/system.h"
#include "base/tuning.h"
#include "learn/descent_tree.h"

TUNABLE(LONGEST_DESCENT, 40); /* new nodes */
TUNABLE(SLOW_WIN_LOSS, 30);   /* percent of a win that is lost by taking a usual game's time */
TUNABLE(NARROW_WIN_LOSS, 30); /* percent of a win that is lost by the least of margins */
TUNABLE(PLAIN_RESULT, 75);    /* percent; a game or descent ends once its value stays above this */
TUNABLE(HORIZONS, 8);         /* in a usual game; a target draws on the values within about one */
TUNABLE(REPEAT_PENALTY, 5);   /* percent of a win, for each time that a move has been played */
TUNABLE(MOST_REPEATS, 2);     /* that count, since one move may be right all game long */

TUNABLE(MISSED_WIN_PERMILLE, 2); /* of nodes, above which all of them are tested for a win */

enum { PLAIN_PLIES = 4, LONGEST_CYCLE = 32 };

static uint64_t poll_descent(rules *r)
{
    const descent *d = r->owner;
    return !d->settings.deadline || bough_now() < d->settings.deadline ? UINT32_MAX : 0;
}

static descent *lay_out_descent(layout *l, const bough_game *game, const bough_network *network)
{
    descent parts = {0};
    descent *d = carve(l, sizeof *d);
    parts.root_state = carve(l, game->state_size);
    parts.state = carve(l, game->state_size);
    parts.child = carve(l, game->state_size);
    parts.replies = carve(l, sizeof *parts.replies * game->max_moves);
    bough_evaluator_lay_out(&parts.evaluator, l, game, network, 2);
    void *thread_user = carve(l, (size_t)game->thread_user_size);
    if (!d)
        return NULL;
    *d = parts;
    bough_rules_init(&d->rules, game, poll_descent, d, &d->failure);
    if (game->thread_start) {
        game->thread_start(game->user, thread_user);
        d->rules.game.user = thread_user;
    }
    d->evaluator.rules = &d->rules;
    return d;
}

descent *bough_descent_create(const bough_game *game, const descent_settings *settings,
                              budget *memory)
{
    layout measured = {0};
    lay_out_descent(&measured, game, settings->network);
    descent *d = lay_out_descent(&(layout){.block = bough_budget_take(memory, measured.used)}, game,
                                 settings->network);
    if (!d)
        return NULL;
    d->settings = *settings;
    d->memory = memory;
    d->missed_wins = 2.0F * (float)MISSED_WIN_PERMILLE / 1000;
    d->discount = counts_margin(game) ? 1
                                      : 1 - (float)SLOW_WIN_LOSS / 100 /
                                                (float)max_int((int)settings->usual_plies, 8);
    d->td_lambda = fmaxf(0.5F, 1 - (float)HORIZONS / (float)settings->usual_plies);
    return d;
}

void bough_descent_destroy(descent *d)
{
    if (!d)
        return;
    buffer *buffers[] = {&d->nodes,  &d->branches, &d->moves,
                         &d->leaves, &d->path,     &d->one_game.bytes};
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): it counts the pointers */
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        bough_buffer_release(d->memory, buffers[i]);
    bough_budget_release(d->memory, d);
}

static bool fit_tree(descent *d, buffer *part, size_t size)
{
    return buffer_fit(d->memory, part, size) ||
           !out_of_memory(bough_rules_fail(&d->rules), "a game of self-play");
}

/* Wide wins are preferred as quick ones are, since they say more than a bare win does. */
static float value_of_ending(descent *d, bough_score result)
{
    float margin = fabsf((float)result);
    if (counts_margin(&d->rules.game) || result == 0)
        return (float)result;
    d->usual_margin += (margin - d->usual_margin) / (d->usual_margin > 0 ? 64.0F : 1.0F);
    float shortfall = fmaxf(0, 1 - margin / d->usual_margin) * (float)NARROW_WIN_LOSS / 100;
    return copysignf(1 - shortfall, (float)result) * d->discount;
}

/* A trace of noise breaks ties. */
static float value_of_guess(descent *d, int mover)
{
    const bough_game *game = &d->rules.game;
    int next = rules_player(&d->rules, d->child);
    evaluator_arrive(&d->evaluator, 1);
    double lead = evaluator_score(&d->evaluator, (position){d->child, next, 1, 0, 0});
    d->random = d->random * 0xd1342543de82ef95 + 1;
    lead = (next == mover ? lead : -lead) + (double)(d->random >> 54) / 1024 - 0.5;
    return d->discount *
           (float)(counts_margin(game) ? lead : expected_of_lead(lead / learned_scale(game)));
}

static uint16_t slot_of_branch(const descent *d, const tree_node *n, uint32_t entry)
{
    return move_slot(n->mover, *move_at(d, entry));
}

/* To see whether a move ends the game may cost many times what its evaluation does. So only moves
 * that have won before are tested. The network learns from endings too, and where it knows a win on
 * sight, few nodes are tested at all. */
void bough_descent_evaluate(descent *d, uint32_t at)
{
    tree_node *n = tree_node_at(d, at);
    if (!at || !n->count || n->teaches)
        return;
    rules *r = &d->rules;
    bool tests = d->missed_wins * 1000 >= (float)MISSED_WIN_PERMILLE || d->node_count % 16 == 0;
    float highest_guess = -FLT_MAX;
    float winning_guess = -FLT_MAX;
    evaluator_arrive(&d->evaluator, 0);
    evaluator_score(&d->evaluator, (position){d->state, n->mover, 0, 0, 0});
    for (uint32_t i = n->first; i < n->first + n->count && !r->stopped; i++) {
        rules_play_copy(r, d->state, *move_at(d, i), d->child);
        count_node(r);
        float guess = value_of_guess(d, n->mover);
        highest_guess = guess > highest_guess ? guess : highest_guess;
        *branch_at(d, i) = (branch){.value = guess};
        if (!tests || !d->has_won[slot_of_branch(d, n, i)] ||
            rules_open_moves(r, d->child, d->replies))
            continue;
        bough_score result = rules_result(r, d->child, n->mover);
        *branch_at(d, i) = (branch){.value = value_of_ending(d, result), .is_resolved = true};
        winning_guess = result > 0 && guess > winning_guess ? guess : winning_guess;
    }
    bool has_missed = winning_guess > -FLT_MAX && winning_guess < highest_guess;
    d->missed_wins += tests ? ((float)has_missed - d->missed_wins) / 2048 : 0;
    n->teaches = !r->stopped;
}

static bool repeats_an_ancestor(const descent *d, const tree_node *n)
{
    uint32_t above = n->parent;
    for (int i = 0; i < LONGEST_CYCLE && above; i++, above = tree_node_at(d, above)->parent)
        if (tree_node_at(d, above)->key == n->key)
            return true;
    return false;
}

/* Adds the node of `state`, with its moves not yet evaluated. A cycle is a draw. NO_NODE if the
 * work has stopped. */
static uint32_t add_tree_node(descent *d, uint32_t parent, uint32_t entry)
{
    rules *r = &d->rules;
    size_t branches = d->branch_count + r->game.max_moves;
    if (r->stopped || !fit_tree(d, &d->nodes, sizeof(tree_node) * (d->node_count + 1)) ||
        !fit_tree(d, &d->branches, sizeof(branch) * branches) ||
        !fit_tree(d, &d->moves, sizeof(bough_move) * branches))
        return NO_NODE;
    tree_node *n = tree_node_at(d, d->node_count);
    *n = (tree_node){.key = state_key(&r->game, d->state),
                     .parent = parent,
                     .entry = entry,
                     .first = d->branch_count,
                     .ply = parent ? tree_node_at(d, parent)->ply + 1 : 0,
                     .mover = (uint8_t)rules_player(r, d->state)};
    int count = rules_open_moves(r, d->state, move_at(d, n->first));
    n->result = count ? 0 : rules_result(r, d->state, 0);
    n->count = (uint16_t)(n->ply < d->settings.max_plies && !repeats_an_ancestor(d, n) ? count : 0);
    memset(branch_at(d, n->first), 0, sizeof(branch) * n->count);
    d->branch_count += n->count;
    return r->stopped ? NO_NODE : d->node_count++;
}

uint32_t bough_descent_begin(descent *d)
{
    memcpy(d->state, d->settings.start, d->rules.game.state_size);
    memset(d->times_played, 0, sizeof d->times_played);
    d->node_count = 1;
    d->branch_count = d->leaf_count = 0;
    return add_tree_node(d, NO_NODE, 0);
}

uint32_t bough_descent_follow(descent *d, uint32_t from, uint32_t entry)
{
    int mover = tree_node_at(d, from)->mover;
    uint16_t slot = slot_of_branch(d, tree_node_at(d, from), entry);
    rules_play(&d->rules, d->state, *move_at(d, entry));
    count_node(&d->rules);
    uint32_t child = branch_at(d, entry)->child;
    if (d->rules.stopped || !(child || (child = add_tree_node(d, from, entry))))
        return NO_NODE;
    bough_score result = tree_node_at(d, child)->result;
    d->has_won[slot] |= mover ? result < 0 : result > 0;
    d->times_played[slot]++;
    branch_at(d, entry)->child = child & INT32_MAX;
    return child;
}

/* A counter of plies in the state hides a cycle from its key. A network that knows nothing yet
 * would then go to and fro until the game is drawn, and learn nothing from that. */
float bough_descent_penalised_value(const descent *d, const tree_node *n, uint32_t entry)
{
    const branch *b = branch_at(d, entry);
    int repeats =
        b->is_resolved ? 0 : min_int(d->times_played[slot_of_branch(d, n, entry)], MOST_REPEATS);
    return b->value - (float)(repeats * REPEAT_PENALTY) / 100 * value_of_a_win(d);
}

bool bough_descent_is_resolved(const descent *d, const tree_node *n)
{
    if (n->count == 0)
        return true;
    const branch *best = branch_at(d, best_branch(d, n, false));
    return best->is_resolved && ((best->value > 0 && !counts_margin(&d->rules.game)) ||
                                 branch_at(d, best_branch(d, n, true))->is_resolved);
}

bool bough_descent_stays_plain(const descent *d, const tree_node *n, int *plies)
{
    bool is_plain = !d->finishes && !counts_margin(&d->rules.game) &&
                    fabsf(minimax_value(d, n)) * 100 > (float)PLAIN_RESULT;
    return (*plies = is_plain ? *plies + 1 : 0) >= PLAIN_PLIES;
}

/* TD(lambda): a node's target mixes its minimax value with the target of the next node on the line.
 * Minimax alone would carry a result back by only a ply or two in a generation. If the line's move
 * was not the best, its estimated regret is added back. */
void bough_descent_back_up(descent *d, uint32_t leaf, uint32_t root)
{
    if (!fit_tree(d, &d->leaves, sizeof leaf * (d->leaf_count + 1)))
        return;
    ((uint32_t *)d->leaves.data)[d->leaf_count++] = leaf;
    tree_node *n = tree_node_at(d, leaf);
    n->target = n->count ? minimax_value(d, n) : 0;
    for (tree_node *parent; n != tree_node_at(d, root); n = parent) {
        parent = tree_node_at(d, n->parent);
        branch *b = branch_at(d, n->entry);
        float factor = n->mover == parent->mover ? d->discount : -d->discount;
        float regret = minimax_value(d, parent) - b->value;
        b->is_resolved = bough_descent_is_resolved(d, n);
        b->value = n->count ? factor * minimax_value(d, n)
                            : value_of_ending(d, parent->mover ? -n->result : n->result);
        float next_target = regret + (n->count ? factor * n->target : b->value);
        parent->target = minimax_value(d, parent);
        if (!bough_descent_is_resolved(d, parent))
            parent->target += d->td_lambda * (next_target - parent->target);
    }
}

static uint32_t best_penalised_branch(const descent *d, const tree_node *n)
{
    bool among_unresolved = !bough_descent_is_resolved(d, n);
    uint32_t best = n->first;
    float highest = -FLT_MAX;
    for (uint32_t i = n->first; i < n->first + n->count; i++) {
        const branch *b = branch_at(d, i);
        if (b->value <= highest || (among_unresolved && b->is_resolved))
            continue;
        float penalised = bough_descent_penalised_value(d, n, i);
        best = penalised > highest ? i : best;
        highest = penalised > highest ? penalised : highest;
    }
    return best;
}

/* A descent goes on to an ending that it can see, so that the network learns what one looks like.
 */
void bough_descend(descent *d, uint32_t root)
{
    uint32_t at = root;
    uint32_t last_node = d->node_count + (uint32_t)LONGEST_DESCENT;
    int plain_plies = 0;
    copy_state(d->root_state, d->state, d->rules.stride);
    for (const tree_node *n; (n = tree_node_at(d, at))->count && d->node_count < last_node;) {
        if (at != root && bough_descent_stays_plain(d, n, &plain_plies))
            break;
        uint32_t next = bough_descent_follow(d, at, best_penalised_branch(d, n));
        bough_descent_evaluate(d, next);
        if (d->rules.stopped)
            break;
        at = next;
    }
    bough_descent_back_up(d, at, root);
    for (const tree_node *n; at != root; at = n->parent) {
        n = tree_node_at(d, at);
        d->times_played[slot_of_branch(d, tree_node_at(d, n->parent), n->entry)]--;
    }
    copy_state(d->state, d->root_state, d->rules.stride);
}
