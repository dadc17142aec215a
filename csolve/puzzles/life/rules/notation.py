"""The spellings of a rule: B/S counts, Hensel's letters, the suffixes V and H, and MAP.

A rule's table has one byte for each 3x3 block. A block is nine bits, read row by row from the
highest: NW N NE W C E SW S SE. A set of live neighbours is a block with a dead centre.
"""

import re
from base64 import b64decode, b64encode
from collections import defaultdict
from functools import cache

from csolve.base.errors import InputError
from csolve.base.text import quoted
from csolve.puzzles.life.symmetry import EVERY_TRANSFORM, Transform, block_order

BLOCKS = range(512)
CENTRE = 0b000_010_000
# The neighbours that a rule counts, by its suffix: Moore's eight, von Neumann's four, or the six
# of a hexagonal grid.
NEIGHBOURS = {"": 0b111_101_111, "V": 0b010_101_010, "H": 0b110_101_011}
_ALL_NEIGHBOURS = NEIGHBOURS[""]
_NEIGHBOUR_SETS = [block for block in BLOCKS if not block & CENTRE]
_COMPASS = ("NW", "N", "NE", "W", "C", "E", "SW", "S", "SE")
# Hensel's classes for each count of live neighbours: a letter, and one member of its class. The
# other members are the turns and flips of that one.
_CLASSES = {
    1: "c NE; e N",
    2: "a N NE; c NE SE; e N E; i N S; k N SE; n NE SW",
    3: "a N NE E; c NE SE SW; e N E S; i N NE NW; j N NE W; k N E SW; n N NE SE; q N NE SW; "
    "r N NE S; y N SE SW",
    4: "a N NE E SE; c NE SE SW NW; e N E S W; i N NE SE S; j N NE S W; k N NE SE W; "
    "n N NE SE NW; q N NE E SW; r N NE E S; t N NE S NW; w N NE SW W; y N NE SE SW; z N NE S SW",
}
_NAMED = {"life": "b3/s23", "conway": "b3/s23", "highlife": "b36/s23", "seeds": "b2/s"}
# One half of a rule, such as "23-a4ik": counts, each perhaps with letters to keep or to leave out.
_HALF = r"(?:[0-8](?:-?[aceijknqrtwyz]+)?)*"
_BIRTH = f"(?P<birth>{_HALF})"
_SURVIVAL = f"(?P<survival>{_HALF})"
_SPELLINGS = (
    f"b{_BIRTH}(?:[/_]?s{_SURVIVAL})?",  # b3/s23, b3s23, b3
    f"s{_SURVIVAL}(?:[/_]?b{_BIRTH})?",  # s23/b3, s23b3, s23
    f"b{_BIRTH}[/_]{_SURVIVAL}",  # b3/23
    f"s?{_SURVIVAL}[/_]{_BIRTH}",  # 23/3, s23/3
)
_COUNT_AND_LETTERS = r"(\d)(-?)([a-z]*)"
# Golly's LifeHistory and LifeSuper only add markings to the rule that they are named after.
_MARKING_SUFFIX = r"(?i)(history|super)$"
_BASE64 = "[A-Za-z0-9+/]*"
# By the length of its code, the cells that index a MAP, from the highest bit. The hexagonal order
# is that of Golly's QuickLife and HashLife.
_MAP_CELLS = {
    86: _COMPASS,
    22: ("S", "SE", "W", "C", "E", "NW", "N"),
    6: ("N", "W", "C", "E", "S"),
}
# Rules that csolve recognises only to name them in its refusal.
_OTHER_FAMILIES = {
    # b2/s/3, 345/2/4, g3b2s
    "Generations": r"[bs]?[\w-]*/[bs]?[\w-]*/[cg]?\d+[vh]?|g\d+b.*",
    # r5,c0,m1,s34..58,b34..45,nm
    "Larger than Life": r"r\d+,?c\d+.*",
    # w110
    "Wolfram's one-dimensional rules": r"w\d+",
    # b2o/s2m34h
    "non-totalistic hexagonal rules, except as MAP": r"[bs][\dbs/omp-]*h",
}


def _bit(place: int) -> int:
    """The bit of one place of a block, counted row by row."""
    return 256 >> place


@cache
def block_images(transform: Transform) -> tuple[int, ...]:
    """For each block, the block that this turn or flip makes of it."""
    images = [0]
    # Each cell, from the lowest bit up, doubles the list: the same blocks with that cell alive.
    for place in reversed(block_order(transform)):
        images += [image | _bit(place) for image in images]
    return tuple(images)


@cache
def _letters() -> dict[int, str]:
    """Hensel's letter for each set of live neighbours. Past four, it is that of the dead ones."""
    letters = {0: "", _ALL_NEIGHBOURS: ""}
    for count, classes in _CLASSES.items():
        for description in classes.split(";"):
            letter, *directions = description.split()
            member = sum(_bit(_COMPASS.index(direction)) for direction in directions)
            for transform in EVERY_TRANSFORM:
                neighbours = block_images(transform)[member]
                letters[neighbours] = letter
                if count < 4:
                    letters[neighbours ^ _ALL_NEIGHBOURS] = letter
    return letters


