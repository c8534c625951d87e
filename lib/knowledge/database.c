/* Opens a database, and looks positions up in it. */
#include "knowledge/database.h"

#include "base/sized.h"

static bough_status create(const bough_game *game, budget *memory, bough_database **database,
                           bough_error *error)
{
    bough_game adopted;
    bough_status status = bough_game_adopt(&adopted, game, error);
    if (status)
        return status;
    if (!(*database = bough_budget_take(memory, sizeof **database)))
        return out_of_memory(error, "the database");
    **database = (bough_database){.game = adopted, .memory = *memory};
    return BOUGH_OK;
}

bough_status bough_database_add(bough_database *d, const char *path, bough_error *error)
{
    database_file f;
    bool is_strategy = has_secrets(&d->game);
    bough_status status = bough_database_file_open(&f, path, &d->game, &d->memory, error);
    if (status)
        return status;
    if (d->game.numbering)
        status = bough_slice_adopt(&d->catalogue, &f, error);
    else if (d->whole_game.path || d->strategy.path)
        status = bough_fail(error, BOUGH_ERROR_INPUT, "%s is a second database of the game", path);
    else if (!(status = (is_strategy ? bough_strategy_check_file
                                     : bough_state_graph_check_file)(&f, &d->game, error)))
        *(is_strategy ? &d->strategy : &d->whole_game) = f;
    if (status)
        bough_database_file_close(&f, &d->memory);
    return status;
}

typedef struct opening {
    bough_database *database;
    const char *folder;
    bough_status status;
    bough_error *error;
} opening;

/* Some systems put a hidden file of their own beside each one that is copied. */
static bool open_if_database_file(void *user, const char *name, uint64_t size)
{
    (void)size;
    opening *o = user;
    char path[LONGEST_PATH];
    if (o->status || *name == '.')
        return true;
    if (!(o->status = bough_folder_join(path, o->folder, name, o->error)))
        o->status = bough_database_add(o->database, path, o->error);
    return true;
}

static bough_status discard(bough_database **database, bough_status status)
{
    bough_database_destroy(*database);
    *database = NULL;
    return status;
}

bough_status bough_database_of_folder(const bough_game *game, const char *folder, budget *memory,
                                      bough_database **database, bough_error *error)
{
    bough_status status = create(game, memory, database, error);
    if (status)
        return status;
    bough_database *d = *database;
    opening o = {.database = d, .folder = folder, .error = error};
    if (!bough_spot_check_create(d))
        status = out_of_memory(error, "the database");
    else if (d->game.numbering)
        status = bough_catalogue_make(&d->catalogue, &d->game, &d->memory, error);
    if (status ||
        (status =
             bough_folder_list(folder, DATABASE_EXTENSION, open_if_database_file, &o, error)) ||
        o.status)
        return discard(database, status ? status : o.status);
    status = bough_check_slices(d, error);
    return status ? discard(database, status) : BOUGH_OK;
}

static bool is_empty(const bough_database *d)
{
    for (uint32_t i = 0; i < d->catalogue.count; i++)
        if (is_built(slice_at(&d->catalogue, i)))
            return false;
    return !d->whole_game.path && !d->strategy.path;
}

static bough_status begin_database(bool has_source, const bough_allocator *allocator,
                                   budget *memory, bough_database **database, bough_error *error)
{
    if (database)
        *database = NULL;
    if (!has_source || !database)
        return bad_argument(error, "a database needs a source, and a place for it");
    return bough_budget_init(memory, allocator, 0, error);
}

bough_status bough_database_open(const bough_game *game, const char *folder,
                                 const bough_allocator *allocator, bough_database **database,
                                 bough_error *error)
{
    budget memory;
    bough_status status = begin_database(folder, allocator, &memory, database, error);
    if (status || (status = bough_database_of_folder(game, folder, &memory, database, error)))
        return status;
    if (is_empty(*database))
        return discard(database, bough_fail(error, BOUGH_ERROR_INPUT,
                                            "%s holds no database: no file there ends in %s",
                                            folder, DATABASE_EXTENSION));
    return BOUGH_OK;
}

