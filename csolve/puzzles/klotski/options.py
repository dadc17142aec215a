"""The options that define a sliding-block question. This module must stay quick to import."""

from typing import Literal, get_args

from csolve.base.option import CHARSET, INPUT_FORMAT, File, Option, Section, file_option

Goal = Literal["gap-last", "gap-first"]
Metric = Literal["step", "slide", "move"]
StrategyName = Literal["auto", "frontier", "unroll"]

GOAL = Option(
    "goal",
    "The goal of a number puzzle. [default: gap-last]",
    kind=str,
    section=Section.READING,
    choices=get_args(Goal),
)
METRIC = Option(
    "metric",
    "One move is one cell, one straight line, or any path. [default: step]",
    kind=str,
    choices=get_args(Metric),
)
MAX_MOVES = Option("max_moves", "The plan may have at most N moves.", kind=int)
AFTER = file_option("after", File.INPUT, "Start where this plan ends.", metavar="PLAN")
READING = (INPUT_FORMAT, CHARSET, GOAL)
JUDGING = (METRIC, MAX_MOVES, AFTER)
