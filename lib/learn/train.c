/* Trains a network. Each epoch streams all files through a buffer, in which positions are shuffled.
 */
#include "base/crew.h"
#include "base/pool.h"
#include "learn/model.h"
#include "learn/shelf.h"

#include <math.h>

enum {
    DEFAULT_HIDDEN = 128,
    DEFAULT_EPOCHS = 10,
    DEFAULT_RESULT_PERCENT = 10,
    DEFAULT_RATE_PERCENT = 100,
    DEFAULT_BUFFER_BYTES = 256 << 20,
    BATCH = 1024,
    LARGEST_SAMPLE = sizeof(sample) + 4 * MAX_PLANES * PLANE_BITS
};

static const double first_rate = 0.003, last_rate = 0.00005;
static const float hindsight = 0.7F;

/* Weights shrink about as much in an epoch whatever its size, so that few games are not memorised.
 */
static const double decay_per_epoch = 250, most_decay = 0.15;

enum { TRAINING, HELD_OUT };

/* Positions waiting to be studied, end to end, and room for a pointer to each. */
typedef struct heap {
    buffer samples, order;
    size_t size, count;
    double loss;
    uint64_t studied;
} heap;

typedef struct place {
    size_t offset; /* in its heap */
    int mover;
    float points;
} place;

typedef struct trainer {
    bough_game game;
    bough_training options;
    budget memory;
    descent_kernels kernels;
    model model;
    pool *threads;
    float *gradients; /* one for each thread */
    shelf shelf;
    heap heaps[2];
    heap *filling;
    buffer places; /* of the samples of the game that is being added */
    size_t place_count;
    uint64_t seed;
    uint64_t per_epoch, done, done_before; /* positions for training */
    bough_status stopped;                  /* by `on_progress` */
    bough_error *error;
} trainer;

static size_t sample_bytes(const sample *s)
{
    return round_up(sizeof *s + 2 * ((size_t)s->counts[0] + s->counts[1]), sizeof(float));
}

static bool add_sample(void *user, const example *e)
{
    trainer *t = user;
    heap *p = t->filling;
    if (!buffer_fit(&t->memory, &p->samples, p->size + LARGEST_SAMPLE) ||
        !buffer_fit(&t->memory, &p->order, sizeof(sample *) * (p->count + 1)) ||
        !buffer_fit(&t->memory, &t->places, sizeof(place) * (t->place_count + 1)))
        return false;
    ((place *)t->places.data)[t->place_count++] = (place){p->size, e->mover, e->points};
    sample *s = (sample *)((char *)p->samples.data + p->size);
    s->target = e->expected;
    size_t count = 0;
    for (int side = 0; side < 2; side++) {
        size_t before = count;
        for (size_t plane = 0; plane < t->game.plane_count; plane++)
            for (uint64_t bits = e->planes[e->mover ^ side][plane]; bits; bits &= bits - 1)
                s->features[count++] =
                    (uint16_t)(plane * PLANE_BITS + (size_t)__builtin_ctzll(bits));
        s->counts[side] = (uint16_t)(count - before);
    }
    p->size += sample_bytes(s);
    p->count++;
    return true;
}

static const sample **shuffle(trainer *t, const heap *p)
{
    const sample **order = p->order.data;
    const char *next = p->samples.data;
    for (size_t i = 0; i < p->count; i++) {
        const sample *s = (const sample *)next;
        size_t other = bough_random(&t->seed) % (i + 1);
        order[i] = other < i ? order[other] : s;
        order[other] = s;
        next += sample_bytes(s);
    }
    return order;
}

/* A thread that cannot be had does its share here instead. */
static double study_batch(trainer *t, const sample **samples, size_t count, bool learns)
{
    lesson lessons[BOUGH_MAX_THREADS];
    size_t parts = t->options.threads;
    for (size_t i = parts; i-- > 0;) {
        lessons[i] = (lesson){&t->model, samples + count * i / parts,
                              count * (i + 1) / parts - count * i / parts,
                              learns ? t->gradients + i * t->model.slopes : NULL, 0};
        if (i == 0 || bough_pool_give(t->threads, (int)i, t->kernels.study, &lessons[i], NULL))
            t->kernels.study(&lessons[i]);
    }
    double loss = 0;
    for (size_t i = 0; i < parts; i++) {
        bough_pool_wait(t->threads, (int)i);
        loss += lessons[i].loss;
        for (size_t k = 0; learns && i > 0 && k < t->model.count; k++) {
            t->gradients[k] += lessons[i].gradient[k];
            lessons[i].gradient[k] = 0;
        }
    }
    return loss;
}

