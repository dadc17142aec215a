"""Size limits. Each is checked on an estimate, before the memory is taken."""

from csolve.base.errors import TooLargeError

FILE_BYTES = 64 * 2**20
FILE_LINES = 2_200_000
BOARD_FILE_CHARACTERS = 2**20
TILES = 10_000
LEVELS = 1_000
KLOTSKI_CELLS = 2_500
KLOTSKI_PLACEMENTS = 250_000
FORMULA_CLAUSES = 50_000_000
COMMENT_LINES = 200_000
COMPRESSION_RATIO = 200
LIFE_LIVE_CELLS = 10_000_000
STRIP_CELLS = 10_000
SEARCH_CELLS = 1_000_000
LIFE_COORDINATE = 10**9
LIFE_LISTED_COORDINATE = 10**17
LIFE_TARGET_CELLS = 1_000_000
CLOSEST_CELLS = 4_000_000
CLOSEST_GENERATIONS = 100
PAGE_CELLS = 1_000_000
LIFE_GRID_CELLS = 2**26
LIFE_STEPS = 10**15


def require_at_most(amount: int, limit: int, what: str, line: int | None = None) -> None:
    """Refuse `amount` of `what` (a plural noun phrase) when it passes `limit`."""
    if amount > limit:
        shown = f"{amount:,}" if amount < 10**30 else "more than 10^30"
        raise TooLargeError(f"too large: {shown} {what}, and the limit is {limit:,}", line)
