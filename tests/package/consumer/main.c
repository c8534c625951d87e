/* An outside program that uses all four libraries. */
#include <bough/checkers.h>
#include <bough/chess.h>
#include <bough/mine.h>

#include <stdio.h>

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
    printf("%s %s %s\n", text, bough_checkers_game(BOUGH_CHECKERS_POOL)->name,
           bough_mine_action_name(BOUGH_MINE_PICK_UP));
    return 0;
}
