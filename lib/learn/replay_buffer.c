/* The network learns from a replay buffer, which is a window of the newest games, once through in
 * each generation. So a game is studied several times before it drops out, as far as the time for
 * training allows. Descents write megabytes a second, so their files are deleted once they are out
 * of it. */
#include "base/tuning.h"
#include "learn/learner.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

TUNABLE(MOST_GENERATIONS, 8);
TUNABLE(LOOP_BATCH, 512);
TUNABLE(LOOP_LEARNING_RATE, 30); /* ten-thousandths, at first */
TUNABLE(RATE_SECONDS, 60);       /* after which it has fallen by 30% */
TUNABLE(LOOP_DECAY, 10);         /* thousandths */

/* Dice make the targets noisy. At the usual learning rate the weights wander until most units are
 * stuck. A tally takes most of that noise away. */
static const double rate_with_dice = 0.25, decay_with_dice = 0.1;
static const double own_network_rate = 0.1; /* a game's own network has more to lose */

enum { LONGEST_GAMES_NAME = 64 };

typedef struct games_file {
    uint64_t generation, rank, bytes;
    bool holds_trees;
} games_file;

typedef struct replay_window {
    budget *memory;
    buffer entries, paths;
    size_t count;
    uint64_t bytes;
    double share; /* of its games, that are studied this time */
} replay_window;

static void name_games_file(char *path, size_t room, const char *folder, const games_file *f)
{
    snprintf(path, room, "%s/%" PRIu64 ".%" PRIu64 "%s", folder, f->generation, f->rank,
             f->holds_trees ? TREES_ENDING : "");
}

/* A file that has only just been made holds no game yet. */
static bool note_file(void *user, const char *name, uint64_t size)
{
    replay_window *w = user;
    char *end;
    char usual[LONGEST_GAMES_NAME];
    games_file f = {.generation = strtoull(name, &end, 10), .bytes = size};
    f.rank = strtoull(end + (*end == '.'), NULL, 10);
    f.holds_trees = strstr(name, TREES_ENDING);
    name_games_file(usual, sizeof usual, "", &f);
    if (size <= HEADER_BYTES || strcmp(name, usual + 1) != 0)
        return true;
    if (!buffer_fit(w->memory, &w->entries, sizeof f * (w->count + 1)))
        return false;
    ((games_file *)w->entries.data)[w->count++] = f;
    return true;
}

static int newest_first(const void *first, const void *second)
{
    const games_file *a = first;
    const games_file *b = second;
    if (a->generation != b->generation)
        return a->generation > b->generation ? -1 : 1;
    return a->rank == b->rank ? a->holds_trees - b->holds_trees : a->rank > b->rank ? 1 : -1;
}

static void delete_old_trees(const replay_window *w, const char *folder)
{
    const games_file *entries = w->entries.data;
    char path[LONGEST_PATH + LONGEST_GAMES_NAME];
    for (const games_file *f = entries; f < entries + w->count; f++)
        if (f->holds_trees && entries->generation - f->generation >= (uint64_t)MOST_GENERATIONS) {
            name_games_file(path, sizeof path, folder, f);
            bough_file_remove(path);
        }
}

/* The oldest games are the worst, so the first half is soon left behind. The descents of one tree
 * are much alike, and a generation has few trees. So where there is no time for all, trees are
 * thinned out evenly, where other games would lose their oldest. */
static void narrow_down(replay_window *w, const learner *l, uint64_t time)
{
    const games_file *entries = w->entries.data;
    uint64_t newest = entries->generation;
    uint64_t span = min_u64(l->latest ? (uint64_t)MOST_GENERATIONS : UINT64_MAX, newest / 2 + 1);
    double affordable = l->training_speed > 0 ? l->training_speed * (double)time : INFINITY;
    size_t kept = 0;
    for (; kept < w->count && newest - entries[kept].generation < span; kept++) {
        uint64_t age = newest - entries[kept].generation;
        if (entries[kept].holds_trees ? age >= (uint64_t)MOST_GENERATIONS
                                      : age > 0 && (double)w->bytes >= affordable)
            break;
        w->bytes += entries[kept].bytes;
    }
    w->count = kept;
    w->share = entries->holds_trees ? fmin(affordable / (double)w->bytes, 1) : 1;
}

