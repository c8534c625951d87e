/* eval and perft: two looks at one position that need no search. */
#include "common/commands/commands.h"
#include "common/describe.h"

#include <inttypes.h>

int run_eval(const settings *s)
{
    bough_record *record = record_from(s);
    if (!record)
        return EXIT_FAILED;
    printf("%-16s %9s\n", "term", "for White");
    bough_score total = 0;
    bough_score score;
    const char *name;
    for (uint32_t i = 0; (name = kit.term(bough_record_state(record), i, &score)); i++) {
        printf("%-16s %9d\n", name, score);
        total += score;
    }
    printf("%-16s %9d\n", "total", total);
    bough_record_destroy(record);
    return EXIT_DONE;
}

static bough_status divide(bough_record *record, uint32_t depth, uint64_t *total,
                           bough_error *error)
{
    const void *root = bough_record_state(record);
    const bough_move *moves;
    uint32_t count;
    bough_status status = bough_record_legal_moves(record, &moves, &count, error);
    for (uint32_t i = 0; i < count && !status; i++) {
        position child = copy_position(root);
        uint64_t leaves;
        play_on(&child, moves[i]);
        if ((status = bough_perft(kit.game(root), &child, depth - 1, NULL, &leaves, error)))
            break;
        printf("%s %" PRIu64 "\n", move_label(root, moves[i], BOUGH_FOR_MACHINES).text, leaves);
        fflush(stdout);
        *total += leaves;
    }
    return status;
}

int run_perft(const settings *s)
{
    uint64_t depth;
    if (!parse_number(s->operand, 0, BOUGH_MAX_DEPTH, &depth))
        return usage_error("perft needs a depth from 0 to %d, not \"%s\"", BOUGH_MAX_DEPTH,
                           s->operand);
    bough_record *record = record_from(s);
    if (!record)
        return EXIT_FAILED;
    const void *root = bough_record_state(record);
    uint64_t leaves = 0;
    bough_error error;
    bough_status status =
        s->divide && depth > 0
            ? divide(record, (uint32_t)depth, &leaves, &error)
            : bough_perft(kit.game(root), root, (uint32_t)depth, NULL, &leaves, &error);
    bough_record_destroy(record);
    if (status)
        return complain("%s", error.message);
    printf("nodes %" PRIu64 "\n", leaves);
    return EXIT_DONE;
}
