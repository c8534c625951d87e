/* The contracts of chance and of hidden information, and the commonest way round them: a `play`
 * that rolls its own dice from a seed in the state, which lets a search foresee every roll. */
#include "check/game.h"

enum { FEWEST_SIGHTINGS = 32, FEWEST_VALUES = 8, FEWEST_FLIPS = 10, FEWEST_PROOFS = 4 };

static bool check_chances(checker *c)
{
    const bough_game *game = &c->game;
    uint32_t *again = c->weights + game->max_moves;
    if (weigh_outcomes(game, c->state, c->moves, c->count, c->weights) == 0)
        return !bough_game_bad_weights(&c->fault);
    memset(again, 0xff, sizeof *again * (size_t)c->count);
    game->chances(game->user, c->state, c->moves, c->count, again);
    return memcmp(c->weights, again, sizeof *again * (size_t)c->count) == 0 ||
           BROKEN(c, "chances() left a weight unfilled, or gave two answers for one state");
}

static bool redeal_into(checker *c, void *copy, int viewer, uint64_t seed)
{
    memcpy(copy, c->state, c->game.state_size);
    int code = c->game.redeal(c->game.user, copy, viewer, seed);
    return code >= 0 || !bough_game_bad_return("redeal", code, &c->fault);
}

static bool has_same_moves(checker *c, const void *state)
{
    int count;
    bough_game_list_moves(&c->game, state, c->other_moves, &count, NULL);
    for (int i = 0; i < count; i++)
        if (find_move(c->moves, c->count, c->other_moves[i]) < 0)
            return false;
    return count == c->count;
}

/* `child` is one deal, which looks to the mover like the state itself. */
static bool check_second_deal(checker *c, uint64_t seed)
{
    const bough_game *game = &c->game;
    if (!redeal_into(c, c->twin, c->player, seed + 1))
        return false;
    game->redeal(game->user, c->child, c->player, seed + 1);
    return state_key(game, c->child) == state_key(game, c->twin) ||
           BROKEN(c, "redeal() depends on how the hidden cards lay; sort them before shuffling");
}

/* A search redeals only for the player who is to move. */
static bool check_redeal(checker *c)
{
    const bough_game *game = &c->game;
    uint64_t seed = mix(c->keys[c->ply] + c->ply);
    if (!redeal_into(c, c->child, c->player, seed) || !redeal_into(c, c->twin, c->player, seed))
        return false;
    if (state_key(game, c->child) != state_key(game, c->twin))
        return BROKEN(c, "redeal() made two states from one seed; take all its randomness from "
                         "that seed, with bough_random");
    if (game->player(game->user, c->child) != c->player ||
        (game->over && game->over(game->user, c->child)) || !has_same_moves(c, c->child))
        return BROKEN(
            c,
            "redeal() changed what player %d can do; leave the viewer's own cards and all "
            "that is public as they are, and deal only the rest",
            c->player);
    return check_second_deal(c, seed);
}

/* The weights of one list of moves, in a state that looks to the mover like the real one. */
static bool has_same_priors(checker *c, const void *state)
{
    uint32_t *again = c->weights + c->game.max_moves;
    if (!c->game.priors)
        return true;
    memset(again, 0, sizeof *again * (size_t)c->count);
    c->game.priors(c->game.user, state, c->moves, c->count, again);
    return memcmp(c->weights, again, sizeof *again * (size_t)c->count) == 0;
}

static bool check_priors(checker *c)
{
    uint32_t any = 0;
    memset(c->weights, 0, sizeof *c->weights * (size_t)c->count);
    c->game.priors(c->game.user, c->state, c->moves, c->count, c->weights);
    for (int i = 0; i < c->count; i++)
        any |= c->weights[i];
    if (!any)
        return !bough_game_bad_priors(&c->fault);
    if (!has_same_priors(c, c->state))
        return BROKEN(c, "priors() gave two answers for one state");
    if (c->game.redeal && !redeal_into(c, c->child, c->player, c->keys[c->ply]))
        return false;
    return !c->game.redeal || has_same_priors(c, c->child) ||
           BROKEN(c, "priors() looks at cards that are hidden from player %d", c->player);
}

/* Makes `twin` the round so far with other choices. False if that went another way. */
static bool replay_round(checker *c, int plies)
{
    const bough_game *game = &c->game;
    uint64_t seed = c->keys[c->ply];
    int count;
    bough_move move;
    memcpy(c->twin, c->round_state, game->state_size);
    while (plies-- > 0)
        if (bough_game_open_moves(game, c->twin, c->other_moves, &count, NULL) || count == 0 ||
            bough_game_draw_move(game, c->twin, c->other_moves, count, c->weights + game->max_moves,
                                 &seed, &move, NULL) ||
            game->play(game->user, c->twin, move) < 0)
            return false;
    return game->player(game->user, c->twin) == c->player && has_same_moves(c, c->twin);
}

