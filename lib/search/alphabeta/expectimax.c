/* Minimax for games with chance, or with other than two players. A position now has a value for
 * each player. Chance averages the values of its outcomes (expectimax), and a player takes the move
 * that is best for themselves (max-n).
 *
 * With two players, what one gains the other loses, so alpha-beta's window still prunes. Chance can
 * be cut short too, once its remaining outcomes could not bring the average back inside (Star1). */
#include "search/alphabeta/steps.h"
#include "search/lines.h"
#include "search/probe.h"

#include <math.h>

enum { UNLIKELY_SHARE = 4 }; /* an outcome this much rarer than another is searched less deeply */

typedef struct value_vector {
    double of[BOUGH_MAX_PLAYERS];
} value_vector;

/* The values for player 0 that could still matter. */
typedef struct window {
    double low, high;
} window;

static const double best_possible = BOUGH_SCORE_MAX;
#define WIDE_OPEN ((window){-INFINITY, INFINITY})

static void expect(worker *w, frame *f, window matters, int depth, value_vector *out);

static bool is_zero_sum(const worker *w)
{
    return w->rules.game.players == 2;
}

/* Averages of leads mean little, so the selective search averages what they are likely to win. */
static bool averages_chances(const worker *w)
{
    return (w->evaluator.network || w->evaluator.critic || (!w->exact && w->rules.game.scale)) &&
           !counts_margin(&w->rules.game);
}

static void ask_results(worker *w, const frame *f, value_vector *out)
{
    for (int player = 0; player < (int)w->rules.game.players; player++)
        out->of[player] = player == 1 && is_zero_sum(w)
                              ? -out->of[0]
                              : rules_reward(&w->rules, f->state, player) *
                                    (counts_margin(&w->rules.game) ? 1 : best_possible);
}

/* Where chance moves, the frame of whoever moved before it. */
static const frame *last_turn(const frame *f)
{
    while (f->player == BOUGH_CHANCE)
        f--;
    return f;
}

/* Unless margins count, no guess is quite as good as a win. */
static void ask_evaluator(worker *w, const frame *f, value_vector *out)
{
    double most = best_possible - !counts_margin(&w->rules.game);
    if (w->evaluator.critic) {
        double reward = bough_evaluator_reward(&w->evaluator, f->state, last_turn(f)->player);
        out->of[0] = fmax(-most, fmin(averages_chances(w) ? most * reward : reward, most));
        out->of[1] = -out->of[0];
        return;
    }
    bough_evaluator_leads(&w->evaluator, position_of(f), out->of);
    for (int player = 0; player < (int)w->rules.game.players; player++) {
        double lead = out->of[player] + noise_at(w, f, (value)out->of[player]);
        if (player == 1 && is_zero_sum(w))
            out->of[1] = -out->of[0];
        else if (averages_chances(w))
            out->of[player] = most * expected_of_lead(lead / learned_scale(&w->rules.game));
        else
            out->of[player] = lead < -most ? -most : lead > most ? most : lead;
    }
}

static bool expect_from_database(worker *w, const frame *f, value_vector *out)
{
    probe_result r;
    if (!bough_probe_database(w->thread, &w->rules, &w->keys, f->ply, f->state, &r) ||
        !r.is_certain)
        return false;
    for (int player = 0; player < (int)w->rules.game.players; player++)
        out->of[player] =
            r.entry.expected[player] * (counts_margin(&w->rules.game) ? 1 : best_possible);
    return true;
}

static bool is_leaf(worker *w, frame *f, int depth, value_vector *out)
{
    *out = (value_vector){{0}};
    bool ended = w->rules.stopped || rules_over(&w->rules, f->state) || list_moves(w, f) == 0;
    if (ended && !w->rules.stopped)
        ask_results(w, f, out);
    if (ended || is_drawn_by_repetition(&w->keys, &w->rules, f->ply) ||
        (w->has_database && expect_from_database(w, f, out)))
        return true;
    if (depth > 0 && f->ply < BOUGH_MAX_DEPTH)
        return false;
    w->inexact_scores++;
    ask_evaluator(w, f, out);
    return true;
}

/* A value is kept as the top 46 bits of a double, in an entry of its own for each player. */
static int entries_needed(const worker *w, const frame *f)
{
    if (!w->method.prunes || could_repeat(w, f))
        return 0;
    return is_zero_sum(w) ? 1 : (int)w->rules.game.players;
}

static uint64_t key_for(const frame *f, int player)
{
    return f->table_key + (uint64_t)player * 0x9e3779b97f4a7c15;
}

