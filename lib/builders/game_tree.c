#include "builders/game_tree.h"

#include "base/layout.h"
#include "game/information_set.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum {
    SIGHTINGS_OF_EACH_DEAL = 200, /* on average, after which none is likely to have been missed */
    FEWEST_DEALINGS = 4000,
    UNEVEN_DEALINGS = 1 << 20,
    MOST_DEALS = 1 << 14
};

/* Finds a number by its key, with linear probing. No key is 0. */
typedef struct key_index {
    struct indexed_key {
        uint64_t key;
        uint32_t number;
    } * slots;
    size_t room, count;
} key_index;

typedef struct tree_builder {
    game_tree *tree;
    key_index index; /* of the deals, and then of the sets */
    buffer deals;    /* states */
    char *states;    /* one for each ply, and one to work in */
    bough_move *moves;
    uint32_t *weights;
} tree_builder;

static bool refuse_size(game_tree *t)
{
    bough_fail(bough_rules_fail(&t->rules), BOUGH_ERROR_MEMORY,
               "the game's tree has over %u positions, which is too many for a memory limit of "
               "%" PRIu64 " MiB",
               t->node_count, t->builder->options.memory_limit >> 20);
    return false;
}

static bool fit_game_tree(game_tree *t, buffer *part, size_t size, uint64_t count)
{
    return (count < UINT32_MAX && count < SIZE_MAX / 2 / size &&
            buffer_fit(memory_of(t->builder), part, size * (size_t)count)) ||
           refuse_size(t);
}

static struct indexed_key *slot_in(const key_index *index, uint64_t key)
{
    size_t at = (size_t)(key >> 8) % index->room;
    while (index->slots[at].key && index->slots[at].key != key)
        at = (at + 1) % index->room;
    return &index->slots[at];
}

/* Returns the key's number, which becomes `next` if it is new. */
static uint32_t number_of_key(tree_builder *b, uint64_t key, uint32_t next)
{
    key_index *index = &b->index;
    if (2 * index->count >= index->room) {
        key_index larger = {.room = 4 * index->count + 1021, .count = index->count};
        if (!(larger.slots = bough_budget_take(memory_of(b->tree->builder),
                                               sizeof *index->slots * larger.room)))
            return refuse_size(b->tree);
        for (size_t i = 0; i < index->room; i++)
            if (index->slots[i].key)
                *slot_in(&larger, index->slots[i].key) = index->slots[i];
        bough_budget_release(memory_of(b->tree->builder), index->slots);
        *index = larger;
    }
    struct indexed_key *slot = slot_in(index, key);
    index->count += !slot->key;
    if (!slot->key)
        *slot = (struct indexed_key){key, next};
    return slot->number;
}

static void note_deal(tree_builder *b, const void *state)
{
    game_tree *t = b->tree;
    uint32_t deal = number_of_key(b, mix(state_key(&t->rules.game, state)) | 1, t->deal_count);
    if (deal == MOST_DEALS)
        bough_fail(bough_rules_fail(&t->rules), BOUGH_ERROR_LIMIT,
                   "the game has over %d deals, which is too many to solve", MOST_DEALS);
    if (t->rules.stopped || !fit_game_tree(t, &t->nodes, sizeof(history_node), deal + 1) ||
        !fit_game_tree(t, &b->deals, t->rules.stride, deal + 1))
        return;
    assert(b->deals.data);
    if (deal == t->deal_count) {
        *history_at(t, t->deal_count++) = (history_node){0};
        memcpy((char *)b->deals.data + t->rules.stride * deal, state, t->rules.game.state_size);
    }
    history_at(t, deal)->chance++;
}

static bool are_deals_even(const game_tree *t, uint32_t dealings)
{
    double usual = (double)dealings / t->deal_count;
    double scatter = 0;
    for (uint32_t i = 0; i < t->deal_count; i++)
        scatter += pow(history_at(t, i)->chance - usual, 2) / usual;
    return scatter < t->deal_count + 6 * sqrt(2.0 * t->deal_count) + 10;
}

