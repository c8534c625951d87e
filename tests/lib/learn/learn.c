/* Self-play, training and networks, on a game whose truth is known: Nim is lost at multiples of 4.
 */
#include "network/network.h"
#include "support/nim.h"

#include <bough/chess.h>

#include <sys/stat.h>
#include <unistd.h>

static const char *const data[] = {"games"};

static bough_learning_progress latest;

static int watch(void *user, const bough_learning_progress *progress)
{
    latest = *progress;
    return user && progress->epoch == *(uint32_t *)user;
}

static bough_status play_nim(uint64_t positions, uint32_t threads, const bough_allocator *allocator)
{
    bough_game game = learning_nim();
    bough_selfplay options = {.size = sizeof options,
                              .path = data[0],
                              .positions = positions,
                              .nodes = 5000,
                              .threads = threads,
                              .random_plies = 3,
                              .on_progress = watch,
                              .allocator = allocator};
    return bough_play_self(&game, &(nim){26, 0}, &options, &error);
}

static bough_status train(const bough_game *game, bough_training options)
{
    options.size = sizeof options;
    options.data = data;
    options.data_count = 1;
    options.path = options.path ? options.path : "net";
    options.hidden = options.hidden ? options.hidden : 32;
    options.on_progress = watch;
    return bough_train(game, &options, &error);
}

START_TEST(a_game_without_an_evaluation_learns_one)
{
    bough_game game = learning_nim();
    bough_network *network;
    OK(play_nim(4000, 1 + (uint32_t)_i, NULL));
    OK(train(&game,
             (bough_training){.epochs = 60, .threads = 1 + (uint32_t)_i, .buffer_bytes = 20000}));
    ck_assert_msg(latest.epoch == 60 && latest.fraction == 1 && latest.held_out_loss > 0 &&
                      latest.held_out_loss < 0.02,
                  "epoch %u, losses %g and %g", latest.epoch, latest.training_loss,
                  latest.held_out_loss);
    OK(bough_network_from_file(&game, "net", NULL, &network, &error));
    for (int stones = 5; stones < 18; stones++)
        if (stones % 4)
            ck_assert_int_eq(
                search_with(&game, &(nim){stones, 0}, network, (bough_search){.depth = 1}).move,
                stones % 4);
    bough_network_destroy(network);
}

static unsigned char before[1 << 16], after[1 << 16];

START_TEST(a_checkpoint_leads_to_the_same_network)
{
    bough_game game = learning_nim();
    OK(play_nim(500, 1, NULL));
    OK(train(&game, (bough_training){.epochs = 4}));
    OK(train(&game, (bough_training){.epochs = 4, .path = "other", .user = &(uint32_t){2}}));
    FAILS(train(&game, (bough_training){.epochs = 5, .path = "other"}), BOUGH_ERROR_INPUT,
          "other settings");
    OK(train(&game, (bough_training){.epochs = 4, .path = "other"}));
    size_t size = read_file("net", before, sizeof before);
    ck_assert(read_file("other", after, sizeof after) == size &&
              access("other.checkpoint", F_OK) != 0);
    ck_assert_mem_eq(before, after, size);
    FAILS(train(&game, (bough_training){.path = data[0]}), BOUGH_ERROR_ARGUMENT,
          "holds self-play data");
}

START_TEST(a_bad_network_is_refused_with_the_reason)
{
    bough_game game = learning_nim();
    bough_network *network;
    OK(play_nim(50, 1, NULL));
    OK(train(&game, (bough_training){.epochs = 1}));
    size_t size = read_file("net", before, sizeof before);
    for (size_t cut = 8; cut < size; cut += 1 + cut / 8)
        FAILS(bough_network_from_memory(&game, before, cut, NULL, &network, &error),
              BOUGH_ERROR_INPUT, "truncated");
    for (size_t at = 0; at < size; at += 1 + at / 16) {
        before[at] ^= 4;
        FAILS(bough_network_from_memory(&game, before, size, NULL, &network, &error),
              BOUGH_ERROR_INPUT, at > 51 ? "corrupt" : "");
        before[at] ^= 4;
    }
    FAILS(bough_network_from_file(&game, data[0], NULL, &network, &error), BOUGH_ERROR_INPUT,
          "not a network");
    FAILS(bough_network_from_file(bough_chess_game(), "net", NULL, &network, &error),
          BOUGH_ERROR_INPUT, "another game: \"nim\"");
    OK(bough_network_from_memory(&game, before, size, NULL, &network, &error));
    bough_engine *engine;
    bough_engine_options options = {.size = sizeof options, .network = network};
    FAILS(bough_engine_create(bough_chess_game(), &options, &engine, &error), BOUGH_ERROR_INPUT,
          "another game");
    bough_network_destroy(network);
}

