/* Files of self-play data: what they hold, how they are continued, and what damage costs. */
#include "learn/dataset.h"
#include "learn/whole_game.h"
#include "support/nim.h"

#include <bough/checkers.h>
#include <bough/chess.h>

#include <math.h>
#include <sys/wait.h>
#include <unistd.h>

static page notes;
static uint64_t positions;

static int count_positions(void *user, const bough_learning_progress *progress)
{
    positions = progress->positions;
    return 0;
}

static bough_status play(const bough_game *game, const void *start, bough_selfplay options)
{
    options.size = sizeof options;
    options.nodes = options.nodes ? options.nodes : 60;
    options.on_progress = count_positions;
    options.on_note = keep_note;
    options.user = &notes;
    return bough_play_self(game, start, &options, &error);
}

static void play_nim(const char *path, uint64_t count)
{
    bough_game game = learning_nim();
    OK(play(&game, &(nim){26, 0}, (bough_selfplay){.path = path, .positions = count}));
}

static void play_chess(const char *fen, bough_selfplay options)
{
    bough_chess_position start;
    bough_chess_start(&start);
    if (fen)
        OK(bough_chess_read_fen(fen, BOUGH_CHESS_EITHER, &start, &error));
    OK(play(bough_chess_game(), &start, options));
}

/* All that a file teaches. */
typedef struct shares {
    uint64_t games, count, digest;
    const bough_game *game;
    double expected;
    int lopsided_openings, proven_ends;
    uint64_t in_game, longest;
    float last;
} shares;

static bough_status take_in(void *user, example *e, bough_error *unused)
{
    shares *l = user;
    for (int side = 0; side < 2; side++) {
        uint64_t planes[MAX_PLANES];
        if (e->state)
            l->game->planes(l->game->user, e->state, side, planes);
        l->digest = mix(l->digest + hash_bytes(e->state ? planes : e->planes[side],
                                               sizeof *planes * l->game->plane_count));
    }
    l->digest = mix(l->digest + (uint64_t)(e->mover + (int)(2 + 2 * e->rewards[0])));
    l->last = e->expected == NOT_SCORED ? 0.5F : (1 + e->expected) / 2;
    l->expected += l->last;
    l->lopsided_openings += l->in_game++ == 0 && fabs(l->last - 0.5) > 0.43;
    l->count++;
    return BOUGH_OK;
}

static bough_status read_all(const bough_game *theirs, const char *path, shares *l)
{
    bough_training options = {.data = &path, .data_count = 1, .on_note = keep_note, .user = &notes};
    bough_game game;
    budget memory;
    dataset s;
    OK(bough_game_adopt(&game, theirs, &error) || bough_budget_init(&memory, NULL, 0, &error));
    *l = (shares){.game = theirs};
    notes = (page){0};
    bough_status status =
        bough_dataset_open(&s, &game, &options, &(dataset_options){0}, &memory, &error);
    if (!status)
        bough_dataset_rewind(&s);
    for (bool held_out; !status && !(status = bough_dataset_next(&s, &held_out, &error));
         l->games++) {
        l->in_game = 0;
        status = dataset_examples(&s, take_in, l, &error);
        l->proven_ends += l->last == 0 || l->last == 1;
        l->longest = l->in_game > l->longest ? l->in_game : l->longest;
    }
    bough_dataset_close(&s);
    return status == BOUGH_END ? BOUGH_OK : status;
}

static shares lessons_of(const bough_game *game, const char *path)
{
    shares l;
    OK(read_all(game, path, &l));
    return l;
}

static shares nim_lessons(const char *path)
{
    bough_game game = learning_nim();
    return lessons_of(&game, path);
}

static unsigned char bytes[1 << 17];

static void append(const char *path, const void *more, size_t size)
{
    FILE *file = fopen(path, "ab");
    fwrite(more, 1, size, file);
    fclose(file);
}

static void begin_version_1(const char *path, const bough_game *game)
{
    bough_header_write(bytes, &bough_data_kind, FEATURE_LISTS, game);
    append(path, bytes, HEADER_BYTES);
}

