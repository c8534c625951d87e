/* The page's engine. Its command makes the engine and leaves the program as it stands, and the page
 * then calls bough_page_begin and bough_page_step in it. So the table outlasts a move. */
#include "shell/page/page.h"

#include <stdlib.h>
#include <string.h>

#ifdef __wasi__
#define EXPORTED(name) __attribute__((export_name(name)))
#else
#define EXPORTED(name)
#endif

enum { LEVEL, LINES, MILLISECONDS, SEED, NUMBERS };
enum { MOVES_SHOWN = 12, STEP_MICROSECONDS = 15000 };

static bough_engine *engine;
static const char *variant_name;
static bough_record *searched;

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

int bough_page_engine(bough_record *position, char **operands)
{
    const void *state = bough_record_state(position);
    size_t size = 0;
    const void *bytes = bough_shell_kit.book ? bough_shell_kit.book(state, &size) : NULL;
    bough_book *book = NULL;
    bough_error error;
    variant_name = *operands;
    if ((bytes &&
         bough_book_from_memory(bough_shell_game_of(state), bytes, size, NULL, &book, &error)) ||
        bough_engine_create(
            bough_shell_game_of(state),
            &(bough_engine_options){.size = sizeof(bough_engine_options), .book = book}, &engine,
            &error))
        return bough_complain("%s", error.message);
    _Exit(BOUGH_EXIT_DONE); /* to return would end what the kit keeps in main */
}

static char *next_line_of_request(bough_reader *reader)
{
    const char *line = "";
    bough_reader_line(reader, &line, NULL);
    return bough_shell_copy_text(line);
}

static bough_search read_request(bough_reader *reader)
{
    uint32_t numbers[NUMBERS];
    for (int i = 0; i < NUMBERS; i++) {
        char *line = next_line_of_request(reader);
        numbers[i] = (uint32_t)strtoul(line, NULL, 10);
        free(line);
    }
    char *fen = next_line_of_request(reader), *moves = next_line_of_request(reader);
    settings s = {.fen = *fen ? fen : NULL, .moves = moves};
    if ((s.variant.given = variant_name != NULL))
        s.variant.value = (uint64_t)bough_find_choice(bough_shell_kit.variants, variant_name);
    bough_record_destroy(searched);
    if (!(searched = bough_shell_record_from(&s)))
        exit(BOUGH_EXIT_FAILED);
    free(fen);
    free(moves);
    return (bough_search){.size = sizeof(bough_search),
                          .level = numbers[LEVEL],
                          .lines = numbers[LINES],
                          .milliseconds = numbers[MILLISECONDS],
                          .seed = numbers[SEED],
                          .user = (void *)bough_record_state(searched),
                          .on_progress = print_line};
}

EXPORTED("begin") void bough_page_begin(void)
{
    bough_reader *reader;
    bough_error error;
    clearerr(stdin);
    if (bough_reader_create(bough_read_file, stdin, NULL, &reader, &error))
        exit(bough_complain("%s", error.message));
    bough_search search = read_request(reader);
    bough_reader_destroy(reader);
    if (bough_engine_begin(engine, searched, &search, &error))
        exit(bough_complain("%s", error.message));
}

EXPORTED("step") int bough_page_step(int stops)
{
    bough_line best = {.size = sizeof best};
    bough_error error;
    if (stops)
        bough_engine_stop(engine);
    bough_status status = bough_engine_step(engine, STEP_MICROSECONDS, &best, &error);
    if (status == BOUGH_END)
        print_line((void *)bough_record_state(searched), &best);
    else if (status)
        exit(bough_complain("%s", error.message));
    return !status;
}