static bool check_secret_plies(checker *c)
{
    int plies = c->game.secret_plies(c->game.user, c->state);
    int expected = c->ply ? c->secret_plies + 1 : 0;
    if ((c->secret_plies = plies) == 0)
        memcpy(c->round_state, c->state, c->game.state_size);
    if (plies == 0)
        return true;
    if (plies != expected || plies > BOUGH_MAX_DEPTH / 2)
        return BROKEN(c,
                      "secret_plies() returned %d; it must be 0, or else count the %d plies since "
                      "it last was",
                      plies, expected);
    if (!replay_round(c, plies))
        return BROKEN(c,
                      "secret_plies() hides the last %d plies, but other choices there change %s; "
                      "until the round's last choice, play() must only note each one",
                      plies,
                      c->game.player(c->game.user, c->twin) == c->player ? "the legal moves"
                                                                         : "who moves");
    return c->player == BOUGH_CHANCE || has_same_priors(c, c->twin) ||
           BROKEN(c, "priors() looks at choices that secret_plies() hides");
}

bool bough_check_luck(checker *c)
{
    const bough_game *game = &c->game;
    if (c->finished)
        return true;
    if (c->player == BOUGH_CHANCE
            ? game->chances && !check_chances(c)
            : (game->redeal && !check_redeal(c)) || (game->priors && !check_priors(c)))
        return false;
    return !game->secret_plies || check_secret_plies(c);
}

static uint32_t word_at(const void *state, size_t index)
{
    uint32_t word;
    memcpy(&word, (const char *)state + sizeof word * index, sizeof word);
    return word;
}

/* A seed's next value looks random, and yet follows from its last, whatever the position. */
static bool acts_like_a_seed(const word_habits *h)
{
    return h->sightings >= FEWEST_SIGHTINGS && h->values >= FEWEST_VALUES &&
           2 * h->agreements >= h->sightings && h->flips >= FEWEST_FLIPS * h->changes;
}

static void observe(checker *c, size_t index, uint32_t before, uint32_t after)
{
    word_habits *h = &c->habits[index];
    uint64_t name = mix((uint64_t)index << 32 | before);
    word_change *seen = &c->changes[name % REMEMBERED_KEYS];
    h->changes++;
    h->flips += (uint64_t)count_bits(before ^ after);
    if (seen->name != name) {
        *seen = (word_change){name, c->keys[c->ply], after, false};
    } else if (seen->position != c->keys[c->ply]) {
        h->sightings++;
        h->agreements += seen->after == after;
        h->values += !seen->counted;
        seen->counted = true;
    }
}

/* Whether the move ends otherwise, in the rest of the state, with the word's next value put in. */
static bool decides_the_move(checker *c, size_t index, bough_move move)
{
    size_t size = c->game.state_size;
    memcpy(c->twin, c->state, size);
    memcpy((char *)c->twin + 4 * index, (const char *)c->child + 4 * index, 4);
    if (!has_same_moves(c, c->twin))
        return false;
    c->game.play(c->game.user, c->twin, move);
    for (size_t other = 0; other < watched_words(&c->game); other++)
        if (acts_like_a_seed(&c->habits[other]))
            memcpy((char *)c->twin + 4 * other, (const char *)c->child + 4 * other, 4);
    return memcmp(c->twin, c->child, size) != 0 &&
           (!c->game.key || state_key(&c->game, c->twin) != state_key(&c->game, c->child));
}

/* A seed that `redeal` draws anew is a hidden card like any other. */
bool bough_check_for_a_seed(checker *c, bough_move move)
{
    for (size_t index = 0; !c->game.redeal && index < watched_words(&c->game); index++) {
        word_habits *h = &c->habits[index];
        if (word_at(c->state, index) == word_at(c->child, index))
            continue;
        observe(c, index, word_at(c->state, index), word_at(c->child, index));
        if (acts_like_a_seed(h) && decides_the_move(c, index, move) && ++h->proofs >= FEWEST_PROOFS)
            return BROKEN(
                c,
                "play() rolls its own dice from a seed at byte %zu of the state, so a search "
                "would foresee every roll; " HOW_TO_ROLL,
                4 * index);
    }
    return true;
}