static bool expectimax_tt_cutoff(worker *w, const frame *f, window matters, int depth,
                                 value_vector *out)
{
    for (int player = 0; player < entries_needed(w, f); player++) {
        entry tt_entry;
        if (!table_probe(&w->table, key_for(f, player), &tt_entry) ||
            (tt_entry.depth != depth && !(tt_entry.complete && tt_entry.depth < depth)))
            return false;
        double v = out->of[player] = entry_fraction(&tt_entry);
        if (tt_entry.bound != BOUND_EXACT &&
            (tt_entry.bound == BOUND_LOWER ? v < matters.high : v > matters.low))
            return false;
        if (is_zero_sum(w))
            out->of[1] = -v;
        w->inexact_scores += !tt_entry.complete;
    }
    return entries_needed(w, f) > 0;
}

static void expectimax_tt_store(worker *w, const frame *f, window matters, entry e,
                                const value_vector *found)
{
    e.bound = (found->of[0] > matters.low ? BOUND_LOWER : 0) |
              (found->of[0] < matters.high ? BOUND_UPPER : 0);
    for (int player = 0; player < entries_needed(w, f) && e.bound; player++)
        table_store(&w->table, key_for(f, player), with_fraction(e, found->of[player]));
}

static value shown_score(const worker *w, double v)
{
    if (averages_chances(w) && fabs(v) < best_possible)
        return score_of_reward(&w->rules.game, v / best_possible);
    return (value)lround(v);
}

/* A trace shows where chance moves from the side of whoever moved before it. */
static void expect_after(worker *w, frame *f, bough_move move, window matters, int depth,
                         value_vector *out)
{
    frame *child = enter(w, f, move, 0);
    expect(w, child, matters, depth, out);
    if (w->trace && !is_unwinding(w->pause))
        bough_worker_trace(w, child, BOUGH_TRACE_LEAVE,
                           shown_score(w, out->of[last_turn(child)->player]));
}

static window narrowed(const worker *w, window matters, int player, const value_vector *assured)
{
    if (!w->method.prunes || !is_zero_sum(w))
        return matters;
    return player == 0 ? (window){fmax(matters.low, assured->of[0]), matters.high}
                       : (window){matters.low, fmin(matters.high, assured->of[0])};
}

/* How far a node has come through its moves or outcomes. */
typedef struct expected_node {
    int i;
    value_vector found;
    double total, rest; /* of the outcomes' weights */
    uint32_t heaviest;
    uint64_t inexact_before;
} expected_node;

static void choose_best(worker *w, frame *f, window matters, int depth, expected_node *n)
{
    for (; n->i < f->count; n->i++) {
        value_vector after;
        expect_after(w, f, w->moves[f->first + n->i],
                     n->i ? narrowed(w, matters, f->player, &n->found) : matters, depth - 1,
                     &after);
        if (w->rules.stopped)
            return;
        if (n->i > 0 && after.of[f->player] <= n->found.of[f->player])
            continue;
        n->found = after;
        update_pv(f);
        window left = narrowed(w, matters, f->player, &after);
        if (left.low >= left.high || (w->method.prunes && after.of[f->player] >= best_possible)) {
            f->skipped = f->count - n->i - 1;
            return;
        }
    }
}

/* The selective search counts only the players' plies, so that its horizon follows a decision. */
static int depth_after_chance(const worker *w, int depth, uint32_t weight, uint32_t heaviest)
{
    return w->exact ? depth - 1
                    : depth - (depth > 1 && weight < heaviest / UNLIKELY_SHARE +
                                                         (heaviest % UNLIKELY_SHARE > 0));
}

static uint32_t *outcome_weights(const worker *w, const frame *f)
{
    return (uint32_t *)(w->hints + f->first);
}

static void weigh_chance_node(worker *w, const frame *f, expected_node *n)
{
    uint32_t *weights = outcome_weights(w, f);
    n->total = n->rest =
        (double)rules_chances(&w->rules, f->state, w->moves + f->first, f->count, weights);
    for (int i = 0; i < f->count; i++)
        n->heaviest = weights[i] > n->heaviest ? weights[i] : n->heaviest;
}

/* Sums are in weights, and divided only at the end, so that a certain win stays exactly a win. */
static void average_outcomes(worker *w, frame *f, window matters, int depth, expected_node *n)
{
    value_vector *sum = &n->found;
    for (; n->i < f->count && !w->rules.stopped; n->i++) {
        uint32_t weight = outcome_weights(w, f)[n->i];
        if (!weight)
            continue;
        double rest = n->rest - weight;
        window own = {(matters.low * n->total - sum->of[0] - rest * best_possible) / weight,
                      (matters.high * n->total - sum->of[0] + rest * best_possible) / weight};
        value_vector after;
        expect_after(w, f, w->moves[f->first + n->i], own,
                     depth_after_chance(w, depth, weight, n->heaviest), &after);
        if (w->rules.stopped)
            return;
        n->rest = rest;
        for (int player = 0; player < (int)w->rules.game.players; player++)
            sum->of[player] += weight * after.of[player];
        if (after.of[0] <= own.low || after.of[0] >= own.high) {
            sum->of[0] = after.of[0] <= own.low ? matters.low : matters.high;
            sum->of[1] = -sum->of[0];
            f->skipped = f->count - n->i - 1;
            return;
        }
    }
    for (int player = 0; player < (int)w->rules.game.players; player++)
        sum->of[player] /= n->total;
}

