"""The colours of every picture and of the terminal."""

PAPER = "#ffffff"
INK = "#1c2128"
MUTED = "#5f6873"
FLOOR = "#eceef1"
WALL = "#3d3d3d"
RED = "#c8322b"
GOAL = "#f6d9d6"
# The first seven are Okabe and Ito's. Each later one is the farthest from all before it, under
# normal sight and the three kinds of dichromacy at once.
TILE_COLOURS = (
    *("#e69f00", "#56b4e9", "#009e73", "#f0e442", "#0072b2", "#d55e00", "#cc79a7", "#ccffcc"),
    *("#9966ff", "#774422", "#3322bb", "#99bb66", "#551166", "#66ffff", "#ddaaaa", "#aa3377"),
    *("#eeffaa", "#77ee66", "#441188", "#778844", "#8899ff", "#665544", "#99dd99", "#883388"),
)
NAMED_COLOURS = {
    "red": "#d62828",
    "orange": "#f78c1f",
    "yellow": "#f7e233",
    "green": "#2a9d3f",
    "blue": "#1f5fd0",
    "purple": "#7b2fa8",
    "violet": "#9b5de5",
    "pink": "#f7a1c4",
    "brown": "#7a4a21",
    "black": "#111111",
    "white": "#fafafa",
    "cyan": "#22d3e6",
    "grey": "#909090",
    "gray": "#909090",
    "magenta": "#d926b5",
    "lime": "#9be32b",
    "gold": "#d4a917",
    "silver": "#c4c8cc",
    "navy": "#14246b",
    "teal": "#138086",
}
PIECE_COLOURS = (
    *("#87afd7", "#ffd75f", "#87d7af", "#d7afd7", "#ffaf87", "#afd7ff"),
    *("#d7d787", "#afafff", "#5fafaf", "#d7af87", "#afd787", "#ffd7d7"),
)
_LIGHTEST_DARK = 118_000  # a luma, from 0 for black to 255,000 for white


def rgb(colour: str) -> tuple[int, int, int]:
    return int(colour[1:3], 16), int(colour[3:5], 16), int(colour[5:7], 16)


def ink_on(colour: str) -> str:
    """Black or white, whichever is easier to read on this colour."""
    red, green, blue = rgb(colour)
    luma = 299 * red + 587 * green + 114 * blue
    return "#000000" if luma > _LIGHTEST_DARK else "#ffffff"
