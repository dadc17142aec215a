"""The settings that steer JimSlide's own search."""

import csolve

BOARD = "xsize: 2\nysize: 1\npiece: 1 (0,0)\nput: 1 (0,0)\nwin: 1 (1,0)\n"


def test_they_leave_the_puzzle_alone_and_a_cutoff_gets_a_note():
    puzzle = csolve.parse_klotski(BOARD + "cutoff: 50\ndirected: 1000\ncheckfulltree:\n")
    assert puzzle == csolve.parse_klotski(BOARD)
    assert "The cutoff on line 6 was not used: --max-moves sets one." in puzzle.notes
