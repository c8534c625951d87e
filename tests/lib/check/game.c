/* The game checker, against a planted fault of each kind. */
#include "support/nim.h"

static int stones(const void *state)
{
    return ((const nim *)state)->stones;
}

static uint64_t key_without_turn(void *user, const void *state)
{
    return (uint64_t)stones(state);
}

/* Stands for padding that is copied from an uninitialised local. */
static int play_leaving_stray_bytes(void *user, void *state, bough_move move)
{
    static unsigned char junk;
    ((unsigned char *)state)[sizeof(nim)] = ++junk;
    return nim_play(user, state, move);
}

static int shared_pile;

static int moves_of_shared_pile(void *user, const void *state, bough_move *out, int capacity)
{
    return nim_moves(user, &(nim){shared_pile, 0}, out, capacity);
}

static int play_on_shared_pile(void *user, void *state, bough_move move)
{
    shared_pile -= (int)move;
    return 0;
}

static int moves_past_capacity(void *user, const void *state, bough_move *out, int capacity)
{
    return nim_moves(user, state, out, 3);
}

static int moves_twice(void *user, const void *state, bough_move *out, int capacity)
{
    int count = nim_moves(user, state, out, capacity);
    if (count == 2 && capacity >= 2)
        out[1] = out[0];
    return count;
}

static bough_score same_for_both(void *user, const void *state, int player)
{
    return stones(state) < 5;
}

static bough_score too_large(void *user, const void *state, int player)
{
    return player ? -2000000 : 2000000;
}

static int seven_when_small(void *user, const void *state)
{
    return stones(state) < 5 ? 7 : 0;
}

static int negative(void *user, const void *state)
{
    return -1;
}

static int illegal_noisy_move(void *user, const void *state, bough_move *out, int capacity)
{
    out[0] = 3;
    return 1;
}

static void hints_as_told(void *user, const void *state, const bough_move *moves, int count,
                          bough_hint *out)
{
    for (int i = 0; i < count && user; i++)
        out[i] = *(const bough_hint *)user;
}

static bough_score huge_exchange(void *user, const void *state, bough_move move)
{
    return INT32_MAX;
}

static int pass_in_name_only(void *user, void *state)
{
    return 1;
}

static void mover_always_wins(void *user, const void *state, int player, bough_score *low,
                              bough_score *high)
{
    *low = *high = player == nim_player(user, state) ? 1 : -1;
}

static void one_plane(void *user, const void *state, int player, uint64_t *out)
{
    out[0] = 1;
}

static int one_text_for_all(void *user, const void *state, bough_move move, int audience, char *out,
                            int capacity)
{
    return snprintf(out, (size_t)capacity, "take");
}

static int wrong_length(void *user, const void *state, int audience, char *out, int capacity)
{
    return snprintf(out, (size_t)capacity, "pile") + 1;
}

/* Plants one fault, and returns what the message must say. */
static const char *plant(bough_game *g, int fault)
{
    static bough_hint far_slot = {.slot = 999};
    static bough_hint hopeless = {.flags = BOUGH_HINT_HOPELESS};
    /* clang-format off */
    switch (fault) {
    case 0:  g->key = key_without_turn; return "key() is the same here";
    case 1:  g->key = NULL; g->state_size++; g->play = play_leaving_stray_bytes; return "differ at byte 8";
    case 2:  g->moves = moves_of_shared_pile; g->play = play_on_shared_pile; return "not a pointer";
    case 3:  g->max_moves = 2; return "moves() found 3 moves";
    case 4:  g->evaluate = same_for_both; return "evaluate() is not zero-sum";
    case 5:  g->moves = moves_past_capacity; return "moves() wrote past";
    case 6:  g->moves = moves_twice; return "twice; after the moves ";
    case 7:  g->result = same_for_both; return "result() is not zero-sum";
    case 8:  g->evaluate = too_large; return "evaluate() returned 2000000";
    case 9:  g->player = seven_when_small; return "players are 0 to 1; see bough_game.players; after the moves ";
    case 10: g->over = seven_when_small; return "over() returned 7";
    case 11: g->forced = seven_when_small; return "forced() returned 7";
    case 12: g->reversible_plies = negative; return "reversible_plies() returned -1; at the start";
    case 13: g->noisy_moves = illegal_noisy_move; return "noisy_moves() listed move 3";
    case 14: g->hints = hints_as_told; return "hints() left a field unfilled";
    case 15: g->hints = hints_as_told; g->user = &far_slot; return "out of range";
    case 16: g->hints = hints_as_told; g->user = &hopeless; return "BOUGH_HINT_HOPELESS";
    case 17: g->exchange = huge_exchange; return "exchange() returned";
    case 18: g->pass = pass_in_name_only; return "pass() did not";
    case 19: g->bounds = mover_always_wins; return "bounds() gave 1 to 1";
    case 20: g->planes = one_plane; g->plane_count = 2; return "planes()";
    case 21: g->move_text = one_text_for_all; return "two different moves";
    default: g->state_text = wrong_length; return "state_text()";
    }
    /* clang-format on */
}

