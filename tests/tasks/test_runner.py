"""The runner believes no engine, and accounts for every setting."""

import threading
from dataclasses import replace
from pathlib import Path

import liars
import pytest
from helpers import STUCK_BOARD, ask, planted, refusal

import csolve
from csolve import OptionError, SelfCheckError, Settings, Status
from csolve.solvers.runtime import worker
from csolve.tasks.klotski.why import ExplainTask
from csolve.tasks.model.why import ConflictTask
from csolve.tasks.runner import run
from csolve.tasks.tiles.forcing import OtherColoursTask
from csolve.tasks.tiles.why import ChangesTask, SlipsTask

GLIDER, PLAN = csolve.load_life("glider"), csolve.load_klotski("moving-day")
TILES, MISMATCH = csolve.load_tiles("tetravex-4x4"), csolve.load_tiles("mismatch-3x3")
TWO_DOTS = csolve.LifePattern([(0, 0), (0, 2)])
STUCK = csolve.parse_klotski(STUCK_BOARD)
SLIPPED = replace(TILES, tiles=(TILES.tiles[0].with_side(0, 77), *TILES.tiles[1:]))
WORN = replace(TILES, tiles=(("?",) * 4, *TILES.tiles[1:]))
WORN_SIDE = (csolve.Filled(1, "top", 1 + TILES.tiles[0].top),)
WITH_A_COST = [
    "tiles best",
    "tiles changes",
    "klotski",
    "life parent",
    "life closest",
    "life search",
    "life shrink",
    "model",
]
# For these, "there is nothing" is a whole answer.
PLAIN_NO = {"tiles", "tiles best", "tiles slips", "tiles changes", "tiles forced", "life shrink"}
PLAIN_NO |= {"model", "life ships"}


def one_of_two(*, neither=False):
    model = csolve.Model()
    both = [model.variable("one"), model.variable("other")]
    with model.rule("one of them"):
        model.add(both)
    for literal in both:
        model.prefer(-literal)
        with model.rule("neither"):
            model.exactly(0, both * neither)
    return model


CALLS = {
    "model": lambda how=None: one_of_two().solve(how),
    "model conflict": lambda how=None: run(
        ConflictTask(one_of_two(neither=True)._caller().with_facts), how
    ),
    "tiles": lambda how=None: csolve.solve_tiles(TILES, how),
    "tiles best": lambda how=None: csolve.solve_tiles(MISMATCH, how, best=True),
    "tiles slips": lambda how=None: run(SlipsTask(SLIPPED), how),
    "tiles changes": lambda how=None: run(ChangesTask(MISMATCH, least=1), how),
    "tiles forced": lambda how=None: run(OtherColoursTask(WORN, WORN_SIDE), how),
    "generate tiles": lambda how=None: csolve.generate_tiles((3, 3), 9, how, unique=True),
    "klotski": lambda how=None: csolve.solve_klotski(PLAN, how),
    "klotski why": lambda how=None: run(ExplainTask(STUCK, "step", 1000), how),
    "census": lambda how=None: csolve.census(PLAN, how, hardest=1),
    "generate klotski": lambda how=None: csolve.generate_klotski(9, PLAN, how),
    "life run": lambda how=None: csolve.run_life(GLIDER, how),
    "life parent": lambda how=None: csolve.find_parent(GLIDER, how, smallest=True),
    "life closest": lambda how=None: csolve.find_parent(TWO_DOTS, how, margin=0, closest=True),
    "life eden": lambda how=None: csolve.decide_eden(GLIDER, how),
    "life search": lambda how=None: csolve.search_life(
        csolve.LifeSearch(size=(3, 3)), how, largest=True
    ),
    "life ships": lambda how=None: csolve.search_life(
        csolve.LifeSearch(size=(0, 5), shift="c/4d"), how
    ),
    "life shrink": lambda how=None: csolve.decide_eden(
        csolve.LifePattern([(0, 0), (0, 1)], "B/S"), how, shrink=True
    ),
}


@pytest.fixture
def install(monkeypatch):
    """Gives a task these engines in place of its own. Each is named for its function."""

    monkeypatch.setattr("csolve.solvers.settings.require_among", lambda *_, **__: None)

    def put(task, *names, inline=False):
        supports = liars.HONEST[task].supports
        engines = tuple(liars.engine(name, supports=supports, inline=inline) for name in names)
        engines += (liars.HONEST[task]._replace(joins=None),)  # Its name must stay known.
        monkeypatch.setattr(liars.TASKS[task], "engines", engines)

    return put


def test_every_task_is_tried():
    assert CALLS.keys() == liars.SPOIL.keys() == liars.TASKS.keys()


