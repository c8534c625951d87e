#include "support/tangle.h"

#include <math.h>

enum { MEMO_SLOTS = 1 << 17, MOST_PROFILES = 729 /* three ways at six nodes */, ENDINGS = 3 };

typedef struct worths {
    double of[TANGLE_PLAYERS];
    bool is_ambiguous; /* somebody had to choose between equals that differ for the others */
} worths;

struct oracle {
    struct {
        uint64_t seed, position;
        worths worths;
    } memo[MEMO_SLOTS];
    uint64_t seed;
    int profile_count;
    worths by_profile[MOST_PROFILES][TANGLE_NODES];
};

static const tangle_node *node_of(void *user, const void *state)
{
    return &((const tangle *)user)->nodes[((const tangle_state *)state)->node];
}

static int moves(void *user, const void *state, bough_move *out, int capacity)
{
    for (int i = 0; i < node_of(user, state)->edge_count && i < capacity; i++)
        out[i] = (bough_move)i;
    return node_of(user, state)->edge_count;
}

static int play(void *user, void *state, bough_move move)
{
    const tangle *t = user;
    const tangle_node *from = node_of(user, state);
    tangle_state *s = state;
    REQUIRE(move < (bough_move)from->edge_count, "an illegal move was played");
    s->node = from->to[move];
    s->count = t->count_limit && t->nodes[s->node].stage == from->stage ? s->count + 1 : 0;
    return 0;
}

static int player(void *user, const void *state)
{
    return node_of(user, state)->player;
}

static bough_score evaluate(void *user, const void *state, int who)
{
    return node_of(user, state)->scores[who];
}

static bough_score result(void *user, const void *state, int who)
{
    return node_of(user, state)->edge_count ? 0 : evaluate(user, state, who);
}

static void chances(void *user, const void *state, const bough_move *outcomes, int count,
                    uint32_t *weights)
{
    for (int i = 0; i < count; i++)
        weights[i] = (uint32_t)node_of(user, state)->weights[outcomes[i]];
}

static int reversible_plies(void *user, const void *state)
{
    return ((const tangle_state *)state)->count;
}

static int over(void *user, const void *state)
{
    bool is_due = reversible_plies(user, state) >= ((const tangle *)user)->count_limit;
    return is_due && node_of(user, state)->edge_count ? BOUGH_DRAW_CLAIMABLE : BOUGH_GOES_ON;
}

static uint64_t key(void *user, const void *state)
{
    uint64_t node = (uint64_t)((const tangle_state *)state)->node;
    uint64_t seed = node - 0xd1342543de82ef95; /* the library's own mixing of the node's number */
    const uint64_t kinds[] = {node, node << 60, node << 32, -node, bough_random(&seed)};
    return kinds[((const tangle *)user)->key_kind];
}

static int draw(uint64_t *seed, int bound)
{
    return (int)bough_random_below(seed, (uint32_t)bound);
}

static void draw_node(tangle *t, int i, bool has_cycles, uint64_t *seed)
{
    tangle_node *n = &t->nodes[i];
    int players = (int)t->game.players;
    int first = i + 1;
    while (has_cycles && first > 0 && t->nodes[first - 1].stage == n->stage)
        first--;
    n->edge_count = i < TANGLE_NODES - ENDINGS ? 1 + draw(seed, TANGLE_EDGES) + (i == 0) : 0;
    n->edge_count -= n->edge_count > TANGLE_EDGES;
    n->player = n->edge_count && i && t->game.chances && !draw(seed, 3) ? BOUGH_CHANCE
                                                                        : draw(seed, players);
    for (int e = 0; e < n->edge_count; e++) {
        int end =
            draw(seed, 3) && first < TANGLE_NODES - ENDINGS ? TANGLE_NODES - ENDINGS : TANGLE_NODES;
        n->to[e] = first + draw(seed, end - first);
        n->weights[e] = draw(seed, 4) + (e == 0);
    }
    for (int who = 0; who < players; who++)
        n->scores[who] = players == 2 && who ? -n->scores[0] : draw(seed, 9) - 4;
}

