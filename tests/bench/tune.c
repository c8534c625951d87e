/* tune.h for the games that come with Bough.
 *
 *     bench-tune chess|VARIANT GAMES MS ... */
#include "bench/tune.h"

#include <bough/checkers.h>
#include <bough/chess.h>

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "chess") == 0) {
        bough_chess_position start;
        bough_chess_start(&start);
        return tune(bough_chess_game(), &start, argv + 2, argc - 2);
    }
    for (int variant = 0; argc > 1 && variant <= BOUGH_CHECKERS_ITALIAN; variant++) {
        bough_checkers_position start;
        require(bough_checkers_start(variant, &start, &error));
        if (strcmp(argv[1], bough_checkers_game(variant)->name) == 0)
            return tune(bough_checkers_game(variant), &start, argv + 2, argc - 2);
    }
    return fputs("Name chess, or a variant of checkers\n", stderr), 2;
}
