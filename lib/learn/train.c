/* Trains a network on files of games, with a checkpoint after each epoch. */
#include "learn/trainer.h"

#include <math.h>

enum {
    DEFAULT_HIDDEN = 128,
    DEFAULT_EPOCHS = 10,
    DEFAULT_RESULT_PERCENT = 10,
    DEFAULT_RATE_PERCENT = 100,
    BATCH_SIZE = 1024
};

static const double first_learning_rate = 0.003, last_learning_rate = 0.00005;

/* Weights shrink about as much in an epoch whatever its size, so that few games are not memorised.
 */
static const double decay_per_epoch = 250, most_decay = 0.15;

/* A checkpoint serves only the run that began from the same weights, games and settings. */
static uint64_t name_run(const trainer *t)
{
    const bough_training *o = &t->options;
    uint64_t parts[] = {hash_bytes(t->model.weights, sizeof(float) * weights_in(&t->model)),
                        t->dataset.digest,
                        o->seed,
                        o->epochs,
                        o->rate_percent,
                        o->result_percent};
    return hash_bytes(parts, sizeof parts);
}

/* What was there before the first epoch is not this run's. */
static bough_status write_network(trainer *t, uint32_t epoch, bough_error *error)
{
    uint32_t backup = 0;
    const bough_network *earlier = t->options.network;
    bough_network *n = bough_model_export(&t->model, &t->game, &t->memory);
    if (!n)
        return out_of_memory(error, "the network");
    n->style = earlier && earlier->style != NOT_YET ? earlier->style : plain_style(&t->game);
    bough_status status =
        bough_network_write(n, t->options.path, epoch == 0 ? &backup : NULL, &t->memory, error);
    if (backup)
        bough_note(t->options.on_note, t->options.user, "what %s held before is kept as %s.%u",
                   t->options.path, t->options.path, backup);
    bough_budget_release(&t->memory, n);
    return status;
}

static bough_status run_epochs(trainer *t, const char *checkpoint, bough_error *error)
{
    const bough_training *o = &t->options;
    uint64_t run = name_run(t);
    uint32_t epoch;
    bough_status status = bough_model_restore(&t->model, run, &epoch, checkpoint, error);
    if (epoch)
        bough_note(o->on_note, o->user, "going on from %s, after epoch %u of %u", checkpoint, epoch,
                   o->epochs);
    t->begun = epoch;
    while (!status && epoch < o->epochs) {
        if ((status = bough_train_epoch(t, epoch, run + epoch, error)) ||
            (status = write_network(t, epoch, error)))
            break;
        if (++epoch < o->epochs)
            status = bough_model_save(&t->model, run, epoch, checkpoint, &t->memory, error);
        else
            bough_file_remove(checkpoint);
        if (!status)
            status = bough_trainer_report(t, epoch, error);
    }
    return status == BOUGH_END ? BOUGH_OK : status;
}

/* Data of version 1 holds nothing but planes. */
static bool has_only_planes(const trainer *t)
{
    for (uint32_t i = 0; i < t->options.data_count; i++)
        if (t->dataset.files[i].data.version == FEATURE_LISTS)
            return true;
    return false;
}

static bough_status train_model(trainer *t, shape *s, bough_error *error)
{
    const bough_training *o = &t->options;
    char checkpoint[LONGEST_PATH];
    bough_status status =
        bough_dataset_open(&t->dataset, &t->game, o, &(dataset_options){0}, &t->memory, error);
    if (status || (status = bough_file_name(checkpoint, o->path, ".checkpoint", error)))
        return status;
    if (t->dataset.training.positions == 0)
        return bough_fail(error, BOUGH_ERROR_INPUT, "the data holds no positions");
    if (!o->network && has_only_planes(t))
        *s = bough_shape_of(&t->game, FROM_PLANES, s->hidden, false);
    size_t batch = (size_t)BATCH_SIZE * o->threads;
    t->schedule =
        (schedule){.first_learning_rate = first_learning_rate * (double)o->rate_percent / 100,
                   .last_learning_rate = last_learning_rate * (double)o->rate_percent / 100,
                   .weight_decay = fmin(most_decay, decay_per_epoch * (double)batch /
                                                        (double)t->dataset.training.positions),
                   .batch = batch,
                   .holds_out = true};
    status = bough_trainer_init(t, s, error);
    return status ? status : run_epochs(t, checkpoint, error);
}

/* Self-play data may be huge, and may be what is about to be read, so it is not even copied aside.
 */
static bough_status check_target(const char *path, bough_error *error)
{
    if (bough_file_begins_with(path, bough_data_kind.magic, MAGIC_BYTES))
        return bough_fail(error, BOUGH_ERROR_ARGUMENT,
                          "%s holds self-play data, and is no place for the network", path);
    return bough_check_output(path, error);
}

static const char *bad_training_field(const bough_training *o)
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

static bough_status read_training_options(bough_training *o, const bough_training *options,
                                          bough_error *error)
{
    bough_status status = bough_struct_read(o, sizeof *o, options, "bough_training", error);
    if (status)
        return status;
    o->threads = o->threads ? o->threads : 1;
    if (o->network && o->hidden && o->hidden < o->network->shape.hidden)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT,
                          "the network to start from has %zu hidden units, and cannot shrink to %u",
                          o->network->shape.hidden, o->hidden);
    o->hidden = o->network && !o->hidden ? (uint32_t)o->network->shape.hidden : o->hidden;
    o->hidden = o->hidden ? o->hidden : DEFAULT_HIDDEN;
    o->epochs = o->epochs ? o->epochs : DEFAULT_EPOCHS;
    o->result_percent = o->result_percent ? o->result_percent : DEFAULT_RESULT_PERCENT;
    o->rate_percent = o->rate_percent ? o->rate_percent : DEFAULT_RATE_PERCENT;
    o->buffer_bytes = o->buffer_bytes ? o->buffer_bytes : DEFAULT_BUFFER_BYTES;
    if (bad_training_field(o))
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "bough_training.%s", bad_training_field(o));
    return check_target(o->path, error);
}

static bough_status choose_shape(const trainer *t, shape *s, bough_error *error)
{
    const bough_network *earlier = t->options.network;
    if (!earlier)
        return bough_shape_new(s, &t->game, t->options.hidden, false, error);
    *s = earlier->shape;
    s->hidden = t->options.hidden;
    return bough_check_network(earlier, &t->game, "the network", error);
}

bough_status bough_train(const bough_game *game, const bough_training *options, bough_error *error)
{
    trainer t = {0};
    shape s;
    bough_status status = bough_game_adopt(&t.game, game, error);
    if (status || (status = read_training_options(&t.options, options, error)) ||
        (status = choose_shape(&t, &s, error)) ||
        (status = bough_budget_init(&t.memory, t.options.allocator, 0, error)))
        return status;
    status = train_model(&t, &s, error);
    bough_trainer_release(&t);
    return status;
}