START_TEST(a_file_of_version_1_goes_on_in_version_2)
{
    const bough_game *game = _i ? bough_checkers_game(_i - 1) : bough_chess_game();
    bough_chess_position start;
    bough_chess_start_960(77, &start);
    if (_i)
        OK(bough_checkers_start(_i - 1, (bough_checkers_position *)&start, &error));
    begin_version_1("old", game);
    OK(play(game, &start, (bough_selfplay){.path = "old", .positions = 600}));
    OK(play(game, &start, (bough_selfplay){.path = "new", .positions = 600}));
    shares old = lessons_of(game, "old");
    shares new = lessons_of(game, "new");
    ck_assert(old.count == positions && new.count == positions &&old.digest == new.digest);
    ck_assert_double_eq_tol(old.expected, new.expected, 0.01);
    ck_assert(read_file("old", bytes, sizeof bytes) > 0 && header_version(bytes) == FEATURE_LISTS);
    ck_assert(read_file("new", bytes, sizeof bytes) < 8 * positions &&
              header_version(bytes) == WHOLE_GAMES);
}

static void two_planes(void *user, const void *state, int player, uint64_t *out)
{
    out[0] = out[1] = (uint64_t)((const nim *)state)->stones;
}

static int moves_backwards(void *user, const void *state, bough_move *out, int capacity)
{
    int count = nim_moves(user, state, out, capacity);
    for (int i = 0; i < count && i < capacity; i++)
        out[i] = (bough_move)(count - i);
    return count;
}

static int moves_from_zero(void *user, const void *state, bough_move *out, int capacity)
{
    int count = nim_moves(user, state, out, capacity);
    for (int i = 0; i < count && i < capacity; i++)
        out[i]--;
    return count;
}

START_TEST(games_outlive_their_features_but_not_their_rules)
{
    play_nim("games", 200);
    shares first = nim_lessons("games");
    bough_game game = learning_nim();
    game.moves = moves_backwards;
    ck_assert(lessons_of(&game, "games").digest == first.digest);
    game.planes = two_planes;
    game.plane_count = 2;
    ck_assert(lessons_of(&game, "games").count == first.count);
    game.moves = moves_from_zero;
    FAILS(read_all(&game, "games", &first), BOUGH_ERROR_INPUT, "do not fit these rules");
    FAILS(read_all(bough_chess_game(), "games", &first), BOUGH_ERROR_INPUT,
          "another game: \"nim\"");
}

typedef struct pointing_nim {
    nim pile;
    const int *most; /* stones that may be taken */
} pointing_nim;

static int pointing_moves(void *user, const void *state, bough_move *out, int capacity)
{
    ck_assert_int_eq(*((const pointing_nim *)state)->most, 3);
    return nim_moves(user, state, out, capacity);
}

static bough_status train_on(const bough_game *game, const void *start, uint32_t count,
                             const char *const *data)
{
    bough_training options = {.size = sizeof options,
                              .data = data,
                              .data_count = count,
                              .path = "net",
                              .epochs = 1,
                              .hidden = 32,
                              .start = start,
                              .on_note = keep_note,
                              .user = &notes};
    notes = (page){0};
    return bough_train(game, &options, &error);
}

START_TEST(a_pointer_in_the_start_is_not_followed_in_another_process)
{
    static const char *const data[] = {"games"};
    int theirs = 3, ours = 3, status;
    bough_game game = learning_nim();
    game.state_size = sizeof(pointing_nim);
    game.moves = pointing_moves;
    if (fork() == 0)
        _exit(play(&game, &(pointing_nim){{26, 0}, &theirs},
                   (bough_selfplay){.path = "games", .positions = 50}) ||
              train_on(&game, NULL, 1, data));
    ck_assert(wait(&status) > 0 && status == 0);
    *(volatile int *)&theirs = 0;
    FAILS(train_on(&game, NULL, 1, data), BOUGH_ERROR_ARGUMENT, "to hold a pointer");
    OK(train_on(&game, &(pointing_nim){{26, 0}, &ours}, 1, data));
}

START_TEST(numbers_that_look_like_a_pointer_need_no_start)
{
    bough_game game = nim_game();
    OK(play(&game, &(nim){60, 1}, (bough_selfplay){.path = "games", .positions = 50}));
    OK(train_on(&game, NULL, 1, (const char *[]){"games"}));
}

