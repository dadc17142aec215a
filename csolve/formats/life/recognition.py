"""Tells the formats of Life apart by the start of a file.

Most tests allow for a few typing errors, so that the format's reader can name them.
"""

import re

from csolve.base.text import Line, fields_of
from csolve.formats import layout
from csolve.formats.life.syntax import contest
from csolve.formats.life.syntax.apgcode import APGCODE
from csolve.formats.life.syntax.plaintext import PICTURE_MARK, is_cell_row, plaintext_marks

_ROWS_SAMPLED = 50
_COLUMNS_SAMPLED = 200
_RLE_CHARACTERS_PER_ERROR = 8
_PLAINTEXT_MARKS = ".O*o?#"

_ONLY_HASHES = re.compile(r'#[#\s,;"]*')
_START_OF_COMMENT = re.compile(r'"?(#|!|\[[Mm]2])')
_SEPARATOR = re.compile(r'[\s,;"]')
_COORDINATE_PAIR = re.compile(r"-?\d+\s+-?\d+")


class Head:
    """The start of a file, which is enough to tell its format.

    `marks` are the characters of `rows` without their separators. A line of nothing but # may be a
    row or the border of a comment, so it counts as neither and only sets `has_line_of_hashes`.
    """

    def __init__(self, lines: list[Line]) -> None:
        self.rows: list[str] = []
        self.comments: list[Line] = []
        self.has_line_of_hashes = False
        for number, text in lines:
            if _ONLY_HASHES.fullmatch(text):
                self.has_line_of_hashes = True
            elif _START_OF_COMMENT.match(text) and not is_cell_row(text):
                self.comments.append(Line(number, text.lstrip('"')))
            elif text:
                if len(self.rows) == _ROWS_SAMPLED:
                    break
                self.rows.append(text[:_COLUMNS_SAMPLED])
        self.marks = _SEPARATOR.sub("", "".join(self.rows))

    def has_comment(self, pattern: str) -> bool:
        """Whether a comment starts with this regular expression, in either case."""
        return any(re.match(pattern, line.text, re.IGNORECASE) for line in self.comments)

    @property
    def starts_with_size(self) -> bool:
        return len(self.rows) > 1 and layout.is_size(self.rows[0])

    def share(self, marks: str) -> float:
        """The fraction of all marks that are among these."""
        return sum(map(self.marks.count, marks)) / max(1, len(self.marks))


def holds_a_pattern(head: Head) -> bool:
    """MCell keeps its cells on lines that look like comments, and a macrocell may be empty."""
    if head.rows or head.has_comment(r"#L\s|#GAME\s") or is_macrocell(head):
        return True
    return head.has_line_of_hashes and not head.comments


def is_macrocell(head: Head) -> bool:
    return head.has_comment(r"\[m2]")


def is_picture(head: Head) -> bool:
    return head.has_comment(PICTURE_MARK)


def is_contest(head: Head) -> bool:
    return bool(head.rows) and contest.is_header(head.rows[0])


def is_apgcode(head: Head) -> bool:
    return bool(head.rows and APGCODE.match(head.rows[0]))


def is_mcell(head: Head) -> bool:
    return head.has_comment(r"#MCell|#GAME\s")


def is_life_106(head: Head) -> bool:
    if head.has_comment("#life 1.06"):
        return True
    if not all(map(_COORDINATE_PAIR.fullmatch, head.rows)):
        return False
    has_more_than_0_and_1 = any(mark in head.marks for mark in "-23456789")
    # A list of cells names none twice, whereas a grid of two columns soon repeats a row.
    repeats_a_row = len(set(head.rows)) < len(head.rows)
    return has_more_than_0_and_1 and not (repeats_a_row and could_be_sized_grid(head))


def could_be_sized_grid(head: Head) -> bool:
    """Whether the rows could be a size line and a matrix below it."""
    return head.starts_with_size and set("".join(head.rows[1:])) <= set("01 \t")


def is_life_105(head: Head) -> bool:
    if head.has_comment("#life 1.05"):
        return True
    return head.has_comment(r"#P\b") and head.share(".*O") > 0.9


def is_rle(head: Head) -> bool:
    if head.rows and _starts_rle_header(head.rows[0]):
        return True
    ends_a_row = "$" in head.marks or "!" in head.marks
    if not ends_a_row and (head.starts_with_size or not _has_two_run_marks(head.marks)):
        return False
    return _has_mark_of_rle_alone(head.marks) and _has_few_foreign_marks(head.marks)


def _starts_rle_header(text: str) -> bool:
    """`x = [` would start a Python list instead."""
    return bool(re.match(r'"?[xX]\s*=\s*[^\s\[]', text))


def _has_two_run_marks(marks: str) -> bool:
    """Whether a b or an o follows a count or another of them."""
    return bool(re.search("[0-9bo][bo]", marks))


def _has_mark_of_rle_alone(marks: str) -> bool:
    """Plaintext has o and dots too, but no $, no b, no counts and no closing !."""
    return bool(re.search(r"[$b]|\d[oA]|^[oA.]+!", marks))


def _has_few_foreign_marks(marks: str) -> bool:
    """A single row may have none at all."""
    runs, _, _ = marks.partition("!")
    foreign = re.findall(r"[^0-9bo$.Axy?]", runs)
    allowed = len(runs) // _RLE_CHARACTERS_PER_ERROR if "$" in runs else 0
    return len(foreign) <= allowed


def is_matrix(head: Head) -> bool:
    starts_list_of_lists = re.match(r"(\w+=)?\[\[", head.marks)
    if starts_list_of_lists:
        return True
    return head.share("01?") > 0.5 and head.share("01") > 0


def is_hash_grid(head: Head) -> bool:
    has_hashes = head.has_line_of_hashes or "#" in head.marks
    return has_hashes and set(head.marks) <= set("#.?")


def is_plaintext(head: Head) -> bool:
    """A grid of dots and any one letter counts too, so that the error can name that letter."""
    if "." in head.marks and len(set(head.marks)) == 2:
        return True
    live, dead = plaintext_marks(head.marks)
    if head.share(live) > 0 and head.share(f"{live}{dead}?") == 1:
        return True
    foreign = set(head.marks) - set(_PLAINTEXT_MARKS)
    return head.share(_PLAINTEXT_MARKS) > 0.8 and len(foreign) < 3


def is_title(text: str) -> bool:
    """Whether a first line has words that the cells of no format can spell."""
    if not _has_word_that_is_not_cells(text):
        return False
    starts_comment_list_or_header = re.match(r'"?([#!\[]|\w+\s*=)', text)
    if starts_comment_list_or_header or "$" in text or APGCODE.match(text):
        return False
    if contest.is_header(text):
        return False
    return not _has_mostly_cells(text)


def _has_word_that_is_not_cells(text: str) -> bool:
    """The letters b, o, x and y can all be cells, and so can any capital."""
    has_three_letters = re.search(r"(?![oObxy]{3})[^\W\d]{3}", text)
    has_other_lower_case = re.search("[ac-np-wz]", text)
    return bool(has_three_letters and has_other_lower_case)


def _has_mostly_cells(text: str) -> bool:
    """A row with one bad field must not pass for a title."""
    fields = fields_of(text)
    cells = [field for field in fields if field in ("0", "1", ".", "O")]
    return 2 * len(cells) >= len(fields)
