#include "learn/samples.h"

typedef struct place {
    size_t offset; /* in its buffer */
    int asker;     /* whose reward the sample is to tell */
    bool explored;
} place;

static size_t sample_bytes(size_t numbers)
{
    return round_up(sizeof(sample) + sizeof(uint16_t) * numbers, sizeof(float));
}

static size_t numbers_in(const sample *s)
{
    return (size_t)s->counts[0] + s->counts[1] + s->move_count;
}

static int list_bits(const uint64_t *planes, size_t plane_count, uint16_t *out)
{
    int count = 0;
    for (size_t plane = 0; plane < plane_count; plane++)
        for (uint64_t bits = planes[plane]; bits; bits &= bits - 1)
            out[count++] = (uint16_t)(plane * PLANE_BITS + (size_t)__builtin_ctzll(bits));
    return count;
}

static int list_digits(const model *m, const unsigned char *state, uint16_t *out)
{
    const shape *s = &m->shape;
    int count = 0;
    for (size_t byte = 0; byte < s->input_size; byte++)
        for (int shift = 0; shift < 8; shift += s->digit_bits) {
            out[count] = digit_feature(s, byte, shift, state[byte] ^ m->start[byte]);
            count += out[count] % (1 << s->digit_bits) != 0;
        }
    return count;
}

/* Returns the count, or -1 for a bad answer. */
static int list_features(const sampler *s, const example *e, int player, uint16_t *out)
{
    const shape *form = &s->model->shape;
    uint64_t planes[MAX_PLANES];
    if (e->planes)
        return list_bits(e->planes[player], form->input_size, out);
    if (form->inputs == FROM_BYTES)
        return list_digits(s->model, e->state, out);
    if (form->inputs == FROM_LISTS)
        return bough_ask_features(s->game, e->state, player, out);
    s->game->planes(s->game->user, e->state, player, planes);
    return list_bits(planes, form->input_size, out);
}

/* The favourites go first, and their shares with them. */
static void list_move_slots(example *e, sample *out)
{
    uint16_t *slots = out->numbers + numbers_in(out);
    for (int i = 0, placed = 0; i < e->annotation.share_count; i++) {
        int at = find_move(e->moves, e->count, e->annotation.top_moves[i]);
        if (at < placed)
            continue;
        e->moves[at] = e->moves[placed];
        e->moves[placed] = e->annotation.top_moves[i];
        out->shares[placed++] = e->annotation.shares[i];
    }
    for (int i = 0; i < e->count; i++)
        slots[i] = move_slot(e->mover, e->moves[i]);
    out->earlier = move_slot(e->mover, e->moves[e->count]);
    out->move_count = (uint16_t)e->count;
}

static bough_status add_sample(sampler *s, example *e, int asker, bough_error *error)
{
    const shape *form = &s->model->shape;
    sample_buffer *h = s->filling;
    if (!buffer_fit(s->memory, &h->samples,
                    h->size + sample_bytes(2 * most_active_features(form) + (size_t)e->count)) ||
        !buffer_fit(s->memory, &h->order, sizeof(sample *) * (h->count + 1)) ||
        !buffer_fit(s->memory, &s->places, sizeof(place) * (s->place_count + 1)))
        return out_of_memory(error, "the positions of a game");
    sample *made = (sample *)((char *)h->samples.data + h->size);
    *made = (sample){.target = asker == e->mover ? e->expected : NOT_SCORED,
                     .head = (uint16_t)head_of(form, e->mover, asker)};
    for (int side = 0; side < (int)form->sides; side++) {
        int count = list_features(s, e, asker ^ side, made->numbers + made->counts[0]);
        if (count < 0)
            return bough_bad_features(s->game, error);
        made->counts[side] = (uint16_t)count;
    }
    if (form->has_policy && asker == e->mover && e->count > 1)
        list_move_slots(e, made);
    ((place *)s->places.data)[s->place_count++] = (place){h->size, asker, e->annotation.explored};
    h->size += sample_bytes(numbers_in(made));
    h->count++;
    return BOUGH_OK;
}

/* Each time that a position is read, it is seen from a random one of its sides. */
static void mirror(sampler *s, example *e)
{
    const bough_game *game = s->game;
    int symmetry =
        e->state && game->mirror ? (int)bough_random_below(&s->seed, game->symmetries + 1) : 0;
    if (!symmetry)
        return;
    bool moves_matter = s->model->shape.has_policy && e->mover != BOUGH_CHANCE;
    int places[MOST_SHARES];
    for (int i = 0; i < e->annotation.share_count; i++)
        places[i] = find_move(e->moves, e->count, e->annotation.top_moves[i]);
    game->mirror(game->user, symmetry, e->state, e->moves, moves_matter ? e->count + 1 : 0);
    for (int i = 0; i < e->annotation.share_count; i++)
        e->annotation.top_moves[i] = e->moves[places[i]];
}

static bough_status add_example(void *user, example *e, bough_error *error)
{
    sampler *s = user;
    if (e->planes && s->model->shape.inputs != FROM_PLANES)
        return bad_argument(
            error, "self-play data of version 1 can teach only a network that sees planes");
    memcpy(s->rewards, e->rewards, sizeof s->rewards);
    mirror(s, e);
    if (s->game->players == 2)
        return add_sample(s, e, asker_of_two(e->mover), error);
    bough_status status = BOUGH_OK;
    for (int asker = 0; asker < (int)s->game->players && !status; asker++)
        status = add_sample(s, e, asker, error);
    return status;
}

/* TD(lambda): a score is mixed with the scores after it, which saw further, and then with the
 * result. What followed a move that only explored says nothing of the positions before it. */
static void find_targets(const sampler *s)
{
    float later[BOUGH_MAX_PLAYERS];
    float unit = s->model->unit ? (float)s->model->unit : 1;
    memcpy(later, s->rewards, sizeof later);
    for (size_t i = s->place_count; i-- > 0;) {
        const place *at = (const place *)s->places.data + i;
        sample *made = (sample *)((char *)s->filling->samples.data + at->offset);
        float *own = &later[at->asker];
        if (made->target != NOT_SCORED)
            *own = made->target + (at->explored ? 0 : s->td_lambda * (*own - made->target));
        if (s->game->players == 2)
            later[!at->asker] = -*own;
        made->target = (*own + s->result_share * (s->rewards[at->asker] - *own)) / unit;
    }
}

bough_status bough_add_samples(sampler *s, const dataset *from, sample_buffer *to,
                               bough_error *error)
{
    s->filling = to;
    s->place_count = 0;
    bough_status status = dataset_examples(from, add_example, s, error);
    if (!status)
        find_targets(s);
    return status;
}

const sample **bough_shuffle(const sample_buffer *h, uint64_t *seed)
{
    const sample **order = h->order.data;
    const char *next = h->samples.data;
    for (size_t i = 0; i < h->count; i++) {
        const sample *s = (const sample *)next;
        size_t other = bough_random(seed) % (i + 1);
        order[i] = other < i ? order[other] : s;
        order[other] = s;
        next += sample_bytes(numbers_in(s));
    }
    return order;
}
