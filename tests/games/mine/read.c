/* Mine files as people save them. */
#include "support/testing.h"

#include <bough/mine.h>

static page written;

static bough_status rewrite(const char *text)
{
    bough_reader *reader = reader_of(text);
    bough_mine *mine;
    bough_status status = bough_mine_read(reader, NULL, &mine, &error);
    if (!status)
        status = bough_mine_write(mine, write_to_page, &written, &error);
    bough_mine_destroy(mine);
    bough_reader_destroy(reader);
    return status;
}

static const char *const forms[] = {
    "3\n0 0 1\n1 0 0\n* 1 0\n",
    "3\r\n0\t0\t1\r\n1\t0\t0\r\n*\t1\t0",
    "3,,\r0,0,1\r1,0,0\r*,1,0\r,,\r",
    "\xef\xbb\xbf"
    "3\n0;0;1\n1;0;0\n*;1;0",
    "3\n001\n100\n*10",
    "3 3\n001\n100\n*10",
    "001\n100\n*10",
    "0 0 1\n1 0 0\n* 1 0",
    "  3 \n\n  0\u00a00\u00a01  \n\n1\xa0"
    "0 0\n* 1 0\n\n",
    "My 3rd mine\n# comment\n3\n001\n100\n*10",
    "1 gold\n+3\n001\n100\n*10",
    "Size: 3\n0\u20030\u20031\n100\n\u221710",
    "A title\n001\n100\n*10",
    "*****\nMine\n*****\n3\n001\n100\n*10",
};

START_TEST(every_form_gives_the_same_mine)
{
    OK(rewrite(forms[_i]));
    ck_assert_str_eq(written.text, forms[0]);
}

START_TEST(the_rows_decide_what_the_first_line_is)
{
    char text[200] = "10\n";
    for (int row = 0; row < 10; row++)
        sprintf(text + strlen(text), "0000000000\n");
    OK(rewrite(text));
    OK(rewrite("01\n*0"));
    OK(rewrite("1\n0"));
    ck_assert(strncmp(written.text, "10\n", 3) == 0 &&
              strstr(written.text, "\n2\n0 1\n* 0\n1\n0\n"));
}

static const char *const faults[][2] = {
    {"3\n001\n10\n*10", "line 3: the row is too short"},
    {"3\n001\n1000\n*10", "line 3: the row is too long"},
    {"3\n001\n100", "line 3: rows are missing"},
    {"2\n00\n00\n\n00", "line 5: an extra row"},
    {"2\n0 0\n0 x", "line 3, column 3: unknown symbol \"x\""},
    {"0 é 0\n000\n000", "line 1, column 3: unknown symbol \"é\""},
    {"2\n10\n00", "line 2: the start"},
    {"10\n00", "line 1: the start"},
    {"0", "line 1: the size"},
    {"-2\n00\n00", "line 1: the size"},
    {"\n4097\n0", "line 2: the size is past the limit of 4096"},
    {"99999999999999999999\n0", "limit"},
    {"", "no mine"},
    {"Size: 4\n001\n100\n*10", "line 2: the row is too short: it has 3 cells, not 4"},
    {"0 0 1 start here\n1 0 0\n* 1 0", "line 1, column 7: unknown symbol \"s\""},
    {"2 0 *\n0 0\n0 *", "line 1, column 1: unknown symbol"},
};

START_TEST(every_fault_is_named_with_its_line)
{
    bough_status status = rewrite(faults[_i][0]);
    FAILS(status, strstr(faults[_i][1], "limit") ? BOUGH_ERROR_LIMIT : BOUGH_ERROR_INPUT,
          faults[_i][1]);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_form_gives_the_same_mine, 0, COUNT_OF(forms));
    tcase_add_test(tests, the_rows_decide_what_the_first_line_is);
    tcase_add_loop_test(tests, every_fault_is_named_with_its_line, 0, COUNT_OF(faults));
}
