#!/usr/bin/env python3
"""Writes Bough as a few files to copy into a project: lib/amalgamate.py FOLDER

bough.c and bough.h are all of libbough. bough.hpp is for C++, and bough-chess.c,
bough-checkers.c and bough-mine.c each add a game. Under `meson dist`, FOLDER is within the archive.
"""
import os
import re
import runpy
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PUBLIC = ROOT / "include"
HEADERS = ["bough", "module", "chess", "checkers", "mine"]
GAMES = ["chess", "checkers", "mine"]
INCLUDE = re.compile(r'#include (?:"(.+)"|<(bough/.+)>|(KERNEL_FILE))')
AS_ARRAY = runpy.run_path(str(ROOT / "games/common/embed.py"))["as_array"]


class Unit:
    """Replaces each #include with its file. A header with a guard comes only once."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.seen: set[str] = set()
        self.kernel_file = ""

    def text_of(self, name: str) -> str:
        if name.endswith(".network.c"):
            network = next(self.folder.glob("*/" + name.removesuffix(".c")))
            return str(AS_ARRAY(f"bough_{network.stem}_network", network.read_bytes()))
        return "" if name.endswith(".network.h") else (self.folder / name).read_text()

    def expand(self, name: str, is_conditional: bool = False) -> str:
        if name in self.seen:
            return ""
        text = self.text_of(name)
        has_guard = bool(re.search(r"(?m)^#ifndef \w+_H\n#define (?s:.*)^#endif\n\Z", text))
        if name == "base/simd.h":  # only its first part is guarded
            has_guard = False
        if has_guard and not is_conditional:
            self.seen.add(name)
        depth = -has_guard
        lines = []
        for line in text.splitlines(keepends=True):
            depth += line.startswith("#if") - line.startswith("#endif")
            lines.append(self.expand_line(line, is_conditional or depth > 0))
        return "".join(lines)

    def expand_line(self, line: str, is_conditional: bool) -> str:
        if line.startswith("#define KERNEL_FILE"):
            self.kernel_file = line.split('"')[1]
        found = INCLUDE.match(line)
        if not found:
            return line
        if found[2] and self.folder != PUBLIC:
            return '#include "bough.h"\n'
        return self.expand(found[1] or found[2] or self.kernel_file, is_conditional)


def main(folder: Path) -> None:
    licence = (ROOT / "LICENSE").read_text()
    notice = f"/* Written by lib/amalgamate.py from Bough's sources. Edit those.\n\n{licence}*/\n"
    public = Unit(PUBLIC)
    files = {
        "bough.h": "".join(public.expand(f"bough/{name}.h") for name in HEADERS),
        "bough.hpp": (PUBLIC / "bough/bough.hpp").read_text().replace(
            "<bough/bough.h>", '"bough.h"'),
        "bough.c": Unit(ROOT / "lib").expand("bough.c"),
    }
    files |= {f"bough-{game}.c": Unit(ROOT / "games").expand(game + ".c") for game in GAMES}
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(notice + text)


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    main(Path(os.environ.get("MESON_PROJECT_DIST_ROOT", "."), sys.argv[1]))