/* A deal chooses how many stones may be taken. It says so by a pointer, or by a number that is an
 * address by chance, as a hand of cards can be. */
static const int limits[] = {2, 3};

static int dealt_moves(void *user, const void *state, bough_move *out, int capacity)
{
    int count = nim_moves(user, state, out, capacity);
    return count == 3 && ((const pointing_nim *)state)->most == limits ? 2 : count;
}

static int deal_limit(void *user, void *state, uint64_t seed)
{
    ((pointing_nim *)state)->most = limits + bough_random_below(&seed, 2);
    return 0;
}

START_TEST(an_address_that_a_deal_sets_is_kept)
{
    const pointing_nim start = {{26, 0}, _i ? limits : NULL};
    bough_game game = learning_nim();
    game.state_size = sizeof start;
    game.moves = dealt_moves;
    game.deal = deal_limit;
    OK(play(&game, &start, (bough_selfplay){.path = "games", .positions = 200}));
    OK(train_on(&game, &start, 1, (const char *[]){"games"}));
}

START_TEST(files_with_the_same_games_get_a_note)
{
    for (int i = 0; i < 3; i++)
        play_chess(NULL, (bough_selfplay){.path = (char[]){(char)('a' + i), 0},
                                          .positions = 300,
                                          .seed = i == 1});
    OK(train_on(bough_chess_game(), NULL, 2, (const char *[]){"a", "b"}));
    ck_assert_str_eq(notes.text, "");
    OK(train_on(bough_chess_game(), NULL, 3, (const char *[]){"a", "b", "c"}));
    ck_assert(strstr(notes.text, "c repeats games of a") && strstr(notes.text, "kept as net.1"));
}

START_TEST(a_killed_run_loses_only_its_last_game)
{
    play_nim("whole", 100);
    shares whole = nim_lessons("whole");
    for (size_t cut = 1; cut < 24; cut++) {
        remove("games");
        append("games", bytes, read_file("whole", bytes, sizeof bytes) - cut);
        shares torn = nim_lessons("games");
        ck_assert(torn.games == whole.games - 1 && !notes.size);
        play_nim("games", 200);
        ck_assert(nim_lessons("games").count == positions && positions >= 200 && !notes.size);
    }
}

START_TEST(damage_costs_only_the_game_that_it_hits)
{
    play_nim("whole", 100);
    shares whole = nim_lessons("whole");
    for (size_t at = HEADER_BYTES; at < HEADER_BYTES + 100; at++) {
        size_t size = read_file("whole", bytes, sizeof bytes);
        bytes[at] ^= 16;
        remove("games");
        append("games", bytes, size);
        ck_assert(nim_lessons("games").games == whole.games - 1 && strstr(notes.text, "skipped"));
    }
}

START_TEST(files_may_be_padded_and_joined)
{
    static const char zeros[4096];
    bough_game game = learning_nim();
    begin_version_1("old", &game);
    play_nim("old", 100);
    play_nim("games", 100);
    uint64_t games = nim_lessons("games").games;
    uint64_t old_games = nim_lessons("old").games;
    size_t size = read_file("games", bytes, sizeof bytes);
    append("games", zeros, sizeof zeros);
    append("games", bytes, size - 3);
    append("games", bytes, read_file("old", bytes, sizeof bytes));
    append("games", zeros, sizeof zeros);
    shares joined = nim_lessons("games");
    char place[40];
    snprintf(place, sizeof place, "from byte %zu on", size);
    ck_assert(joined.games == 2 * games - 1 + old_games && strstr(notes.text, place));
    play_nim("games", joined.count + 50);
    ck_assert(positions >= joined.count + 50 && nim_lessons("games").count == positions);
}