static void report(trainer *t, uint32_t epoch)
{
    const heap *heaps = t->heaps;
    bough_learning_progress progress = {
        .size = sizeof progress,
        .epoch = epoch,
        .positions = t->done - t->done_before,
        .fraction = (double)(t->done - t->done_before) /
                    (double)(t->per_epoch * t->options.epochs - t->done_before),
        .training_loss = epoch ? heaps[TRAINING].loss / (double)heaps[TRAINING].studied : 0,
        .held_out_loss = epoch && heaps[HELD_OUT].studied
                             ? heaps[HELD_OUT].loss / (double)heaps[HELD_OUT].studied
                             : 0};
    if (t->options.on_progress)
        t->stopped = heed_progress(t->options.on_progress(t->options.user, &progress), t->error);
}

/* The rate falls along half a cosine over the whole run. In the second half only the rows learn. */
static void take_step(trainer *t, size_t batch)
{
    double elapsed = fmin(1, (double)t->done / (double)(t->per_epoch * t->options.epochs));
    double rate = last_rate + (first_rate - last_rate) * (1 + cos(acos(-1) * elapsed)) / 2;
    double decay = fmin(most_decay, decay_per_epoch * (double)batch / (double)t->per_epoch);
    if (elapsed >= 0.5 && !t->model.outputs_fixed)
        bough_model_fix_outputs(&t->model);
    t->kernels.step(&t->model, t->gradients, (float)(rate * (double)t->options.rate_percent / 100),
                    (float)decay);
}

static void empty_heaps(trainer *t)
{
    size_t batch = (size_t)BATCH * t->options.threads;
    for (int kind = TRAINING; kind <= HELD_OUT; kind++) {
        heap *p = &t->heaps[kind];
        const sample **order = shuffle(t, p);
        for (size_t at = 0; at < p->count && !t->stopped; at += batch) {
            size_t count = p->count - at < batch ? p->count - at : batch;
            p->loss += study_batch(t, order + at, count, kind == TRAINING);
            p->studied += count;
            if (kind == HELD_OUT)
                continue;
            take_step(t, batch);
            t->done += count;
            report(t, 0);
        }
        p->size = p->count = 0;
    }
}

static float for_first_player(float points, int mover)
{
    return mover ? 1 - points : points;
}

/* Turns the scores of the game just added into the points to expect. A score is mixed with the
 * scores after it, which saw further, and then with the result. */
static void find_targets(trainer *t)
{
    const place *places = t->places.data;
    float share = (float)t->options.result_percent / 100;
    float later = for_first_player(places->points, places->mover);
    for (size_t i = t->place_count; i-- > 0;) {
        sample *s = (sample *)((char *)t->filling->samples.data + places[i].offset);
        if (s->target != NOT_SCORED)
            later =
                hindsight * later + (1 - hindsight) * for_first_player(s->target, places[i].mover);
        s->target =
            share * places[i].points + (1 - share) * for_first_player(later, places[i].mover);
    }
}

static bough_status study_games(trainer *t)
{
    bough_status status = BOUGH_OK;
    bough_shelf_rewind(&t->shelf);
    for (bool held_out;
         !t->stopped && !(status = bough_shelf_next(&t->shelf, &held_out, t->error));) {
        t->filling = &t->heaps[held_out];
        t->place_count = 0;
        if ((status = shelf_examples(&t->shelf, add_sample, t, t->error)))
            break;
        if (t->place_count)
            find_targets(t);
        if (t->heaps[TRAINING].size + t->heaps[HELD_OUT].size >= t->options.buffer_bytes)
            empty_heaps(t);
    }
    return status == BOUGH_END ? BOUGH_OK : status;
}

/* A checkpoint serves only the run that began from the same weights, games and settings. */
static uint64_t name_run(const trainer *t)
{
    const bough_training *o = &t->options;
    uint64_t parts[] = {hash_bytes(t->model.weights, sizeof(float) * t->model.count),
                        t->shelf.digest,
                        o->seed,
                        o->epochs,
                        o->rate_percent,
                        o->result_percent};
    return hash_bytes(parts, sizeof parts);
}

static bough_status run_epochs(trainer *t, const char *checkpoint)
{
    const bough_training *o = &t->options;
    uint64_t run = name_run(t);
    uint32_t epoch;
    bough_status status = bough_model_restore(&t->model, run, &epoch, checkpoint, t->error);
    if (epoch)
        bough_note(o->on_note, o->user, "going on from %s, after epoch %u of %u", checkpoint, epoch,
                   o->epochs);
    t->done = t->done_before = t->per_epoch * epoch;
    while (!status && !t->stopped && epoch++ < o->epochs) {
        t->seed = run + epoch;
        for (int kind = TRAINING; kind <= HELD_OUT; kind++)
            t->heaps[kind] =
                (heap){.samples = t->heaps[kind].samples, .order = t->heaps[kind].order};
        if ((status = study_games(t)))
            break;
        empty_heaps(t);
        if (t->stopped ||
            (status = bough_model_export(&t->model, &t->game, o->path, &t->memory, t->error)))
            break;
        if (epoch < o->epochs)
            status = bough_model_save(&t->model, run, epoch, checkpoint, &t->memory, t->error);
        else
            bough_file_remove(checkpoint);
        if (!status)
            report(t, epoch);
    }
    return status || t->stopped == BOUGH_END ? status : t->stopped;
}

