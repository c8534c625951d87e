/* Counterfactual regret minimisation, as CFR+ (Tammelin, 2014). The players take turns to go over
 * the whole tree. At each information set a player adds up how much better each move would have
 * done, and then plays in proportion to those regrets. The average of these strategies nears an
 * equilibrium. */
#include "base/system.h"
#include "builders/game_tree.h"

#include <math.h>
#include <stdlib.h>

enum { ITERATIONS_BETWEEN_TESTS = 50, MOST_ITERATIONS = 50000 };

static const double enough_precision = 2e-5; /* of the largest reward */
static const double most_visits = 2e10;      /* to nodes, which is some minutes */

/* Returns the node's value to the player, whose regrets it adds to. `reach` is how likely chance
 * and the other player are to come here, and `own_reach` is the player's share. */
static double add_regrets(const game_tree *t, const history_node *n, int player, double reach,
                          double own_reach)
{
    double value = 0;
    if (n->player == AT_THE_END)
        return player ? -n->reward : n->reward;
    const history_node *child = history_at(t, n->first_child);
    infoset_action *choices = n->player == BOUGH_CHANCE ? NULL : choice_at(t, n->first_choice);
    for (int i = 0; i < n->count; i++) {
        double share = choices ? choices[i].strategy : child[i].chance;
        if (choices && n->player == player) {
            double after = add_regrets(t, &child[i], player, reach, own_reach * share);
            choices[i].regret += reach * after;
            choices[i].average += own_reach * share;
            value += share * after;
        } else if (reach * share > 0 || own_reach > 0) {
            value += share * add_regrets(t, &child[i], player, reach * share, own_reach);
        }
    }
    for (int i = 0; choices && n->player == player && i < n->count; i++)
        choices[i].regret -= reach * value;
    return value;
}

static void traverse(const game_tree *t, int player, double weight)
{
    for (uint32_t deal = 0; deal < t->deal_count; deal++)
        add_regrets(t, history_at(t, deal), player, history_at(t, deal)->chance, weight);
}

/* Sets every strategy in proportion to the regrets, which never go below zero, or to the averages.
 */
static void match_regrets(const game_tree *t, bool by_average)
{
    for (infoset_action *set = choice_at(t, 0); set < choice_at(t, t->choice_count);
         set += set->left) {
        double total = 0;
        for (infoset_action *a = set; a < set + set->left; a++) {
            a->regret = a->regret > 0 ? a->regret : 0;
            total += a->strategy = by_average ? a->average : a->regret;
        }
        for (infoset_action *a = set; a < set + set->left; a++)
            a->strategy = total > 0 ? a->strategy / total : 1.0 / set->left;
    }
}

typedef struct reached_node {
    const history_node *node;
    double reach;
} reached_node;

/* A best response goes by all that its player has seen, even where the state forgets it. Its stack
 * has room for every node. */
typedef struct best_response {
    const game_tree *tree;
    int player;
    reached_node *top;
} best_response;

/* Goes on to the player's next turns, which it pushes. Returns what the ends on the way give. */
static double push_turns(best_response *b, const history_node *n, double reach)
{
    double value = 0;
    if (n->player == AT_THE_END || reach == 0)
        return n->player == AT_THE_END ? reach * (b->player ? -n->reward : n->reward) : 0;
    if (n->player == b->player)
        *b->top++ = (reached_node){n, reach};
    for (uint32_t i = 0; n->player != b->player && i < n->count; i++) {
        const history_node *child = history_at(b->tree, n->first_child + i);
        value += push_turns(b, child,
                            reach * (n->player == BOUGH_CHANCE
                                         ? child->chance
                                         : choice_at(b->tree, n->first_choice + i)->strategy));
    }
    return value;
}

static int compare_sets(const void *a, const void *b)
{
    uint32_t first = ((const reached_node *)a)->node->first_choice;
    uint32_t second = ((const reached_node *)b)->node->first_choice;
    return (first > second) - (first < second);
}

/* Chooses one move for each set among the turns from `first` up, and pops them. */
static double choose_replies(best_response *b, reached_node *first)
{
    reached_node *end = b->top;
    double total = 0;
    qsort(first, (size_t)(end - first), sizeof *first, compare_sets);
    for (reached_node *set = first, *next = first; set < end; set = next) {
        double best = -INFINITY;
        while (next < end && compare_sets(set, next) == 0)
            next++;
        for (uint32_t move = 0; move < set->node->count; move++) {
            double value = 0;
            for (const reached_node *r = set; r < next; r++)
                value += push_turns(b, history_at(b->tree, r->node->first_child + move), r->reach);
            best = fmax(best, value + choose_replies(b, end));
        }
        total += best;
    }
    b->top = first;
    return total;
}

/* Of the present strategies. */
static double exploitability_of(const game_tree *t, reached_node *stack)
{
    double total = 0;
    for (int player = 0; player < 2; player++) {
        best_response b = {t, player, stack};
        for (uint32_t deal = 0; deal < t->deal_count; deal++)
            total += push_turns(&b, history_at(t, deal), history_at(t, deal)->chance);
        total += choose_replies(&b, stack);
    }
    return fmax(total / 2, 0);
}

/* An iteration counts in the average by the square of its number, as in discounted CFR. It leaves
 * that average as the strategy. */
