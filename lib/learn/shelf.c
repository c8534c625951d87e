#include "learn/shelf.h"

#include "base/system.h"

enum { HELD_OUT_SHARE = 16, GAMES_AT_A_TIME = 64, GAMES_COMPARED = 16 };

static void put_back(shelf *s)
{
    if (s->open)
        bough_file_close(&s->open->data.file);
    s->open = NULL;
}

static bough_status take_down(shelf *s, volume *v, bough_error *error)
{
    if (s->open == v)
        return BOUGH_OK;
    put_back(s);
    s->open = v;
    bough_status status = bough_file_open(&v->data.file, s->options->data[v - s->volumes], error);
    return status ? status : bough_file_seek(&v->data.file, v->data.offset, error);
}

static bough_status read_game(shelf *s, bool *held_out, bough_error *error)
{
    bough_status status =
        bough_data_read(&s->open->data, s->replayer.game, &s->block, s->memory, error);
    s->open->games_read += !status;
    s->games_read += !status;
    *held_out = s->open->games_read % HELD_OUT_SHARE == 0;
    return status;
}

bool bough_shelf_is_late(const shelf *s)
{
    return s->manner.deadline && bough_now() >= s->manner.deadline;
}

static bough_status count_volume(shelf *s, volume *v, bough_error *error)
{
    bool held_out;
    *v = (volume){.data.is_own = s->manner.are_own, .least_hash = UINT64_MAX};
    bough_status status = take_down(s, v, error);
    while (!status &&
           !(status = bough_shelf_is_late(s) ? BOUGH_END : read_game(s, &held_out, error))) {
        cursor body = body_of(&s->block);
        uint64_t hash = hash_bytes(body.next, (size_t)(body.end - body.next));
        s->digest = mix(s->digest + hash);
        if (v->games_read <= GAMES_COMPARED)
            v->least_hash = min_u64(v->least_hash, hash);
        if (!s->manner.skims)
            status =
                shelf_examples(s, count_example, held_out ? &(census){0} : &s->training, error);
    }
    if (status != BOUGH_END)
        return status;
    v->games = v->games_read;
    s->games += v->games;
    bough_data_note_damage(&v->data, s->options->on_note, s->options->user);
    return BOUGH_OK;
}

static void note_repeats(const shelf *s)
{
    const bough_training *o = s->options;
    for (uint32_t later = 1; later < o->data_count; later++)
        for (uint32_t i = 0; i < later && s->volumes[later].games; i++)
            if (s->volumes[i].least_hash == s->volumes[later].least_hash) {
                bough_note(o->on_note, o->user,
                           "%s repeats games of %s; give each run of self-play its own seed",
                           o->data[later], o->data[i]);
                break;
            }
}

bough_status bough_shelf_open(shelf *s, const bough_game *game, const bough_training *options,
                              const shelf_manner *manner, budget *memory, bough_error *error)
{
    *s = (shelf){.options = options, .manner = *manner, .memory = memory};
    s->volumes = bough_budget_take(memory, sizeof *s->volumes * options->data_count);
    if (!s->volumes || !bough_replayer_create(&s->replayer, game, options->start, memory))
        return out_of_memory(error, "the files of games");
    bough_status status = BOUGH_OK;
    for (uint32_t i = 0; i < options->data_count && !status; i++)
        status = count_volume(s, &s->volumes[i], error);
    if (!status && !manner->are_own)
        note_repeats(s);
    return status;
}

void bough_shelf_close(shelf *s)
{
    put_back(s);
    bough_budget_release(s->memory, s->volumes);
    bough_budget_release(s->memory, s->replayer.state);
    bough_buffer_release(s->memory, &s->block.bytes);
}

void bough_shelf_rewind(shelf *s)
{
    put_back(s);
    s->games_read = 0;
    for (uint32_t i = 0; i < s->options->data_count; i++)
        s->volumes[i] = (volume){.data.is_own = s->manner.are_own, .games = s->volumes[i].games};
}

static double share_read(const volume *v)
{
    return v->games ? (double)v->games_read / (double)v->games : 1;
}

static volume *furthest_behind(const shelf *s)
{
    volume *behind = s->volumes;
    for (volume *v = behind + 1; v < s->volumes + s->options->data_count; v++)
        behind = share_read(v) < share_read(behind) ? v : behind;
    return behind;
}

bough_status bough_shelf_next(shelf *s, bool *held_out, bough_error *error)
{
    volume *v = s->open;
    if (!v || v->games_read == v->games || v->games_read % GAMES_AT_A_TIME == 0)
        v = furthest_behind(s);
    if (v->games_read == v->games || bough_shelf_is_late(s))
        return BOUGH_END;
    bough_status status = take_down(s, v, error);
    if (status || (status = read_game(s, held_out, error)) != BOUGH_END)
        return status;
    return bough_fail(error, BOUGH_ERROR_INPUT, "%s has lost games since the training began",
                      v->data.file.path);
}
