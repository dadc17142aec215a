"""Runs the random tests on fresh seeds for as long as asked: `make deep MINUTES=60`.

Each round is one run of pytest with a seed of its own. Hypothesis shrinks a case that fails, and
the round's output is then shown with the command that repeats it.
"""

import argparse
import re
import secrets
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

_LONGEST_ROUND = 1800  # seconds. A round that takes longer has met a case that hangs.


class Round(NamedTuple):
    cases: int
    passed: bool


def run_round(selection):
    seed = secrets.randbits(32)
    words = ["-m", "hypothesis", "--hypothesis-profile=fresh", f"--hypothesis-seed={seed}"]
    words += selection
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "pytest", "-q", "--tb=short", f"--basetemp={folder}"]
        command += ["--hypothesis-show-statistics", *words]
        try:
            done = subprocess.run(command, capture_output=True, text=True, timeout=_LONGEST_ROUND)
            output, passed = done.stdout + done.stderr, done.returncode == 0
        except subprocess.TimeoutExpired:
            output, passed = f"The round did not end in {_LONGEST_ROUND} s.\n", False
    counts = re.findall(r"during generate phase.*\n.*\n +- (\d+) passing\D*(\d+) failing", output)
    cases = sum(int(number) for pair in counts for number in pair)
    if not passed:
        print(output.partition("= Hypothesis Statistics =")[0])
        print(f"To repeat it: pytest {' '.join(words)}")
    print(f"seed {seed}: {cases:,} cases, {'passed' if passed else 'FAILED'}", flush=True)
    return Round(cases, passed)


def run_until(deadline, selection):
    rounds = [run_round(selection)]
    while time.monotonic() < deadline:
        rounds.append(run_round(selection))
    return rounds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10, help="Start no round after this long.")
    parser.add_argument("--jobs", type=int, default=2, help="Rounds to run at once.")
    parser.add_argument("selection", nargs="*", help="Files or folders of tests. [default: all]")
    given = parser.parse_args()
    deadline = time.monotonic() + 60 * given.minutes
    with ThreadPoolExecutor(given.jobs) as pool:
        jobs = [pool.submit(run_until, deadline, given.selection) for _ in range(given.jobs)]
        rounds = [one for job in jobs for one in job.result()]
    failed = sum(not one.passed for one in rounds)
    print(f"{sum(one.cases for one in rounds):,} cases in {len(rounds)} rounds; {failed} failed.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