void tangle_create(tangle *t, uint64_t seed)
{
    static struct oracle oracle;
    static const uint32_t players[] = {2, 2, 2, 2, 1, 3}, repetitions[] = {0, 2, 3};
    *t = (tangle){.oracle = &oracle};
    oracle.seed++;
    oracle.profile_count = 0;
    bough_game *game = &t->game;
    *game = (bough_game){.size = sizeof *game,
                         .state_size = sizeof(tangle_state),
                         .user = t,
                         .moves = moves,
                         .play = play,
                         .player = player,
                         .result = result,
                         .max_moves = TANGLE_EDGES,
                         .hint_slots = 4};
    game->players = players[draw(&seed, COUNT_OF(players))];
    game->repetitions = repetitions[draw(&seed, COUNT_OF(repetitions))];
    game->evaluate = draw(&seed, 2) ? evaluate : NULL;
    game->scale = 2 * draw(&seed, 2);
    game->chances = draw(&seed, 4) ? NULL : chances;
    t->counts_margin = !draw(&seed, 3) || (game->players != 2 && !game->evaluate);
    game->flags = (game->chances ? BOUGH_HAS_CHANCE : 0) |
                  (t->counts_margin ? BOUGH_MARGIN_COUNTS : BOUGH_ONLY_WINS_COUNT);
    t->key_kind = draw(&seed, 5);
    t->count_limit = draw(&seed, 2) * (2 + draw(&seed, 7));
    game->over = t->count_limit ? over : NULL;
    game->key = t->count_limit || draw(&seed, 4) ? key : NULL;
    game->reversible_plies = t->count_limit && draw(&seed, 3) ? reversible_plies : NULL;
    game->claim_plies = game->reversible_plies && draw(&seed, 3) ? (uint32_t)t->count_limit : 0;
    bool has_cycles = draw(&seed, 6);
    for (int i = 1; i < TANGLE_NODES; i++)
        t->nodes[i].stage = t->nodes[i - 1].stage + !draw(&seed, 6);
    for (int i = 0; i < TANGLE_NODES; i++)
        draw_node(t, i, has_cycles, &seed);
}

static worths rewards_at(const tangle *t, const tangle_node *n)
{
    worths w = {0};
    for (int who = 0; who < TANGLE_PLAYERS; who++)
        w.of[who] = t->counts_margin ? n->scores[who] : (n->scores[who] > 0) - (n->scores[who] < 0);
    return w;
}

static double chance_of(const tangle_node *n, int edge)
{
    double total = 0;
    for (int e = 0; e < n->edge_count; e++)
        total += n->weights[e];
    return n->weights[edge] / total;
}

static bool is_near(double a, double b)
{
    return fabs(a - b) < 1e-6;
}

static void choose(worths *best, const worths *other, int mover)
{
    bool is_ambiguous = best->is_ambiguous || other->is_ambiguous;
    for (int who = 0; who < TANGLE_PLAYERS && is_near(other->of[mover], best->of[mover]); who++)
        is_ambiguous |= !is_near(other->of[who], best->of[who]);
    *best = other->of[mover] > best->of[mover] ? *other : *best;
    best->is_ambiguous = is_ambiguous;
}

/* A game that a rule makes finite. `times` has two bits for each node's earlier visits. */
static worths play_out(tangle *t, tangle_state s, uint64_t times)
{
    const tangle_node *n = &t->nodes[s.node];
    if (!n->edge_count)
        return rewards_at(t, n);
    if ((t->count_limit && s.count >= t->count_limit) ||
        (t->game.repetitions && (times >> 2 * s.node & 3) + 1 >= t->game.repetitions))
        return (worths){0};
    uint64_t position = (times * 16 + (uint64_t)s.node) * 16 + (uint64_t)s.count;
    uint64_t slot = position * 0x9e3779b97f4a7c15 >> 47;
    struct oracle *o = t->oracle;
    if (o->memo[slot].seed == o->seed && o->memo[slot].position == position)
        return o->memo[slot].worths;
    worths best = {0};
    for (int e = 0; e < n->edge_count; e++) {
        tangle_state next = s;
        play(t, &next, (bough_move)e);
        worths after = play_out(t, next, times + (t->game.repetitions ? 1ULL << 2 * s.node : 0));
        for (int who = 0; who < TANGLE_PLAYERS && n->player == BOUGH_CHANCE; who++)
            best.of[who] += chance_of(n, e) * after.of[who];
        if (n->player == BOUGH_CHANCE)
            best.is_ambiguous |= after.is_ambiguous;
        else if (e == 0)
            best = after;
        else
            choose(&best, &after, n->player);
    }
    o->memo[slot].seed = o->seed;
    o->memo[slot].position = position;
    return o->memo[slot].worths = best;
}

