/* From options to records, searches and engines. */
#include "shell/commands/commands.h"
#include "shell/describe.h"

#include <stdlib.h>
#include <string.h>

static bool play_moves(bough_record *record, const char *moves)
{
    char *copy = bough_shell_copy_text(moves);
    bough_error error = {0};
    for (char *rest, *word = strtok_r(copy, " ,\t\r\n", &rest); word && !error.status;
         word = strtok_r(NULL, " ,\t\r\n", &rest)) {
        bough_move move;
        if (*bough_shell_without_number(word) &&
            (bough_shell_read_move(bough_record_state(record), bough_shell_without_number(word),
                                   &move, &error) ||
             bough_record_play(record, move, &error)))
            bough_complain("move %u of --moves: %s", bough_record_plies(record) + 1, error.message);
    }
    free(copy);
    return !error.status;
}

static bough_record *record_of_start(const settings *s)
{
    void *start = bough_shell_copy_state(NULL);
    bough_error error;
    bough_record *record = NULL;
    if (bough_shell_set_up(variant_in(s), s->fen, start, &error)) {
        bough_complain("bad FEN: %s", error.message);
    } else {
        if (s->starts.given)
            bough_shell_kit.give_turn(start, (int)s->starts.value);
        if (bough_record_create(bough_shell_game_of(start), start, NULL, &record, &error))
            bough_complain("%s", error.message);
    }
    free(start);
    return record;
}

bough_record *bough_shell_record_from(const settings *s)
{
    if (!bough_shell_needs(
            "--fen", !s->fen || bough_shell_kit.set_up || bough_shell_kit.game->state_from_text,
            "state_from_text"))
        return NULL;
    bough_record *record = record_of_start(s);
    if (!record || !s->moves || play_moves(record, s->moves))
        return record;
    bough_record_destroy(record);
    return NULL;
}

uint32_t bough_shell_roll(bough_record *record, uint64_t seed)
{
    uint32_t before = bough_record_plies(record);
    bough_error error;
    seed = bough_random(&seed) + before;
    seed = bough_random(&seed);
    if (bough_record_roll(record, &seed, &error))
        exit(bough_complain("%s", error.message));
    return bough_record_plies(record) - before;
}

bough_search bough_shell_search_from(const settings *s, uint32_t default_ms)
{
    bool limited = s->depth.given || s->nodes.given || s->clock.given;
    bough_search search = {.size = sizeof search,
                           .algorithm = (uint32_t)s->algorithm.value,
                           .nodes = s->nodes.value,
                           .depth = (uint32_t)s->depth.value,
                           .milliseconds = (uint32_t)value_or(s->time, limited ? 0 : default_ms),
                           .clock_ms = (uint32_t)s->clock.value,
                           .increment_ms = (uint32_t)s->increment.value,
                           .lines = (uint32_t)s->lines.value,
                           .level = (uint32_t)s->level.value,
                           .elo = s->elo.value,
                           .seed = s->seed.value,
                           .flags = s->no_ordering ? BOUGH_NO_ORDERING : 0};
    if (s->time.given && s->time.value == 0)
        search.milliseconds = 1; /* to the library, 0 is no limit */
    if (s->without.given)
        search.flags |= (uint32_t)BOUGH_NO_ASPIRATION << s->without.value;
    return search;
}

typedef struct loaded {
    void *object;
    struct loaded *earlier;
} loaded;

/* Engines share these, and are made and destroyed in many places. */
static const void *keep_loaded(void *object, bough_status status, const bough_error *error)
{
    static loaded *latest;
    if (status)
        bough_complain("%s", error->message);
    else
        latest = memcpy(bough_shell_allocate(1, sizeof *latest), &(loaded){object, latest},
                        sizeof *latest);
    return status ? NULL : latest->object;
}

const bough_network *bough_shell_network_from(const char *path, const void *state)
{
    bough_network *network;
    bough_error error;
    bough_status status =
        bough_network_from_file(bough_shell_game_of(state), path, NULL, &network, &error);
    return keep_loaded(network, status, &error);
}

