#include "game/record.h"

#include "base/sized.h"
#include "game/draws.h"

#include <inttypes.h>

enum { DEALING_ROUNDS = 12 };

static void *record_state_at(const bough_record *record, uint32_t ply)
{
    return (char *)record->states.data + ply * state_stride(&record->game);
}

static uint64_t *keys(const bough_record *record)
{
    return record->keys.data;
}

static bool make_room(bough_record *record, size_t plies)
{
    budget *memory = &record->memory;
    return buffer_fit(memory, &record->states, (plies + 1) * state_stride(&record->game)) &&
           buffer_fit(memory, &record->keys, (plies + 1) * sizeof(uint64_t)) &&
           buffer_fit(memory, &record->moves, (plies + 1) * sizeof(bough_move));
}

bough_status bough_record_create(const bough_game *game, const void *start,
                                 const bough_allocator *allocator, bough_record **record,
                                 bough_error *error)
{
    if (!record)
        return bad_argument(error, "there is no place for the new record");
    *record = NULL;
    bough_record draft = {0};
    bough_status status = bough_game_adopt(&draft.game, game, error);
    if (status || (status = bough_budget_init(&draft.memory, allocator, 0, error)))
        return status;
    if (!start)
        return bad_argument(error, "the start state is NULL");

    bough_record *made = bough_budget_take(&draft.memory, sizeof *made);
    if (!made)
        return out_of_memory(error, "a record");
    *made = draft;
    made->legal = bough_budget_take(&made->memory,
                                    made->game.max_moves * (sizeof(bough_move) + sizeof(uint32_t)));
    if (!made->legal || !make_room(made, 0)) {
        bough_record_destroy(made);
        return out_of_memory(error, "a record");
    }
    bough_record_restart(made, start);
    *record = made;
    return BOUGH_OK;
}

void bough_record_destroy(bough_record *record)
{
    if (!record)
        return;
    bough_buffer_release(&record->memory, &record->states);
    bough_buffer_release(&record->memory, &record->keys);
    bough_buffer_release(&record->memory, &record->moves);
    bough_budget_release(&record->memory, record->legal);
    bough_budget_release(&record->memory, record);
}

void bough_record_restart(bough_record *record, const void *start)
{
    record->plies = 0;
    memmove(record_state_at(record, 0), start, record->game.state_size);
    keys(record)[0] = state_key(&record->game, record_state_at(record, 0));
}

/* What one player cannot see, another can, so each takes a turn. One round of turns would leave the
 * deal leaning to the old one; so many of them make it fair (Gibbs sampling). */
bough_status bough_record_deal(bough_record *record, uint64_t seed, bough_error *error)
{
    if (!record)
        return bad_argument(error, "the record is NULL");
    const bough_game *game = &record->game;
    if (!make_room(record, record->plies + 1))
        return out_of_memory(error, "a new deal");
    void *dealt = memcpy(record_state_at(record, record->plies + 1), record_state_at(record, 0),
                         game->state_size);
    int answer = game->deal ? game->deal(game->user, dealt, seed) : 0;
    for (uint32_t turn = 0;
         !game->deal && game->redeal && answer >= 0 && turn < DEALING_ROUNDS * game->players;
         turn++)
        answer = game->redeal(game->user, dealt, (int)(turn % game->players), bough_random(&seed));
    if (answer < 0)
        return bough_game_bad_return(game->deal ? "deal" : "redeal", answer, error);
    bough_record_restart(record, dealt);
    return BOUGH_OK;
}

static bough_status append(bough_record *record, bough_move move, bough_error *error)
{
    uint32_t ply = record->plies;
    if (ply == BOUGH_MAX_RECORD_PLIES)
        return bough_fail(error, BOUGH_ERROR_LIMIT, "a record holds at most %d plies",
                          BOUGH_MAX_RECORD_PLIES);
    if (!make_room(record, ply + 1))
        return out_of_memory(error, "one more move in the record");
    void *after = record_state_at(record, ply + 1);
    bough_status status =
        bough_game_play_copy(&record->game, record_state_at(record, ply), move, after, error);
    if (status)
        return status;
    ((bough_move *)record->moves.data)[ply] = move;
    keys(record)[ply + 1] = state_key(&record->game, after);
    record->plies++;
    return BOUGH_OK;
}

static bough_status list_record_moves(bough_record *record, int *count, bough_error *error)
{
    *count = 0;
    if (!record)
        return bad_argument(error, "the record is NULL");
    return bough_game_list_moves(&record->game, bough_record_state(record), record->legal, count,
                                 error);
}