@pytest.mark.slow
@pytest.mark.parametrize("task", CALLS)
def test_a_wrong_solution_is_never_shown(install, task):
    install(task, "truthful")
    assert CALLS[task]().status != Status.UNKNOWN
    install(task, "wrong_solution")
    with pytest.raises(SelfCheckError, match="wrong_solution engine"):
        CALLS[task]()


@pytest.mark.slow
@pytest.mark.parametrize("task", WITH_A_COST)
def test_a_bound_above_a_solution_is_an_error(install, task):
    install(task, "high_bound")
    with pytest.raises(SelfCheckError, match="bound is 1000"):
        CALLS[task]()


def test_a_padded_plan_is_not_optimal(install):
    install("klotski", "padded_plan")
    answer = csolve.solve_klotski(PLAN, count=True)
    assert (answer.length, answer.lower_bound, answer.optimal, answer.count) == (
        19,
        17,
        False,
        None,
    )
    assert "not known to be optimal" in answer.verdict()
    with pytest.raises(SelfCheckError, match="past the bound"):
        csolve.solve_klotski(PLAN, max_moves=18)


@pytest.mark.parametrize("task", ["klotski", "life parent", "life search"])
def test_optimal_needs_a_proved_bound(install, task):
    assert CALLS[task]().optimal is True
    install(task, "no_bound")
    assert (CALLS[task]().status, CALLS[task]().optimal) == ("solved", False)


def test_the_best_board_is_optimal_only_with_a_bound(install):
    install("tiles best", "no_bound")
    answer = csolve.solve_tiles(MISMATCH, Settings(engine="no_bound"), best=True)
    assert (answer.matched, answer.bound, answer.optimal) == (10, 12, False)


def claim_of(task, answer):
    """A Garden of Eden is proved before it is shrunk, so there the claim is `minimal`."""
    return answer.minimal if task == "life shrink" else answer.status != Status.UNKNOWN


@pytest.mark.slow
@pytest.mark.parametrize("inline", [False, True])
@pytest.mark.parametrize("task", CALLS)
def test_an_engine_that_just_returns_proves_nothing(install, task, inline):
    install(task, "silent", inline=inline)
    answer = CALLS[task]()
    assert not claim_of(task, answer)
    assert answer.reason == "the silent engine ended without a verdict"
    install(task, "silent", "truthful", inline=inline)
    assert claim_of(task, CALLS[task]())


@pytest.mark.parametrize(
    ("task", "call"),
    [
        ("tiles", lambda: csolve.solve_tiles(MISMATCH)),
        ("tiles", lambda: csolve.solve_tiles(TILES, unique=True)),
        ("tiles", lambda: csolve.solve_tiles(TILES, count=True)),
        ("tiles", lambda: csolve.solve_tiles(TILES, solutions=2)),
        ("klotski", lambda: csolve.solve_klotski(csolve.parse_klotski(STUCK_BOARD))),
        ("life eden", lambda: csolve.decide_eden(csolve.load_life("eden-eker"))),
        ("life search", lambda: csolve.search_life(csolve.LifeSearch(size=(1, 2)))),
        *((task, CALLS[task]) for task in (*WITH_A_COST, "census", "life run")),
    ],
)
def test_details_and_solutions_alone_do_not_make_a_proof(install, task, call):
    install(task, "never_exhausted")
    assert not claim_of(task, call())


@pytest.mark.parametrize("task", sorted(CALLS.keys() - PLAIN_NO))
def test_a_verdict_that_needs_details_is_refused_without_them(install, task):
    install(task, "exhausted_at_once")
    with pytest.raises(SelfCheckError):
        CALLS[task]()


def test_details_must_agree_with_the_solutions(install):
    for task in ("tiles", "life parent", "generate klotski"):
        install(task, "no_solution")
    install("life eden", "patch_without_rings")
    with pytest.raises(SelfCheckError, match="counts 1 boards"):
        csolve.solve_tiles(TILES, count=True)
    for task in ("life parent", "life eden", "generate klotski"):
        with pytest.raises(SelfCheckError):
            CALLS[task]()


def test_an_engine_that_is_far_behind_is_stopped(install, monkeypatch):
    engines = liars.engine("asleep", retires=True), liars.engine("outlives_the_other", "ahead")
    monkeypatch.setattr(liars.TASKS["klotski"], "engines", engines)
    worker.stop_idle()
    assert CALLS["klotski"](Settings(timeout=60)).engine == "ahead"


def test_auto_runs_any_number_of_engines(install):
    install("tiles", "asleep", "asleep", "truthful")
    assert CALLS["tiles"]().engine == "truthful"