/* A game says how it deals only by dealing. Deals that come up as evenly as luck allows (by a
 * chi-squared test) are taken to be exactly so, and any others go by how often they came. */
static void list_deals(tree_builder *b, const void *start)
{
    game_tree *t = b->tree;
    bough_record *record;
    bough_error error;
    uint32_t dealings = 0;
    if (bough_rules_check(&t->rules,
                          bough_record_create(&t->rules.game, start, t->builder->options.allocator,
                                              &record, &error),
                          &error))
        return;
    for (bool is_enough = false; !is_enough && !t->rules.stopped; count_node(&t->rules)) {
        if (!bough_rules_check(&t->rules, bough_record_deal(record, dealings++, &error), &error))
            note_deal(b, bough_record_state(record));
        is_enough = dealings % FEWEST_DEALINGS == 0 &&
                    dealings >= SIGHTINGS_OF_EACH_DEAL * t->deal_count &&
                    (dealings >= UNEVEN_DEALINGS || are_deals_even(t, dealings));
    }
    bool are_even = are_deals_even(t, dealings);
    for (uint32_t i = 0; i < t->deal_count; i++)
        history_at(t, i)->chance =
            are_even ? 1 / (float)t->deal_count : history_at(t, i)->chance / (float)dealings;
    t->node_count = t->deal_count;
    bough_record_destroy(record);
}

static void *state_at_ply(const tree_builder *b, int ply)
{
    return b->states + b->tree->rules.stride * (size_t)ply;
}

static int compare_moves(const void *a, const void *b)
{
    return (*(const bough_move *)a > *(const bough_move *)b) -
           (*(const bough_move *)a < *(const bough_move *)b);
}

static uint32_t find_choices(tree_builder *b, int ply, int player, bough_move *moves, int count)
{
    game_tree *t = b->tree;
    int secret_plies = checked(&t->rules, "secret_plies",
                               rules_secret_plies(&t->rules, state_at_ply(b, ply)), 0, ply);
    uint64_t key = information_key(&t->rules, state_at_ply(b, ply - secret_plies), secret_plies,
                                   player, state_at_ply(b, ply + 1));
    uint32_t first = number_of_key(b, key, t->choice_count);
    qsort(moves, (size_t)count, sizeof *moves, compare_moves);
    if (t->rules.stopped ||
        !fit_game_tree(t, &t->choices, sizeof(infoset_action), (uint64_t)first + (uint64_t)count))
        return 0;
    t->set_count += first == t->choice_count;
    for (int i = 0, is_new = first == t->choice_count; i < count && !t->rules.stopped; i++) {
        infoset_action made = {name_of_choice(key, moves[i]), .left = (uint16_t)(count - i),
                               .player = (uint8_t)player};
        if (is_new)
            *choice_at(t, t->choice_count++) = made;
        else if (choice_at(t, first + (uint32_t)i)->name != made.name ||
                 choice_at(t, first + (uint32_t)i)->left != made.left)
            bough_game_bad_secrets(&t->rules.game, player, bough_rules_fail(&t->rules));
    }
    return first;
}