static int ways_at(const tangle *t, int node)
{
    return t->nodes[node].player == BOUGH_CHANCE || !t->nodes[node].edge_count
               ? 1
               : t->nodes[node].edge_count;
}

/* A profile fixes a move at every node. Squaring its Markov chain shows where play ends. */
static void weigh_profile(const tangle *t, int profile, worths *out)
{
    double chain[TANGLE_NODES][TANGLE_NODES] = {0};
    for (int i = 0; i < TANGLE_NODES; profile /= ways_at(t, i++)) {
        const tangle_node *n = &t->nodes[i];
        chain[i][i] = !n->edge_count;
        for (int e = 0; e < n->edge_count; e++)
            chain[i][n->to[e]] +=
                n->player == BOUGH_CHANCE ? chance_of(n, e) : e == profile % ways_at(t, i);
    }
    for (int round = 0; round < (t->game.chances ? 22 : 4); round++) {
        double squared[TANGLE_NODES][TANGLE_NODES] = {0};
        for (int i = 0; i < TANGLE_NODES; i++)
            for (int j = 0; j < TANGLE_NODES; j++)
                for (int k = 0; k < TANGLE_NODES && chain[i][j] > 1e-100; k++)
                    squared[i][k] += chain[i][j] * chain[j][k];
        memcpy(chain, squared, sizeof chain);
    }
    memset(out, 0, sizeof *out * TANGLE_NODES);
    for (int i = 0; i < TANGLE_NODES; i++)
        for (int end = TANGLE_NODES - ENDINGS; end < TANGLE_NODES; end++)
            for (int who = 0; who < TANGLE_PLAYERS; who++)
                out[i].of[who] += chain[i][end] * rewards_at(t, &t->nodes[end]).of[who];
}

/* Whether nobody gains, from this node, by other moves of their own. */
static bool is_equilibrium(const tangle *t, int profile, int node)
{
    const struct oracle *o = t->oracle;
    for (int other = 0; other < o->profile_count; other++) {
        unsigned deviators = 0;
        for (int i = 0, a = profile, b = other; i < TANGLE_NODES;
             a /= ways_at(t, i), b /= ways_at(t, i++))
            deviators |= a % ways_at(t, i) != b % ways_at(t, i) ? 1U << t->nodes[i].player : 0;
        for (int who = 0; who < TANGLE_PLAYERS; who++)
            if (deviators == 1U << who &&
                o->by_profile[other][node].of[who] > o->by_profile[profile][node].of[who] + 1e-6)
                return false;
    }
    return true;
}

/* A game that may go on for ever, which is a draw. */
static bool some_equilibrium_gives(const tangle *t, int node, int who, double worth)
{
    struct oracle *o = t->oracle;
    if (!o->profile_count) {
        o->profile_count = 1;
        for (int i = 0; i < TANGLE_NODES; i++)
            o->profile_count *= ways_at(t, i);
        for (int profile = 0; profile < o->profile_count; profile++)
            weigh_profile(t, profile, o->by_profile[profile]);
    }
    for (int profile = 0; profile < o->profile_count; profile++)
        if (is_near(o->by_profile[profile][node].of[who], worth) &&
            is_equilibrium(t, profile, node))
            return true;
    return false;
}

bool tangle_allows(tangle *t, const bough_record *record, int who, double worth)
{
    const tangle_state *now = bough_record_state(record);
    if (!t->count_limit && !t->game.repetitions)
        return some_equilibrium_gives(t, now->node, who, worth);
    uint64_t times = 0;
    for (uint32_t ply = 0; t->game.repetitions && ply < bough_record_plies(record); ply++)
        times += 1ULL << 2 * ((const tangle_state *)bough_record_state_at(record, ply))->node;
    worths truth = play_out(t, *now, times);
    return truth.is_ambiguous || is_near(truth.of[who], worth);
}
