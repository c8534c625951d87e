/* Bough, given only a game's four rules, against a plain UCT that calls those rules directly. A
 * game in games/ defines `state`, `start`, MOST_MOVES and the rules, and then includes this.
 *
 *     GAMES MS [UCT_MS]             prints Bough's score
 *     speed                         prints the playouts a second of each
 *     learn FOLDER SECONDS          teaches it, with nothing but those rules
 *     taught FILE GAMES MS          prints that network's score against the untaught search
 *     duel FILE GAMES MS OTHER      the same against another network
 *     peer FILE GAMES MS            the same against the game's PEER, with what that spent
 *
 * A game that defines EVALUATE has these commands too:
 *
 *     pruning                       prints what pruning gains, with no hints
 *     evaluated GAMES MS            plays with the evaluation, against itself without
 *     rival rules GAMES MS          plays rival.h, with only the rules
 *     rival evaluate GAMES MS       the same with the evaluation
 *     rival taught GAMES MS FILE    the same with a network
 *     rival tactics POSITIONS 0     counts the wins in three plies that it plays
 *
 * Run it on the CPU clock. */
#include "bench/bench.h"
#include "bench/pruning.h"

#include <bough/module.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { POOL = 1 << 21, LONGEST_PATH = 256 };

typedef struct node {
    bough_move move;
    int first, count, visits, mover;
    float points;
} node;

static node pool[POOL];
static int used;

/* In random order. */
static void add_children(node *at, const state *s, uint64_t *seed)
{
    bough_move list[MOST_MOVES];
    at->first = used;
    at->count = moves(NULL, s, list, MOST_MOVES);
    for (int i = 0; i < at->count; i++) {
        int j = (int)bough_random_below(seed, (uint32_t)i + 1);
        pool[used + i] = pool[used + j];
        pool[used + j] = (node){.move = list[i], .mover = player(NULL, s)};
    }
    used += at->count;
}

static node *best_child(const node *at)
{
    node *pick = pool + at->first;
    float best = -1;
    float log_visits = logf((float)at->visits + 1);
    for (node *c = pick; c < pool + at->first + at->count; c++) {
        if (!c->visits)
            return c;
        float value = c->points / (float)c->visits + sqrtf(2 * log_visits / (float)c->visits);
        pick = value > best ? c : pick;
        best = value > best ? value : best;
    }
    return pick;
}

static void simulate(state s, uint64_t *seed)
{
    bough_move list[MOST_MOVES];
    node *path[LONGEST_PATH] = {pool};
    int length = 1;
    for (node *at = pool; (at == pool || at->visits) && length < LONGEST_PATH;
         path[length++] = at) {
        if (!at->first && used + MOST_MOVES <= POOL)
            add_children(at, &s, seed);
        if (!at->count)
            break;
        at = best_child(at);
        play(NULL, &s, at->move);
    }
    for (int count; (count = moves(NULL, &s, list, MOST_MOVES));)
        play(NULL, &s, list[bough_random_below(seed, (uint32_t)count)]);
    bough_score end = result(NULL, &s, 0);
    float points = (float)((end > 0) + (end >= 0)) / 2;
    while (length--) {
        path[length]->visits++;
        path[length]->points += path[length]->mover ? 1 - points : points;
    }
}

static int uct(void *milliseconds, const bough_record *record, uint64_t seed, bough_move *move)
{
    double deadline = now_ms() + *(double *)milliseconds;
    used = 1;
    pool[0] = (node){0};
    for (long n = 0; n % 32 || !n || now_ms() < deadline; n++)
        simulate(*(const state *)bough_record_state(record), &seed);
    const node *pick = pool + pool->first;
    for (const node *c = pick; c < pool + pool->first + pool->count; c++)
        pick = c->visits > pick->visits ? c : pick;
    *move = pick->move;
    return 0;
}

static const bough_game game = {.size = sizeof game,
                                .state_size = sizeof(state),
                                .moves = moves,
                                .play = play,
                                .player = player,
                                .result = result,
                                .max_moves = MOST_MOVES};

static void measure_speed(void)
{
    enum { TURNS = 50, MS = 10 };
    bough_search search = {.size = sizeof search,
                           .algorithm = BOUGH_MONTE_CARLO,
                           .milliseconds = MS,
                           .lines = BOUGH_MAX_LINES};
    bough_line line = {.size = sizeof line};
    bough_record *record;
    bough_engine *engine;
    double ours = 0;
    double theirs = 0;
    require(bough_record_create(&game, &start, NULL, &record, &error));
    require(bough_engine_create(&game, NULL, &engine, &error));
    for (uint64_t turn = 0; turn < TURNS; turn++) {
        require(bough_engine_clear(engine, &error));
        require(bough_engine_search(engine, record, &search, NULL, &error));
        for (uint32_t rank = 0; bough_engine_line(engine, rank, &line); rank++)
            ours += (double)line.visits;
        uct(&(double){MS}, record, turn, &line.move);
        theirs += pool->visits;
    }
    printf("%.0f playouts a second, UCT %.0f: %.2f times\n", ours * 1e3 / TURNS / MS,
           theirs * 1e3 / TURNS / MS, ours / theirs);
    bough_engine_destroy(engine);
    bough_record_destroy(record);
}