/* The network's definition, written out with nothing kept between positions. */
static bough_score evaluate_from_scratch(void *user, const void *state, int player)
{
    const bough_network *n = user;
    int64_t total = 0;
    for (size_t side = 0; side < 2; side++) {
        uint64_t planes[MAX_PLANES];
        bough_chess_game()->planes(NULL, state, player ^ (int)side, planes);
        for (size_t i = 0; i < n->shape.hidden; i++) {
            int sum = n->bias[i];
            for (size_t feature = 0; feature < 64 * n->shape.input_size; feature++)
                sum += (int)(planes[feature / 64] >> feature % 64 & 1) *
                       n->rows[feature * n->shape.hidden + i];
            sum = clamp_int(sum, 0, 255);
            total += (int64_t)sum * sum * n->outputs[side * n->shape.hidden + i];
        }
    }
    return (bough_score)((total / 255 + (int64_t)n->output_biases[0] * 255) *
                         bough_chess_game()->scale / (255 * (int64_t)n->output_one));
}

START_TEST(incremental_inference_equals_the_definition_on_every_cpu_path)
{
    bough_game game = *bough_chess_game();
    bough_chess_position start;
    bough_network *network;
    bough_chess_start(&start);
    game.network = NULL; /* so that the games do not change with the built-in one */
    game.network_size = 0;
    bough_selfplay options = {
        .size = sizeof options, .path = data[0], .positions = 1500, .nodes = 100, .seed = 1};
    OK(bough_play_self(&game, &start, &options, &error));
    OK(train(&game,
             (bough_training){.epochs = 4, .rate_percent = 500, .hidden = _i < 3 ? 160 : 128}));
    setenv("BOUGH_CPU", (const char *[]){"baseline", "avx2", ""}[_i % 3], 1);
    OK(bough_network_from_file(&game, "net", NULL, &network, &error));
    /* The selective search would correct the network's scores, and not the callback's. */
    bough_search search = {.algorithm = BOUGH_ALPHABETA, .nodes = 2000};
    bough_line fast = search_with(&game, &start, network, search);
    game.user = network;
    game.evaluate = evaluate_from_scratch;
    bough_line plain = search_with(&game, &start, NULL, search);
    ck_assert_int_eq(fast.score, plain.score);
    ck_assert(fast.depth == plain.depth && fast.length == plain.length);
    ck_assert_int_ne(fast.score, 0);
    ck_assert_mem_eq(fast.moves, plain.moves, sizeof *fast.moves * fast.length);
    bough_network_destroy(network);
}

static bough_score count_stones(void *user, const void *state, int player)
{
    return (player == nim_player(user, state) ? 1000 : -1000) * ((const nim *)state)->stones;
}

static int is_small_pile(void *user, const void *state)
{
    return ((const nim *)state)->stones < 10;
}

/* One engine searches both piles, so the two evaluations must not mix in its memory. */
START_TEST(a_game_may_carry_its_network)
{
    static const bough_search one_ply = {.size = sizeof one_ply, .depth = 1};
    bough_game game = learning_nim();
    bough_engine_options options = {.size = sizeof options, .evaluation = BOUGH_EVALUATION_LEARNED};
    bough_engine *engine;
    bough_network *network;
    FAILS(bough_engine_create(&game, &options, &engine, &error), BOUGH_ERROR_ARGUMENT,
          "nim has no network");
    OK(play_nim(500, 1, NULL));
    OK(train(&game, (bough_training){0}));
    OK(bough_network_from_file(&game, "net", NULL, &network, &error));
    bough_score learned = search_with(&game, &(nim){10, 0}, network, one_ply).score;
    game.evaluate = count_stones;
    game.prefers_evaluate = is_small_pile;
    game.network = before;
    game.network_size = read_file("net", before, sizeof before);
    options.evaluation = (uint32_t)_i;
    OK(bough_engine_create(&game, &options, &engine, &error));
    for (int stones = 10; stones > 8; stones--) {
        bough_record *record = record_of(&game, &(nim){stones, 0});
        bough_line best = {.size = sizeof best};
        OK(bough_engine_search(engine, record, &one_ply, &best, &error));
        bool by_hand = stones < 10 || _i == BOUGH_EVALUATION_HANDWRITTEN;
        ck_assert_int_eq(best.score, by_hand ? -1000 * (stones - 3) : learned);
        bough_record_destroy(record);
    }
    bough_engine_destroy(engine);
    bough_network_destroy(network);
}

