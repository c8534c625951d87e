/* A search, which prints each line as it finds it, and the best one last. */
#include "shell/page/page.h"

#include <stdlib.h>

enum { LEVEL, LINES, MILLISECONDS, SEED, NUMBERS };
enum { MOVES_SHOWN = 12 };

/* Scores are for the first player. */
static void print_line(void *state, const bough_line *line)
{
    int sign = bough_shell_mover_in(state) ? -1 : 1;
    bough_json_open(NULL, '{');
    bough_json_number("rank", line->rank);
    bough_json_number("depth", line->depth);
    bough_json_number("nodes", (double)line->nodes);
    bough_json_number("microseconds", (double)line->microseconds);
    bough_json_number("expected", sign * line->expected);
    if (bough_shell_kit.score_unit && !line->visits)
        bough_json_number("score", (double)(sign * line->score) / bough_shell_kit.score_unit);
    if (line->verdict)
        bough_json_number("winner", line->verdict == BOUGH_DRAW ? -1 : sign * line->score < 0);
    bough_json_number("distance", line->distance);
    bough_json_open("moves", '[');
    for (uint32_t i = 0; i < line->length && i < MOVES_SHOWN; i++) {
        void *before = bough_shell_state_after(state, line->moves, i);
        bough_json_open(NULL, '{');
        bough_page_move(before, line->moves[i]);
        bough_json_close('}');
        free(before);
    }
    bough_json_close(']');
    bough_json_close('}');
}

static bough_status search_with_book(bough_record *position, const bough_search *search,
                                     bough_line *best, bough_error *error)
{
    const void *state = bough_record_state(position);
    size_t size = 0;
    const void *bytes =
        bough_shell_kit.book && search->lines == 1 ? bough_shell_kit.book(state, &size) : NULL;
    bough_book *book = NULL;
    bough_engine *engine = NULL;
    bough_status status =
        bytes ? bough_book_from_memory(bough_shell_game_of(state), bytes, size, NULL, &book, error)
              : BOUGH_OK;
    bough_engine_options options = {.size = sizeof options, .book = book};
    if (!status &&
        !(status = bough_engine_create(bough_shell_game_of(state), &options, &engine, error)))
        status = bough_engine_search(engine, position, search, best, error);
    bough_engine_destroy(engine);
    bough_book_destroy(book);
    return status;
}

int bough_page_think(bough_record *position, char **operands)
{
    uint64_t numbers[NUMBERS];
    for (int i = 0; i < NUMBERS; i++)
        if (!operands[i] || !bough_parse_number(operands[i], 0, UINT32_MAX, &numbers[i]))
            return bough_usage_error("think needs a level, lines, milliseconds and a seed");
    bough_search search = {.size = sizeof search,
                           .level = (uint32_t)numbers[LEVEL],
                           .lines = (uint32_t)numbers[LINES],
                           .milliseconds = (uint32_t)numbers[MILLISECONDS],
                           .seed = numbers[SEED],
                           .user = (void *)bough_record_state(position),
                           .on_progress = print_line};
    bough_line best = {.size = sizeof best};
    bough_error error;
    if (search_with_book(position, &search, &best, &error))
        return bough_complain("%s", error.message);
    print_line(search.user, &best);
    return BOUGH_EXIT_DONE;
}