static bough_status train_model(trainer *t)
{
    char checkpoint[LONGEST_PATH];
    bough_status status = bough_shelf_open(&t->shelf, &t->game, &t->options, &t->memory, t->error);
    if (status || (status = bough_file_name(checkpoint, t->options.path, ".checkpoint", t->error)))
        return status;
    t->per_epoch = t->shelf.training_positions;
    if (t->per_epoch == 0)
        return bough_fail(t->error, BOUGH_ERROR_INPUT, "the data holds no positions");
    if (!bough_model_create(&t->model, t->game.plane_count, t->options.hidden, &t->memory) ||
        !(t->threads = bough_pool_create(&t->memory, (int)t->options.threads)) ||
        !(t->gradients =
              bough_budget_take(&t->memory, sizeof(float) * t->model.slopes * t->options.threads)))
        return out_of_memory(t->error, "the model");
    if (t->options.network)
        bough_model_import(&t->model, t->options.network);
    else
        bough_model_randomise(&t->model, t->options.seed);
    return run_epochs(t, checkpoint);
}

/* Writing the network over self-play data would destroy hours of work. */
static bough_status check_target(const char *path, bough_error *error)
{
    char magic[MAGIC_BYTES] = "";
    file f;
    if (!bough_file_open(&f, path, NULL))
        bough_file_read(&f, magic, sizeof magic, &(size_t){0}, NULL);
    bough_file_close(&f);
    bool is_data = memcmp(magic, bough_data_kind.magic, sizeof magic) == 0;
    return is_data ? bough_fail(error, BOUGH_ERROR_ARGUMENT,
                                "%s holds self-play data, and is no place for the network", path)
                   : BOUGH_OK;
}

static const char *bad_field(const bough_training *o)
{
    if (!o->path)
        return "path is NULL";
    if (!o->data || !o->data_count)
        return "data needs a file, and data_count how many";
    for (uint32_t i = 0; i < o->data_count; i++)
        if (!o->data[i])
            return "data holds a NULL";
    if (o->reserved)
        return "reserved must be 0";
    if (o->threads > BOUGH_MAX_THREADS)
        return "threads must be at most 256";
    if (o->result_percent > 100)
        return "result_percent must be at most 100";
    if (o->rate_percent > 1000)
        return "rate_percent must be at most 1000";
    if (o->hidden % HIDDEN_STEP != 0 || o->hidden > MOST_HIDDEN)
        return "hidden must be a multiple of 32, up to 1024";
    return NULL;
}

static bough_status read_options(bough_training *o, const bough_training *options,
                                 bough_error *error)
{
    bough_status status = bough_struct_read(o, sizeof *o, options, "bough_training", error);
    if (status)
        return status;
    o->threads = o->threads ? o->threads : 1;
    if (o->network && o->hidden && o->hidden != o->network->hidden)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT,
                          "the network to start from has %zu hidden units, not %u",
                          o->network->hidden, o->hidden);
    o->hidden = o->network ? (uint32_t)o->network->hidden : o->hidden;
    o->hidden = o->hidden ? o->hidden : DEFAULT_HIDDEN;
    o->epochs = o->epochs ? o->epochs : DEFAULT_EPOCHS;
    o->result_percent = o->result_percent ? o->result_percent : DEFAULT_RESULT_PERCENT;
    o->rate_percent = o->rate_percent ? o->rate_percent : DEFAULT_RATE_PERCENT;
    o->buffer_bytes = o->buffer_bytes ? o->buffer_bytes : DEFAULT_BUFFER_BYTES;
    if (bad_field(o))
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "bough_training.%s", bad_field(o));
    return check_target(o->path, error);
}

bough_status bough_train(const bough_game *game, const bough_training *options, bough_error *error)
{
    trainer t = {.kernels = descent_for_this_cpu(), .error = error};
    bough_status status = bough_adopt_learner(&t.game, game, error);
    if (status || (status = read_options(&t.options, options, error)) ||
        (t.options.network && (status = check_network(t.options.network, &t.game, error))) ||
        (status = bough_budget_init(&t.memory, t.options.allocator, 0, error)))
        return status;
    status = train_model(&t);
    bough_pool_destroy(&t.memory, t.threads);
    bough_budget_release(&t.memory, t.model.weights);
    bough_budget_release(&t.memory, t.gradients);
    bough_shelf_close(&t.shelf);
    bough_buffer_release(&t.memory, &t.places);
    for (int kind = TRAINING; kind <= HELD_OUT; kind++) {
        bough_buffer_release(&t.memory, &t.heaps[kind].samples);
        bough_buffer_release(&t.memory, &t.heaps[kind].order);
    }
    return status;
}
