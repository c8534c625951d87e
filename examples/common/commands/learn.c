/* selfplay and train: make a network. */
#include "common/commands/commands.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* This process's rank under mpirun or srun. */
static bool cluster_rank(uint64_t *rank)
{
    static const char *const variables[] = {"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK",
                                            "SLURM_PROCID"};
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *own = getenv(variables[i]);
        bool is_batch_script = *variables[i] == 'S' && !getenv("SLURM_STEP_NUM_TASKS");
        if (own && !is_batch_script && parse_number(own, 0, UINT32_MAX, rank))
            return true;
    }
    return false;
}

static int show_games(void *user, const bough_learning_progress *progress)
{
    *(uint64_t *)user = progress->positions;
    show_progress(progress->fraction, "%" PRIu64 " positions", progress->positions);
    return interrupted;
}

int run_selfplay(const settings *s)
{
    char path[FILENAME_MAX];
    uint64_t rank = 0;
    uint64_t positions = 0;
    snprintf(path, sizeof path, "%s", s->operand);
    if (cluster_rank(&rank)) {
        snprintf(path, sizeof path, "%s.%" PRIu64, s->operand, rank);
        complain("note: as rank %" PRIu64 " of a cluster job, this writes %s", rank, path);
    }
    bough_record *record = record_from(s);
    bough_engine_options engine;
    if (!record || !engine_options_from(s, bough_record_state(record), &engine)) {
        bough_record_destroy(record);
        return EXIT_FAILED;
    }
    bough_selfplay options = {.size = sizeof options,
                              .threads = engine.threads,
                              .path = path,
                              .positions = s->positions.value,
                              .nodes = s->nodes.value,
                              .seed = s->seed.value + (rank << 32),
                              .random_plies = (uint32_t)s->random_plies.value,
                              .engine = &engine,
                              .on_progress = show_games,
                              .user = &positions,
                              .on_note = show_note};
    bough_error error;
    catch_interrupts();
    bough_status status = bough_play_self(kit.game(bough_record_state(record)),
                                          bough_record_state(record), &options, &error);
    bough_record_destroy(record);
    clear_progress();
    if (status)
        return complain("%s", error.message);
    if (positions)
        printf("%" PRIu64 " positions\n", positions);
    else
        printf("the file already has enough positions\n");
    return interrupted ? complain("stopped early by a signal; run it again to go on") : EXIT_DONE;
}

static int show_loss(void *user, const bough_learning_progress *progress)
{
    (void)user;
    if (progress->epoch) {
        clear_progress();
        printf("epoch %u: training loss %.5f, held-out loss %.5f\n", progress->epoch,
               progress->training_loss, progress->held_out_loss);
        fflush(stdout);
    }
    show_progress(progress->fraction, "%" PRIu64 " positions", progress->positions);
    return interrupted;
}

int run_train(const settings *s)
{
    position start;
    bough_error error;
    bough_training options = {.size = sizeof options,
                              .threads = (uint32_t)s->threads.value,
                              .data = (const char *const *)s->operands,
                              .path = s->output,
                              .hidden = (uint32_t)s->hidden.value,
                              .epochs = (uint32_t)s->epochs.value,
                              .result_percent = (uint32_t)s->result_percent.value,
                              .rate_percent = s->rate_percent.value,
                              .seed = s->seed.value,
                              .on_progress = show_loss,
                              .on_note = show_note};
    if (!s->output)
        return usage_error("train needs --output FILE for the network");
    while (s->operands[options.data_count])
        options.data_count++;
    if (kit.set_up(s->variant, NULL, &start, &error))
        return complain("%s", error.message);
    if (s->network && !(options.network = network_from(s->network, &start)))
        return EXIT_FAILED;
    catch_interrupts();
    if (bough_train(kit.game(&start), &options, &error))
        return complain("%s", error.message);
    return interrupted ? complain("stopped; run it again to go on from the last whole epoch")
                       : EXIT_DONE;
}
