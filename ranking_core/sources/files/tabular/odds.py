"""Prices in any notation, as American odds. A file keeps to American or to decimal odds throughout."""

import re
from collections.abc import Callable, Iterable

from ranking_core.errors import InputError
from ranking_core.sources.files.tabular import cells

_UNSIGNED = re.compile(r"\d{1,4}([.,]\d+)?")


def odds_reader(texts: Iterable[str], has_both_sides: bool = False) -> Callable[[str], int | None]:
    """Reads the prices of a file that holds `texts`. `1.400` is 1400, unless others are like `1.91`."""
    prices = [text for text in texts if any(map(str.isdigit, text))]
    # Decimal odds have no sign, and American odds no fraction. Of a game's two sides, one is under +1000.
    doubtful = r"[+-]\d{3}[.,]000" + ("" if has_both_sides else r"|\d{1,3}[.,]\d{3}")
    if prices and all(re.fullmatch(doubtful, text) for text in prices):
        raise cells.AmbiguousError(
            prices[0], "may have decimals or thousands; write odds as +1400 or as 1.40"
        )
    is_decimal = _are_decimal(prices, has_both_sides)
    decimal_marks = {mark for text in prices if not cells.is_grouped(text) for mark in ".," if mark in text}

    def odds(text: str) -> int | None:
        if text.lower() in ("even", "evens", "ev", "off", "nl"):
            return None if text.lower() in ("off", "nl") else 100
        if fraction := re.fullmatch(r"([1-9]\d{0,4})/([1-9]\d{0,4})", text):
            return _american(int(fraction[1]) / int(fraction[2]))
        if is_decimal:
            if (price := cells.number(text)) < 1.00001:
                raise InputError(
                    f"{text!r} is not decimal odds, such as 1.91, as the file's other prices are"
                )
            return _american(price - 1)
        value = cells.large_number(text, decimal_marks)
        if not value.is_integer() or abs(value) >= 10**9:
            raise InputError(f"{text!r} is not American odds, such as -150 or +130, as the file's others are")
        return int(value)

    return odds


def _are_decimal(prices: list[str], has_both_sides: bool) -> bool:
    """No American odds lie between 1 and 100, though a slip of the pen may."""
    if any(text[0] in "+-(" or text[-1] == "-" for text in prices):
        return False
    plain = [text for text in prices if _UNSIGNED.fullmatch(text)]
    values = [float(text.replace(",", ".")) for text in plain if has_both_sides or not cells.is_grouped(text)]
    short = [value for value in values if 1 < value < 100]
    if sum(value < 1 for value in values) > len(values) / 10:  # Probabilities, or Hong Kong's odds.
        if short:
            text = next(text for text in plain if text.startswith("0"))
            raise cells.AmbiguousError(text, "is neither American nor decimal odds; write +150 or 2.50")
        return False
    return len(short) > len(values) / (2 if all(map(float.is_integer, short)) else 10)


def _american(profit: float) -> int:
    """From the profit on a stake of 1."""
    return round(100 * profit if profit >= 1 else -100 / profit)
