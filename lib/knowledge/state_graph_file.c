/* A state graph as a file: each state's identity, distance and values, in the order of the
 * identities.
 */
#include "knowledge/state_graph.h"

#include <math.h>
#include <stdlib.h>

enum { DISTANCE_AT = 8, VALUES_AT = 12, KEY_BYTES = 12 };

/* A node with room for its values. */
typedef union full_graph_node {
    graph_node graph_node;
    char room[sizeof(graph_node) + sizeof(double) * BOUGH_MAX_PLAYERS];
} full_graph_node;

static size_t entry_bytes(const bough_game *game)
{
    return VALUES_AT + sizeof(double) * (size_t)values_kept(game);
}

/* It tells apart some games that have no names. */
static void write_key(unsigned char key[KEY_BYTES], const bough_game *game)
{
    put_number(put_number(put_number(key, game->state_size, 4), game->players, 4),
               game->flags & ~(uint32_t)BOUGH_ONLY_WINS_COUNT, 4);
}

static double value_in(const unsigned char *entry, int player)
{
    return double_at(entry + VALUES_AT + sizeof(double) * (size_t)player);
}

static int compare_entries(const void *a, const void *b)
{
    return (little_endian_word(a) > little_endian_word(b)) -
           (little_endian_word(a) < little_endian_word(b));
}

static unsigned char *put_node(unsigned char *out, const bough_game *game, const graph_node *n)
{
    out = put_number(put_word(out, n->identity), n->distance, 4);
    for (int player = 0; player < values_kept(game); player++)
        out = put_double(out, n->values[player]);
    return out;
}

static void tally_node(summary *sum, const bough_game *game, const graph_node *n)
{
    bough_entry entry;
    bough_describe_node(game, n, &entry);
    if (n->player != BOUGH_CHANCE)
        count_result(sum, entry.expected[n->player], entry.verdict ? entry.distance : 0, 1);
}

/* An entry is smaller than its node, so writing stays behind reading. */
bough_status bough_state_graph_write(state_graph *g, uint64_t fingerprint, const char *path,
                                     bough_error *error)
{
    const bough_game *game = g->game;
    unsigned char key[KEY_BYTES];
    unsigned char *out = (unsigned char *)g->nodes;
    database_file f = {.summary = {.name = WHOLE_GAME,
                                   .count = g->count,
                                   .start = graph_node_at(g, 0)->identity,
                                   .fingerprint = fingerprint},
                       .key = key,
                       .key_size = sizeof key,
                       .body = out,
                       .body_size = entry_bytes(game) * g->count};
    write_key(key, game);
    for (uint32_t i = 0; i < g->count; i++) {
        full_graph_node copy;
        memcpy(&copy, graph_node_at(g, i),
               sizeof(graph_node) + sizeof(double) * (size_t)values_kept(game));
        tally_node(&f.summary, game, &copy.graph_node);
        out = put_node(out, game, &copy.graph_node);
    }
    qsort(g->nodes, g->count, entry_bytes(game), compare_entries);
    return bough_database_file_write(&f, path, game, error);
}

/* Version 1 could hold a passing overestimate on a cycle. That shows as a value which no play that
 * keeps it ever collects. */
static bough_status check_cycles(const database_file *f, const bough_game *game, bough_error *error)
{
    bough_status status = f->body_size ? fetch_bytes(f, 0, f->body_size - 1, error) : BOUGH_OK;
    for (size_t at = 0; at < f->body_size && !status; at += entry_bytes(game))
        for (int i = 0; i < values_kept(game) && !status; i++)
            if (get_number(f->body + at + DISTANCE_AT, 4) == ENDLESS &&
                fabs(value_in(f->body + at, i)) > 1e-9)
                status = bough_database_file_disagrees(f, error);
    return status;
}

bough_status bough_state_graph_check_file(const database_file *f, const bough_game *game,
                                          bough_error *error)
{
    unsigned char key[KEY_BYTES];
    write_key(key, game);
    if (strcmp(f->summary.name, WHOLE_GAME) != 0 || f->key_size != sizeof key ||
        memcmp(f->key, key, sizeof key) != 0 || bough_state_graph_obstacle(game))
        return bough_fail(error, BOUGH_ERROR_INPUT,
                          "%s is for another game: one with other states, players or flags",
                          f->path);
    bool fits =
        f->summary.count <= UINT32_MAX && f->summary.count * entry_bytes(game) == f->body_size;
    if (!fits)
        return bough_database_file_damaged(f, error);
    bool may_be_wrong = !f->summary.fingerprint && (has_chance(game) || game->players > 2);
    return may_be_wrong ? check_cycles(f, game, error) : BOUGH_OK;
}

static bough_status describe(const database_file *f, const unsigned char *bytes,
                             const bough_game *game, const void *state, bough_entry *entry,
                             bough_error *error)
{
    full_graph_node s = {.graph_node.distance = get_number(bytes + DISTANCE_AT, 4)};
    bool is_sane = s.graph_node.distance <= ENDLESS;
    for (int i = 0; i < values_kept(game); i++) {
        s.graph_node.values[i] = value_in(bytes, i);
        is_sane &=
            fabs(s.graph_node.values[i]) <= (counts_margin(game) ? BOUGH_SCORE_MAX : 1) + 1e-6;
    }
    int player;
    bough_status status = bough_game_mover(game, state, &player, error);
    s.graph_node.player = (uint8_t)player;
    bough_describe_node(game, &s.graph_node, entry);
    return is_sane ? status : bough_database_file_damaged(f, error);
}

bough_status bough_state_graph_read(const database_file *f, const bough_game *game,
                                    const void *state, bough_entry *entry, bough_error *error)
{
    const unsigned char *bytes;
    bough_status status =
        bough_database_file_find(f, identity_of(game, state), entry_bytes(game), &bytes, error);
    return status ? status : describe(f, bytes, game, state, entry, error);
}
