"""The options that define a sliding-block question. This module must stay quick to import."""

from csolve.base.option import INPUT_FORMAT, File, Option, Section, file_option

GOAL = Option(
    "goal",
    "The goal of a number puzzle. [default: gap-last]",
    kind=str,
    section=Section.READING,
    choices=("gap-last", "gap-first"),
)
METRIC = Option(
    "metric",
    "One move is one cell, one straight line, or any path. [default: step]",
    kind=str,
    choices=("step", "slide", "move"),
)
MAX_MOVES = Option("max_moves", "The plan may have at most N moves.", kind=int)
AFTER = file_option("after", File.INPUT, "Start where this plan ends.", metavar="PLAN")
READING = (INPUT_FORMAT, GOAL)
JUDGING = (METRIC, MAX_MOVES, AFTER)
