/* The opponent that a user would write in an evening: alpha-beta with iterative deepening and the
 * game's own EVALUATE. It has no table, and orders nothing but the root, where the best move goes
 * first. */

enum { RIVAL_WIN = 1000000, RIVAL_DECIDED = RIVAL_WIN - 1000 };

typedef struct rival {
    double deadline;
    long nodes;
    bool is_late;
} rival;

static int rival_value(rival *r, const state *s, int depth, int alpha, int beta, int ply);

/* For whoever makes the move. */
static int rival_value_after(rival *r, const state *s, bough_move move, int depth, int alpha,
                             int beta, int ply)
{
    state after = *s;
    play(NULL, &after, move);
    if (player(NULL, &after) == player(NULL, s))
        return rival_value(r, &after, depth - 1, alpha, beta, ply + 1);
    return -rival_value(r, &after, depth - 1, -beta, -alpha, ply + 1);
}

static int rival_value(rival *r, const state *s, int depth, int alpha, int beta, int ply)
{
    bough_move list[MOST_MOVES];
    r->is_late |= ++r->nodes % 64 == 0 && now_ms() > r->deadline;
    int count = moves(NULL, s, list, MOST_MOVES);
    if (count == 0) {
        bough_score end = result(NULL, s, player(NULL, s));
        return ((end > 0) - (end < 0)) * (RIVAL_WIN - ply);
    }
    if (depth == 0)
        return EVALUATE(NULL, s, player(NULL, s));
    for (int i = 0; i < count && alpha < beta && !r->is_late; i++) {
        int value = rival_value_after(r, s, list[i], depth, alpha, beta, ply);
        alpha = value > alpha ? value : alpha;
    }
    return alpha;
}

static int rival_search(const state *s, double milliseconds, int deepest, bough_move *move)
{
    rival r = {.deadline = now_ms() + milliseconds};
    bough_move list[MOST_MOVES];
    int count = moves(NULL, s, list, MOST_MOVES);
    int best = 0;
    for (int depth = 1; depth <= deepest && abs(best) < RIVAL_DECIDED && !r.is_late; depth++) {
        best = -2 * RIVAL_WIN;
        for (int i = 0; i < count; i++) {
            bough_move tried = list[i];
            int value = rival_value_after(&r, s, tried, depth, best, 2 * RIVAL_WIN, 0);
            if (r.is_late || value <= best)
                continue;
            best = value;
            memmove(list + 1, list, sizeof tried * (size_t)i);
            list[0] = tried;
        }
    }
    *move = list[0];
    return best;
}

static int ask_rival(void *milliseconds, const bough_record *record, uint64_t seed,
                     bough_move *move)
{
    rival_search(bough_record_state(record), *(double *)milliseconds, 60, move);
    return 0;
}

/* Finds the first position of a random game that is won in three plies and no sooner. Returns the
 * time that the rival takes to see that, or 0 if the game has none. */
static double find_tactic(uint64_t seed, state *s)
{
    bough_move list[MOST_MOVES];
    *s = start;
    for (int count; (count = moves(NULL, s, list, MOST_MOVES));) {
        double began = now_ms();
        int value = rival_search(s, 1e9, 3, &(bough_move){0});
        if (value > RIVAL_DECIDED)
            return value == RIVAL_WIN - 3 ? now_ms() - began : 0;
        play(NULL, s, list[bough_random_below(&seed, (uint32_t)count)]);
        for (int more = 0; more < 2 && (count = moves(NULL, s, list, MOST_MOVES)); more++)
            play(NULL, s, list[bough_random_below(&seed, (uint32_t)count)]);
    }
    return 0;
}

/* Each position gets four times what the rival needs for it. A move counts if it wins in five
 * plies. */
static void measure_tactics(const bough_game *evaluated, int positions)
{
    bough_engine *engine;
    bough_record *record;
    int tried = 0;
    int played = 0;
    require(bough_record_create(evaluated, &start, NULL, &record, &error));
    require(bough_engine_create(evaluated, NULL, &engine, &error));
    for (uint64_t seed = 0; tried < positions && seed < 20 * (uint64_t)positions; seed++) {
        state s;
        double needed = find_tactic(seed, &s);
        bough_search search = {.size = sizeof search, .milliseconds = (uint32_t)ceil(4 * needed)};
        bough_line best = {.size = sizeof best};
        if (needed == 0)
            continue;
        bough_record_restart(record, &s);
        require(bough_engine_clear(engine, &error));
        require(bough_engine_search(engine, record, &search, &best, &error));
        bool wins = false;
        for (int depth = 3; depth <= 5 && !wins; depth += 2)
            wins = rival_value_after(&(rival){.deadline = now_ms() + 2000}, &s, best.move, depth,
                                     RIVAL_DECIDED, RIVAL_DECIDED + 1, 0) > RIVAL_DECIDED;
        tried++;
        played += wins;
    }
    printf("%d of %d\n", played, tried);
    bough_engine_destroy(engine);
    bough_record_destroy(record);
}

/* The words are a mode, GAMES and MS, and for `taught` the network's file. */
static void play_rival(char **words)
{
    bough_game evaluated = game;
    bough_match match = {.second_chooser = ask_rival, .user = &(double){strtod(words[2], NULL)}};
    evaluated.evaluate = EVALUATE;
    if (strcmp(words[0], "tactics") == 0)
        measure_tactics(&evaluated, (int)strtol(words[1], NULL, 10));
    else if (strcmp(words[0], "taught") == 0)
        play_taught(match, (char *[]){words[3], words[1], words[2]});
    else
        play_match(strcmp(words[0], "evaluate") == 0 ? &evaluated : &game, match, words[1],
                   words[2]);
}