START_TEST(training_goes_on_from_an_older_network)
{
    bough_game game = learning_nim();
    bough_network *older;
    OK(play_nim(4000, 1, NULL));
    OK(train(&game, (bough_training){.epochs = 1}));
    double from_nothing = latest.training_loss;
    OK(train(&game, (bough_training){.epochs = 60}));
    OK(bough_network_from_file(&game, "net", NULL, &older, &error));
    OK(train(&game, (bough_training){.epochs = 1, .network = older}));
    ck_assert(latest.training_loss < from_nothing / 4);
    bough_network_destroy(older);
    OK(bough_network_from_file(&game, "net", NULL, &older, &error));
    OK(train(&game, (bough_training){.epochs = 1, .network = older, .hidden = 96}));
    ck_assert(latest.training_loss < from_nothing / 4);
    bough_network_destroy(older);
    OK(bough_network_from_file(&game, "net", NULL, &older, &error));
    ck_assert_uint_eq(older->shape.hidden, 96);
    FAILS(train(&game, (bough_training){.network = older, .hidden = 64}), BOUGH_ERROR_ARGUMENT,
          "96 hidden");
    FAILS(train(bough_chess_game(), (bough_training){.network = older, .hidden = 96}),
          BOUGH_ERROR_INPUT, "another game");
    bough_network_destroy(older);
}

START_TEST(a_low_rate_learns_less_in_an_epoch)
{
    bough_game game = learning_nim();
    OK(play_nim(4000, 1, NULL));
    OK(train(&game, (bough_training){.epochs = 5, .rate_percent = 100}));
    double usual = latest.training_loss;
    OK(train(&game, (bough_training){.epochs = 5}));
    ck_assert(latest.training_loss == usual);
    OK(train(&game, (bough_training){.epochs = 5, .rate_percent = 1}));
    ck_assert(latest.training_loss > usual);
    FAILS(train(&game, (bough_training){.rate_percent = 1001}), BOUGH_ERROR_ARGUMENT,
          "rate_percent");
}

static bough_status learn_a_little(const bough_allocator *allocator)
{
    bough_game game = learning_nim();
    bough_network *network = NULL;
    remove(data[0]);
    remove("net.checkpoint");
    bough_status status = play_nim(20, 1, allocator);
    if (!status && !(status = train(&game, (bough_training){.epochs = 2, .allocator = allocator})))
        status = bough_network_from_file(&game, "net", allocator, &network, &error);
    bough_network_destroy(network);
    return status;
}

START_TEST(any_allocation_may_fail)
{
    fail_each_allocation(learn_a_little);
}

void add_tests(TCase *tests)
{
    work_in_scratch_folder(tests);
    tcase_add_loop_test(tests, a_game_without_an_evaluation_learns_one, 0, 2);
    tcase_add_test(tests, a_checkpoint_leads_to_the_same_network);
    tcase_add_test(tests, a_bad_network_is_refused_with_the_reason);
    tcase_add_loop_test(tests, incremental_inference_equals_the_definition_on_every_cpu_path, 0, 6);
    tcase_add_loop_test(tests, a_game_may_carry_its_network, 0, BOUGH_EVALUATION_LEARNED + 1);
    tcase_add_test(tests, training_goes_on_from_an_older_network);
    tcase_add_test(tests, a_low_rate_learns_less_in_an_epoch);
    tcase_add_test(tests, any_allocation_may_fail);
}
