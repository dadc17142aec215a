"""Making sliding-block levels. Each pack is solved again with `--batch`."""

import json
import shutil
import subprocess
from collections.abc import Iterator
from statistics import mean

from benchmarks.measure import CSOLVE, Sample, require, sample
from benchmarks.suite import HERE, Row, total

SEEDS = range(1, 6)
SECONDS = 20
_GENERATE = (CSOLVE, "generate", "klotski", "rush-hour-51", "--vary", "--json", "--force")


def _made(*words: object) -> tuple[Sample, list[int], Sample]:
    """The run, the lengths of its levels, and the run that solves them."""
    run = sample([*_GENERATE, *words, "-o", "pack.txt"])
    lengths = [level["length"] for level in json.loads(run.output)["levels"]]
    again = sample([CSOLVE, "klotski", "pack.txt", "--batch", "--engine", "search", "--json"])
    solved = [json.loads(line)["length"] for line in again.output.splitlines()]
    require(solved == lengths, "a level has another optimum")
    return run, lengths, again


def hardest() -> Iterator[Row]:
    """The ratio is that of the slides, so more is better."""
    if not (compiler := shutil.which("cc")):
        return
    source = HERE / "baselines" / "rush_anneal.c"
    subprocess.run([compiler, "-O2", "-o", "anneal", source, "-lm"], check=True)
    ours = [_made("--hardest", "--seed", seed, "--timeout", SECONDS) for seed in SEEDS]
    theirs = [sample(["./anneal", SECONDS, seed]) for seed in SEEDS]
    slides = mean(lengths[0] for _, lengths, _ in ours)
    their_slides = mean(int(run.output.split()[0]) for run in theirs)
    yield Row(
        f"`--hardest --vary`, five seeds: {slides:.1f} slides",
        total([run for run, _, _ in ours]),
        f"rush_anneal.c: {their_slides:.1f} slides",
        total(theirs),
        slides / their_slides,
    )


def packs() -> Iterator[Row]:
    run, lengths, again = _made("--minimal", "--levels", 20, "--length", "10..40", "--seed", 1)
    require(len(lengths) == 20, "levels are missing")
    yield Row("20 minimal Rush Hour levels of 10 to 40 slides", run, "solving them", again)
