/* A search, which prints each line as it finds it, and the best one last. */
#include "shell/page/page.h"

#include <stdlib.h>

enum { LEVEL, LINES, MILLISECONDS, SEED, NUMBERS };
enum { MOVES_SHOWN = 12 };

/* Scores are for the first player. */
static void print_line(void *state, const bough_line *line)
{
    int sign = mover_in(state) ? -1 : 1;
    json_open(NULL, '{');
    json_number("rank", line->rank);
    json_number("depth", line->depth);
    json_number("nodes", (double)line->nodes);
    json_number("microseconds", (double)line->microseconds);
    json_number("expected", sign * line->expected);
    if (kit.score_unit && !line->visits)
        json_number("score", (double)(sign * line->score) / kit.score_unit);
    if (line->verdict)
        json_number("winner", line->verdict == BOUGH_DRAW ? -1 : sign * line->score < 0);
    json_number("distance", line->distance);
    json_open("moves", '[');
    for (uint32_t i = 0; i < line->length && i < MOVES_SHOWN; i++) {
        void *before = state_after(state, line->moves, i);
        json_open(NULL, '{');
        page_move(before, line->moves[i]);
        json_close('}');
        free(before);
    }
    json_close(']');
    json_close('}');
}

static bough_status search_with_book(bough_record *position, const bough_search *search,
                                     bough_line *best, bough_error *error)
{
    const void *state = bough_record_state(position);
    size_t size = 0;
    const void *bytes = kit.book && search->lines == 1 ? kit.book(state, &size) : NULL;
    bough_book *book = NULL;
    bough_engine *engine = NULL;
    bough_status status =
        bytes ? bough_book_from_memory(game_of(state), bytes, size, NULL, &book, error) : BOUGH_OK;
    bough_engine_options options = {.size = sizeof options, .book = book};
    if (!status && !(status = bough_engine_create(game_of(state), &options, &engine, error)))
        status = bough_engine_search(engine, position, search, best, error);
    bough_engine_destroy(engine);
    bough_book_destroy(book);
    return status;
}

int page_think(bough_record *position, char **operands)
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
