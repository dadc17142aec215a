"""Every family, task and engine. They are named here, and imported only when they are used."""

from importlib import import_module
from typing import Any, NamedTuple


class Engine(NamedTuple):
    """`entry` names a function of a question, the settings and a reporter.

    `supports` lists the settings and options that it honours, beyond the limits and the seed.
    `joins` is how many seconds into an `auto` run it starts, or None if it must be asked for.
    One that `retires` is stopped when its bound is far behind another engine's.
    One that `leads_batches` is slow only to load, so in a batch it swaps times with the first.
    An `inline` engine runs in the caller's process, and watches the limits itself.
    """

    name: str
    entry: str
    supports: tuple[str, ...] = ()
    joins: float | None = None
    inline: bool = False
    retires: bool = False
    leads_batches: bool = False

    @property
    def solves_formula(self) -> bool:
        """Such an engine keeps to every rule that the encoding states."""
        return self.name in ("sat", "cpsat")


class Entry(NamedTuple):
    """A task's class, and its engines in the order that they start."""

    task: str
    engines: tuple[Engine, ...]


def load(name: str) -> Any:
    """The object that `module:name` names. A leading dot stands for this package."""
    module, _, attribute = name.partition(":")
    return getattr(import_module(module, "csolve"), attribute)


def _sat_and_cpsat(entry: str, *supports: str) -> tuple[Engine, Engine]:
    """The two engines of a function that drives either solver. `supports` is for SAT only."""
    sat = Engine("sat", entry, (*BACK_END_SETTINGS, *supports), joins=0)
    cpsat = Engine("cpsat", entry, ("jobs",))
    return sat, cpsat


def _only_sat(entry: str) -> tuple[Engine]:
    """For a function that asks one formula many times. CP-SAT would start afresh each time."""
    return (Engine("sat", entry, BACK_END_SETTINGS, joins=0),)


BACK_END_SETTINGS = ("solver", "solver_command")
_CUBE_SETTINGS = ("jobs", "checkpoint", "cluster")
_SOLVE_TILES = ".solvers.tiles.solving:solve"
_DRAW_UNIQUE = ".solvers.tiles.solving:draw_unique"
_PLAN = ".solvers.klotski.planning:plan"
_FIND_PARENTS = ".solvers.life.backwards:find_parents"
_CLOSEST = ".solvers.life.closest"
_FIND_PATTERNS = ".solvers.life.search:find_patterns"
_CENSUS_ENGINES = (Engine("search", ".solvers.klotski.census:take_census", joins=0),)

