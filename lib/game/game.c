#include "game/game.h"

#include <inttypes.h>
#include <stdio.h>

enum { DEFAULT_MAX_MOVES = 256, LARGEST_MAX_MOVES = 65535, DEFAULT_HINT_SLOTS = 256 };

static const char *missing_rule(const bough_game *game)
{
    if (!game->moves)
        return "moves";
    if (!game->play)
        return "play";
    if (!game->player)
        return "player";
    return game->result ? NULL : "result";
}

static const char *bad_sight_field(const bough_game *game)
{
    uint64_t cells = (uint64_t)game->board_width * game->board_height;
    if (game->plane_count > MAX_PLANES || !game->planes != !game->plane_count)
        return "plane_count must be from 1 to 32 with the planes callback, and 0 without it";
    if (game->feature_count > MAX_FEATURES || !game->features != !game->feature_count)
        return "feature_count must be from 1 to 65536 with the features callback, and 0 without it";
    if (game->cells ? game->cell_kinds < 2 || game->cell_kinds > 256 : game->cell_kinds != 0)
        return "cell_kinds must be from 2 to 256 with the cells callback, and 0 without it";
    if (!game->mirror != !game->symmetries || game->symmetries > INT32_MAX)
        return "mirror and symmetries must be given together";
    if (game->cells)
        return cells && cells <= BOUGH_MAX_CELLS && game->board_width < 256 &&
                       game->board_height < 256
                   ? NULL
                   : "board_width and board_height must be from 1 to 255 with the cells callback, "
                     "and make at most 1024 cells";
    if (!game->board_width != !game->board_height ||
        cells > (game->planes && !game->features ? 64 : game->feature_count))
        return "board_width and board_height must make a board that fits in a plane, or in the "
               "features";
    return NULL;
}

static const char *bad_field(const bough_game *game)
{
    if (game->state_size == 0 || game->state_size > BOUGH_MAX_STATE_SIZE)
        return "state_size must be from 1 to 1048576";
    if (game->max_moves > LARGEST_MAX_MOVES)
        return "max_moves must be at most 65535";
    if (game->players > BOUGH_MAX_PLAYERS)
        return "players must be from 1 to 8";
    if (game->chances && !has_chance(game))
        return "chances needs BOUGH_HAS_CHANCE in the flags";
    if (game->scale < 0 || game->scale > BOUGH_SCORE_MAX)
        return "scale must be from 0 to 1000000";
    if (game->flags & ~(uint32_t)(BOUGH_MARGIN_COUNTS | BOUGH_HAS_CHANCE | BOUGH_ONLY_WINS_COUNT))
        return "flags has an unknown bit";
    if (counts_margin(game) && (game->flags & BOUGH_ONLY_WINS_COUNT))
        return "flags cannot have both BOUGH_MARGIN_COUNTS and BOUGH_ONLY_WINS_COUNT";
    if (game->secret_plies && game->players == 1)
        return "secret_plies needs two players or more";
    if (game->repetitions == 1)
        return "repetitions must be 0, or at least 2";
    if (game->claim_plies && !(game->reversible_plies && game->over))
        return "claim_plies needs the reversible_plies and over callbacks";
    if (game->hint_slots > BOUGH_MAX_HINT_SLOTS)
        return "hint_slots must be at most 1024";
    if (bad_sight_field(game))
        return bad_sight_field(game);
    if (!game->network != !game->network_size)
        return "network needs network_size";
    if (game->prefers_evaluate && !game->evaluate)
        return "prefers_evaluate needs the evaluate callback";
    if (game->reserved || game->reserved2 || game->reserved3)
        return "reserved must be 0";
    if (game->state_from_text && !game->state_text)
        return "state_from_text needs the state_text callback";
    if (!game->thread_start != !game->thread_user_size)
        return "thread_start and thread_user_size must be given together";
    if (game->thread_user_size > UINT32_MAX)
        return "thread_user_size must be under 4 GiB";
    return NULL;
}

bough_status bough_game_adopt(bough_game *ours, const bough_game *theirs, bough_error *error)
{
    if (!theirs)
        return bad_argument(error, "the game is NULL");
    bough_status status = bough_struct_read(ours, sizeof *ours, theirs, "bough_game", error);
    if (status)
        return status;
    if (missing_rule(ours))
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "the game has no %s callback",
                          missing_rule(ours));
    if (bad_field(ours))
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "bough_game.%s", bad_field(ours));
    if (!ours->players)
        ours->players = 2;
    if (ours->players != 2 && !(ours->flags & BOUGH_ONLY_WINS_COUNT))
        ours->flags |= BOUGH_MARGIN_COUNTS;
    if (!ours->max_moves)
        ours->max_moves = DEFAULT_MAX_MOVES;
    if (!ours->hint_slots)
        ours->hint_slots = DEFAULT_HINT_SLOTS;
    return BOUGH_OK;
}

