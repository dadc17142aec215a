"""What JSON answers and certificates share."""

import re
from typing import Any

from csolve.base.errors import InputError
from csolve.base.text import parse_json, require_version

ANSWER_VERSION = 1
CERTIFICATE_VERSION = 1
Record = dict[str, Any]


def read_record(text: str) -> Record | None:
    """A JSON answer or certificate. None if the text is not JSON."""
    if not re.match(r'\ufeff?\s*\{\s*["}]', text):
        return None
    record: Record = parse_json(text)
    newest, what = (
        (CERTIFICATE_VERSION, "certificate") if "layers" in record else (ANSWER_VERSION, "answer")
    )
    require_version(record.get("format", 1), newest, what)
    return record


def solutions_of(record: Record, field: str) -> list[Record]:
    """The answer itself, and each solution that it lists."""
    listed = record.get("solutions") or []
    if record.get(field) is None or not isinstance(listed, list):
        raise InputError(f"this answer holds no '{field}', and only a solution can be checked")
    return [record, *listed]
