/* book: makes an opening book from games or by analysis, or shows what one has for a position. */
#include "shell/commands/commands.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_PLIES = 20, DEFAULT_POSITIONS = 200, DEFAULT_MS = 200, UNKNOWN = -2 };

typedef struct making {
    bough_book *book;
    const bough_game *game;
    uint64_t games, others; /* that were used, and that were of another variant */
} making;

/* Whose share is the larger: 1 for the first, -1 for the second, and 0 for neither. */
static int larger_share(const char *result)
{
    const char *dash = strchr(result, '-');
    return dash ? (*result > dash[1]) - (*result < dash[1]) : UNKNOWN;
}

/* A file may count a win as one point or as two. */
static int winner_of(const bough_transcript *game)
{
    const char *result = bough_transcript_tag(game, "Result");
    for (int winner = NOBODY; result && winner < 2; winner++) {
        const char *usual = bough_shell_result_text(bough_shell_start_of(game), winner);
        if (strcmp(result, usual) == 0 ||
            (larger_share(usual) != UNKNOWN && larger_share(result) == larger_share(usual)))
            return winner;
    }
    return UNKNOWN;
}

/* A move weighs the half points that it brought, and 1 in a game without a result. */
static bough_status add_game(const making *m, const bough_transcript *game, uint64_t plies,
                             bough_error *error)
{
    bough_record *record = bough_shell_lone_record(bough_shell_start_of(game));
    int winner = winner_of(game);
    bough_status status = BOUGH_OK;
    bough_item item;
    for (size_t i = 0;
         bough_record_plies(record) < plies && !status && bough_transcript_item(game, i, &item);
         i++) {
        if (item.kind != BOUGH_ITEM_MOVE || item.depth > 0)
            continue;
        if (bough_record_play(record, item.value, NULL))
            break; /* a null move */
        const void *before = bough_record_state_at(record, bough_record_plies(record) - 1);
        int mover = bough_shell_mover_in(before);
        if (mover != BOUGH_CHANCE)
            status = bough_book_add(m->book, before, item.value,
                                    winner < 0 ? 1 : 2 * (uint32_t)(winner == mover), error);
    }
    bough_record_destroy(record);
    return status;
}

static int add_games(const settings *s, bough_input *in, bough_transcript *game, void *user)
{
    making *m = user;
    bough_error error;
    bough_status read;
    for (unsigned long count = 1;
         (read = bough_shell_kit.read_game(in->reader, variant_in(s), game, &error)) != BOUGH_END;
         count++) {
        if (read) {
            bough_clear_progress();
            bough_complain("note: %s: game %lu is left out: %s", in->name, count, error.message);
        } else if (bough_shell_game_of(bough_shell_start_of(game))->moves != m->game->moves) {
            m->others++;
        } else if (add_game(m, game, value_or(s->plies, DEFAULT_PLIES), &error)) {
            return bough_complain("%s", error.message);
        } else {
            m->games++;
        }
        bough_show_progress(in->size > in->consumed ? in->consumed / in->size : -1, "%lu games",
                            count);
    }
    return BOUGH_EXIT_DONE;
}

static int read_games(const settings *s, making *m)
{
    int status = bough_shell_needs("a book of games", bough_shell_kit.read_game, "read_game")
                     ? 0
                     : BOUGH_EXIT_FAILED;
    for (char **path = s->operands; *path && !status; path++)
        status = bough_shell_with_file(s, *path, add_games, m);
    bough_clear_progress();
    if (m->others)
        bough_complain("note: %" PRIu64 " games are not of %s, and are left out; see --variant",
                       m->others, m->game->name);
    return status || m->games ? status : bough_complain("there are no games to make a book of");
}

static int show_analysis(void *user, const bough_book_progress *progress)
{
    (void)user;
    bough_show_progress(progress->fraction, "%" PRIu64 " positions", progress->positions);
    return bough_interrupted();
}

