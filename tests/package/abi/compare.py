#!/usr/bin/env python3
"""compare.py OLD.abi NEW.abi: lists what would break a program built against OLD.

A struct that begins with `size` may grow at its end, and functions may be added. Nothing else may
change. abidiff cannot say that: its suppression for a grown struct hides other changes to it too.
"""
import sys
from xml.etree import ElementTree


class Description:
    def __init__(self, path):
        self.root = ElementTree.parse(path).getroot()
        self.types = {e.get("id"): e for e in self.root.iter() if e.get("id")}

    def spell(self, element):
        """A type, written out down to its primitives and the names of its structs."""
        if element.tag in ("type-decl", "class-decl"):
            return element.get("name")
        if element.tag in ("function-type", "function-decl"):
            return "(" + ", ".join(self.type_of(part) for part in element) + ")"
        if element.tag == "typedef-decl":
            return self.type_of(element)
        if element.tag == "array-type-def":
            return f"{self.type_of(element)}[{element.get('size-in-bits')} bits]"
        return self.type_of(element) + ("*" if element.tag == "pointer-type-def" else " const")

    def type_of(self, element):
        return self.spell(self.types[element.get("type-id")]) if element.get("type-id") else "..."

    def symbols(self):
        return {f"{e.get('name')}@{e.get('version')}" for e in self.root.iter("elf-symbol")}

    def functions(self):
        return {e.get("name"): self.spell(e)
                for e in self.root.iter("function-decl") if e.get("elf-symbol-id")}

    def structs(self):
        return {e.get("name"): (int(e.get("size-in-bits")),
                                [(m[0].get("name"), int(m.get("layout-offset-in-bits")),
                                  self.type_of(m[0])) for m in e.iter("data-member")])
                for e in self.root.iter("class-decl")
                if e.get("name").startswith("bough_") and len(e)}


def struct_breaks(name, old, new):
    (old_size, old_fields), (new_size, new_fields) = old, new
    for i, field in enumerate(old_fields):
        if new_fields[i:i + 1] != [field]:
            yield f"{name}.{field[0]} has moved, changed or gone"
    added = new_fields[len(old_fields):]
    if old_fields[0][0] != "size" and (added or old_size != new_size):
        yield f"{name} has no size field, so it cannot grow"
    elif added and (added[0][1] < old_size or added[0][2] != "unsigned long int"):
        yield f"{name}.{added[0][0]} must be a uint64_t past the old end, which may be padding"


def breaks(old, new):
    if old.root.get("soname") != new.root.get("soname"):
        yield "the soname has changed"
    for symbol in sorted(old.symbols() - new.symbols()):
        yield f"{symbol} has gone"
    released = {symbol.split("@")[1] for symbol in old.symbols()}
    for symbol in sorted(new.symbols() - old.symbols()):
        if symbol.split("@")[1] in released:
            yield f"{symbol} has joined a version that was already released"
    functions, structs = new.functions(), new.structs()
    for name, signature in old.functions().items():
        if functions.get(name) != signature:
            yield f"{name} was {signature}, and is {functions.get(name)}"
    for name, struct in old.structs().items():
        yield from struct_breaks(name, struct, structs.get(name, (0, [])))


if __name__ == "__main__":
    sys.exit("\n".join(breaks(Description(sys.argv[1]), Description(sys.argv[2]))) or None)
