/* The shell with as little as a kit may give. LADDER picks the kind of game, and FAULT spoils the
 * kit. */
#include "support/ladder.h"

#include <bough/shell.h>

static int setting(const char *name)
{
    const char *value = getenv(name);
    return value ? (int)strtol(value, NULL, 10) : 0;
}

static int awkward_text(void *user, const void *state, bough_move move, int audience, char *out,
                        int capacity)
{
    return snprintf(out, (size_t)capacity, "%s", (const char *[]){"go", "a\"\\", "\033[2J"}[move]);
}

static void look_at(const void *state, bough_spot at, bough_square *out)
{
    out->piece = 7;
}

static int count_plies(bough_record *position, char **operands)
{
    return printf("%s %u\n", *operands ? *operands : "-", bough_record_plies(position)) < 0;
}

int main(int argc, char **argv)
{
    static const ladder foot;
    static const bough_command own[] = {{"count", "WORD", "count the plies", count_plies},
                                        {"tally", "[WORD]", "the same", count_plies},
                                        {0}};
    bough_game game;
    bough_board board = {.size = sizeof board, .width = 1, .height = 1};
    bough_kit kit = {.size = sizeof kit, .game = &game, .start = &foot, .commands = own};
    make_ladder(&game, setting("LADDER"));
    int fault = setting("FAULT");
    kit.start = fault == 1 ? NULL : kit.start;
    game.play = fault == 2 ? NULL : game.play;
    kit.board = fault == 3 || fault == 4 ? &board : NULL;
    board.look_at = fault == 4 ? look_at : NULL;
    game.move_text = fault == 5 ? awkward_text : NULL;
    return bough_main(&kit, argc, argv);
}
