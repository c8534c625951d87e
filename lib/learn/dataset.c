#include "learn/dataset.h"

#include "base/system.h"

enum { HELD_OUT_SHARE = 16, GAMES_AT_A_TIME = 64, GAMES_COMPARED = 16 };

static void close_current(dataset *s)
{
    if (s->open)
        bough_file_close(&s->open->data.file);
    s->open = NULL;
}

static bough_status open_file(dataset *s, dataset_file *v, bough_error *error)
{
    if (s->open == v)
        return BOUGH_OK;
    close_current(s);
    s->open = v;
    bough_status status = bough_file_open(&v->data.file, s->options->data[v - s->files], error);
    return status ? status : bough_file_seek(&v->data.file, v->data.offset, error);
}

static bough_status read_game(dataset *s, bool *held_out, bough_error *error)
{
    bough_status status =
        bough_data_read(&s->open->data, s->replayer.game, &s->block, s->memory, error);
    s->open->games_read += !status;
    s->games_read += !status;
    *held_out = s->open->games_read % HELD_OUT_SHARE == 0;
    return status;
}

bool bough_dataset_is_late(const dataset *s)
{
    return s->reading.deadline && bough_now() >= s->reading.deadline;
}

static bough_status count_file(dataset *s, dataset_file *v, bough_error *error)
{
    bool held_out;
    *v = (dataset_file){.data.is_own = s->reading.are_own, .least_hash = UINT64_MAX};
    bough_status status = open_file(s, v, error);
    while (!status &&
           !(status = bough_dataset_is_late(s) ? BOUGH_END : read_game(s, &held_out, error))) {
        cursor body = body_of(&s->block);
        uint64_t hash = hash_bytes(body.next, (size_t)(body.end - body.next));
        s->digest = mix(s->digest + hash);
        if (v->games_read <= GAMES_COMPARED)
            v->least_hash = min_u64(v->least_hash, hash);
        if (!s->reading.skims)
            status = dataset_examples(s, count_example, held_out ? &(data_totals){0} : &s->training,
                                      error);
    }
    if (status != BOUGH_END)
        return status;
    v->games = v->games_read;
    s->games += v->games;
    bough_data_note_damage(&v->data, s->options->on_note, s->options->user);
    return BOUGH_OK;
}

static void note_repeats(const dataset *s)
{
    const bough_training *o = s->options;
    for (uint32_t later = 1; later < o->data_count; later++)
        for (uint32_t i = 0; i < later && s->files[later].games; i++)
            if (s->files[i].least_hash == s->files[later].least_hash) {
                bough_note(o->on_note, o->user,
                           "%s repeats games of %s; give each run of self-play its own seed",
                           o->data[later], o->data[i]);
                break;
            }
}

bough_status bough_dataset_open(dataset *s, const bough_game *game, const bough_training *options,
                                const dataset_options *reading, budget *memory, bough_error *error)
{
    *s = (dataset){.options = options, .reading = *reading, .memory = memory};
    s->files = bough_budget_take(memory, sizeof *s->files * options->data_count);
    if (!s->files || !bough_replayer_create(&s->replayer, game, options->start, memory))
        return out_of_memory(error, "the files of games");
    bough_status status = BOUGH_OK;
    for (uint32_t i = 0; i < options->data_count && !status; i++)
        status = count_file(s, &s->files[i], error);
    if (!status && !reading->are_own)
        note_repeats(s);
    return status;
}

void bough_dataset_close(dataset *s)
{
    close_current(s);
    bough_budget_release(s->memory, s->files);
    bough_budget_release(s->memory, s->replayer.state);
    bough_buffer_release(s->memory, &s->block.bytes);
}

void bough_dataset_rewind(dataset *s)
{
    close_current(s);
    s->games_read = 0;
    for (uint32_t i = 0; i < s->options->data_count; i++)
        s->files[i] = (dataset_file){.data.is_own = s->reading.are_own, .games = s->files[i].games};
}

static double share_read(const dataset_file *v)
{
    return v->games ? (double)v->games_read / (double)v->games : 1;
}

static dataset_file *furthest_behind(const dataset *s)
{
    dataset_file *behind = s->files;
    for (dataset_file *v = behind + 1; v < s->files + s->options->data_count; v++)
        behind = share_read(v) < share_read(behind) ? v : behind;
    return behind;
}

bough_status bough_dataset_next(dataset *s, bool *held_out, bough_error *error)
{
    dataset_file *v = s->open;
    if (!v || v->games_read == v->games || v->games_read % GAMES_AT_A_TIME == 0)
        v = furthest_behind(s);
    if (v->games_read == v->games || bough_dataset_is_late(s))
        return BOUGH_END;
    bough_status status = open_file(s, v, error);
    if (status || (status = read_game(s, held_out, error)) != BOUGH_END)
        return status;
    return bough_fail(error, BOUGH_ERROR_INPUT, "%s has lost games since the training began",
                      v->data.file.path);
}
