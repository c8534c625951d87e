/* An outside program that uses all four libraries. */
#include <bough/checkers.h>
#include <bough/chess.h>
#include <bough/engine.h>
#include <bough/mine.h>

#include <stdio.h>

/* These numbers are the same with every compiler, and on every CPU. */
static int print_search(const bough_game *game, const void *start, uint32_t algorithm)
{
    bough_record *record = NULL;
    bough_engine *engine = NULL;
    bough_search search = {.size = sizeof search, .algorithm = algorithm, .nodes = 20000};
    bough_line best = {.size = sizeof best};
    int failed = bough_record_create(game, start, NULL, &record, NULL) ||
                 bough_engine_create(game, NULL, &engine, NULL) ||
                 bough_engine_search(engine, record, &search, &best, NULL);
    printf(" %d/%u/%u", (int)best.score, (unsigned)best.depth, (unsigned)best.visits);
    bough_engine_destroy(engine);
    bough_record_destroy(record);
    return failed;
}

int main(void)
{
    bough_chess_position position;
    bough_move move;
    bough_error error;
    char text[BOUGH_CHESS_TEXT_SIZE];
    if (bough_chess_read_fen("6k1/5ppp/8/8/8/8/8/K3R3 w", BOUGH_CHESS_EITHER, &position, &error) ||
        bough_best_move(bough_chess_game(), &position, 1000, &move, &error))
        return puts(error.message), 1;
    bough_chess_write_move(&position, move, BOUGH_CHESS_COORDINATES, text, sizeof text);
    printf("%s %s %s", text, bough_checkers_game(BOUGH_CHECKERS_POOL)->name,
           bough_mine_action_name(BOUGH_MINE_PICK_UP));
    bough_checkers_position men;
    bough_chess_start(&position);
    return bough_checkers_start(BOUGH_CHECKERS_POOL, &men, NULL) ||
           print_search(bough_chess_game(), &position, BOUGH_SELECTIVE) ||
           print_search(bough_checkers_game(BOUGH_CHECKERS_POOL), &men, BOUGH_SELECTIVE) ||
           print_search(bough_checkers_game(BOUGH_CHECKERS_POOL), &men, BOUGH_MONTE_CARLO) ||
           puts("") < 0;
}