bough_status bough_record_play(bough_record *record, bough_move move, bough_error *error)
{
    int count;
    bough_status status = list_record_moves(record, &count, error);
    if (status)
        return status;
    if (count == 0)
        return bough_fail(error, BOUGH_ERROR_ILLEGAL_MOVE, "the game is over");
    if (find_move(record->legal, count, move) < 0)
        return bough_fail(error, BOUGH_ERROR_ILLEGAL_MOVE,
                          "move %" PRIu64 " is not legal in this position", move);
    return append(record, move, error);
}

bough_status bough_record_play_random(bough_record *record, uint64_t *seed, bool *played,
                                      bough_error *error)
{
    bough_outcome outcome = {.size = sizeof outcome};
    int count = 0;
    bough_status status = bough_record_outcome(record, &outcome, error);
    if (!status && !outcome.ending)
        status = list_record_moves(record, &count, error);
    *played = count > 0;
    if (!*played)
        return status;
    bough_move move;
    status = bough_game_draw_move(&record->game, bough_record_state(record), record->legal, count,
                                  (uint32_t *)(record->legal + record->game.max_moves), seed, &move,
                                  error);
    return status ? status : append(record, move, error);
}

bough_status bough_record_roll(bough_record *record, uint64_t *seed, bough_error *error)
{
    if (!record || !seed)
        return bad_argument(error, "rolling needs a record and a seed");
    uint32_t plies_before = record->plies;
    uint64_t luck = *seed;
    bough_status status = BOUGH_OK;
    int player;
    for (bool played = true; played && !status;) {
        status = bough_game_mover(&record->game, bough_record_state(record), &player, error);
        if ((played = !status && player == BOUGH_CHANCE))
            status = bough_record_play_random(record, &luck, &played, error);
    }
    if (status)
        record->plies = plies_before;
    else
        *seed = luck;
    return status;
}

bough_status bough_record_undo(bough_record *record, bough_error *error)
{
    if (!record)
        return bad_argument(error, "the record is NULL");
    if (record->plies == 0)
        return bough_fail(error, BOUGH_ERROR_ILLEGAL_MOVE, "there is no move to take back");
    record->plies--;
    return BOUGH_OK;
}

uint32_t bough_record_plies(const bough_record *record)
{
    return record->plies;
}

const bough_move *bough_record_moves(const bough_record *record)
{
    return record->moves.data;
}

const void *bough_record_state(const bough_record *record)
{
    return record_state_at(record, record->plies);
}

const void *bough_record_state_at(const bough_record *record, uint32_t ply)
{
    return ply <= record->plies ? record_state_at(record, ply) : NULL;
}

bough_status bough_record_legal_moves(bough_record *record, const bough_move **moves,
                                      uint32_t *count, bough_error *error)
{
    if (!moves || !count)
        return bad_argument(error, "there is no place for the moves, or for their count");
    int found;
    bough_status status = list_record_moves(record, &found, error);
    *moves = status ? NULL : record->legal;
    *count = (uint32_t)found;
    return status;
}

static bough_status find_ending(bough_record *record, uint32_t *ending, bough_error *error)
{
    int count;
    bough_status status = list_record_moves(record, &count, error);
    if (status)
        return status;
    const bough_game *game = &record->game;
    int over = game->over ? game->over(game->user, bough_record_state(record)) : BOUGH_GOES_ON;
    if (over < 0 || over > BOUGH_DRAW_CLAIMABLE)
        return bough_game_bad_return("over", over, error);
    if (count == 0)
        *ending = BOUGH_ENDING_NO_MOVES;
    else if (over)
        *ending = over == BOUGH_ENDED ? BOUGH_ENDING_RULE : BOUGH_ENDING_CLAIM;
    else if (bough_record_is_repeated(record))
        *ending = BOUGH_ENDING_REPETITION;
    return BOUGH_OK;
}

static bough_status find_results(const bough_record *record, bough_outcome *found,
                                 bough_error *error)
{
    const bough_game *game = &record->game;
    bough_score best = game->players == 1 ? 0 : -BOUGH_SCORE_MAX - 1;
    for (int player = 0; player < (int)game->players; player++) {
        bough_score result = found->results[player] =
            player == 1 && game->players == 2
                ? -found->results[0]
                : game->result(game->user, bough_record_state(record), player);
        if (!is_score(result))
            return bough_game_bad_return("result", result, error);
        if (result >= best)
            found->winner = result > best ? player : -1;
        best = max_int(best, result);
    }
    found->result = found->results[0];
    return BOUGH_OK;
}

bough_status bough_record_outcome(bough_record *record, bough_outcome *outcome, bough_error *error)
{
    bough_outcome found = {.winner = -1};
    bough_status status = check_output(outcome, "bough_outcome", error);
    if (status || (status = find_ending(record, &found.ending, error)))
        return status;
    if (found.ending != BOUGH_ENDING_NONE && found.ending != BOUGH_ENDING_REPETITION)
        status = find_results(record, &found, error);
    if (!status)
        bough_struct_write(outcome, &found, sizeof found);
    return status;
}
