"""What JSON answers and certificates share."""

import re
from typing import Any

from csolve.base.errors import InputError
from csolve.base.text import parse_json, require_version

ANSWER_VERSION = 1
CERTIFICATE_VERSION = 1
Record = dict[str, Any]
FIND_MARK = "Found by csolve life search: "  # It starts the comment of a find in a pattern file.
_SOLUTION_FIELDS = ("moves", "board", "cells", "facts", "text")
_START_OF_JSON_OBJECT = r'\ufeff?\s*\{\s*["}]'


def read_record(text: str) -> Record | None:
    """A JSON answer or certificate. None if the text is not JSON."""
    if not re.match(_START_OF_JSON_OBJECT, text):
        return None
    record: Record = parse_json(text)
    version = record.get("format", 1)
    if "layers" in record:
        require_version(version, CERTIFICATE_VERSION, "certificate")
    else:
        require_version(version, ANSWER_VERSION, "answer")
    return record


def has_result(record: Record) -> bool:
    """Whether an answer has a verdict, or else the best solution that was found in its time."""
    has_solution = any(record.get(field) is not None for field in _SOLUTION_FIELDS)
    return record.get("status") != "unknown" or has_solution


def solutions_of(record: Record, field: str) -> list[Record]:
    """The answer itself, and each solution that it lists."""
    listed = record.get("solutions") or []
    if record.get(field) is None or not isinstance(listed, list):
        raise InputError(f"this answer holds no '{field}', and only a solution can be checked")
    return [record, *listed]
