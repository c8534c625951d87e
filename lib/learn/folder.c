/* A learning folder's files, and whose they are. */
#include "game/record.h"
#include "learn/learner.h"

enum { PROBING_GAMES = 4, PROBING_PLIES = 200 };

bough_status bough_folder_path(const learner *l, const char *name, char path[LONGEST_PATH])
{
    return bough_folder_join(path, l->options.folder, name, l->error);
}

bough_status bough_folder_save_network(learner *l, const bough_network *n, const char *name)
{
    char path[LONGEST_PATH];
    bough_status status = bough_folder_path(l, name, path);
    return status ? status : bough_network_write(n, path, l->memory, l->error);
}

bough_status bough_folder_save_journal(learner *l)
{
    char path[LONGEST_PATH];
    l->journal.milliseconds = (int64_t)(time_learned(l) / 1000);
    bough_status status = bough_folder_path(l, "journal.txt", path);
    if (status || (status = bough_journal_write(&l->journal, path, l->memory, l->error)) ||
        (status = bough_folder_path(l, "elo.svg", path)))
        return status;
    return bough_journal_plot(&l->journal, path, l->memory, l->error);
}

/* Plays a game that follows from the moves' values, in whatever order they are listed. */
static bough_status probe(const learner *l, bough_record *record, uint64_t *hash)
{
    bough_outcome outcome = {.size = sizeof outcome};
    bough_status status = BOUGH_OK;
    bough_record_restart(record, l->start);
    while (!status && !(status = bough_record_outcome(record, &outcome, l->error)) &&
           !outcome.ending && bough_record_plies(record) < PROBING_PLIES) {
        const bough_move *moves;
        uint32_t count;
        if ((status = bough_record_legal_moves(record, &moves, &count, l->error)))
            return status;
        bough_move chosen = moves[0];
        for (uint32_t i = 1; i < count; i++)
            chosen = mix(moves[i] + *hash) > mix(chosen + *hash) ? moves[i] : chosen;
        *hash = mix(mix(*hash + chosen) + count);
        status = bough_record_play(record, chosen, l->error);
    }
    *hash = mix(*hash + (uint64_t)outcome.result);
    return status;
}

/* Games need no name, so they are told apart by how they go. */
static bough_status hash_rules(const learner *l, int64_t *rules)
{
    const bough_game *game = l->game;
    const char *name = game->name ? game->name : "";
    uint64_t hash = mix(checksum((const unsigned char *)name, strlen(name)) +
                        mix(2 * game->players + counts_margin(game)));
    bough_record *record;
    bough_status status =
        bough_record_create(game, l->start, l->options.allocator, &record, l->error);
    for (int i = 0; i < PROBING_GAMES && !status; i++)
        status = probe(l, record, &hash);
    bough_record_destroy(record);
    *rules = (int64_t)(hash >> 17);
    return status;
}

/* Leaves the journal as it is if there is no file. */
static bough_status read_journal(learner *l)
{
    char path[LONGEST_PATH];
    int64_t ours = l->journal.rules;
    bough_status status = bough_folder_path(l, "journal.txt", path);
    if (status || !bough_file_exists(path) ||
        (status = bough_journal_read(&l->journal, path, l->memory, l->error)))
        return status;
    if (l->journal.rules == ours)
        return BOUGH_OK;
    return bough_fail(l->error, BOUGH_ERROR_INPUT,
                      "%s is another game's folder: its name, rules or start differ",
                      l->options.folder);
}

static bough_status read_network(learner *l, const char *name, bough_network **n)
{
    char path[LONGEST_PATH];
    bough_status status = bough_folder_path(l, name, path);
    if (status || !bough_file_exists(path))
        return status;
    bough_network_destroy(*n);
    return bough_network_from_file(l->game, path, l->options.allocator, n, l->error);
}

bough_status bough_folder_catch_up(learner *l)
{
    bough_status status = read_journal(l);
    return status ? status : read_network(l, "latest.network", &l->latest);
}

/* So that there is always a file to load, the first best network is one that engines ignore. */
static bough_status begin_best(learner *l)
{
    bough_status status = read_network(l, "best.network", &l->best);
    if (status || (l->best && l->best->style != NOT_YET))
        return status;
    if (!l->best) {
        shape smallest = bough_shape_of(l->game, l->shape.inputs, HIDDEN_STEP, false);
        if (!(l->best = bough_network_create(l->game, &smallest, l->memory)))
            return out_of_memory(l->error, "the network");
        l->best->style = NOT_YET;
        status = bough_folder_save_network(l, l->best, "best.network");
    }
    bough_network_destroy(l->best);
    l->best = NULL;
    return status;
}

bough_status bough_folder_enter(learner *l)
{
    char path[LONGEST_PATH];
    bough_status status = hash_rules(l, &l->journal.rules);
    if (status || (status = bough_folder_make(l->options.folder, l->error)) ||
        (status = bough_folder_catch_up(l)) || (status = bough_folder_path(l, "games", path)) ||
        (status = bough_folder_make(path, l->error)))
        return status;
    l->earlier = (uint64_t)l->journal.milliseconds * 1000;
    if (l->options.rank > 0)
        return BOUGH_OK;
    if ((status = bough_folder_path(l, "lock", path)) ||
        (status = bough_file_open_alone(&l->lock, path, l->error)))
        return status;
    l->lock.path = "the lock"; /* it outlives `path` */
    status = begin_best(l);
    return status ? status : bough_folder_save_journal(l);
}