def table_of(text: str, line: int | None = None) -> bytes:
    """The table of a rule in any spelling. `line` is for the error message."""
    try:
        return _parse(text)
    except ValueError as error:
        raise InputError(f"rule {quoted(text)}: {error}", line) from None


def _parse(text: str) -> bytes:
    word = re.sub(_MARKING_SUFFIX, "", "".join(text.split()))
    name = _NAMED.get(word.lower(), word.lower())
    if name.startswith("map"):
        return _from_map(word[len("map") :].rstrip("="))
    for spelling in _SPELLINGS:
        if match := re.fullmatch(f"{spelling}(?P<suffix>[vh]?)", name):
            suffix = match["suffix"].upper()
            return _from_halves(match["birth"] or "", match["survival"] or "", suffix)
    raise ValueError(f"{_why_unread(name)}; it reads two-state rules such as B3/S23 or B2-a/S12")


def _why_unread(name: str) -> str:
    for family, pattern in _OTHER_FAMILIES.items():
        if re.fullmatch(pattern, name):
            return f"csolve does not support {family}"
    return "csolve does not know it"


def _from_halves(birth: str, survival: str, suffix: str) -> bytes:
    born = _listed_sets(birth, suffix)
    survives = _listed_sets(survival, suffix)
    table = []
    for block in BLOCKS:
        neighbours = block & NEIGHBOURS[suffix]
        table.append(neighbours in (survives if block & CENTRE else born))
    return bytes(table)


def _listed_sets(half: str, suffix: str) -> set[int]:
    """The sets of live neighbours that one half of a rule lists."""
    most = NEIGHBOURS[suffix].bit_count()
    listed: set[int] = set()
    for digit, minus, letters in re.findall(_COUNT_AND_LETTERS, half):
        count = int(digit)
        if count > most or (suffix and letters):
            raise ValueError(f"with {suffix} a cell has {most} neighbours, and no letters")
        sets = {neighbours for neighbours in _NEIGHBOUR_SETS if neighbours.bit_count() == count}
        if letters:
            named = _in_classes(sets, count, letters)
            sets = sets - named if minus else named
        listed |= sets
    return listed


def _in_classes(sets: set[int], count: int, letters: str) -> set[int]:
    """Of all the sets of `count` neighbours, those that have one of these letters."""
    letter_of = _letters()
    if unknown := set(letters) - {letter_of[neighbours] for neighbours in sets}:
        raise ValueError(f"Hensel's notation has no class {count}{min(unknown)}")
    return {neighbours for neighbours in sets if letter_of[neighbours] in letters}


def _from_map(code: str) -> bytes:
    """Golly's shorter codes leave out the neighbours that H or V does not count."""
    if len(code) not in _MAP_CELLS or not re.fullmatch(_BASE64, code):
        raise ValueError("MAP must be followed by 86, 22 or 6 characters of base64")
    cells = _MAP_CELLS[len(code)]
    bits = "".join(f"{byte:08b}" for byte in b64decode(f"{code}=="))
    return bytes(bits[_map_index(block, cells)] == "1" for block in BLOCKS)


def _map_index(block: int, cells: tuple[str, ...]) -> int:
    states = dict(zip(_COMPASS, f"{block:09b}", strict=True))
    return int("".join(states[cell] for cell in cells), 2)


def name_of(table: bytes) -> str:
    """The canonical spelling: the first of B/S, V, H, Hensel's and MAP that can say it."""
    for suffix, with_letters in (("", False), ("V", False), ("H", False), ("", True)):
        birth = _spell_half(table, 0, NEIGHBOURS[suffix], with_letters)
        survival = _spell_half(table, CENTRE, NEIGHBOURS[suffix], with_letters)
        if birth is not None and survival is not None:
            return f"B{birth}/S{survival}{suffix}"
    bits = "".join(map(str, table))
    code = b64encode(int(bits, 2).to_bytes(len(BLOCKS) // 8)).decode()
    return f"MAP{code.rstrip('=')}"


def _spell_half(table: bytes, centre: int, counted: int, with_letters: bool) -> str | None:
    """The births or, with a live `centre`, the survivals.

    It is None if the count of the `counted` neighbours, and their letter, leave the outcome open.
    """
    outcomes: dict[int, dict[str, int]] = defaultdict(dict)  # by count, and then by letter
    for neighbours in _NEIGHBOUR_SETS:
        count = (neighbours & counted).bit_count()
        letter = _letters()[neighbours] if with_letters else ""
        outcome = table[neighbours | centre]
        if outcomes[count].setdefault(letter, outcome) != outcome:
            return None
    return "".join(_spell_count(count, outcomes[count]) for count in sorted(outcomes))


def _spell_count(count: int, outcomes: dict[str, int]) -> str:
    """A count with the letters that give a live cell, or minus the others if that is shorter."""
    living = sorted(letter for letter, outcome in outcomes.items() if outcome == 1)
    dying = sorted(letter for letter, outcome in outcomes.items() if outcome == 0)
    if not living:
        return ""
    if not dying:
        return str(count)
    letters = min("".join(living), "-" + "".join(dying), key=len)
    return f"{count}{letters}"