@pytest.mark.parametrize(
    ("task", "field"), [("tiles best", "board"), ("klotski", "moves"), ("life parent", "parent")]
)
def test_a_cancelled_task_keeps_its_best_solution(install, monkeypatch, task, field):
    install(task, "one_solution_and_then_nothing")
    cancel, kind = threading.Event(), liars.TASKS[task]
    cost = kind.cost
    monkeypatch.setattr(kind, "cost", lambda *pair: cancel.set() or cost(*pair))
    answer = CALLS[task](Settings(cancel=cancel))
    assert (answer.status, answer.reason, answer.optimal) == (
        "unknown",
        "the task was cancelled",
        False,
    )
    assert csolve.check(answer.puzzle, answer).status == "right"
    assert getattr(answer, field)


def test_another_thread_can_cancel():
    for call in (
        lambda how: csolve.solve_tiles(planted(12, 9), how),
        lambda how: csolve.run_life(csolve.load_life("acorn", rule="B2/S"), how, steps=10**9),
    ):
        threading.Timer(0.3, (cancel := threading.Event()).set).start()
        assert call(Settings(cancel=cancel)).reason == "the task was cancelled"


@pytest.mark.parametrize(
    ("task", "setting", "message"),
    [
        ("klotski", {"cluster": "c"}, "`cluster` cannot be used in klotski"),
        ("tiles", {"engine": "cpsat", "cluster": "c"}, "`cluster` is for engine sat or search"),
        ("tiles", {"engine": "search", "solver": "glucose4"}, "`solver` is for engine sat"),
        ("tiles best", {"proof": "p"}, "`proof` cannot be used"),
        ("census", {"engine": "sat"}, '`engine="sat"` cannot do this: use search'),
        ("census", {"solver": "glucose4"}, "`solver` cannot be used"),
        ("life eden", {"engine": "search"}, "use sat or cpsat"),
    ],
)
def test_an_unsupported_setting_is_refused_by_name(task, setting, message):
    with pytest.raises(OptionError, match=message):
        CALLS[task](Settings(**setting))


@pytest.mark.parametrize(
    ("task", "setting"),
    [
        ("life run", {"engine": "sat"}),
        ("life run", {"proof": "p", "checkpoint": "c"}),
        ("census", {"checkpoint": "c", "jobs": 2}),
        ("generate tiles", {"cluster": "c"}),
    ],
)
def test_a_setting_that_a_release_ignored_gets_a_note(task, setting, tmp_path):
    answer = CALLS[task](Settings(**setting))
    assert answer.status == "solved"
    assert answer.notes == tuple(f"`{name}` has no effect here." for name in setting)
    assert not CALLS[task](Settings(jobs=1, seed=1)).notes
    assert not list(tmp_path.iterdir())


def test_the_library_names_arguments_and_the_command_names_flags():
    with pytest.raises(OptionError, match=r"^`max_moves` must be at least 0$"):
        csolve.solve_klotski(PLAN, max_moves=-1)
    assert "--max-moves must be at least 0" in refusal("klotski", "pennant", "--max-moves", -1)
    with pytest.raises(csolve.MissingOptionError, match='`edge="torus"`, with `size`'):
        csolve.find_parent(csolve.load_life("glider", rule="B0/S"))
    assert "--edge torus, with --size" in refusal("life", "eden", "glider", "--rule", "B0/S")
    notes = ask("life", "run", "glider", "--jobs", 2)["notes"]
    assert notes.count("--jobs has no effect here.") == 1


def test_errors_have_kinds_and_a_status_is_a_string():
    with pytest.raises(csolve.FileError):
        csolve.load_tiles("missing.txt")
    with pytest.raises(csolve.TooLargeError):
        csolve.generate_life((10**5, 10**5))
    status = CALLS["tiles"]().status
    assert status is Status.SOLVED
    assert (status, f"{status}", repr(status)) == ("solved", "solved", "'solved'")


@pytest.mark.parametrize(
    "call",
    [
        csolve.solve_tiles,
        csolve.solve_klotski,
        csolve.census,
        csolve.run_life,
        csolve.find_parent,
        csolve.decide_eden,
        csolve.search_life,
        lambda name: csolve.generate_klotski(3, name),
        lambda name: csolve.export_tiles(name, "f"),
        lambda name: csolve.export_klotski(name, "f", max_moves=1),
        lambda name: csolve.export_life(name, "f"),
        lambda name: csolve.export_search(name, "f"),
        lambda name: csolve.save(name, "f"),
        lambda name: csolve.draw(name, "f.svg"),
    ],
)
@pytest.mark.parametrize("name", ["glider", Path("glider.rle"), [[0, 1]]])
def test_a_name_in_place_of_a_puzzle_is_told_how_to_load_it(call, name):
    with pytest.raises(OptionError, match=rf"not {type(name).__name__}: .*csolve\.load_"):
        call(name)
