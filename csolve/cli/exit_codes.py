"""The command's exit codes."""

YES = 0
NO = 1  # It is proved.
BAD_INPUT = 2
UNKNOWN = 3  # A limit was met.
CRASH = 4
INTERRUPTED = 130
CLOSED_PIPE = 141
