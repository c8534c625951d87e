/* replay: reads a file of games, one at a time. */
#include "shell/commands/commands.h"
#include "shell/describe.h"

#include <stdlib.h>
#include <string.h>

void *bough_shell_replay_main_line(const bough_transcript *game, uint32_t *plies)
{
    void *end = bough_shell_copy_state(bough_shell_start_of(game));
    const bough_game *rules = bough_shell_game_of(end);
    bough_item item;
    *plies = 0;
    for (size_t i = 0; bough_transcript_item(game, i, &item); i++)
        if (item.kind == BOUGH_ITEM_MOVE && item.depth == 0) {
            rules->play(rules->user, end, item.value);
            ++*plies;
        }
    return end;
}

static void print_summary(unsigned long count, const bough_transcript *game)
{
    uint32_t plies;
    void *end = bough_shell_replay_main_line(game, &plies);
    const char *tagged = bough_transcript_tag(game, "Result");
    char result[TEXT_SIZE];
    snprintf(result, sizeof result, "%s", tagged && *tagged ? tagged : "*");
    bough_text_make_printable(result);
    printf("%lu\t%u\t%s\t%s\n", count, plies, result, bough_shell_fen_label(end).text);
    free(end);
}

static int replay_all(const settings *s, bough_input *in, bough_transcript *game, void *user)
{
    (void)user;
    analyst a = {.settings = s};
    int status = BOUGH_EXIT_DONE;
    bough_error error;
    bough_status read;
    unsigned long count = 1;
    for (; !ferror(stdout) &&
           (read = bough_shell_kit.read_game(in->reader, variant_in(s), game, &error)) != BOUGH_END;
         count++) {
        bough_clear_progress();
        if (read)
            status = bough_complain("%s: game %lu: %s", in->name, count, error.message);
        else if (!s->annotate)
            print_summary(count, game);
        else if (!bough_shell_annotate_game(&a, game))
            status = BOUGH_EXIT_FAILED;
        bough_show_progress(in->size > in->consumed ? in->consumed / in->size : -1, "%lu games",
                            count);
    }
    if (count == 1)
        bough_complain("note: %s holds no games", in->name);
    bough_analyst_end(&a);
    return status;
}

int bough_shell_run_replay(const settings *s)
{
    bool may_annotate =
        bough_shell_kit.write_game && bough_shell_kit.game->scale && bough_shell_is_plain_game();
    if (!bough_shell_needs("replay", bough_shell_kit.read_game, "read_game") ||
        !bough_shell_needs("--annotate", !s->annotate || may_annotate,
                           "write_game, a scale, and two players without luck"))
        return BOUGH_EXIT_FAILED;
    return bough_shell_with_file(s, s->operand, replay_all, NULL);
}