bough_status bough_database_from_probe(const bough_game *game, bough_probe_fn probe, void *user,
                                       const bough_allocator *allocator, bough_database **database,
                                       bough_error *error)
{
    budget memory;
    bough_status status = begin_database(probe, allocator, &memory, database, error);
    if (status || (status = create(game, &memory, database, error)))
        return status;
    (*database)->probe = probe;
    (*database)->user = user;
    if (!is_classic(&(*database)->game) || counts_margin(&(*database)->game))
        return discard(database,
                       bad_argument(error, "a probe needs a game of two, without luck or margins"));
    return BOUGH_OK;
}

void bough_database_destroy(bough_database *database)
{
    if (!database)
        return;
    bough_catalogue_release(&database->catalogue, &database->memory);
    bough_database_file_close(&database->whole_game, &database->memory);
    bough_database_file_close(&database->strategy, &database->memory);
    if (database->check)
        bough_mutex_destroy(&database->check->lock);
    bough_budget_release(&database->memory, database->check);
    bough_budget_release(&database->memory, database);
}

static bough_status expect_verdict(const bough_game *game, const void *state, bough_entry *entry,
                                   bough_error *error)
{
    int mover;
    bough_status status = bough_game_mover(game, state, &mover, error);
    entry->expected[mover] = (entry->verdict == BOUGH_WIN) - (entry->verdict == BOUGH_LOSS);
    entry->expected[!mover] = -entry->expected[mover];
    return status;
}

static bough_status ask_caller(const bough_database *d, const void *state, bough_entry *entry,
                               bough_error *error)
{
    *entry = (bough_entry){.size = sizeof *entry};
    int found = d->probe(d->user, state, entry);
    if (found <= 0)
        return found ? bough_game_bad_return("a database's probe", found, error) : BOUGH_END;
    if (entry->verdict == BOUGH_UNDECIDED || entry->verdict > BOUGH_DRAW ||
        entry->distance > ENDLESS)
        return bough_fail(error, BOUGH_ERROR_CALLBACK,
                          "a database's probe gave no verdict, or no such distance");
    return expect_verdict(&d->game, state, entry, error);
}

static bough_status look_in_slices(const bough_database *d, const void *state, bough_entry *entry,
                                   bough_error *error)
{
    slice *s;
    uint64_t number;
    distance_to_mate dtm = 0;
    bough_status status = find_slice(&d->catalogue, d->game.user, state, &s, error);
    if (status || !s || !is_built(s))
        return status ? status : BOUGH_END;
    if ((status = find_number(&d->catalogue, d->game.user, state, s, &number, error)) ||
        (status = read_dtm(s, number, &dtm, error)))
        return status;
    *entry = (bough_entry){.size = sizeof *entry,
                           .verdict = dtm > 0   ? BOUGH_WIN
                                      : dtm < 0 ? BOUGH_LOSS
                                                : BOUGH_DRAW,
                           .distance = distance_of(dtm)};
    return expect_verdict(&d->game, state, entry, error);
}

bough_status bough_database_find(const bough_database *d, const void *state, bough_entry *entry,
                                 bough_error *error)
{
    if (d->catalogue.places)
        return look_in_slices(d, state, entry, error);
    if (d->probe)
        return ask_caller(d, state, entry, error);
    if (d->strategy.path)
        return BOUGH_END;
    if (!d->state_graph)
        return bough_state_graph_read(&d->whole_game, &d->game, state, entry, error);
    const graph_node *n = bough_state_graph_find(d->state_graph, state);
    if (n)
        bough_describe_node(&d->game, n, entry);
    return n ? BOUGH_OK : BOUGH_END;
}

bough_status bough_database_probe(const bough_database *database, const void *state,
                                  bough_entry *entry, bough_error *error)
{
    if (!database || !state || !entry)
        return bad_argument(error, "probing needs a database, a state, and a place for the entry");
    bough_entry found;
    bough_status status = check_output(entry, "bough_entry", error);
    if (status || (status = bough_database_find(database, state, &found, error)))
        return status;
    if (awaits_spot_check(database)) {
        rules r;
        bough_error failure = {0};
        bough_rules_init(&r, &database->game, NULL, NULL, &failure);
        bough_spot_check(database, &r, state);
        status = bough_rules_status(&r, error);
    }
    if (!status)
        bough_struct_write(entry, &found, sizeof found);
    return status;
}