const bough_network *bough_shell_own_network(const void *state)
{
    const bough_game *game = bough_shell_game_of(state);
    bough_network *network;
    bough_error error;
    bough_status status = bough_network_from_memory(game, game->network, (size_t)game->network_size,
                                                    NULL, &network, &error);
    return keep_loaded(network, status, &error);
}

const bough_database *bough_shell_database_from(const char *folder, const void *state)
{
    bough_database *database;
    bough_error error;
    bough_status status =
        bough_database_open(bough_shell_game_of(state), folder, NULL, &database, &error);
    /* The database of a whole game is checked against the rules when it is first asked. */
    if (!status &&
        (status = bough_database_probe(database, state, &(bough_entry){.size = sizeof(bough_entry)},
                                       &error)) == BOUGH_END)
        status = BOUGH_OK;
    if (status)
        bough_database_destroy(database);
    return keep_loaded(database, status, &error);
}

const bough_book *bough_shell_book_from(const char *path, const void *state)
{
    bough_book *book;
    bough_error error;
    bough_status status =
        bough_book_from_file(bough_shell_game_of(state), path, NULL, &book, &error);
    if (!status)
        bough_book_notes(book, bough_shell_show_note, NULL);
    return keep_loaded(book, status, &error);
}

static const bough_book *own_book(const void *state)
{
    size_t size;
    const void *bytes = bough_shell_kit.book ? bough_shell_kit.book(state, &size) : NULL;
    if (!bytes)
        return NULL;
    bough_book *book;
    bough_error error;
    bough_status status =
        bough_book_from_memory(bough_shell_game_of(state), bytes, size, NULL, &book, &error);
    return keep_loaded(book, status, &error);
}

bool bough_shell_engine_options_from(const settings *s, const void *state,
                                     bough_engine_options *options)
{
    *options = (bough_engine_options){.size = sizeof *options,
                                      .threads = (uint32_t)s->threads.value,
                                      .table_bytes = s->hash.value << 20};
    if (s->opens_by_own_book && !s->book)
        options->book = own_book(state);
    if (s->evaluation.given)
        options->evaluation = BOUGH_EVALUATION_HANDWRITTEN + (uint32_t)s->evaluation.value;
    return (!s->network || (options->network = bough_shell_network_from(s->network, state))) &&
           (!s->database || (options->database = bough_shell_database_from(s->database, state))) &&
           (!s->book || (options->book = bough_shell_book_from(s->book, state)));
}

bough_engine *bough_shell_engine_from(const settings *s, const void *state)
{
    bough_engine_options options;
    bough_engine *engine = NULL;
    bough_error error;
    if (bough_shell_engine_options_from(s, state, &options) &&
        bough_engine_create(bough_shell_game_of(state), &options, &engine, &error))
        bough_complain("%s", error.message);
    return engine;
}

bool bough_analyst_begin(analyst *a, const void *state)
{
    bough_error error;
    if (a->game == bough_shell_game_of(state) && a->engine) {
        bough_record_restart(a->record, state);
        return !bough_engine_clear(a->engine, NULL);
    }
    bough_analyst_end(a);
    a->game = bough_shell_game_of(state);
    if (bough_record_create(a->game, state, NULL, &a->record, &error))
        return !bough_complain("%s", error.message);
    a->engine = bough_shell_engine_from(a->settings, state);
    return a->engine;
}

void bough_analyst_end(analyst *a)
{
    bough_engine_destroy(a->engine);
    bough_record_destroy(a->record);
    *a = (analyst){.settings = a->settings};
}

int bough_shell_with_file(const settings *s, const char *path, file_job *job, void *user)
{
    bough_input *in = bough_input_open(path, s->encoding);
    bough_transcript *transcript;
    bough_error error;
    if (!in)
        return BOUGH_EXIT_FAILED;
    int status = bough_transcript_create(NULL, &transcript, &error)
                     ? bough_complain("%s", error.message)
                     : job(s, in, transcript, user);
    bough_transcript_destroy(transcript);
    bough_input_close(in);
    return status;
}