bough_status bough_game_bad_return(const char *callback, int value, bough_error *error)
{
    return bough_fail(error, BOUGH_ERROR_CALLBACK, "%s() returned %d", callback, value);
}

bough_status bough_game_bad_count(const bough_game *game, const char *callback, int count,
                                  bough_error *error)
{
    if (count < 0)
        return bough_game_bad_return(callback, count, error);
    return bough_fail(error, BOUGH_ERROR_CALLBACK,
                      "%s() found %d moves, more than the game's max_moves of %u", callback, count,
                      game->max_moves);
}

bough_status bough_game_list_moves(const bough_game *game, const void *state, bough_move *out,
                                   int *count, bough_error *error)
{
    int found = game->moves(game->user, state, out, (int)game->max_moves);
    bool fits = (uint32_t)found <= game->max_moves;
    *count = fits ? found : 0;
    return fits ? BOUGH_OK : bough_game_bad_count(game, "moves", found, error);
}

bough_status bough_game_open_moves(const bough_game *game, const void *state, bough_move *out,
                                   int *count, bough_error *error)
{
    int over = game->over ? game->over(game->user, state) : BOUGH_GOES_ON;
    *count = 0;
    if (over < 0 || over > BOUGH_DRAW_CLAIMABLE)
        return bough_game_bad_return("over", over, error);
    return over ? BOUGH_OK : bough_game_list_moves(game, state, out, count, error);
}

bough_status bough_game_reward(const bough_game *game, const void *state, int player,
                               double *reward, bough_error *error)
{
    bough_score result = game->result(game->user, state, player);
    *reward = reward_of_result(game, result);
    return is_score(result) ? BOUGH_OK : bough_game_bad_return("result", result, error);
}

bough_status bough_game_play_copy(const bough_game *game, const void *before, bough_move move,
                                  void *after, bough_error *error)
{
    memcpy(after, before, game->state_size);
    int code = game->play(game->user, after, move);
    return code < 0 ? bough_game_bad_return("play", code, error) : BOUGH_OK;
}

bough_status bough_game_mover(const bough_game *game, const void *state, int *player,
                              bough_error *error)
{
    int mover = game->player(game->user, state);
    *player = is_player(game, mover) ? mover : 0;
    return mover == *player ? BOUGH_OK : bough_game_bad_player(game, mover, error);
}

bough_status bough_game_bad_player(const bough_game *game, int player, bough_error *error)
{
    if (player == BOUGH_CHANCE)
        return bough_fail(
            error, BOUGH_ERROR_CALLBACK,
            "player() returned BOUGH_CHANCE, but the game's flags lack BOUGH_HAS_CHANCE");
    if (player < 0)
        return bough_game_bad_return("player", player, error);
    return bough_fail(
        error, BOUGH_ERROR_CALLBACK,
        "player() returned %d, but the game's players are 0 to %u; see bough_game.players", player,
        game->players - 1);
}

bough_status bough_game_bad_weights(bough_error *error)
{
    return bough_fail(error, BOUGH_ERROR_CALLBACK, "chances() gave every outcome a weight of zero");
}

bough_status bough_game_bad_priors(bough_error *error)
{
    return bough_fail(error, BOUGH_ERROR_CALLBACK, "priors() gave every move a weight of zero");
}

bough_status bough_game_bad_secrets(const bough_game *game, int player, bough_error *error)
{
    return bough_fail(error, BOUGH_ERROR_CALLBACK,
                      "by %s(), two states look alike to player %d, but their legal moves differ",
                      game->secret_plies ? "secret_plies" : "redeal", player);
}

bough_status bough_game_draw_move(const bough_game *game, const void *state,
                                  const bough_move *moves, int count, uint32_t *weights,
                                  uint64_t *seed, bough_move *move, bough_error *error)
{
    int player;
    bough_status status = bough_game_mover(game, state, &player, error);
    if (status || player != BOUGH_CHANCE) {
        *move = moves[bough_random_below(seed, (uint32_t)count)];
        return status;
    }
    uint64_t total = weigh_outcomes(game, state, moves, count, weights);
    if (total == 0)
        return bough_game_bad_weights(error);
    *move = moves[outcome_at(weights, total, (uint32_t)(bough_random(seed) >> 32))];
    return BOUGH_OK;
}

void bough_game_move_text(const bough_game *game, const void *state, bough_move move,
                          char text[MOVE_TEXT_SIZE])
{
    if (!game->move_text ||
        game->move_text(game->user, state, move, BOUGH_FOR_PEOPLE, text, MOVE_TEXT_SIZE) <= 0)
        snprintf(text, MOVE_TEXT_SIZE, "%" PRIu64, move);
    text[MOVE_TEXT_SIZE - 1] = '\0';
}
