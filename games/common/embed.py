#!/usr/bin/env python3
"""Turns a file into the C array bough_NAME_KIND: embed.py NAME.KIND SOURCE HEADER"""
import sys
from pathlib import Path

BYTES_PER_LINE = 32


def as_array(name: str, data: bytes) -> str:
    lines = (
        ",".join(map(str, data[at:at + BYTES_PER_LINE])) + ",\n"
        for at in range(0, len(data), BYTES_PER_LINE)
    )
    return f"const unsigned char {name}[{len(data)}] = {{\n{''.join(lines)}}};\n"


def main(file: Path, source: Path, header: Path) -> None:
    name = f"bough_{file.stem}_{file.suffix[1:]}"
    data = file.read_bytes()
    header.write_text(f"extern const unsigned char {name}[{len(data)}];\n")
    source.write_text(f'#include "{header.name}"\n{as_array(name, data)}')


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
