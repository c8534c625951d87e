/* Plays from the strategy in the engine's database. */
#include "base/layout.h"
#include "engine/engine.h"
#include "game/information_set.h"
#include "knowledge/database.h"
#include "search/lines.h"

typedef struct strategy_lookup {
    const bough_game *game;
    float *probabilities, *rewards;
    void *state;
    bough_move *moves;
} strategy_lookup;

static void lay_out_lookup(strategy_lookup *found, layout *l)
{
    found->probabilities = carve(l, sizeof(float) * found->game->max_moves);
    found->rewards = carve(l, sizeof(float) * found->game->max_moves);
    found->state = carve(l, found->game->state_size);
    found->moves = carve(l, sizeof *found->moves * found->game->max_moves);
}

static void describe_stored_line(const void *user, int index, bough_line *line)
{
    const strategy_lookup *found = user;
    line->expected = found->rewards[index];
    line->score = score_of_reward(found->game, line->expected);
    line->source = BOUGH_FROM_DATABASE;
}

/* BOUGH_END if the strategy lacks the position, or never makes any of the root's moves. */
static bough_status find_strategy(search *s, const bough_record *record, strategy_lookup *found,
                                  bough_error *error)
{
    const database_file *f = &s->database->strategy;
    rules r;
    int secret_plies;
    float total = 0;
    bough_rules_init(&r, &s->threads->game, NULL, NULL, &(bough_error){0});
    bough_status status = bough_strategy_check_start(f, &r, bough_record_state_at(record, 0),
                                                     found->state, found->moves, error);
    if (status && status != BOUGH_END)
        return status;
    const void *seen = state_last_seen(&r, record, &secret_plies);
    uint64_t key = seen ? information_key(&r, seen, secret_plies, s->player, found->state) : 0;
    status = bough_rules_status(&r, error);
    for (int i = 0; i < s->root_move_count && !status; i++) {
        strategy_entry stored = {0};
        status = bough_strategy_find(f, name_of_choice(key, s->root_moves[i]), &stored, error);
        total += found->probabilities[i] = stored.probability;
        found->rewards[i] = stored.expected;
    }
    return status || total > 0 ? status : BOUGH_END;
}

bough_status bough_follow_strategy(bough_engine *engine, const bough_record *record,
                                   bough_error *error)
{
    search *s = &engine->search;
    strategy_lookup found = {.game = &s->game};
    layout measured = {0};
    lay_out_lookup(&found, &measured);
    if (!s->database || !s->database->strategy.path || !s->root_move_count || s->request.on_trace)
        return BOUGH_OK;
    lay_out_lookup(&found, &(layout){.block = bough_budget_take(&s->memory, measured.used)});
    if (!found.probabilities)
        return out_of_memory(error, "the strategy's moves");
    bough_status status = find_strategy(s, record, &found, error);
    if ((engine->is_answered = !status))
        bough_draft_mixture(s, found.probabilities, describe_stored_line, &found);
    bough_budget_release(&s->memory, found.probabilities);
    return status == BOUGH_END ? BOUGH_OK : status;
}