static void add_history(tree_builder *b, uint32_t index, int ply)
{
    game_tree *t = b->tree;
    rules *r = &t->rules;
    const void *state = state_at_ply(b, ply);
    bough_move *moves = b->moves + r->game.max_moves * (size_t)ply;
    history_node n = {history_at(t, index)->chance, t->node_count,
                      .count = (uint16_t)rules_open_moves(r, state, moves), .player = AT_THE_END};
    if (n.count && ply == BOUGH_MAX_DEPTH)
        bough_fail(bough_rules_fail(r), BOUGH_ERROR_LIMIT,
                   "a game goes on for over %d plies, which is too long to solve", BOUGH_MAX_DEPTH);
    if (r->stopped || !fit_game_tree(t, &t->nodes, sizeof n, (uint64_t)t->node_count + n.count))
        return;
    t->node_count += n.count;
    if (n.count == 0) {
        n.reward = (bough_score)rules_reward(r, state, 0);
        t->largest_reward = fmax(t->largest_reward, abs(n.reward));
    } else if ((n.player = (uint8_t)rules_player(r, state)) != BOUGH_CHANCE) {
        n.first_choice = find_choices(b, ply, n.player, moves, n.count);
    }
    double total =
        n.player == BOUGH_CHANCE ? (double)rules_chances(r, state, moves, n.count, b->weights) : 0;
    for (uint32_t i = 0; i < n.count; i++)
        *history_at(t, n.first_child + i) =
            (history_node){total > 0 ? (float)(b->weights[i] / total) : 1, .player = AT_THE_END};
    *history_at(t, index) = n;
    for (uint32_t i = 0; i < n.count && !r->stopped; i++) {
        if (history_at(t, n.first_child + i)->chance == 0)
            continue;
        rules_play_copy(r, state, moves[i], state_at_ply(b, ply + 1));
        count_node(r);
        add_history(b, n.first_child + i, ply + 1);
    }
}

static uint64_t tell_of_game_tree(rules *r)
{
    const game_tree *t = r->owner;
    bough_error error;
    bough_database_progress progress = {.event = BOUGH_DATABASE_WORKING,
                                        .slice = STRATEGY_NAME,
                                        .fraction = -1,
                                        .positions = t->set_count};
    bough_status status = bough_report_build(t->builder, progress, &error);
    if (status != BOUGH_END)
        bough_rules_check(r, status, &error);
    return status ? 0 : UINT32_MAX;
}

static void lay_out_tree_builder(tree_builder *b, layout *l)
{
    const rules *r = &b->tree->rules;
    b->states = carve(l, r->stride * (BOUGH_MAX_DEPTH + 2));
    b->moves = carve(l, sizeof *b->moves * r->game.max_moves * (BOUGH_MAX_DEPTH + 1));
    b->weights = carve(l, sizeof *b->weights * r->game.max_moves);
}

static void add_deals(tree_builder *b)
{
    game_tree *t = b->tree;
    bough_budget_release(memory_of(t->builder), b->index.slots);
    b->index = (key_index){0};
    fit_game_tree(t, &t->starts, 2 * sizeof(uint64_t), t->deal_count);
    for (uint32_t deal = 0; deal < t->deal_count && !t->rules.stopped; deal++) {
        assert(b->deals.data);
        memcpy(b->states, (char *)b->deals.data + t->rules.stride * deal, t->rules.game.state_size);
        bough_name_start(&t->rules, b->states, state_at_ply(b, 1), b->moves,
                         (uint64_t *)t->starts.data + 2 * (size_t)deal);
        add_history(b, deal, 0);
    }
}

bough_status bough_game_tree_build(game_tree *t, builder *owner, const void *start,
                                   bough_error *error)
{
    tree_builder b = {.tree = t};
    layout measured = {0};
    *t = (game_tree){.builder = owner};
    bough_rules_init(&t->rules, &owner->database->game, tell_of_game_tree, t, &t->failure);
    lay_out_tree_builder(&b, &measured);
    lay_out_tree_builder(
        &b, &(layout){.block = bough_budget_take_unzeroed(memory_of(owner), measured.used)});
    if (!b.states)
        return out_of_memory(error, "the game's tree");
    list_deals(&b, start);
    add_deals(&b);
    bough_budget_release(memory_of(owner), b.index.slots);
    bough_buffer_release(memory_of(owner), &b.deals);
    bough_budget_release(memory_of(owner), b.states);
    return bough_rules_status(&t->rules, error);
}

void bough_game_tree_release(game_tree *t)
{
    bough_buffer_release(memory_of(t->builder), &t->nodes);
    bough_buffer_release(memory_of(t->builder), &t->choices);
    bough_buffer_release(memory_of(t->builder), &t->starts);
}
