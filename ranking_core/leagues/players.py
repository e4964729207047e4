"""How players' names are compared across sources."""

import re
import unicodedata

_SUFFIX = re.compile(r",? (jr|sr|ii|iii|iv|v)\.?$")
# Letters that Unicode does not split into a plain letter and an accent. The last is Cyrillic.
_PLAIN = str.maketrans("đıłøё", "diloe")


def name_key(name: str) -> str:
    """A name without its case, accents, punctuation and suffix: `Jokić` is `Jokic`, `P.J.` is `PJ`."""
    folded = _SUFFIX.sub("", " ".join(name.casefold().translate(_PLAIN).split()))
    return "".join(letter for letter in unicodedata.normalize("NFKD", folded) if letter.isalnum())
