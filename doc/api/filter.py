#!/usr/bin/env python3
"""Shows Doxygen a public header's plain comments as documentation: filter.py HEADER

A comment describes the line that it ends, or else every declaration down to the next blank line or
comment. The fields that mean the same in every struct are described here.
"""
import re
import sys
from pathlib import Path

USUAL_FIELDS = {
    r"uint32_t size;": "Set this to the struct's sizeof.",
    r"u?int\d+_t reserved\d*;": "Leave this 0.",
    r"void \*user;": "Is passed to the callbacks.",
    r"const bough_allocator \*allocator;": "Gives all memory; by default malloc does.",
    r"bough_note_fn on_note;": "Hears of what was skipped or is doubtful.",
}
SEVERAL_FIELDS = re.compile(r"(?m)^(    (?:const )?\w+ )([*\w]+(?:, [*\w]+)+);( +/\*.*\*/)?")
PIECE = re.compile(r"(?s)/\*.*?\*/|\n[ \t]*(?=\n)|^#(?:\\\n|[^\n])*?(?= */\*|\n)|[{}();,]", re.M)


def as_documentation(comment: str, marker: str = "/**") -> str:
    return marker + re.sub(r"(?<!`)([<>#@\\])(?![^`\n]*`[\s.,;:)])", r"\\\1", comment[2:])


def one_to_a_line(fields: re.Match[str]) -> str:
    return "\n".join(f"{fields[1]}{name};{fields[3] or ''}" for name in fields[2].split(", "))


def convert(text: str) -> str:
    opening, text = SEVERAL_FIELDS.sub(one_to_a_line, text).split("*/", 1)
    out = [as_documentation(opening).replace("/**", "/** @file\n *", 1), "*/"]
    above = ""  # the comment that stands above the declarations at hand
    is_described = False
    brackets = done = 0
    for found in PIECE.finditer(text):
        code, piece, done = text[done:found.start()], found[0], found.end()
        out.append(code)
        line = text[text.rfind("\n", 0, found.start()) + 1:found.start()]
        has_own = re.match(r"[ \t]*/\*", text[done:])
        brackets += (piece == "(") - (piece == ")")
        if piece.startswith("/*") and line.strip():
            piece = as_documentation(piece, "/**<")
        elif piece.startswith("/*"):
            is_heading = re.match(r"\n[ \t]*\n", text[done:])
            above, is_described = "" if is_heading else piece, True
            piece = piece if is_heading else as_documentation(piece)
        elif piece.startswith("\n") or piece == "{":
            above = ""
        elif piece == ";" and not brackets:
            usual = [words for field, words in USUAL_FIELDS.items()
                     if re.fullmatch(field, line.strip() + ";")]
            if not has_own and not (above and is_described):
                piece += "".join(f" /**< {words} */" for words in usual)
                piece += " " + as_documentation(above, "/**<") if above and not usual else ""
            is_described = False
        out.append(piece)
    return "".join(out) + text[done:]


if __name__ == "__main__":
    print(convert(Path(sys.argv[1]).read_text()))