START_TEST(files_are_interleaved)
{
    static const char *const paths[] = {"small", "large"};
    bough_training options = {.data = paths, .data_count = 2};
    bough_game game = learning_nim();
    budget memory;
    dataset s;
    game.players = 2;
    play_nim(paths[0], 1500);
    play_nim(paths[1], 6000);
    OK(bough_budget_init(&memory, NULL, 0, &error));
    OK(bough_dataset_open(&s, &game, &options, &(dataset_options){0}, &memory, &error));
    bough_dataset_rewind(&s);
    uint64_t read[2] = {0};
    for (bool held_out; !bough_dataset_next(&s, &held_out, &error);) {
        read[s.open - s.files]++;
        double even = (double)(read[1] * s.files[0].games) / (double)s.files[1].games;
        REQUIRE(fabs((double)read[0] - even) <= 64, "one file ran ahead");
    }
    ck_assert(read[0] == nim_lessons(paths[0]).games && read[1] == nim_lessons(paths[1]).games);
    bough_dataset_close(&s);
}

START_TEST(lopsided_openings_are_skipped)
{
    play_chess(NULL, (bough_selfplay){
                         .path = "games", .positions = 300, .random_plies = 14, .max_plies = 17});
    shares l = lessons_of(bough_chess_game(), "games");
    ck_assert_msg(l.lopsided_openings * 10 < (int)l.games, "%d of %d", l.lopsided_openings,
                  (int)l.games);
}

static bough_score evenly(void *user, const void *state, int player)
{
    return 0;
}

START_TEST(dead_draws_end_early)
{
    bough_game game = *bough_chess_game();
    bough_engine_options by_hand = {.size = sizeof by_hand,
                                    .evaluation = BOUGH_EVALUATION_HANDWRITTEN};
    bough_chess_position start;
    game.evaluate = evenly;
    OK(bough_chess_read_fen("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w", 0, &start, &error));
    OK(play(&game, &start,
            (bough_selfplay){.path = "games", .positions = 200, .engine = &by_hand}));
    ck_assert_int_le(lessons_of(&game, "games").longest, 16);
}

START_TEST(some_won_games_are_played_to_the_end)
{
    play_chess(
        "4k3/pp6/8/8/8/8/PP6/R2QK3 w",
        (bough_selfplay){.path = "games", .positions = 300, .nodes = 100, .random_plies = 1});
    shares l = lessons_of(bough_chess_game(), "games");
    ck_assert_msg(
        l.longest > 10 && 4 * l.proven_ends > (int)l.games && 4 * l.proven_ends < 3 * (int)l.games,
        "%d games, %d to the end, %d positions", (int)l.games, l.proven_ends, (int)l.count);
}

static bough_score stones_times(void *factor, const void *state, int player)
{
    return (player ? -1 : 1) * *(int *)factor * ((const nim *)state)->stones;
}

START_TEST(without_a_scale_the_size_of_scores_ends_no_game)
{
    bough_game game = learning_nim();
    game.evaluate = stones_times;
    for (int factor = 1; factor <= 100; factor *= 100) {
        game.user = &factor;
        OK(play(&game, &(nim){60, 0},
                (bough_selfplay){.path = factor == 1 ? "small" : "large", .positions = 200}));
    }
    ck_assert(nim_lessons("small").digest == nim_lessons("large").digest);
}

void add_tests(TCase *tests)
{
    work_in_scratch_folder(tests);
    tcase_add_loop_test(tests, a_file_of_version_1_goes_on_in_version_2, 0, 3);
    tcase_add_test(tests, games_outlive_their_features_but_not_their_rules);
    tcase_add_test(tests, a_pointer_in_the_start_is_not_followed_in_another_process);
    tcase_add_test(tests, numbers_that_look_like_a_pointer_need_no_start);
    tcase_add_loop_test(tests, an_address_that_a_deal_sets_is_kept, 0, 2);
    tcase_add_test(tests, files_with_the_same_games_get_a_note);
    tcase_add_test(tests, a_killed_run_loses_only_its_last_game);
    tcase_add_test(tests, damage_costs_only_the_game_that_it_hits);
    tcase_add_test(tests, files_may_be_padded_and_joined);
    tcase_add_test(tests, files_are_interleaved);
    tcase_add_test(tests, lopsided_openings_are_skipped);
    tcase_add_test(tests, dead_draws_end_early);
    tcase_add_test(tests, some_won_games_are_played_to_the_end);
    tcase_add_test(tests, without_a_scale_the_size_of_scores_ends_no_game);
}