static bough_status minimise_regret(game_tree *t, reached_node *stack, double *exploitability,
                                    bough_error *error)
{
    for (int iteration = 1;; iteration++) {
        for (int player = 0; player < 2; player++) {
            match_regrets(t, false);
            traverse(t, player, (double)iteration * iteration);
        }
        bough_rules_poll(&t->rules);
        if (t->rules.stopped)
            return bough_rules_status(&t->rules, error);
        if (iteration % ITERATIONS_BETWEEN_TESTS)
            continue;
        match_regrets(t, true);
        *exploitability = exploitability_of(t, stack);
        if (*exploitability <= enough_precision * t->largest_reward ||
            iteration == MOST_ITERATIONS || (double)iteration * t->node_count > most_visits)
            return BOUGH_OK;
    }
}

/* Makes each choice's regret the sum of its values to its player, and its average their weight. */
static double sum_values(const game_tree *t, const history_node *n, const double reach[2])
{
    double value = n->player == AT_THE_END ? n->reward : 0;
    for (uint32_t i = 0; i < n->count; i++) {
        const history_node *child = history_at(t, n->first_child + i);
        infoset_action *a = n->player == BOUGH_CHANCE ? NULL : choice_at(t, n->first_choice + i);
        double share = a ? a->strategy : child->chance;
        double after = sum_values(t, child,
                                  (double[]){reach[0] * (n->player == 0 ? 1 : share),
                                             reach[1] * (n->player == 1 ? 1 : share)});
        value += share * after;
        if (a) {
            a->regret += n->player ? -reach[1] * after : reach[0] * after;
            a->average += n->player ? reach[1] : reach[0];
        }
    }
    return value;
}

static double value_of_strategy(const game_tree *t)
{
    double value = 0;
    for (infoset_action *a = choice_at(t, 0); a < choice_at(t, t->choice_count); a++)
        a->regret = a->average = 0;
    for (const history_node *n = history_at(t, 0); n < history_at(t, t->deal_count); n++)
        value += n->chance * sum_values(t, n, (double[]){n->chance, n->chance});
    return value;
}

static bough_status write_strategy(game_tree *t, reached_node *stack, bough_error *error)
{
    char path[LONGEST_PATH];
    builder *b = t->builder;
    strategy_totals totals = {0};
    size_t count = t->choice_count + 2 * (size_t)t->deal_count;
    bough_status status = bough_database_file_path(path, b->options.folder, STRATEGY_NAME, error);
    if (status || (status = minimise_regret(t, stack, &totals.exploitability, error)))
        return status;
    totals.value = value_of_strategy(t);
    strategy_entry *entries = bough_budget_take(memory_of(b), sizeof *entries * count);
    if (!entries)
        return out_of_memory(error, "the strategy");
    for (uint32_t i = 0; i < t->choice_count; i++) {
        const infoset_action *a = choice_at(t, i);
        entries[i] = (strategy_entry){a->name, (float)a->strategy,
                                      a->average > 0 ? (float)(a->regret / a->average) : 0};
    }
    for (size_t i = t->choice_count; i < count; i++)
        entries[i].name = ((const uint64_t *)t->starts.data)[i - t->choice_count];
    status =
        bough_strategy_write(entries, count, t->set_count, totals, &t->rules.game, path, error);
    bough_budget_release(memory_of(b), entries);
    return status ? status : bough_database_add(b->database, path, error);
}

/* A file of other rules or other deals lacks an entry, or has another value. */
static bough_status compare_strategy(game_tree *t, reached_node *stack, bough_error *error)
{
    const database_file *f = &t->builder->database->strategy;
    strategy_totals stored = bough_strategy_totals(f);
    bough_status status = BOUGH_OK;
    for (infoset_action *a = choice_at(t, 0); a < choice_at(t, t->choice_count) && !status; a++) {
        strategy_entry entry = {0};
        status = bough_strategy_find(f, a->name, &entry, error);
        a->strategy = entry.probability;
    }
    double slack = enough_precision * t->largest_reward;
    if (status == BOUGH_END ||
        (!status && (fabs(exploitability_of(t, stack) - stored.exploitability) > slack ||
                     fabs(value_of_strategy(t) - stored.value) > slack)))
        return bough_fail(error, BOUGH_ERROR_INPUT,
                          "%s disagrees with the game's rules, or was solved from another start",
                          f->path);
    return status;
}

bough_status bough_build_strategy(builder *b, const void *start, bough_error *error)
{
    game_tree t;
    const database_file *f = &b->database->strategy;
    uint64_t began = bough_now();
    reached_node *stack = NULL;
    bough_status status = bough_game_tree_build(&t, b, start, error);
    if (!status &&
        !(stack = bough_budget_take_unzeroed(memory_of(b), sizeof *stack * t.node_count)))
        status = out_of_memory(error, "the game's tree");
    if (!status)
        status = (f->path ? compare_strategy : write_strategy)(&t, stack, error);
    bough_budget_release(memory_of(b), stack);
    bough_game_tree_release(&t);
    if (status)
        return status;
    strategy_totals totals = bough_strategy_totals(f);
    return bough_report_build(
        b,
        (bough_database_progress){.event = BOUGH_DATABASE_SLICE,
                                  .slice = STRATEGY_NAME,
                                  .seconds = (double)(bough_now() - began) / 1e6,
                                  .positions = f->summary.draws,
                                  .bytes = f->file_size,
                                  .value = totals.value,
                                  .exploitability = totals.exploitability},
        error);
}
