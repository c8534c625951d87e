/* eval, perft and check: looks at one position that need no search. */
#include "shell/commands/commands.h"
#include "shell/describe.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

enum { CHECKED_GAMES = 200, GAMES_ON_THE_BOARD = 10, PLIES_ON_THE_BOARD = 400 };

static void print_terms(const void *state)
{
    const bough_game *game = bough_shell_game_of(state);
    bough_score total = bough_shell_kit.term ? 0 : game->evaluate(game->user, state, 0);
    bough_score score;
    const char *name;
    for (uint32_t i = 0; bough_shell_kit.term && (name = bough_shell_kit.term(state, i, &score));
         i++) {
        printf("%-16s %9d\n", name, score);
        total += score;
    }
    printf("%-16s %9d\n", "total", total);
}

static int print_network_score(const settings *s, const void *state)
{
    const bough_network *network =
        s->network ? bough_shell_network_from(s->network, state) : bough_shell_own_network(state);
    bough_score score;
    bough_error error;
    if (!network)
        return BOUGH_EXIT_FAILED;
    if (bough_network_evaluate(network, bough_shell_game_of(state), state, 0, &score, &error))
        return bough_complain("%s", error.message);
    printf("%-16s %9d\n", "network", score);
    return BOUGH_EXIT_DONE;
}

/* Scripts take the last line for the total, so they get the network's only by asking. */
static int print_evaluation(const settings *s, const void *state)
{
    bool has_terms = bough_shell_kit.term || bough_shell_kit.game->evaluate;
    bool has_network = s->network || bough_shell_game_of(state)->network;
    bool wants_network = s->evaluation.given
                             ? s->evaluation.value > 0
                             : has_network && (s->network || !has_terms || isatty(STDOUT_FILENO));
    if (!bough_shell_needs("eval", has_terms || wants_network, "evaluate or term") ||
        !bough_shell_needs("--evaluation learned", has_network || !wants_network, "a network"))
        return BOUGH_EXIT_FAILED;
    printf("%-16s for %5s\n", "term", bough_shell_player_name(0));
    if (has_terms)
        print_terms(state);
    return wants_network ? print_network_score(s, state) : BOUGH_EXIT_DONE;
}

int bough_shell_run_eval(const settings *s)
{
    bough_record *record = bough_shell_record_from(s);
    int status = record ? print_evaluation(s, bough_record_state(record)) : BOUGH_EXIT_FAILED;
    bough_record_destroy(record);
    return status;
}

static bough_status divide(bough_record *record, uint32_t depth, uint64_t *total,
                           bough_error *error)
{
    const void *root = bough_record_state(record);
    const bough_move *moves;
    uint32_t count;
    bough_status status = bough_record_legal_moves(record, &moves, &count, error);
    for (uint32_t i = 0; i < count && !status; i++) {
        void *child = bough_shell_copy_state(root);
        uint64_t leaves;
        bough_shell_play_on(child, moves[i]);
        status = bough_perft(bough_shell_game_of(root), child, depth - 1, NULL, &leaves, error);
        free(child);
        if (status)
            break;
        printf("%s %" PRIu64 "\n", bough_shell_move_label(root, moves[i], BOUGH_FOR_MACHINES).text,
               leaves);
        fflush(stdout);
        *total += leaves;
    }
    return status;
}

int bough_shell_run_perft(const settings *s)
{
    uint64_t depth;
    if (!bough_parse_number(s->operand, 0, BOUGH_MAX_DEPTH, &depth))
        return bough_usage_error("perft needs a depth from 0 to %d, not \"%s\"", BOUGH_MAX_DEPTH,
                                 s->operand);
    bough_record *record = bough_shell_record_from(s);
    if (!record)
        return BOUGH_EXIT_FAILED;
    const void *root = bough_record_state(record);
    uint64_t leaves = 0;
    bough_error error;
    bough_status status =
        s->divide && depth > 0
            ? divide(record, (uint32_t)depth, &leaves, &error)
            : bough_perft(bough_shell_game_of(root), root, (uint32_t)depth, NULL, &leaves, &error);
    bough_record_destroy(record);
    if (status)
        return bough_complain("%s", error.message);
    printf("nodes %" PRIu64 "\n", leaves);
    return BOUGH_EXIT_DONE;
}

static void check_board_in_a_game(const void *start, uint64_t seed)
{
    void *state = bough_shell_copy_state(start);
    for (int ply = 0, count = 1; ply < PLIES_ON_THE_BOARD && count > 0; ply++) {
        bough_move *moves;
        count = bough_shell_list_legal_moves(state, &moves);
        bough_shell_check_board(state, moves, count);
        if (count > 0)
            bough_shell_play_on(state, moves[bough_random_below(&seed, (uint32_t)count)]);
        free(moves);
    }
    free(state);
}

int bough_shell_run_check(const settings *s)
{
    bough_record *record = bough_shell_record_from(s);
    if (!record)
        return BOUGH_EXIT_FAILED;
    const void *start = bough_record_state(record);
    bough_game_check check = {.size = sizeof check,
                              .games = (uint32_t)value_or(s->games, CHECKED_GAMES),
                              .seed = s->seed.value};
    bough_error error;
    bough_status status = bough_check_game(bough_shell_game_of(start), start, &check, &error);
    for (uint64_t i = 0; bough_shell_kit.board && !status && i < GAMES_ON_THE_BOARD; i++)
        check_board_in_a_game(start, check.seed + i);
    bough_record_destroy(record);
    if (status)
        return bough_complain("%s", error.message);
    printf("ok: every callback kept its contract in %u random games\n", check.games);
    return BOUGH_EXIT_DONE;
}
