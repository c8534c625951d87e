/* learn, and its two steps, selfplay and train. */
#include "shell/commands/commands.h"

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
        if (own && !is_batch_script && bough_parse_number(own, 0, UINT32_MAX, rank))
            return true;
    }
    return false;
}

/* The tasks of a Slurm array are jobs of their own, in each of which the ranks begin again. */
static uint64_t seed_of_job(const settings *s)
{
    const char *text = getenv("SLURM_ARRAY_TASK_ID");
    uint64_t task;
    if (!text || !bough_parse_number(text, 0, UINT32_MAX, &task))
        return s->seed.value;
    return s->seed.value + bough_random(&task);
}

static void print_rating(const bough_learning_progress *p)
{
    printf("%+.0f Elo (%+.0f to %+.0f) over the untaught search, in %" PRIu64 " games", p->elo,
           p->elo_low, p->elo_high, p->rated_games);
}

/* What `learn` has heard so far. */
typedef struct lesson {
    bough_learning_progress last;
    bool has_best;
} lesson;

static int show_learning(void *user, const bough_learning_progress *p)
{
    const bough_match_result *m = p->match;
    lesson *l = user;
    *l = (lesson){*p, l->has_best || p->kept || p->rated_games || p->elo != 0};
    if (m) {
        bough_clear_progress();
        printf("%.0f s, %" PRIu64 " positions: generation %" PRIu64 " scores +%u =%u -%u, %s",
               p->seconds, p->positions, p->generation, m->wins, m->draws, m->losses,
               p->kept ? "and is the best" : "which is no sure gain");
        if (p->kept && p->rated_games) {
            fputs("; ", stdout);
            print_rating(p);
        }
        putchar('\n');
        fflush(stdout);
    }
    bough_show_progress(p->fraction, "generation %" PRIu64, p->generation);
    return bough_interrupted();
}

static void print_lesson(const bough_learning *o, const lesson *l)
{
    const char *slash = o->folder[strlen(o->folder) - 1] == '/' ? "" : "/";
    if (o->rank > 0)
        return;
    if (l->last.rated_games) {
        fputs("The best network is ", stdout);
        print_rating(&l->last);
        printf("; see %s%selo.svg.\n", o->folder, slash);
    }
    if (l->has_best)
        printf("To play it: %s --network %s%sbest.network\n", bough_shell_program_name, o->folder,
               slash);
}

int bough_shell_run_learn(const settings *s)
{
    bough_record *record = bough_shell_record_from(s);
    if (!record)
        return BOUGH_EXIT_FAILED;
    const void *start = bough_record_state(record);
    lesson last = {0};
    bough_learning options = {.size = sizeof options,
                              .threads = (uint32_t)s->threads.value,
                              .folder = s->operand,
                              .seconds = (double)s->seconds.value,
                              .seed = seed_of_job(s),
                              .hidden = (uint32_t)s->hidden.value,
                              .on_progress = show_learning,
                              .on_note = bough_shell_show_note,
                              .user = &last,
                              .nodes = s->nodes.value};
    bough_error error;
    cluster_rank(&options.rank);
    bough_catch_interrupts();
    bough_status status = bough_learn(bough_shell_game_of(start), start, &options, &error);
    bough_record_destroy(record);
    bough_clear_progress();
    if (status)
        return bough_complain("%s", error.message);
    if (bough_interrupted())
        return bough_complain("stopped early by a signal; run it again to go on");
    print_lesson(&options, &last);
    return BOUGH_EXIT_DONE;
}

static int show_games(void *user, const bough_learning_progress *progress)
{
    *(uint64_t *)user = progress->positions;
    bough_show_progress(progress->fraction, "%" PRIu64 " positions", progress->positions);
    return bough_interrupted();
}

int bough_shell_run_selfplay(const settings *s)
{
    char path[FILENAME_MAX];
    uint64_t rank = 0;
    uint64_t positions = 0;
    snprintf(path, sizeof path, "%s", s->operand);
    if (cluster_rank(&rank)) {
        snprintf(path, sizeof path, "%s.%" PRIu64, s->operand, rank);
        bough_complain("note: as rank %" PRIu64 " of a cluster job, this writes %s", rank, path);
    }
    bough_record *record = bough_shell_record_from(s);
    bough_engine_options engine;
    if (!record || !bough_shell_engine_options_from(s, bough_record_state(record), &engine)) {
        bough_record_destroy(record);
        return BOUGH_EXIT_FAILED;
    }
    bough_selfplay options = {.size = sizeof options,
                              .threads = engine.threads,
                              .path = path,
                              .positions = s->positions.value,
                              .nodes = s->nodes.value,
                              .seed = seed_of_job(s) + (rank << 32),
                              .random_plies = (uint32_t)s->random_plies.value,
                              .engine = &engine,
                              .on_progress = show_games,
                              .user = &positions,
                              .on_note = bough_shell_show_note};
    bough_error error;
    bough_catch_interrupts();
    bough_status status = bough_play_self(bough_shell_game_of(bough_record_state(record)),
                                          bough_record_state(record), &options, &error);
    bough_record_destroy(record);
    bough_clear_progress();
    if (status)
        return bough_complain("%s", error.message);
    if (positions)
        printf("%" PRIu64 " positions\n", positions);
    else
        printf("the file already has enough positions\n");
    return bough_interrupted() ? bough_complain("stopped early by a signal; run it again to go on")
                               : BOUGH_EXIT_DONE;
}

static int show_loss(void *user, const bough_learning_progress *progress)
{
    (void)user;
    if (progress->epoch) {
        bough_clear_progress();
        printf("epoch %u: training loss %.5f, held-out loss %.5f\n", progress->epoch,
               progress->training_loss, progress->held_out_loss);
        fflush(stdout);
    }
    bough_show_progress(progress->fraction, "%" PRIu64 " positions", progress->positions);
    return bough_interrupted();
}

int bough_shell_run_train(const settings *s)
{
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
                              .on_note = bough_shell_show_note};
    if (!s->output)
        return bough_usage_error("train needs --output FILE for the network");
    while (s->operands[options.data_count])
        options.data_count++;
    bough_record *record = bough_shell_record_from(s);
    int status = BOUGH_EXIT_FAILED;
    options.start = record ? bough_record_state(record) : NULL;
    if (record &&
        (!s->network || (options.network = bough_shell_network_from(s->network, options.start)))) {
        bough_catch_interrupts();
        status = bough_train(bough_shell_game_of(options.start), &options, &error)
                     ? bough_complain("%s", error.message)
                     : BOUGH_EXIT_DONE;
    }
    bough_record_destroy(record);
    if (status)
        return status;
    return bough_interrupted()
               ? bough_complain("stopped; run it again to go on from the last whole epoch")
               : BOUGH_EXIT_DONE;
}