static void print_note(void *user, const char *note)
{
    fprintf(stderr, "%s\n", note);
}

static void learn(const char *folder, double seconds)
{
    bough_learning learning = {
        .size = sizeof learning, .folder = folder, .seconds = seconds, .on_note = print_note};
    require(bough_learn(&game, &start, &learning, &error));
}

static void play_match(const bough_game *rules, bough_match match, const char *games,
                       const char *milliseconds)
{
    bough_search search = {.size = sizeof search,
                           .milliseconds = (uint32_t)strtoul(milliseconds, NULL, 10)};
    bough_match_result r = {.size = sizeof r};
    match.size = sizeof match;
    match.games = (uint32_t)strtoul(games, NULL, 10);
    match.first = match.second = &search;
    match.random_plies = match.random_plies ? match.random_plies : 2;
    require(bough_play_match(rules, &start, &match, &r, &error));
    printf("%.1f%% (+%u =%u -%u)\n", 100 * r.score, r.wins, r.draws, r.losses);
}

static void play_taught(bough_match match, char **arguments)
{
    bough_network *network;
    require(bough_network_from_file(&game, arguments[0], NULL, &network, &error));
    bough_engine_options taught = {.size = sizeof taught, .network = network};
    match.first_engine = &taught;
    play_match(&game, match, arguments[1], arguments[2]);
    bough_network_destroy(network);
}

static void play_duel(char **arguments)
{
    bough_network *other;
    require(bough_network_from_file(&game, arguments[3], NULL, &other, &error));
    bough_engine_options second = {.size = sizeof second, .network = other};
    play_taught((bough_match){.second_engine = &second, .random_plies = 4}, arguments);
    bough_network_destroy(other);
}

#ifdef PEER
static void play_peer(char **arguments)
{
    peer p = {.milliseconds = (uint32_t)strtoul(arguments[2], NULL, 10)};
    struct timespec spent;
    start_peer(&p, PEER);
    play_taught((bough_match){.random_plies = 4, .second_chooser = ask_peer, .user = &p},
                arguments);
    syscall(SYS_clock_gettime, p.clock, &spent); /* past the preloaded clock */
    printf("the peer took %.1f ms a move\n",
           ((double)spent.tv_sec * 1e3 + (double)spent.tv_nsec / 1e6) / (double)p.moves);
}
#endif

#ifdef EVALUATE
#include "bench/rival.h"
#endif

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "speed") == 0)
        return measure_speed(), 0;
#ifdef EVALUATE
    bough_game evaluated = game;
    evaluated.evaluate = EVALUATE;
    if (argc == 2 && strcmp(argv[1], "pruning") == 0)
        return measure_pruning(&evaluated, &start);
    if (argc >= 5 && strcmp(argv[1], "rival") == 0)
        return play_rival(argv + 2), 0;
    if (argc == 4 && strcmp(argv[1], "evaluated") == 0)
        return play_match(&evaluated, (bough_match){.second_game = &game}, argv[2], argv[3]), 0;
#endif
    if (argc == 4 && strcmp(argv[1], "learn") == 0)
        return learn(argv[2], strtod(argv[3], NULL)), 0;
    if (argc == 5 && strcmp(argv[1], "taught") == 0)
        return play_taught((bough_match){0}, argv + 2), 0;
    if (argc == 6 && strcmp(argv[1], "duel") == 0)
        return play_duel(argv + 2), 0;
#ifdef PEER
    if (argc == 5 && strcmp(argv[1], "peer") == 0)
        return play_peer(argv + 2), 0;
#endif
    if (argc < 3)
        return fputs("Usage: arena-GAME GAMES MS [UCT_MS]; arena.h has more\n", stderr), 2;
    double their_ms = strtod(argv[argc > 3 ? 3 : 2], NULL);
    require(bough_check_game(
        &game, &start, &(bough_game_check){.size = sizeof(bough_game_check), .games = 3}, &error));
    play_match(&game, (bough_match){.second_chooser = uct, .user = &their_ms}, argv[1], argv[2]);
    return 0;
}
