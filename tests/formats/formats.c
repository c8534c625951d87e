/* Files that Bough wrote, which every later version must open. They are never changed: a new
 * version of a format gets a new file. */
#include "support/testing.h"

#include <bough/checkers.h>
#include <bough/chess.h>
#include <bough/mine.h>

static const char *sample(const char *name)
{
    static char path[4096];
    snprintf(path, sizeof path, "%s/%s", SAMPLES, name);
    return path;
}

static page stored, written;

static bough_reader *open_sample(const char *name)
{
    stored.text[read_file(sample(name), stored.text, sizeof stored.text)] = '\0';
    written.size = 0;
    return reader_of(stored.text);
}

START_TEST(games_open_whole)
{
    bough_reader *reader = open_sample(_i ? "1.0.pdn" : "1.0.pgn");
    bough_transcript *game;
    OK(bough_transcript_create(NULL, &game, &error));
    OK(_i ? bough_checkers_read_pdn(reader, BOUGH_CHECKERS_ANY_VARIANT, game, NULL, &error)
          : bough_chess_read_pgn(reader, game, &error));
    OK((_i ? bough_checkers_write_pdn : bough_chess_write_pgn)(game, write_to_page, &written,
                                                               &error));
    ck_assert_str_eq(written.text, stored.text);
    bough_transcript_destroy(game);
    bough_reader_destroy(reader);
}

START_TEST(a_mine_opens_whole)
{
    bough_reader *reader = open_sample("1.0.mine");
    bough_mine *mine;
    OK(bough_mine_read(reader, NULL, &mine, &error));
    OK(bough_mine_write(mine, write_to_page, &written, &error));
    ck_assert_str_eq(written.text, stored.text);
    bough_mine_destroy(mine);
    bough_reader_destroy(reader);
}

START_TEST(a_network_gives_the_same_score)
{
    bough_checkers_position p;
    bough_network *network;
    const bough_game *game = bough_checkers_game(BOUGH_CHECKERS_ENGLISH);
    OK(bough_network_from_file(game, sample("1.0.network"), NULL, &network, &error));
    OK(bough_checkers_read_fen("B:W21,22,25,27,K30,32:B1,2,K6,12", BOUGH_CHECKERS_ENGLISH, &p,
                               &error));
    bough_search one_ply = {.algorithm = BOUGH_MINIMAX, .depth = 1};
    ck_assert_int_eq(search_with(game, &p, network, one_ply).score, -195);
    bough_network_destroy(network);
}

static int count_positions(void *user, const bough_learning_progress *progress)
{
    *(uint64_t *)user = progress->positions;
    return 0;
}

/* Whole games replay only while starts and moves keep their meaning. */
START_TEST(self_play_data_opens_whole)
{
    static const struct {
        const char *name;
        int variant; /* or -1 for chess */
        uint64_t positions;
    } samples[] = {{"1.0.games", -1, 43},         {"1.1-chess.games", -1, 182},
                   {"1.1-english.games", 0, 148}, {"1.1-international.games", 1, 196},
                   {"1.1-russian.games", 2, 100}, {"1.1-brazilian.games", 3, 123},
                   {"1.1-pool.games", 4, 225},    {"1.1-italian.games", 5, 155}};
    const char *path = sample(samples[_i].name);
    uint64_t positions = 0;
    bough_training training = {.size = sizeof training,
                               .data = &path,
                               .data_count = 1,
                               .hidden = 32,
                               .path = "net",
                               .epochs = 1,
                               .on_progress = count_positions,
                               .user = &positions};
    int variant = samples[_i].variant;
    OK(bough_train(variant < 0 ? bough_chess_game() : bough_checkers_game(variant), &training,
                   &error));
    ck_assert_int_eq(positions, samples[_i].positions);
}

/* `expected` names each plane's bits as the squares of a chess board. */
static void expect_planes(const bough_game *game, const void *state, int player,
                          const char *expected)
{
    uint64_t planes[32];
    char text[256] = "";
    char *end = text;
    game->planes(game->user, state, player, planes);
    for (uint32_t i = 0; i < game->plane_count; i++) {
        end += sprintf(end, "%s", i ? "," : "");
        for (int bit = 0; bit < 64; bit++)
            if (planes[i] >> bit & 1)
                end += sprintf(end, "%c%d", 'a' + bit % 8, 1 + bit / 8);
    }
    ck_assert_str_eq(text, expected);
}

/* Networks and data mean something only while the planes do. */
START_TEST(the_planes_keep_their_meaning)
{
    bough_chess_position chess;
    /* Black's rook and bishop are threatened, a7 hangs, and both pawns are passed. */
    OK(bough_chess_read_fen("3k3r/p7/8/8/8/8/1B5P/RN1bK2Q w", BOUGH_CHESS_EITHER, &chess, &error));
    expect_planes(bough_chess_game(), &chess, BOUGH_CHESS_WHITE,
                  "h2,b1,b2,a1,h1,e1,a7,,d1,h8,,d8,,,h2,d1h8,a7,a7");
    expect_planes(bough_chess_game(), &chess, BOUGH_CHESS_BLACK,
                  "h2,,e8,a1,,e1,a7,g8,g7,h8,a8,d8,a1e8,h2,h2,,,a7");
    for (int variant = 0; variant <= BOUGH_CHECKERS_ITALIAN; variant++) {
        static const char *const seen[][2] = {{"g3,c2,f1,f4", "f4,f1,e2,a4"},
                                              {"g3,b2,f1,e4", "a7,b4,h4,e6"},
                                              {"b4,d2,g1,e4", "e4,g1,b2,h3"}};
        int board =
            (variant == BOUGH_CHECKERS_INTERNATIONAL) + 2 * (variant == BOUGH_CHECKERS_ITALIAN);
        bough_checkers_position p;
        OK(bough_checkers_read_fen("W:W21,K10:B6,K27", variant, &p, &error));
        for (int player = 0; player < 2; player++)
            expect_planes(bough_checkers_game(variant), &p, player, seen[board][player]);
    }
}

void add_tests(TCase *tests)
{
    work_in_scratch_folder(tests);
    tcase_add_loop_test(tests, games_open_whole, 0, 2);
    tcase_add_test(tests, a_mine_opens_whole);
    tcase_add_test(tests, a_network_gives_the_same_score);
    tcase_add_loop_test(tests, self_play_data_opens_whole, 0, 8);
    tcase_add_test(tests, the_planes_keep_their_meaning);
}
