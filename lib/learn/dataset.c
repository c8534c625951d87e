#include "learn/dataset.h"

#include "base/system.h"

enum { HELD_OUT_SHARE = 16, GAMES_AT_A_TIME = 64, GAMES_COMPARED = 16 };

static void close_current(dataset *d)
{
    if (d->open)
        bough_file_close(&d->open->data.file);
    d->open = NULL;
}

static bough_status open_file(dataset *d, dataset_file *f, bough_error *error)
{
    if (d->open == f)
        return BOUGH_OK;
    close_current(d);
    d->open = f;
    bough_status status = bough_file_open(&f->data.file, d->options->data[f - d->files], error);
    return status ? status : bough_file_seek(&f->data.file, f->data.offset, error);
}

static bough_status read_game(dataset *d, bool *held_out, bough_error *error)
{
    bough_status status =
        bough_data_read(&d->open->data, d->replayer.game, &d->block, d->memory, error);
    d->open->games_read += !status;
    d->games_read += !status;
    *held_out = d->open->games_read % HELD_OUT_SHARE == 0;
    return status;
}

bool bough_dataset_is_late(const dataset *d)
{
    return d->reading.deadline && bough_now() >= d->reading.deadline;
}

static bough_status count_file(dataset *d, dataset_file *f, bough_error *error)
{
    bool held_out;
    *f = (dataset_file){.data.is_own = d->reading.are_own, .least_hash = UINT64_MAX};
    bough_status status = open_file(d, f, error);
    while (!status &&
           !(status = bough_dataset_is_late(d) ? BOUGH_END : read_game(d, &held_out, error))) {
        cursor body = body_of(&d->block);
        uint64_t hash = hash_bytes(body.next, (size_t)(body.end - body.next));
        d->digest = mix(d->digest + hash);
        if (f->games_read <= GAMES_COMPARED)
            f->least_hash = min_u64(f->least_hash, hash);
        if (!d->reading.skims)
            status = dataset_examples(d, count_example, held_out ? &(data_totals){0} : &d->training,
                                      error);
    }
    if (status != BOUGH_END)
        return status;
    f->games = f->games_read;
    d->games += f->games;
    bough_data_note_damage(&f->data, d->options->on_note, d->options->user);
    return BOUGH_OK;
}

static void note_repeats(const dataset *d)
{
    const bough_training *o = d->options;
    for (uint32_t later = 1; later < o->data_count; later++)
        for (uint32_t i = 0; i < later && d->files[later].games; i++)
            if (d->files[i].least_hash == d->files[later].least_hash) {
                bough_note(o->on_note, o->user,
                           "%s repeats games of %s; give each run of self-play its own seed",
                           o->data[later], o->data[i]);
                break;
            }
}

bough_status bough_dataset_open(dataset *d, const bough_game *game, const bough_training *options,
                                const dataset_options *reading, budget *memory, bough_error *error)
{
    *d = (dataset){.options = options, .reading = *reading, .memory = memory};
    d->files = bough_budget_take(memory, sizeof *d->files * options->data_count);
    if (!d->files || !bough_replayer_create(&d->replayer, game, options->start, memory))
        return out_of_memory(error, "the files of games");
    bough_status status = BOUGH_OK;
    for (uint32_t i = 0; i < options->data_count && !status; i++)
        status = count_file(d, &d->files[i], error);
    if (!status && !reading->are_own)
        note_repeats(d);
    return status;
}

void bough_dataset_close(dataset *d)
{
    close_current(d);
    bough_budget_release(d->memory, d->files);
    bough_budget_release(d->memory, d->replayer.state);
    bough_buffer_release(d->memory, &d->block.bytes);
}

void bough_dataset_rewind(dataset *d)
{
    close_current(d);
    d->games_read = 0;
    for (uint32_t i = 0; i < d->options->data_count; i++)
        d->files[i] = (dataset_file){.data.is_own = d->reading.are_own, .games = d->files[i].games};
}

static double share_read(const dataset_file *f)
{
    return f->games ? (double)f->games_read / (double)f->games : 1;
}

static dataset_file *furthest_behind(const dataset *d)
{
    dataset_file *behind = d->files;
    for (dataset_file *f = behind + 1; f < d->files + d->options->data_count; f++)
        behind = share_read(f) < share_read(behind) ? f : behind;
    return behind;
}

bough_status bough_dataset_next(dataset *d, bool *held_out, bough_error *error)
{
    dataset_file *f = d->open;
    if (!f || f->games_read == f->games || f->games_read % GAMES_AT_A_TIME == 0)
        f = furthest_behind(d);
    if (f->games_read == f->games || bough_dataset_is_late(d))
        return BOUGH_END;
    bough_status status = open_file(d, f, error);
    if (status || (status = read_game(d, held_out, error)) != BOUGH_END)
        return status;
    return bough_fail(error, BOUGH_ERROR_INPUT, "%s has lost games since the training began",
                      f->data.file.path);
}
