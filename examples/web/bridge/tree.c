/* Prints each step of a search of the tutorial's game tree. Its `main` reads the tree, and reaches
 * this where it calls bough_main. */
#include "shell/json.h"

#include <bough/shell.h>

#include <string.h>

static void print_event(void *user, const bough_trace_event *event)
{
    const bough_game *game = user;
    bough_json_open(NULL, '{');
    bough_json_flag("enters", event->kind == BOUGH_TRACE_ENTER);
    bough_json_number("move", (double)event->move);
    bough_json_number("player", game->player(game->user, event->state));
    bough_json_number("score", event->score);
    bough_json_number("bound", (double)event->bound);
    bough_json_number("skipped", event->skipped);
    if (event->alpha > -BOUGH_UNBOUNDED)
        bough_json_number("alpha", event->alpha);
    if (event->beta < BOUGH_UNBOUNDED)
        bough_json_number("beta", event->beta);
    bough_json_close('}');
}

int trace_main(const bough_kit *kit, int argc, char **argv)
{
    bough_search search = {.size = sizeof search,
                           .algorithm = BOUGH_ALPHABETA,
                           .depth = BOUGH_MAX_DEPTH,
                           .flags = BOUGH_NO_ORDERING,
                           .user = (void *)kit->game,
                           .on_trace = print_event};
    for (int i = 0; i < argc; i++)
        if (strcmp(argv[i], "minimax") == 0)
            search.algorithm = BOUGH_MINIMAX;
    bough_engine_options options = {.size = sizeof options, .table_bytes = 1 << 16};
    bough_record *record = NULL;
    bough_engine *engine = NULL;
    bough_error error;
    bool failed = bough_record_create(kit->game, kit->start, NULL, &record, &error) ||
                  bough_engine_create(kit->game, &options, &engine, &error) ||
                  bough_engine_search(engine, record, &search, NULL, &error);
    bough_engine_destroy(engine);
    bough_record_destroy(record);
    return failed ? bough_complain("%s", error.message) : BOUGH_EXIT_DONE;
}