static int analyse(const settings *s, const making *m, const void *start, const char *checkpoint)
{
    bough_search search = bough_shell_search_from(s, DEFAULT_MS);
    bough_book_analysis options = {.size = sizeof options,
                                   .plies = (uint32_t)value_or(s->plies, DEFAULT_PLIES),
                                   .positions = value_or(s->positions, DEFAULT_POSITIONS),
                                   .search = &search,
                                   .engine = bough_shell_engine_from(s, start),
                                   .on_progress = show_analysis,
                                   .checkpoint = checkpoint};
    bough_error error;
    if (!options.engine)
        return BOUGH_EXIT_FAILED;
    if (access(checkpoint, F_OK) == 0)
        bough_complain("note: going on from %s", checkpoint);
    bough_catch_interrupts();
    bough_status status = bough_book_analyse(m->book, start, &options, &error);
    bough_engine_destroy(options.engine);
    bough_clear_progress();
    if (bough_interrupted())
        bough_complain("note: the analysis was stopped early; run it again to go on");
    return status ? bough_complain("%s", error.message) : BOUGH_EXIT_DONE;
}

static int make_book(const settings *s, const void *start)
{
    making m = {.game = bough_shell_game_of(start)};
    bough_error error;
    uint64_t saved;
    if (bough_book_create(m.game, NULL, &m.book, &error))
        return bough_complain("%s", error.message);
    char checkpoint[FILENAME_MAX + 16];
    snprintf(checkpoint, sizeof checkpoint, "%s.checkpoint", s->output);
    int status = bough_book_check_output(m.book, s->output, &error)
                     ? bough_complain("%s", error.message)
                 : *s->operands ? read_games(s, &m)
                                : analyse(s, &m, start, checkpoint);
    uint32_t backup = bough_shell_next_backup(s->output);
    if (!status && bough_book_save(m.book, s->output, (uint32_t)s->least.value, &saved, &error))
        status = bough_complain("%s", error.message);
    bough_shell_note_backup(s->output, bough_shell_next_backup(s->output) > backup ? backup : 0);
    if (!status && !*s->operands && !bough_interrupted())
        remove(checkpoint);
    if (!status && m.games)
        printf("%" PRIu64 " moves from %" PRIu64 " games\n", saved, m.games);
    else if (!status)
        printf("%" PRIu64 " moves\n", saved);
    bough_book_destroy(m.book);
    return status;
}

static void print_heaviest_first(const void *state, const bough_move *moves, uint32_t count,
                                 uint32_t *weights)
{
    double total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += weights[i];
    if (total == 0)
        printf("The book has no move here.\n");
    for (double left = total; left > 0;) {
        uint32_t most = 0;
        for (uint32_t i = 1; i < count; i++)
            most = weights[i] > weights[most] ? i : most;
        printf("%-10s %10u %5.1f%%\n",
               bough_shell_move_label(state, moves[most], BOUGH_FOR_PEOPLE).text, weights[most],
               100.0 * weights[most] / total);
        left -= weights[most];
        weights[most] = 0;
    }
}

static int show_book(const settings *s, bough_record *record)
{
    const void *state = bough_record_state(record);
    const bough_book *book = bough_shell_book_from(s->book, state);
    const bough_move *moves;
    uint32_t count;
    bough_error error;
    if (!book)
        return BOUGH_EXIT_FAILED;
    if (bough_record_legal_moves(record, &moves, &count, &error))
        return bough_complain("%s", error.message);
    uint32_t *weights = bough_shell_allocate(count + 1, sizeof *weights);
    bough_status status = bough_book_weigh(book, state, moves, count, weights, &error);
    if (!status)
        print_heaviest_first(state, moves, count, weights);
    free(weights);
    return status ? bough_complain("%s", error.message) : BOUGH_EXIT_DONE;
}

int bough_shell_run_book(const settings *s)
{
    if (!s->output == !s->book || (s->book && *s->operands))
        return bough_usage_error(
            "book needs --output FILE to make one, or else only --book FILE to look into one");
    if (strcmp(s->output ? s->output : s->book, "-") == 0)
        return bough_usage_error("a book must be a file, and not -");
    bough_record *record = bough_shell_record_from(s);
    if (!record)
        return BOUGH_EXIT_FAILED;
    int status = s->book ? show_book(s, record) : make_book(s, bough_record_state(record));
    bough_record_destroy(record);
    return status;
}