static void expect(worker *w, frame *f, window matters, int depth, value_vector *out)
{
    expected_node n;
    if (!RESUMES(w->pause, n)) {
        worker_pauses(w); /* which makes this a leaf */
        if (is_leaf(w, f, depth, out) || expectimax_tt_cutoff(w, f, matters, depth, out))
            return;
        n = (expected_node){.inexact_before = w->inexact_scores};
        if (f->player == BOUGH_CHANCE)
            weigh_chance_node(w, f, &n);
    }
    (f->player == BOUGH_CHANCE ? average_outcomes : choose_best)(w, f, matters, depth, &n);
    *out = n.found;
    if (!SUSPENDS(w->pause, n) && !w->rules.stopped)
        expectimax_tt_store(
            w, f, matters,
            (entry){.depth = depth, .complete = w->inexact_scores == n.inexact_before}, out);
}

/* With more than two, even a win may rest on a guess at what the others prefer. */
static bool draft_expected(worker *w, int rank, double v, int depth, bool complete)
{
    bool decided = !counts_margin(&w->rules.game) && fabs(v) >= best_possible;
    bool proven = complete || (decided && w->rules.game.players <= 2);
    bough_draft_line(w, rank, shown_score(w, v), depth, false);
    bough_line *line = draft_at(w->search, rank);
    line->proven = proven;
    line->expected = counts_margin(&w->rules.game) ? v : v / best_possible;
    if (proven && (decided || !has_chance(&w->rules.game)))
        line->verdict = (uint32_t[]){BOUGH_LOSS, BOUGH_DRAW, BOUGH_WIN}[1 + (v > 0) - (v < 0)];
    return proven;
}

/* Chance makes each pass far longer than the last, so the limit mostly comes in the middle of one.
 * The moves that it then has no time for should be the worst. */
static void rank_root_move(worker *w, int i, int first, double expected)
{
    int place = i;
    w->root_moves[i].expected = expected;
    while (place > first && w->root_moves[place - 1].expected < expected)
        place--;
    bough_promote_root_move(w, i, place);
}

/* Searches the root moves from `rank` on, leaves the best at `rank`, and returns its value. An
 * earlier pass's choice stays unless another is better, so that a win is not put off. */
static double expectimax_root(worker *w, int rank, int depth)
{
    frame *root = w->root;
    struct {
        int i;
        window matters;
        double best;
    } at = {rank, WIDE_OPEN, -INFINITY};
    if (!RESUMES(w->pause, at) && w->trace)
        bough_worker_trace(w, root, BOUGH_TRACE_ENTER, 0);
    for (; at.i < w->root_move_count; at.i++) {
        value_vector after;
        expect_after(w, root, w->root_moves[at.i].move, at.matters, depth - 1, &after);
        if (w->rules.stopped)
            break;
        rank_root_move(w, at.i, rank, after.of[root->player]);
        if (after.of[root->player] <= at.best)
            continue;
        at.best = after.of[root->player];
        at.matters = narrowed(w, at.matters, root->player, &after);
        update_pv(root);
        if (bough_may_publish_early(w)) {
            draft_expected(w, 0, at.best, w->exact ? 0 : depth, false);
            bough_publish_unfinished(w);
        }
    }
    if (!SUSPENDS(w->pause, at) && w->trace)
        bough_worker_trace(w, root, BOUGH_TRACE_LEAVE,
                           w->rules.stopped ? 0 : shown_score(w, at.best));
    return at.best;
}

/* Helpers begin with other moves, and help through what they leave in the table. */
static iteration_result expectimax_iteration(worker *w, int depth)
{
    struct {
        int rank;
        uint64_t inexact_before;
        iteration_result found;
    } at = {0, w->inexact_scores, SETTLED};
    if (!RESUMES(w->pause, at) && !w->is_leader)
        bough_promote_root_move(w, w->thread->index % w->root_move_count, 0);
    for (; at.rank < (w->is_leader ? w->search->line_count : 1); at.rank++) {
        double best = expectimax_root(w, at.rank, depth);
        if (SUSPENDS(w->pause, at) || w->rules.stopped)
            return UNSURE;
        if (!w->is_leader ||
            !draft_expected(w, at.rank, best, depth, w->inexact_scores == at.inexact_before))
            at.found = UNSURE;
        at.inexact_before = w->inexact_scores;
    }
    return at.found;
}

const method bough_expectimax = {.iterate = expectimax_iteration},
             bough_pruned_expectimax = {.iterate = expectimax_iteration, .prunes = true};
