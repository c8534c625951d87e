#include "shell/protocol/uci_options.h"

#include <string.h>
#include <strings.h>

static const struct spin {
    const char *name;
    uint32_t usual, least, most;
} spins[SPINS] = {
    {"Hash", 16, 1, 65536},
    {"Threads", 1, 1, BOUGH_MAX_THREADS},
    {"MultiPV", 1, 1, BOUGH_MAX_LINES},
    {"Move Overhead", 10, 0, 5000},
    {"Skill Level", BOUGH_MAX_LEVEL, 1, BOUGH_MAX_LEVEL},
    {"UCI_Elo", 1400, BOUGH_MIN_ELO, BOUGH_MAX_ELO},
};

static void set_spin(uci *u, int index, const char *value)
{
    const struct spin *s = &spins[index];
    uint64_t amount;
    if (!bough_parse_number(value, s->least, s->most, &amount)) {
        bough_driver_complain(u->driver, "%s needs a number from %u to %u, not \"%s\"", s->name,
                              s->least, s->most, value);
        return;
    }
    u->values[index] = (uint32_t)amount;
    if (index == HASH || index == THREADS)
        bough_driver_resize(u->driver, index == THREADS ? (uint32_t)amount : 0,
                            index == HASH ? amount << 20 : 0);
}

static void use_evaluation(uci *u, uint32_t evaluation, const bough_network *network)
{
    bough_engine_options options = u->driver->options;
    options.evaluation = evaluation;
    options.network = network;
    bough_driver_set_options(u->driver, options);
}

static void choose_evaluation(uci *u, const char *name)
{
    int choice = bough_find_choice("handwritten|learned", name);
    if (choice < 0)
        bough_driver_complain(u->driver, "there is no evaluation \"%s\"", name);
    else
        use_evaluation(u, BOUGH_EVALUATION_HANDWRITTEN + (uint32_t)choice, u->network);
}

/* No file means the built-in network. The old network goes only once no engine uses it. */
static void load_network(uci *u, const char *path)
{
    bough_network *network = NULL;
    bough_error error;
    if (*path && strcmp(path, "<empty>") != 0 &&
        bough_network_from_file(u->driver->game, path, NULL, &network, &error)) {
        bough_driver_complain(u->driver, "%s", error.message);
        return;
    }
    use_evaluation(u, u->driver->options.evaluation, network);
    bool in_use = u->driver->options.network == network;
    bough_network_destroy(in_use ? u->network : network);
    u->network = in_use ? network : u->network;
}

static void choose_variant(uci *u, const char *name)
{
    int variant = bough_find_choice(bough_shell_kit.variants, name);
    if (variant < 0)
        bough_driver_complain(u->driver, "there is no variant \"%s\"", name);
    else
        bough_driver_set_variant(u->driver, variant);
}

static label variant_type(void)
{
    label l;
    size_t length = (size_t)snprintf(l.text, sizeof l.text, "combo default %s",
                                     bough_shell_choice_name(bough_shell_kit.variants, 0).text);
    for (const char *rest = bough_shell_kit.variants; rest && length < sizeof l.text;
         rest = strchr(rest, '|')) {
        rest += *rest == '|';
        length += (size_t)snprintf(l.text + length, sizeof l.text - length, " var %s",
                                   bough_shell_choice_name(rest, 0).text);
    }
    return l;
}

static void set_own_book(uci *u, const char *value)
{
    u->uses_book = strcasecmp(value, "true") == 0;
}

static void set_limit_strength(uci *u, const char *value)
{
    u->limits_strength = strcasecmp(value, "true") == 0;
}

static void set_show_wdl(uci *u, const char *value)
{
    u->shows_chances = strcasecmp(value, "true") == 0;
}

static void clear_hash(uci *u, const char *value)
{
    (void)value;
    bough_driver_new_game(u->driver);
}

static void set_book_file(uci *u, const char *path)
{
    bough_driver_set_files(u->driver, NULL, path);
}

static void set_database(uci *u, const char *folder)
{
    bough_driver_set_files(u->driver, folder, NULL);
}

static const struct option {
    const char *name, *type;
    void (*set)(uci *u, const char *value);
} others[] = {
    {"Ponder", "check default false", NULL},
    {"UCI_LimitStrength", "check default false", set_limit_strength},
    {"UCI_ShowWDL", "check default false", set_show_wdl},
    {"UCI_Variant", NULL, choose_variant},
    {"Clear Hash", "button", clear_hash},
    {"Evaluation", "combo default learned var handwritten var learned", choose_evaluation},
    {"EvalFile", "string default <empty>", load_network},
    {"OwnBook", "check default false", set_own_book},
    {"BookFile", "string default <empty>", set_book_file},
    {"Database", "string default <empty>", set_database},
};

static bool is_offered(const struct option *o)
{
    if (o->set == choose_variant)
        return bough_shell_kit.variants && bough_shell_kit.game_of;
    return o->set != set_show_wdl || bough_shell_kit.uci->win_chance;
}

void bough_uci_reset_options(uci *u)
{
    for (int i = 0; i < SPINS; i++)
        u->values[i] = spins[i].usual;
}

void bough_uci_list_options(uci *u)
{
    for (const struct spin *s = spins; s < spins + SPINS; s++)
        bough_driver_say(u->driver, "option name %s type spin default %u min %u max %u", s->name,
                         s->usual, s->least, s->most);
    for (const struct option *o = others; o < others + COUNT_OF(others); o++)
        if (is_offered(o))
            bough_driver_say(u->driver, "option name %s type %s", o->name,
                             o->set == choose_variant ? variant_type().text : o->type);
    for (const bough_uci_option *o = bough_shell_kit.uci->options; o && o->name; o++)
        bough_driver_say(u->driver, "option name %s type %s", o->name, o->type);
}

void bough_uci_set_option(uci *u, const char *name, const char *value)
{
    for (const bough_uci_option *o = bough_shell_kit.uci->options; o && o->name; o++)
        if (strcasecmp(name, o->name) == 0) {
            o->set(u->driver, value);
            return;
        }
    for (int i = 0; i < SPINS; i++)
        if (strcasecmp(name, spins[i].name) == 0) {
            set_spin(u, i, value);
            return;
        }
    for (const struct option *o = others; o < others + COUNT_OF(others); o++)
        if (strcasecmp(name, o->name) == 0 && is_offered(o)) {
            if (o->set)
                o->set(u, value);
            return;
        }
    bough_driver_complain(u->driver, "there is no option \"%s\"", name);
}
