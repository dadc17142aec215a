"""A small file in each format, by family."""

from helpers import CLASSIC, planted

import csolve

GENERAL = "name: Gate\n; a comment\ngate: X\n#XX#\n-.a.\n\ngoal:\n....\n..XX\n"
DEFAULT = "1 2 4\n1 2 4 3\n4 1 4 2\n"
CORNERS = "0 0 1 2\n0 0 2 1\n0 0 1 2\n0 0 2 1\n"
SAMPLES = {
    "klotski": [
        CLASSIC,
        GENERAL,
        "2442\n2442\n2332\n2112\n1..1\n",
        "60 IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM 2332\n",
        "1A9BF0C00\n",
        "1 2 3 4\n5 6 7 8\n9 0 10 11\n",
        "[[1, 2],\n [0, 3]]\n",
        "alike: a b\nvertical: c\nparts: X\nempty: 1,1\nXaXc\n.b..\ngoal:\n..b.\n.X.X\n",
        "! two\nxsize: 3\nysize: 2\npiece: 1 (0,0)\nput: 1 (0,0)\nput: 1 (1,0)\n"
        "lockx: 1\nwall: (2,0)\nwin: 1 (0,1)\nwin: 0 (1,0)\n",
    ],
    "tiles": [
        DEFAULT,
        "2 2\n" + CORNERS,
        CORNERS,
        "1\n1 2 1 0\n" + CORNERS,
        "1212\n5328 @\n5140\n0707\n",
        '{"n": 1, "m": 2, "pieces": [[0, 1, 0, 0], [0, 0, 0, 1]]}\n',
        "N = 1;\npezzi = [|\n1, 2, 3, 4|];\n",
    ],
    "life": [
        "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
        "!Name: Glider\n.O\n..O\nOOO\n",
        "0 1 0\n0 0 1\n1 1 1\n",
        "tableau = [[0, 1, 0],\n[0, 0, 1],\n[1, 1, 1]]\n",
        "#Life 1.05\n#P -1 -1\n.*\n#P -1 0\n..*\n***\n",
        "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
        "[M2] (golly)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n",
    ],
}
EVERY = [(kind, text) for kind, texts in SAMPLES.items() for text in texts]


def load(kind, source, **options):
    return getattr(csolve, f"load_{kind}")(source, **options)


def parse(kind, text, **options):
    return getattr(csolve, f"parse_{kind}")(text, **options)


def framed(order="trbl", side=4):
    puzzle = planted(side, 6, rotate=True, frame=True)
    rows = [[tile["trbl".index(letter)] for letter in order] for tile in puzzle.tiles]
    return puzzle, rows


def listing(rows):
    return "4 4\n" + "".join(" ".join(map(str, row)) + "\n" for row in rows)
