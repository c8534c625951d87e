#include "web/bridge/game.h"

#include "common/plumbing.h"

#include <string.h>

bough_kit kit;

const bough_game *rules_of(const void *state)
{
    return kit.game_of ? kit.game_of(state) : kit.game;
}

void *state_after(const void *state, const bough_move *moves, uint32_t count)
{
    const bough_game *game = rules_of(state);
    void *copy = memcpy(granted(malloc(game->state_size)), state, game->state_size);
    for (uint32_t i = 0; i < count; i++)
        if (game->play(game->user, copy, moves[i]) < 0)
            exit(bough_complain("the game's play() failed"));
    return copy;
}

static const char *unfit_for_page(const bough_kit *k)
{
    if (!k->board || !k->board->gesture_of)
        return "a board with gesture_of";
    if (k->game->players && k->game->players != 2)
        return "two players";
    return k->game->flags & BOUGH_HAS_CHANCE || k->game->redeal ? "no dice or hidden cards" : NULL;
}

int page_main(const bough_kit *given, int argc, char **argv)
{
    static const bough_command commands[] = {
        {"view", NULL, "describe the board, the legal moves and the ending", run_view},
        {"think", "NUMBER...", "search: the level, lines, milliseconds and seed", run_think},
        {"read", "[VARIANT]", "describe the games on standard input", run_read},
        {"write", "[WORD...]", "print the game that these words describe", run_write},
        {0}};
    if (unfit_for_page(given))
        return bough_complain("the page needs a game with %s", unfit_for_page(given));
    kit = *given;
    kit.commands = commands;
    return bough_main(&kit, argc, argv);
}