FAMILIES = {
    "tiles": ".tasks.tiles.family:TILES",
    "life": ".tasks.life.family:LIFE",
    "klotski": ".tasks.klotski.family:KLOTSKI",
    "life search": ".tasks.life.finds:SEARCH",
}
TASKS = {
    "tiles": Entry(
        ".tasks.tiles.task:TilesTask",
        (
            *_sat_and_cpsat(_SOLVE_TILES, "proof", *_CUBE_SETTINGS),
            Engine("search", _SOLVE_TILES, _CUBE_SETTINGS, joins=2),
        ),
    ),
    "tiles best": Entry(
        ".tasks.tiles.task:BestBoardTask",
        (
            *_sat_and_cpsat(".solvers.tiles.best:by_solver"),
            Engine("search", ".solvers.tiles.widening:by_beam", ("checkpoint",)),
            Engine("search", ".solvers.tiles.widening:with_regions", ("checkpoint",), joins=2),
        ),
    ),
    "tiles slips": Entry(
        ".tasks.tiles.why:SlipsTask", _only_sat(".solvers.tiles.repairing:list_slips")
    ),
    "tiles changes": Entry(
        ".tasks.tiles.why:ChangesTask", _only_sat(".solvers.tiles.repairing:fewest_changes")
    ),
    "tiles forced": Entry(
        ".tasks.tiles.forcing:OtherColoursTask",
        _only_sat(".solvers.tiles.repairing:other_colours"),
    ),
    "generate tiles": Entry(
        ".tasks.tiles.generate:UniquePuzzleTask",
        (*_sat_and_cpsat(_DRAW_UNIQUE), Engine("search", _DRAW_UNIQUE, joins=2)),
    ),
    "klotski": Entry(
        ".tasks.klotski.task:PlanTask",
        (
            Engine(
                "sat",
                _PLAN,
                (*BACK_END_SETTINGS, "proof", "strategy", "certificate"),
                joins=0,
                retires=True,
            ),
            Engine("cpsat", _PLAN, ("jobs",)),
            Engine(
                "search",
                ".solvers.klotski.search:search",
                ("certificate", "jobs", "checkpoint"),
                joins=5,
                leads_batches=True,
            ),
        ),
    ),
    "klotski why": Entry(
        ".tasks.klotski.why:ExplainTask",
        (Engine("search", ".solvers.klotski.explaining:explain", joins=0),),
    ),
    "census": Entry(".tasks.klotski.census:CensusTask", _CENSUS_ENGINES),
    "generate klotski": Entry(".tasks.klotski.census:BoardOfLengthTask", _CENSUS_ENGINES),
    "life run": Entry(
        ".tasks.life.run:RunTask",
        (
            Engine("numpy", ".solvers.life.evolve:evolve", joins=0, inline=True),
            Engine("hashlife", ".solvers.life.hashlife:evolve", joins=0, inline=True),
        ),
    ),
    "life parent": Entry(
        ".tasks.life.parent:ParentTask",
        (
            Engine(
                "sat",
                _FIND_PARENTS,
                (*BACK_END_SETTINGS, "proof", *_CUBE_SETTINGS, "margins in order"),
                joins=0,
            ),
            Engine("cpsat", _FIND_PARENTS, ("jobs", "margins in order")),
            Engine("sat", ".solvers.life.backwards:find_within_three", joins=0.3),
            Engine("sat", ".solvers.life.backwards:find_within_four", joins=0.3),
        ),
    ),
    "life closest": Entry(
        ".tasks.life.closest:ClosestTask",
        (
            Engine("sat", f"{_CLOSEST}.proving:improve_and_prove", BACK_END_SETTINGS),
            Engine("cpsat", f"{_CLOSEST}.proving:by_whole_formula", ("jobs",)),
            Engine("search", f"{_CLOSEST}.searching:by_annealing"),
            Engine("sat", f"{_CLOSEST}.proving:prove", BACK_END_SETTINGS, joins=0),
            Engine("search", f"{_CLOSEST}.searching:with_windows", BACK_END_SETTINGS, joins=0.3),
        ),
    ),
    "life eden": Entry(
        ".tasks.life.eden:EdenTask",
        _sat_and_cpsat(".solvers.life.backwards:decide_eden", "proof", *_CUBE_SETTINGS),
    ),
    "life search": Entry(
        ".tasks.life.search:SearchTask",
        (
            Engine(
                "sat",
                _FIND_PATTERNS,
                (*BACK_END_SETTINGS, "proof", "count", "solutions", *_CUBE_SETTINGS),
                joins=0,
            ),
            Engine("cpsat", _FIND_PATTERNS, ("jobs", "count", "solutions")),
            Engine("sat", ".solvers.life.search:find_unbroken", joins=0.15),
        ),
    ),
    "life shrink": Entry(
        ".tasks.life.eden:ShrinkTask", _sat_and_cpsat(".solvers.life.backwards:shrink")
    ),
}
PROVER = Engine("sat", ".solvers.backends.proof:prove")
CUBE = Engine("cube", ".solvers.runtime.cluster:call")
# Together they call every numba kernel.
WARM_UPS = {
    "klotski": (".solvers.klotski.search:warm_up",),
    "tiles": (".solvers.tiles.search:warm_up", ".solvers.tiles.beam:warm_up"),
    "life": (".solvers.life.hashlife:warm_up",),
    "closest": (f"{_CLOSEST}.searching:warm_up",),
}
PICTURE_READER = ".formats.life.pictures:text_of_picture"
PICTURE_OPTIONS = ("width",)  # With one of these, any file is taken for a picture.
NOTEBOOK_PAINTER = ".tasks.saving:notebook_svg"


def engine_names(*tasks: str) -> list[str]:
    """The values of the setting `engine` for these tasks; for all tasks if none is given."""
    names = ["auto"]
    for task in tasks or TASKS:
        names += [engine.name for engine in TASKS[task].engines]
    return list(dict.fromkeys(names))