enum { FAULTS = 23 };

START_TEST(each_fault_is_named)
{
    bough_game game = nim_game();
    nim start[2] = {{shared_pile = 12, 0}};
    const char *words = plant(&game, _i);
    FAILS(bough_check_game(&game, start, NULL, &error), BOUGH_ERROR_CALLBACK, words);
}

START_TEST(the_moves_named_reach_the_fault)
{
    bough_game game = nim_game();
    OK(bough_check_game(&game, &(nim){12, 0}, NULL, &error));
    game.over = seven_when_small;
    FAILS(bough_check_game(&game, &(nim){12, 0}, NULL, &error), BOUGH_ERROR_CALLBACK,
          "after the moves");
    long left = 12;
    for (char *at = strstr(error.message, "moves") + 5; *at;) {
        ck_assert_int_ge(left, 5);
        left -= strtol(at, &at, 10);
    }
    ck_assert_int_lt(left, 5);
}

/* A race to 60 in which each move is a choice of die. */
typedef struct race {
    int32_t places[2], turn, unused;
    uint64_t seed;
} race;

static int race_moves(void *user, const void *state, bough_move *out, int capacity)
{
    const race *r = state;
    return nim_moves(user, &(nim){r->places[!r->turn] < 60 ? 3 : 0, 0}, out, capacity);
}

static int race_player(void *user, const void *state)
{
    return ((const race *)state)->turn;
}

static bough_score race_result(void *user, const void *state, int player)
{
    return player == race_player(user, state) ? -1 : 1;
}

/* The last way keeps a hash of the position where the others keep a seed, and rolls nothing. */
static int race_play(void *way, void *state, bough_move die)
{
    static uint64_t outside;
    race *r = state;
    uint64_t roll = 0;
    if (*(int *)way == 0)
        roll = bough_random(&r->seed);
    else if (*(int *)way == 1)
        roll = (r->seed = (uint32_t)(r->seed * 1103515245 + 12345)) >> 16;
    else if (*(int *)way == 2)
        roll = bough_random(&outside);
    r->places[r->turn] += (int)(die + roll % (2 + die));
    r->turn ^= 1;
    if (*(int *)way == 3)
        r->seed = bough_random(&(uint64_t){(uint64_t)r->places[0] / 3});
    return 0;
}

START_TEST(a_play_that_rolls_its_own_dice_is_caught)
{
    bough_game game = {.size = sizeof game,
                       .state_size = sizeof(race),
                       .user = &_i,
                       .moves = race_moves,
                       .play = race_play,
                       .player = race_player,
                       .result = race_result};
    bough_status status = bough_check_game(&game, &(race){.seed = 1}, NULL, &error);
    if (_i == 3)
        OK(status);
    else
        FAILS(status, BOUGH_ERROR_CALLBACK, "return BOUGH_CHANCE");
}

static bough_score places_of(void *user, const void *state, int player)
{
    return ((const race *)state)->places[player % 2];
}

START_TEST(scores_that_would_all_be_wins_are_caught)
{
    bough_game game = {.size = sizeof game,
                       .state_size = sizeof(race),
                       .user = &(int){3},
                       .moves = race_moves,
                       .play = race_play,
                       .player = race_player,
                       .result = places_of,
                       .evaluate = places_of,
                       .players = 3};
    OK(bough_check_game(&game, &(race){0}, NULL, &error));
    game.flags = BOUGH_ONLY_WINS_COUNT;
    FAILS(bough_check_game(&game, &(race){0}, NULL, &error), BOUGH_ERROR_CALLBACK,
          "clear BOUGH_ONLY_WINS_COUNT");
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_play_that_rolls_its_own_dice_is_caught, 0, 4);
    tcase_add_test(tests, scores_that_would_all_be_wins_are_caught);
    tcase_add_loop_test(tests, each_fault_is_named, 0, FAULTS);
    tcase_add_test(tests, the_moves_named_reach_the_fault);
}
