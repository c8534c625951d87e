/* A learning folder's files, and whose they are. */
#include "game/fingerprint.h"
#include "learn/learner.h"

enum { READING_ATTEMPTS = 5 };

bough_status bough_folder_path(const learner *l, const char *name, char path[LONGEST_PATH])
{
    return bough_folder_join(path, l->options.folder, name, l->error);
}

bough_status bough_folder_save_network(learner *l, const bough_network *n, const char *name)
{
    char path[LONGEST_PATH];
    bough_status status = bough_folder_path(l, name, path);
    return status ? status : bough_network_write(n, path, NULL, l->memory, l->error);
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

/* Nothing can be done before the folder is known to be this game's, so even the shortest run gives
 * that a second. */
static uint64_t poll_fingerprint(rules *r)
{
    const learner *l = r->owner;
    return l->options.nodes || bough_now() < l->deadline || bough_now() < l->began + SECOND
               ? UINT32_MAX
               : 0;
}

static bough_status hash_rules(learner *l)
{
    rules r;
    bough_error failure = {0};
    size_t move_bytes = round_up(sizeof(bough_move) * l->game->max_moves, CACHE_LINE);
    if (!l->start)
        return bad_argument(l->error, "the start state is NULL");
    bough_move *moves = bough_budget_take(l->memory, move_bytes + l->game->state_size);
    if (!moves)
        return out_of_memory(l->error, "learning");
    bough_rules_init(&r, l->game, poll_fingerprint, l, &failure);
    l->journal.rules =
        (int64_t)(bough_fingerprint(&r, l->start, (char *)moves + move_bytes, moves) >> 17);
    bough_budget_release(l->memory, moves);
    if (r.stopped && !r.failed)
        bough_note(l->options.on_note, l->options.user,
                   "the time ran out before learning could begin: the game's rules are too slow "
                   "for so short a run");
    return bough_rules_status(&r, l->error);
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
    bough_network *read;
    if ((status = bough_network_from_file(l->game, path, l->options.allocator, &read, l->error)))
        return status;
    bough_network_destroy(*n);
    *n = read;
    return BOUGH_OK;
}

/* On a network's file system, a file that rank 0 replaces meanwhile fails in mid-read (ESTALE). */
bough_status bough_folder_catch_up(learner *l)
{
    bough_status status;
    int attempts = l->options.rank > 0 ? READING_ATTEMPTS : 1;
    do
        if (!(status = read_journal(l)))
            status = read_network(l, "latest.network", &l->latest);
    while (status == BOUGH_ERROR_SYSTEM && --attempts > 0);
    return status;
}

/* A folder without a journal is not yet a learning folder, so a plot there is somebody's own. */
static bough_status keep_others_plot(learner *l)
{
    char path[LONGEST_PATH];
    bough_status status = bough_folder_path(l, "journal.txt", path);
    if (status || bough_file_exists(path) || (status = bough_folder_path(l, "elo.svg", path)))
        return status;
    return bough_file_exists(path) ? bough_file_save(path, "", 0, NULL, l->error) : BOUGH_OK;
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
    bough_status status = hash_rules(l);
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
    if (!(status = keep_others_plot(l)))
        status = begin_best(l);
    return status ? status : bough_folder_save_journal(l);
}
