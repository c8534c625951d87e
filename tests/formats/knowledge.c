/* Databases and books that Bough wrote, and the numberings that databases depend on. */
#include "support/endings.h"
#include "support/ladder.h"
#include "support/nim.h"

#include <bough/checkers.h>
#include <bough/chess.h>

START_TEST(a_database_of_slices_opens_whole)
{
    OK(verify(_i ? SAMPLES "/1.2-english" : SAMPLES "/1.1-english",
              bough_checkers_game(BOUGH_CHECKERS_ENGLISH), NULL));
}

/* Its states are told apart by their keys, and then by their bytes. */
START_TEST(a_database_of_a_whole_game_opens_whole)
{
    bough_game game = nim_game();
    game.key = _i ? NULL : game.key;
    OK(verify(_i ? SAMPLES "/1.1-nim-bytes" : SAMPLES "/1.1-nim-keys", &game, &(nim){10, 0}));
}

START_TEST(a_database_with_a_fingerprint_opens_whole)
{
    bough_game game = nim_game();
    OK(verify(SAMPLES "/1.2-nim", &game, &(nim){10, 0}));
}

START_TEST(a_strategy_opens_whole)
{
    bough_game game;
    make_ladder(&game, WITH_CARDS);
    OK(verify(SAMPLES "/1.2-ladder-strategy", &game, &(ladder){.plies = 2 * ROUNDS - 4}));
}

START_TEST(a_book_opens_whole)
{
    static page written, stored;
    bough_book *book;
    OK(bough_book_from_file(bough_chess_game(), SAMPLES "/1.1.book", NULL, &book, &error));
    OK(bough_book_save(book, "book", 1, NULL, &error));
    ck_assert_uint_gt(read_file(SAMPLES "/1.1.book", stored.text, sizeof stored.text), 100);
    read_file("book", written.text, sizeof written.text);
    ck_assert_str_eq(written.text, stored.text);
    bough_book_destroy(book);
}

static uint64_t digest_of(uint64_t digest, const char *text)
{
    for (; *text; text++)
        digest = digest * 31 + (unsigned char)*text;
    return digest;
}

/* A digest of every slice's name and size, and of one of its positions. */
START_TEST(the_numberings_keep_their_meaning)
{
    static const uint64_t digests[] = {0x9dc210938967645c, 0xce7659d843f63c57, 0xe658b2fa2188fff0,
                                       0xe658b2fa2188fff0, 0x9dc210938967645c, 0x241fab07eb189350,
                                       0x66e6f694a81c62d7};
    static bough_slice slices[256];
    const bough_game *game =
        _i > BOUGH_CHECKERS_ITALIAN ? bough_chess_game() : bough_checkers_game(_i);
    uint64_t sum = 0;
    for (int pieces = 0; pieces <= 5; pieces++)
        for (int i = game->numbering->slices(NULL, pieces, slices, COUNT_OF(slices)); i-- > 0;) {
            bough_chess_position state;
            char text[256];
            uint64_t seed = slices[i].count;
            while (!game->numbering->set_up(NULL, slices[i].id,
                                            bough_random(&seed) % slices[i].count, &state))
                continue;
            game->state_text(NULL, &state, BOUGH_FOR_MACHINES, text, sizeof text);
            sum += digest_of(digest_of(slices[i].count, slices[i].name), text);
        }
    ck_assert_uint_eq(sum, digests[_i]);
}

void add_tests(TCase *tests)
{
    work_in_scratch_folder(tests);
    tcase_add_loop_test(tests, a_database_of_slices_opens_whole, 0, 2);
    tcase_add_loop_test(tests, a_database_of_a_whole_game_opens_whole, 0, 2);
    tcase_add_test(tests, a_database_with_a_fingerprint_opens_whole);
    tcase_add_test(tests, a_strategy_opens_whole);
    tcase_add_test(tests, a_book_opens_whole);
    tcase_add_loop_test(tests, the_numberings_keep_their_meaning, 0, BOUGH_CHECKERS_ITALIAN + 2);
}
