"""Text and numbers as people and spreadsheets write them.

Only odds and ids reach a thousand, so in every other column a comma or a point is the decimal mark.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping

from ranking_core.errors import InputError

UNKNOWN = frozenset({"", "-", "--", "n/a", "na", "nan", "none", "null"})
UNCALCULATED = "#UNCALCULATED"
"""Stands for a formula in a workbook that no spreadsheet has calculated."""

_FLAGS = {
    **dict.fromkeys(("1", "true", "t", "yes", "y", "x"), True),
    **dict.fromkeys(("0", "false", "f", "no", "n"), False),
}
_CONTROL = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]"
)
_TYPOGRAPHY = str.maketrans("−–—‘’", "---''")
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.IGNORECASE)
_NEGATIVE = re.compile(r"\((.+)\)|(.+)-")
_GROUPED = re.compile(r"[+(-]?[1-9]\d{0,2}(?P<mark>[., '])\d{3}((?P=mark)\d{3})*((?!(?P=mark))[.,]0+)?[)-]?")


class AmbiguousError(InputError):
    """A cell can be read in two ways and the file does not settle which, so the whole file is refused."""

    def __init__(self, text: str, problem: str) -> None:
        super().__init__(f"{text!r} {problem}")
        self.text = text


def tidy(text: str) -> str:
    """Without stray spaces, control codes, full-width forms and typographic dashes and quotes."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFKC", _CONTROL.sub("", text)).translate(_TYPOGRAPHY)
    elif " " not in text:
        return text
    return " ".join(text.split())


def as_written(text: str) -> str:
    """A name without stray spaces and control codes. `tidy` would respell some scripts, such as Thai."""
    return " ".join(unicodedata.normalize("NFC", _CONTROL.sub("", text)).split())


def number(text: str) -> float:
    """Also `12,5`, and the accountants' `(12.5)` and `12.5-`."""
    value = _float(text)
    if abs(value) >= 10_000:
        raise InputError(f"{text!r} is too large")
    return value


def count(text: str) -> int:
    return _whole(number(text), text)


def identifier(text: str) -> int:
    """An id that a spreadsheet took for a number: it may have lost zeros, and gained `.0` or separators."""
    if text.isascii() and text.isdigit():
        return int(text)
    if re.fullmatch(r"\d[.,]\d{1,5}e\+?\d+", text, re.IGNORECASE):
        raise InputError(f"a spreadsheet has rounded the id to {text!r}; format the column as text")
    return _whole(large_number(text.removeprefix("=").strip("\"'")), text)


def minutes(text: str) -> float:
    """A number, or `34:12`, which a spreadsheet turns into `34:12:00`."""
    clock = re.fullmatch(r"(\d{1,3})(?:\.0+)?:([0-5]\d)(?::00)?", text)
    return int(clock[1]) + int(clock[2]) / 60 if clock else number(text)


def spread(text: str) -> float:
    return 0.0 if text.lower() in ("pk", "pick", "pick'em", "even") else number(text)


def probability(text: str) -> float:
    return number(text[:-1].rstrip()) / 100 if text.endswith("%") else number(text)


def large_number(text: str, decimal_marks: Iterable[str] = ()) -> float:
    """One that may have a mark between its thousands, other than the `decimal_marks`."""
    grouped = _GROUPED.fullmatch(text)
    return _float(
        text.replace(grouped["mark"], "") if grouped and grouped["mark"] not in decimal_marks else text
    )


def is_grouped(text: str) -> bool:
    return bool(_GROUPED.fullmatch(text))


def one_of[Value](choices: Mapping[str, Value]) -> Callable[[str], Value]:
    """Reads a keyword, whatever its case and punctuation."""
    by_key = {letters(word): value for word, value in choices.items()}

    def choice(text: str) -> Value:
        if letters(text) not in by_key:
            raise InputError(f"{text!r} is none of {', '.join(choices)}")
        return by_key[letters(text)]

    return choice


def letters(text: str) -> str:
    """A keyword without its case and punctuation."""
    return re.sub(r"[\W_]", "", text.lower())


def flag(text: str) -> bool:
    word = re.sub(r"[.,]0*$", "", text.lower())
    if word not in _FLAGS:
        raise InputError(f"{text!r} is none of 1, 0, true, false, yes, no")
    return _FLAGS[word]


def _float(text: str) -> float:
    negative = _NEGATIVE.fullmatch(text)
    plain = (f"-{negative[1] or negative[2]}" if negative else text).replace(",", ".")
    if not _NUMBER.fullmatch(plain):
        raise InputError(f"{text!r} is not a number")
    return float(plain)


def _whole(value: float, text: str) -> int:
    if not value.is_integer():
        raise InputError(f"{text!r} is not a whole number")
    return int(value)
