/* match: plays two settings against each other. */
#include "shell/commands/commands.h"
#include "shell/describe.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_MS = 10, DEFAULT_GAMES = 100 };

typedef struct side {
    char *list; /* the settings point into it */
    settings settings;
    bough_search search;
    bough_engine_options engine;
} side;

typedef struct opening_book {
    const void *start;
    char *states;
    size_t count, capacity;
} opening_book;

static bool read_side(const char *list, side *out)
{
    list = list ? list : "";
    out->list = bough_shell_copy_text(list);
    bool understood = bough_shell_apply_search_list(out->list, &out->settings);
    out->search = bough_shell_search_from(&out->settings, DEFAULT_MS);
    return understood;
}

static bool read_hypotheses(const char *text, bough_match *match)
{
    char *comma, *end = NULL;
    match->elo0 = strtod(text, &comma);
    if (comma > text && *comma == ',')
        match->elo1 = strtod(comma + 1, &end);
    match->stop_at_sprt = 1;
    if (end && end > comma + 1 && !*end && match->elo0 < match->elo1)
        return true;
    return !bough_usage_error("--sprt needs two rising numbers such as 0,10, not \"%s\"", text);
}

/* Looks at the first line that is no title, and puts it back. */
static bool holds_games(bough_input *in, const void *start)
{
    for (const char *line; !bough_reader_line(in->reader, &line, NULL);) {
        char word[TEXT_SIZE] = "";
        sscanf(line, "%255s", word);
        bool is_game = strchr("[{", *word ? *word : ' ') ||
                       bough_shell_without_number(word) != word ||
                       !bough_shell_read_move(start, word, &(bough_move){0}, NULL);
        if (is_game || (strpbrk(word, "/:") != strrchr(word, '/') &&
                        strpbrk(word, "/:") != strrchr(word, ':'))) {
            bough_reader_put_back(in->reader, line);
            return is_game;
        }
        if (*word && !strchr("#%;", *word))
            bough_reader_note(in->reader, bough_reader_line_number(in->reader),
                              "neither a position nor a game; skipped");
    }
    return false;
}

static int read_openings(const settings *s, bough_input *in, bough_transcript *line, void *user)
{
    opening_book *book = user;
    const bough_game *game = bough_shell_game_of(book->start);
    const char *first;
    bough_error error;
    bough_status read = bough_reader_line(in->reader, &first, &error);
    bough_reader_put_back(in->reader, read ? NULL : first);
    bool are_games = !read && (!bough_shell_kit.read_test ||
                               (bough_shell_kit.read_game && holds_games(in, book->start)));
    int variant = are_games ? (int)s->variant.value : variant_in(s);
    if (!bough_shell_needs("--openings",
                           are_games ? bough_shell_kit.read_game : bough_shell_kit.read_test,
                           are_games ? "read_game" : "read_test"))
        return BOUGH_EXIT_FAILED;
    while (!read && !(read = (are_games ? bough_shell_kit.read_game : bough_shell_kit.read_test)(
                          in->reader, variant, line, &error))) {
        const bough_game *other = bough_shell_game_of(bough_shell_start_of(line));
        if (other != game)
            return bough_complain("%s holds a game of %s, but the match is of %s; see --variant",
                                  in->name, other->name, game->name);
        void *end = bough_shell_replay_main_line(line, &(uint32_t){0});
        bough_shell_make_room(&book->states, &book->capacity, book->count + 1, game->state_size);
        memcpy(book->states + game->state_size * book->count++, end, game->state_size);
        free(end);
    }
    if (read != BOUGH_END)
        return bough_complain("%s: %s", in->name, error.message);
    return book->count ? BOUGH_EXIT_DONE : bough_complain("%s holds no positions", in->name);
}

static int show_score(void *user, const bough_match_result *r)
{
    const bough_match *match = user;
    bough_show_progress((double)(r->wins + r->draws + r->losses) / match->games,
                        "+%u =%u -%u, Elo %+.0f", r->wins, r->draws, r->losses, r->elo);
    return bough_interrupted();
}

static void print_result(const bough_match *match, const bough_match_result *r)
{
    static const char *const verdicts[] = {"undecided", "passed", "failed"};
    bough_clear_progress();
    printf("games %u: +%u =%u -%u for the first side\n", r->wins + r->draws + r->losses, r->wins,
           r->draws, r->losses);
    if (r->time_losses)
        printf("lost on time %u\n", r->time_losses);
    if (bough_interrupted())
        bough_complain("note: the match was stopped early");
    if (r->repeated)
        bough_complain("warning: %" PRIu64
                       " games only repeated earlier ones, and are no more evidence; "
                       "give more --openings, or --random-plies",
                       r->repeated);
    printf("score %.1f%%\n", 100 * r->score);
    if (bough_shell_counts_margins())
        printf("mean results %.2f and %.2f\n", r->first_result, r->second_result);
    printf("Elo %+.0f, 95%% interval %+.0f to %+.0f\n", r->elo, r->elo_low, r->elo_high);
    printf("SPRT of %g against %g Elo: %s, LLR %.2f\n", match->elo1, match->elo0, verdicts[r->sprt],
           r->llr);
}

static int play(const settings *s, bough_match *match, const void *start)
{
    opening_book book = {.start = start};
    int status =
        s->openings ? bough_shell_with_file(s, s->openings, read_openings, &book) : BOUGH_EXIT_DONE;
    /* With an opening, 0 plies means none. A game with secrets has none anyway, and an opening
     * would keep it from being dealt. */
    bool from_start = !s->openings && s->random_plies.given && !bough_shell_has_secrets() &&
                      !bough_shell_kit.game->deal;
    match->openings = from_start ? start : book.states;
    match->opening_count = from_start ? 1 : (uint32_t)book.count;
    bough_match_result result = {.size = sizeof result};
    bough_error error;
    bough_catch_interrupts();
    if (!status && bough_play_match(bough_shell_game_of(start), start, match, &result, &error))
        status = bough_complain("%s", error.message);
    if (!status)
        print_result(match, &result);
    free(book.states);
    return status;
}

int bough_shell_run_match(const settings *s)
{
    side first = {0};
    side second = {0};
    bough_match match = {.size = sizeof match,
                         .games = (uint32_t)value_or(s->games, DEFAULT_GAMES),
                         .first = &first.search,
                         .second = &second.search,
                         .first_engine = &first.engine,
                         .second_engine = &second.engine,
                         .random_plies = (uint32_t)s->random_plies.value,
                         .threads = (uint32_t)s->threads.value,
                         .seed = s->seed.value,
                         .elo1 = 10,
                         .on_progress = show_score,
                         .user = &match};
    bool understood = read_side(s->first, &first) && read_side(s->second, &second) &&
                      (!s->sprt || read_hypotheses(s->sprt, &match));
    bough_record *record = understood ? bough_shell_record_from(s) : NULL;
    const void *start = record ? bough_record_state(record) : NULL;
    int status = understood ? BOUGH_EXIT_FAILED : BOUGH_EXIT_USAGE;
    if (start && bough_shell_engine_options_from(&first.settings, start, &first.engine) &&
        bough_shell_engine_options_from(&second.settings, start, &second.engine))
        status = play(s, &match, start);
    bough_record_destroy(record);
    free(first.list);
    free(second.list);
    return status;
}
