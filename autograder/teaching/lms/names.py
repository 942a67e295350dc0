"""Compare people's and groups' names as they come back from zips and spreadsheets."""

import re
import unicodedata


def words(name: str) -> frozenset[str]:
    """Without case or punctuation. Letters beyond ASCII count only where there are no others.

    Those are the ones that a zip or a spreadsheet with the wrong encoding spoils.
    """
    parts = re.split(r"[\s_,-]+", unicodedata.normalize("NFC", name))
    plain = {re.sub("[^a-zA-Z0-9]", "", part).lower() for part in parts}
    return frozenset(plain - {""} or {part.casefold() for part in parts if part.isalpha()})


def may_be_same(a: str, b: str) -> bool:
    """One may have a middle name or a prefix that the other lacks, or be unknown."""
    return words(a) <= words(b) or words(b) <= words(a)
