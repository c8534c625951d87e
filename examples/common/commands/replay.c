/* replay: reads a file of games, one at a time. */
#include "common/commands/commands.h"
#include "common/describe.h"

#include <string.h>

uint32_t replay_main_line(const bough_transcript *game, position *end)
{
    *end = copy_position(kit.start_of(game));
    const bough_game *rules = kit.game(end);
    uint32_t plies = 0;
    bough_item item;
    for (size_t i = 0; bough_transcript_item(game, i, &item); i++)
        if (item.kind == BOUGH_ITEM_MOVE && item.depth == 0) {
            rules->play(rules->user, end, item.value);
            plies++;
        }
    return plies;
}

static void print_summary(unsigned long count, const bough_transcript *game)
{
    position end;
    uint32_t plies = replay_main_line(game, &end);
    const char *tagged = bough_transcript_tag(game, "Result");
    char result[TEXT_SIZE];
    snprintf(result, sizeof result, "%s", tagged && *tagged ? tagged : "*");
    bough_text_make_printable(result);
    printf("%lu\t%u\t%s\t%s\n", count, plies, result, fen_label(&end).text);
}

static int replay_all(const settings *s, input *in, bough_transcript *game, void *user)
{
    (void)user;
    analyst a = {.settings = s};
    int status = EXIT_DONE;
    bough_error error;
    bough_status read;
    unsigned long count = 1;
    for (; !ferror(stdout) &&
           (read = kit.read_game(in->reader, s->variant, game, &error)) != BOUGH_END;
         count++) {
        clear_progress();
        if (read)
            status = complain("%s: game %lu: %s", in->name, count, error.message);
        else if (!s->annotate)
            print_summary(count, game);
        else if (!annotate_game(&a, game))
            status = EXIT_FAILED;
        show_progress(in->size > in->consumed ? in->consumed / in->size : -1, "%lu games", count);
    }
    if (count == 1)
        complain("note: %s holds no games", in->name);
    analyst_end(&a);
    return status;
}

int run_replay(const settings *s)
{
    return with_file(s, s->operand, replay_all, NULL);
}
