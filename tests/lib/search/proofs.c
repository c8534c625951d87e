/* `proven` is never wrong. Each engine searches one random game after many histories, with every
 * algorithm and level, in a tiny table and with few nodes. BOUGH_SEARCHES sets how many searches.
 */
#include "support/tangle.h"

enum { SEARCHES_OF_A_GAME = 60, USUAL_SEARCHES = 12000, SHARES = 2 };

typedef struct trial {
    tangle tangle;
    bough_engine *engine;
    bough_record *record;
    bough_search search;
    uint64_t number, seed;
    long searches, proofs;
} trial;

static uint32_t draw(trial *t, uint32_t bound)
{
    return bough_random_below(&t->seed, bound);
}

static bool has_ended(trial *t)
{
    bough_outcome outcome = {.size = sizeof outcome};
    OK(bough_record_outcome(t->record, &outcome, &error));
    return outcome.ending;
}

static const tangle_node *node_now(const trial *t)
{
    return &t->tangle.nodes[((const tangle_state *)bough_record_state(t->record))->node];
}

/* Goes on a move or two, or back, until a player has a move. */
static void wander(trial *t)
{
    for (uint32_t steps = draw(t, 3);
         steps > 0 || has_ended(t) || node_now(t)->player == BOUGH_CHANCE; steps -= steps > 0) {
        uint32_t move = draw(t, (uint32_t)node_now(t)->edge_count);
        if (!has_ended(t) && draw(t, 8) && bough_record_plies(t->record) < 40)
            OK(bough_record_play(t->record, node_now(t)->weights[move] ? move : 0, &error));
        else
            for (uint32_t back = 1 + draw(t, draw(t, 8) ? 6 : 40);
                 back > 0 && bough_record_plies(t->record); back--)
                OK(bough_record_undo(t->record, &error));
    }
}

static void choose_search(trial *t)
{
    const bough_game *game = &t->tangle.game;
    bool is_classic = game->players == 2 && !game->chances;
    bough_search *s = &t->search;
    *s = (bough_search){.size = sizeof *s, .nodes = 1 + draw(t, 4U << 2 * draw(t, 6))};
    s->algorithm = draw(t, 3) ? draw(t, is_classic && !t->tangle.counts_margin ? 6 : 5) : 0;
    s->flags = s->algorithm == BOUGH_SELECTIVE && !draw(t, 3) ? BOUGH_NO_MONTE_CARLO : 0;
    s->level = draw(t, 3) ? 0 : 1 + draw(t, BOUGH_MAX_LEVEL);
    s->depth = draw(t, 4) ? 0 : 1 + draw(t, 12);
    s->lines = draw(t, 5) ? 1 : 3;
    s->seed = draw(t, 100);
    if (s->algorithm == BOUGH_SOLVE && !draw(t, 40))
        s->nodes = 70000; /* enough for it to list all states */
}

#define EXPECT(condition, what)                                                                  \
    REQUIRE(condition, "game %d, search %ld, algorithm %u, level %u, line %u: %s; it claims %g", \
            (int)t->number, t->searches, t->search.algorithm, t->search.level, line->rank, what, \
            line->expected)

static void check_line(trial *t, const bough_line *line)
{
    const bough_game *game = &t->tangle.game;
    int mover = game->player(game->user, bough_record_state(t->record));
    bool is_decided = line->verdict == BOUGH_WIN || line->verdict == BOUGH_LOSS;
    bool claims = line->proven || (is_decided && !t->tangle.counts_margin);
    t->proofs += line->proven && line->rank == 0;
    EXPECT(!claims || line->rank > 0 || tangle_allows(&t->tangle, t->record, mover, line->expected),
           "the position has another value");
    EXPECT(!is_decided || (line->verdict == BOUGH_WIN) == (line->expected > 0),
           "the verdict differs");
    for (uint32_t i = 0; i < line->length; i++) {
        EXPECT(!bough_record_play(t->record, line->moves[i], &error),
               "the line has an illegal move");
        EXPECT(i > 0 || !claims || tangle_allows(&t->tangle, t->record, mover, line->expected),
               "the move has another value");
    }
    for (uint32_t i = 0; i < line->length; i++)
        OK(bough_record_undo(t->record, &error));
}

/* NULL where a game can have none. */
static bough_database *database_of(trial *t)
{
    bough_database_options options = {.size = sizeof options, .folder = "db"};
    bough_database *database = NULL;
    remove("db/all.endings");
    if (!bough_build_database(&t->tangle.game, &(tangle_state){0}, &options, &error))
        OK(bough_database_open(&t->tangle.game, "db", NULL, &database, &error));
    else
        REQUIRE(strstr(error.message, "repetitions") || strstr(error.message, "cannot agree"),
                "game %d: %s", (int)t->number, error.message);
    return database;
}

static void search_one_game(trial *t)
{
    t->seed = ~t->number;
    tangle_create(&t->tangle, t->number);
    bough_database *database = t->number % 8 < SHARES ? database_of(t) : NULL;
    bough_engine_options options = {
        .size = sizeof options, .table_bytes = 1024U << 3 * draw(t, 3), .database = database};
    OK(bough_engine_create(&t->tangle.game, &options, &t->engine, &error));
    t->record = record_of(&t->tangle.game, &(tangle_state){0});
    for (int i = 0; i < SEARCHES_OF_A_GAME; i++, t->searches++) {
        bough_line line = {.size = sizeof line};
        wander(t);
        if (i == 0 || draw(t, 2)) /* the same search again finds its own entries in the table */
            choose_search(t);
        OK(bough_engine_search(t->engine, t->record, &t->search, NULL, &error));
        for (uint32_t rank = 0; bough_engine_line(t->engine, rank, &line); rank++)
            check_line(t, &line);
    }
    bough_engine_destroy(t->engine);
    bough_database_destroy(database);
    bough_record_destroy(t->record);
}

START_TEST(no_proof_is_false)
{
    const char *wanted = getenv("BOUGH_SEARCHES");
    long searches = (wanted ? strtol(wanted, NULL, 10) : USUAL_SEARCHES) / SHARES;
    trial t = {.number = (uint64_t)_i};
    for (; t.searches < searches; t.number += SHARES)
        search_one_game(&t);
    ck_assert_int_gt(t.proofs, t.searches / 4);
}

/* In these two, a proof is false unless its key covers the positions that would draw. */
START_TEST(no_proof_is_reused_under_another_history)
{
    search_one_game(&(trial){.number = _i ? 6628 : 4263});
}

/* Under a rule of repetitions or of a count, a tiny game may be too large for a short search. */
START_TEST(the_default_search_solves_a_tiny_game)
{
    int solved = 0;
    for (trial t = {.search = {.nodes = 20000}}; solved < 100; t.number++) {
        t.seed = ~t.number;
        tangle_create(&t.tangle, t.number);
        const bough_game *game = &t.tangle.game;
        if (game->repetitions || t.tangle.count_limit || game->players > 2)
            continue;
        t.record = record_of(game, &(tangle_state){0});
        wander(&t);
        bough_line best = search_record(game, t.record, t.search);
        REQUIRE(best.proven, "game %d is not solved", (int)t.number);
        check_line(&t, &best);
        bough_record_destroy(t.record);
        solved++;
    }
}

void add_tests(TCase *tests)
{
    work_in_scratch_folder(tests);
    tcase_add_loop_test(tests, no_proof_is_false, 0, SHARES);
    tcase_add_test(tests, the_default_search_solves_a_tiny_game);
    tcase_add_loop_test(tests, no_proof_is_reused_under_another_history, 0, 2);
}
