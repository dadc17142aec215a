"""The spellings of a rule: B/S counts, Hensel's letters, the suffixes V and H, and MAP.

A rule's table has one byte for each 3x3 block. A block is nine bits, read row by row from the
highest: NW N NE W C E SW S SE.
"""

import re
from base64 import b64decode, b64encode
from collections import defaultdict
from functools import cache

from csolve.base.errors import InputError
from csolve.base.text import quoted
from csolve.puzzles.life.symmetry import EVERY_TRANSFORM, block_order

BLOCKS = range(512)
CENTRE = 0b000_010_000
NEIGHBOURS = {"": 0b111_101_111, "V": 0b010_101_010, "H": 0b110_101_011}
_COMPASS = ("NW", "N", "NE", "W", "C", "E", "SW", "S", "SE")
_CLASSES = {
    1: "c NE; e N",
    2: "a N NE; c NE SE; e N E; i N S; k N SE; n NE SW",
    3: "a N NE E; c NE SE SW; e N E S; i N NE NW; j N NE W; k N E SW; n N NE SE; q N NE SW; "
    "r N NE S; y N SE SW",
    4: "a N NE E SE; c NE SE SW NW; e N E S W; i N NE SE S; j N NE S W; k N NE SE W; "
    "n N NE SE NW; q N NE E SW; r N NE E S; t N NE S NW; w N NE SW W; y N NE SE SW; z N NE S SW",
}
_NAMED = {"life": "b3/s23", "conway": "b3/s23", "highlife": "b36/s23", "seeds": "b2/s"}
_B, _S = (rf"(?P<{part}>(?:[0-8](?:-?[aceijknqrtwyz]+)?)*)" for part in "bs")
_SPELLINGS = (f"b{_B}(?:[/_]?s{_S})?", f"s{_S}(?:[/_]?b{_B})?", f"b{_B}[/_]{_S}", f"s?{_S}[/_]{_B}")
# By the length of its code, the cells that index a MAP, from the highest bit. The hexagonal order
# is that of Golly's QuickLife and HashLife.
_MAP_CELLS = {
    86: _COMPASS,
    22: ("S", "SE", "W", "C", "E", "NW", "N"),
    6: ("N", "W", "C", "E", "S"),
}
_OTHER_FAMILIES = (
    (r"[bs]?[\w-]*/[bs]?[\w-]*/[cg]?\d+[vh]?|g\d+b.*", "Generations"),
    (r"r\d+,?c\d+.*", "Larger than Life"),
    (r"w\d+", "Wolfram's one-dimensional rules"),
    (r"[bs][\dbs/omp-]*h", "non-totalistic hexagonal rules, except as MAP"),
)


def moved_block(block: int, order: list[int]) -> int:
    return sum(256 >> image for place, image in enumerate(order) if block & 256 >> place)


@cache
def _letters() -> dict[int, str]:
    """Hensel's letter for each set of live neighbours. Past four, it is that of the dead ones."""
    found, orders = {0: "", NEIGHBOURS[""]: ""}, list(map(block_order, EVERY_TRANSFORM))
    for count, classes in _CLASSES.items():
        for letter, *live in map(str.split, classes.split(";")):
            for order in orders:
                near = moved_block(sum(256 >> _COMPASS.index(name) for name in live), order)
                found[near] = letter
                if count < 4:
                    found[near ^ NEIGHBOURS[""]] = letter
    return found


def table_of(text: str, line: int | None = None) -> bytes:
    word = re.sub(r"(?i)(history|super)$", "", "".join(text.split()))
    name = _NAMED.get(word.lower(), word.lower())
    try:
        if name.startswith("map"):
            return _from_map(word[3:].rstrip("="))
        for spelling in _SPELLINGS:
            if match := re.fullmatch(f"{spelling}(?P<suffix>[vh]?)", name):
                suffix = match["suffix"].upper()
                born, stay = (_chosen(match[part] or "", suffix) for part in "bs")
                near = NEIGHBOURS[suffix]
                return bytes(b & near in (stay if b & CENTRE else born) for b in BLOCKS)
    except ValueError as error:
        raise InputError(f"rule {quoted(text)}: {error}", line) from None
    family = next((f for pattern, f in _OTHER_FAMILIES if re.fullmatch(pattern, name)), None)
    why = f"csolve does not support {family}" if family else "csolve does not know it"
    advice = "it reads two-state rules such as B3/S23 or B2-a/S12"
    raise InputError(f"rule {quoted(text)}: {why}; {advice}", line)


def _chosen(part: str, suffix: str) -> set[int]:
    """The sets of live neighbours that one half of a rule lists."""
    chosen, most = set(), NEIGHBOURS[suffix].bit_count()
    for digit, minus, letters in re.findall(r"(\d)(-?)([a-z]*)", part):
        if int(digit) > most or (suffix and letters):
            raise ValueError(f"with {suffix} a cell has {most} neighbours, and no letters")
        sets = [near for near in BLOCKS if near.bit_count() == int(digit) and not near & CENTRE]
        if letters and (strange := set(letters) - {_letters()[near] for near in sets}):
            raise ValueError(f"Hensel's notation has no class {digit}{min(strange)}")
        chosen |= {n for n in sets if not letters or (_letters()[n] in letters) != bool(minus)}
    return chosen


def _from_map(code: str) -> bytes:
    """Golly's shorter codes leave out the neighbours that H or V does not count."""
    if len(code) not in _MAP_CELLS or not re.fullmatch("[A-Za-z0-9+/]*", code):
        raise ValueError("MAP must be followed by 86, 22 or 6 characters of base64")
    bits = "".join(f"{byte:08b}" for byte in b64decode(f"{code}=="))
    return bytes(bits[_map_index(block, _MAP_CELLS[len(code)])] == "1" for block in BLOCKS)


def _map_index(block: int, cells: tuple[str, ...]) -> int:
    states = dict(zip(_COMPASS, f"{block:09b}", strict=True))
    return int("".join(states[cell] for cell in cells), 2)


def name_of(table: bytes) -> str:
    """The canonical spelling: the first of B/S, V, H, Hensel's and MAP that can say it."""
    for suffix, lettered in (("", False), ("V", False), ("H", False), ("", True)):
        halves = [_half(table, centre, NEIGHBOURS[suffix], lettered) for centre in (0, CENTRE)]
        if None not in halves:
            return "B{}/S{}".format(*halves) + suffix
    packed = int("".join(map(str, table)), 2).to_bytes(64)
    return f"MAP{b64encode(packed).decode().rstrip('=')}"


def _half(table: bytes, centre: int, counted: int, lettered: bool) -> str | None:
    """None if these counts and letters do not determine the outcome."""
    outcomes: dict[int, dict[str, int]] = defaultdict(dict)
    for near in (block for block in BLOCKS if not block & CENTRE):
        letter, outcome = _letters()[near] if lettered else "", table[near | centre]
        if outcomes[(near & counted).bit_count()].setdefault(letter, outcome) != outcome:
            return None
    text = ""
    for count, classes in sorted(outcomes.items()):
        off, on = (sorted(c for c in classes if classes[c] == outcome) for outcome in (0, 1))
        if on:
            text += f"{count}{min(''.join(on), ''.join(['-', *off]), key=len) if off else ''}"
    return text
