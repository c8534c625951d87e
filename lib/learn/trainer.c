#include "learn/trainer.h"

#include "base/job_group.h"
#include "base/tuning.h"

#include <math.h>

TUNABLE(TD_LAMBDA, 70); /* percent */
TUNABLE(LUCKY_TD_LAMBDA, 80);
TUNABLE(TALLIED_TD_LAMBDA, 40); /* each ply brings its own reward, so little need be passed back */
TUNABLE(POLICY_WEIGHT, 20);     /* thousandths */

enum { FEWEST_TO_REVIVE = 512 }; /* samples, of which a unit that is of use should fit one */

static bough_score unit_of_margins(const trainer *t)
{
    const data_totals *totals = &t->dataset.training;
    if (t->game.scale)
        return t->game.scale;
    return max_int((int)sqrt(totals->squared_rewards / ((double)totals->positions + 1)) / 2, 1);
}

static int td_lambda_for(const trainer *t)
{
    if (t->model.shape.tally.width)
        return TALLIED_TD_LAMBDA;
    return has_chance(&t->game) ? LUCKY_TD_LAMBDA : TD_LAMBDA;
}

bough_status bough_trainer_init(trainer *t, const shape *s, bough_error *error)
{
    const bough_training *o = &t->options;
    model *m = &t->model;
    if (!bough_model_create(m, &t->game, s, o->seed, &t->memory) ||
        !(t->threads = bough_pool_create(&t->memory, (int)o->threads)) ||
        !(t->sampler.child = bough_budget_take(&t->memory, t->game.state_size)) ||
        !(t->gradients = bough_budget_take(&t->memory, sizeof(float) * weights_in(m) * o->threads)))
        return out_of_memory(error, "the model");
    m->unit = counts_margin(&t->game) ? unit_of_margins(t) : 0;
    if (o->start && s->inputs == FROM_BYTES)
        memcpy(m->start, o->start, s->input_size);
    if (o->network)
        bough_model_import(m, o->network, &t->game);
    t->sampler = (sampler){.game = &t->game,
                           .model = m,
                           .child = t->sampler.child,
                           .memory = &t->memory,
                           .td_lambda = (float)td_lambda_for(t) / 100,
                           .result_share = (float)o->result_percent / 100};
    return BOUGH_OK;
}

void bough_trainer_release(trainer *t)
{
    bough_pool_destroy(&t->memory, t->threads);
    bough_budget_release(&t->memory, t->model.weights);
    bough_budget_release(&t->memory, t->gradients);
    bough_budget_release(&t->memory, t->sampler.child);
    bough_dataset_close(&t->dataset);
    bough_buffer_release(&t->memory, &t->sampler.places);
    for (int kind = TRAINING; kind <= HELD_OUT; kind++) {
        bough_buffer_release(&t->memory, &t->buffers[kind].samples);
        bough_buffer_release(&t->memory, &t->buffers[kind].order);
    }
}

/* A thread that cannot be had does its share here instead. */
static void train_batch(trainer *t, const backprop_kernels *k, const sample **samples, size_t count,
                        int kind)
{
    batch_share shares[BOUGH_MAX_THREADS];
    size_t parts = t->options.threads;
    k->touch(&t->model, samples, count);
    for (size_t i = parts; i-- > 0;) {
        shares[i] = (batch_share){
            .model = &t->model,
            .samples = samples + count * i / parts,
            .count = count * (i + 1) / parts - count * i / parts,
            .policy_weight = (float)POLICY_WEIGHT / 1000,
            .gradient = kind == TRAINING ? t->gradients + i * weights_in(&t->model) : NULL};
        if (i == 0 || bough_pool_give(t->threads, (int)i, k->backpropagate, &shares[i], NULL))
            k->backpropagate(&shares[i]);
    }
    for (size_t i = 0; i < parts; i++) {
        bough_pool_wait(t->threads, (int)i);
        t->losses[kind] += shares[i].loss;
    }
    t->sample_counts[kind] += count;
}

static double mean_loss(const trainer *t, int kind)
{
    return t->sample_counts[kind] ? t->losses[kind] / (double)t->sample_counts[kind] : 0;
}

bough_status bough_trainer_report(const trainer *t, uint32_t epoch, bough_error *error)
{
    const bough_training *o = &t->options;
    bough_learning_progress progress = {.size = sizeof progress,
                                        .epoch = epoch,
                                        .positions = t->done,
                                        .fraction =
                                            (t->elapsed - t->begun) / (o->epochs - t->begun),
                                        .training_loss = epoch ? mean_loss(t, TRAINING) : 0,
                                        .held_out_loss = epoch ? mean_loss(t, HELD_OUT) : 0};
    return o->on_progress ? heed_progress(o->on_progress(o->user, &progress), error) : BOUGH_OK;
}

static float learning_rate_now(const trainer *t)
{
    const schedule *s = &t->schedule;
    return (float)(s->last_learning_rate +
                   (s->first_learning_rate - s->last_learning_rate) *
                       (1 + cos(acos(-1) * t->elapsed / t->options.epochs)) / 2);
}

/* Studies what has been read, which takes the run as far as `until` epochs. */
static bough_status train_on_buffers(trainer *t, double until, bough_error *error)
{
    backprop_kernels k = bough_backprop_for_this_cpu();
    bough_status status = BOUGH_OK;
    double from = t->elapsed;
    for (int kind = TRAINING; kind <= HELD_OUT; kind++) {
        sample_buffer *b = &t->buffers[kind];
        const sample **order = bough_shuffle(b, &t->sampler.seed);
        for (size_t at = 0, count; at < b->count && !status && !bough_dataset_is_late(&t->dataset);
             at += count) {
            count = (size_t)min_u64(b->count - at, t->schedule.batch);
            train_batch(t, &k, order + at, count, kind);
            if (kind == HELD_OUT)
                continue;
            if (count >= FEWEST_TO_REVIVE * t->options.threads)
                bough_model_revive(&t->model, t->gradients);
            k.step(&t->model, t->gradients, t->options.threads, learning_rate_now(t),
                   (float)t->schedule.weight_decay);
            t->elapsed = from + (until - from) * (double)(at + count) / (double)b->count;
            t->done += count;
            status = bough_trainer_report(t, 0, error);
        }
        b->size = b->count = 0;
    }
    t->elapsed = until;
    return status;
}

bough_status bough_train_epoch(trainer *t, uint32_t epoch, uint64_t seed, bough_error *error)
{
    dataset *d = &t->dataset;
    bough_status status;
    t->sampler.seed = seed;
    t->elapsed = epoch;
    memset(t->losses, 0, sizeof t->losses);
    memset(t->sample_counts, 0, sizeof t->sample_counts);
    bough_dataset_rewind(d);
    for (bool held_out; !(status = bough_dataset_next(d, &held_out, error));) {
        if (t->schedule.skipped_share > 0 &&
            bough_random_below(&t->sampler.seed, 1 << 16) < t->schedule.skipped_share * (1 << 16))
            continue;
        if ((status = bough_add_samples(&t->sampler, d,
                                        &t->buffers[held_out && t->schedule.holds_out], error)))
            return status;
        if (t->buffers[TRAINING].size + t->buffers[HELD_OUT].size >= t->options.buffer_bytes &&
            (status = train_on_buffers(t, epoch + (double)d->games_read / (double)d->games, error)))
            return status;
    }
    return status == BOUGH_END ? train_on_buffers(t, epoch + 1, error) : status;
}