static bough_status name_games_files(replay_window *w, learner *l, const char *folder)
{
    size_t room = strlen(folder) + LONGEST_GAMES_NAME;
    if (!buffer_fit(l->memory, &w->paths, (sizeof(char *) + room) * w->count))
        return out_of_memory(l->error, "a list of files");
    const char **paths = w->paths.data;
    for (size_t i = 0; i < w->count; i++) {
        const games_file *f = (const games_file *)w->entries.data + i;
        char *path = (char *)(paths + w->count) + i * room;
        name_games_file(path, room, folder, f);
        paths[i] = path;
    }
    l->trainer.options.data = paths;
    l->trainer.options.data_count = (uint32_t)w->count;
    return BOUGH_OK;
}

/* Bytes are seen against this process's start, whose pointers may not be the last one's. */
static bough_status make_model(learner *l)
{
    trainer *t = &l->trainer;
    t->options.network = l->latest;
    bough_status status = bough_trainer_init(t, &l->shape, l->error);
    if (!status && l->shape.inputs == FROM_BYTES)
        memcpy(t->model.start, l->start, l->shape.input_size);
    return status;
}

static schedule schedule_now(const learner *l)
{
    double learning_rate =
        LOOP_LEARNING_RATE / 1e4 / sqrt(1 + (double)time_learned(l) / SECOND / RATE_SECONDS);
    bool is_noisy = has_chance(l->game) && !l->trainer.model.shape.tally.width;
    learning_rate *= (l->game->network ? own_network_rate : 1) * (is_noisy ? rate_with_dice : 1);
    return (schedule){.first_learning_rate = learning_rate,
                      .last_learning_rate = learning_rate / 10,
                      .weight_decay = is_noisy ? decay_with_dice : LOOP_DECAY / 1e3,
                      .batch = (size_t)LOOP_BATCH * l->options.threads};
}

static bough_status replace_latest(learner *l)
{
    bough_network *n = bough_model_export(&l->trainer.model, l->game, l->memory);
    if (!n)
        return out_of_memory(l->error, "the network");
    n->style = l->latest ? l->latest->style : plain_style(l->game);
    bough_network_destroy(l->latest);
    l->latest = n;
    return bough_folder_save_network(l, n, "latest.network");
}

static bough_status train_on_files(learner *l, const replay_window *w)
{
    trainer *t = &l->trainer;
    uint64_t began = learner_now(l);
    dataset_options reading = {
        .are_own = true, .skims = l->latest, .deadline = clock_time(l, l->deadline, 0)};
    bough_status status =
        bough_dataset_open(&t->dataset, l->game, &t->options, &reading, l->memory, l->error);
    if (status || (!t->model.weights && (status = make_model(l))))
        return status;
    t->schedule = schedule_now(l);
    t->schedule.skipped_share = 1 - w->share;
    t->sampler.reads_trees = t->dataset.replayer.gives_endings =
        ((const games_file *)w->entries.data)->holds_trees;
    status =
        bough_train_epoch(t, 0, mix(l->options.seed) + (uint64_t)l->journal.generation, l->error);
    l->training_speed = w->share * (double)w->bytes / (double)(learner_now(l) - began + 1);
    return status ? status : replace_latest(l);
}

bough_status bough_train_on_window(learner *l, uint64_t time)
{
    char folder[LONGEST_PATH];
    replay_window w = {.memory = l->memory};
    bough_status status = bough_folder_path(l, "games", folder);
    if (!status && !(status = bough_folder_list(folder, "", note_file, &w, l->error)) && w.count) {
        qsort(w.entries.data, w.count, sizeof(games_file), newest_first);
        delete_old_trees(&w, folder);
        narrow_down(&w, l, time);
        if (!(status = name_games_files(&w, l, folder)))
            status = train_on_files(l, &w);
    }
    bough_dataset_close(&l->trainer.dataset);
    l->trainer.dataset = (dataset){.memory = l->memory};
    bough_buffer_release(l->memory, &w.entries);
    bough_buffer_release(l->memory, &w.paths);
    return status;
}
