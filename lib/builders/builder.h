/* Builds a database by retrograde analysis: from the ends of the game backwards, one ply of
 * distance at a time.
 *
 * Slices that lead to each other are a group, and are solved together once all others that they
 * lead to are built. The builder finds these relations by playing the moves, and the way back by
 * noting them all, so a game need describe neither. */
#ifndef LIB_BUILDERS_BUILDER_H
#define LIB_BUILDERS_BUILDER_H

#include "knowledge/database.h"

#define OUTSIDE UINT64_MAX

enum { NO_DTM = INT16_MIN }; /* worse than any */

typedef struct builder builder;
typedef struct scanner scanner;

/* What is done with one position of a slice. */
typedef bough_status position_job(scanner *s, const slice *in, uint64_t number, bough_error *error);

/* One thread's view of a position. */
struct scanner {
    _Alignas(CACHE_LINE) builder *builder;
    void *state, *child;
    bough_move *moves;

    int weight;                 /* the positions that it stands for; 0 if it is none */
    distance_to_mate best_exit; /* of the moves that leave the group, or of the game's end */
    uint64_t *links;            /* the other moves: twice the node, plus 1 if the turn changes */
    int link_count;
    slice *missing; /* that a move led to, although it is neither built nor in the group */

    const slice *slice; /* its job */
    uint64_t from, to;
    uint64_t links_seen;
    uint32_t nearest; /* distance that a sweep has had to put off */
};

/* The builder's notes on a slice of the catalogue. */
typedef struct slice_notes {
    uint64_t first_node; /* in the group; else OUTSIDE */
    bool is_wanted, is_sampled;
} slice_notes;

/* The positions of the group's slices are its nodes, end to end. */
typedef struct group {
    const uint32_t *members; /* indexes in the catalogue */
    uint32_t member_count;
    uint64_t nodes;
    distance_to_mate *dtms;
    uint8_t *weights;
    uint32_t level; /* the distance that is being settled */

    /* The way back, if there is room for it. */
    uint16_t *open;         /* of each node, the links whose distance to mate is still unknown */
    uint32_t *first_source; /* where the links that lead to each node begin in... */
    uint32_t *sources;
    uint32_t *queue;
} group;

struct builder {
    bough_database *database;
    bough_database_options options;
    scanner *scanners; /* the memory of the next three is released through this */
    slice_notes *notes;
    uint32_t *stack; /* of slices that wait for those above them */
    bool *begins_group;
    uint32_t height;
    group group;

    /* A round takes the job group through the group's positions. Its lock guards these. */
    position_job *position_job;
    bool wants_exits;
    uint32_t next_member;
    uint64_t next_number;
    slice *missing;
    double share; /* of a position's work, that the round is */
    double done, total;
    bool is_stopped; /* by the caller */
};

static inline catalogue *catalogue_of(const builder *b)
{
    return &b->database->catalogue;
}

static inline budget *memory_of(const builder *b)
{
    return &b->database->memory;
}

static inline slice_notes *notes_of(const builder *b, const slice *s)
{
    return &b->notes[s - slice_at(catalogue_of(b), 0)];
}

static inline slice *member_of(const builder *b, uint32_t index)
{
    return slice_at(catalogue_of(b), b->group.members[index]);
}

/* In scan.c. */

bool bough_create_scanners(builder *b);

/* Sets a position up, and sorts its moves into links and exits. */
bough_status bough_scan(scanner *s, const slice *in, uint64_t number, bough_error *error);

/* Scans some positions at random, and returns the mean number of their moves that stay among
 * unbuilt slices of as many pieces. Those that they lead to become wanted. */
bough_status bough_sample(builder *b, const slice *in, double *links, bough_error *error);
enum { SAMPLES = 2000 };

/* Does a job for every position of the group, on all threads. BOUGH_END if the caller stopped it,
 * or a slice is `missing`. */
bough_status bough_for_each_position(builder *b, position_job *job, double share,
                                     bough_error *error);

/* BOUGH_END if the caller wants to stop. */
bough_status bough_report_build(builder *b, bough_database_progress progress, bough_error *error);
bough_status bough_report_work(builder *b, bough_error *error);
bough_status bough_report_file(builder *b, const database_file *f, double seconds,
                               bough_error *error);

/* In retrograde.c and sweeps.c. Each fills in the group's distances to mate and weights. The first
 * gives BOUGH_ERROR_MEMORY if there is no room for the way back, and the second needs none. */
bough_status bough_settle_backwards(builder *b, bough_error *error);
bough_status bough_settle_by_sweeps(builder *b, bough_error *error);

enum { BYTES_PER_NODE = 13, BYTES_PER_LINK = 4 }; /* of the first */

bough_status bough_too_long_a_win(const builder *b, bough_error *error);

/* In plan.c, verify.c and whole.c: for a game with a numbering, and one without. */
bough_status bough_build_slices(builder *b, bough_error *error);
bough_status bough_verify_slices(builder *b, bough_error *error);
bough_status bough_build_whole_game(builder *b, const void *start, bough_error *error);
bough_status bough_verify_whole_game(builder *b, const void *start, bough_error *error);

#endif
