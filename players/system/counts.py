"""Large whole numbers as people type them."""

import re
from contextlib import suppress


def typed_count(typed: str) -> int | None:
    """Reads 50000, 50,000, 50k, 1.5M or 5e4. None for anything that is not a whole number."""
    text = typed.strip().lower()
    if re.fullmatch(r"\d{1,3}(,\d{3})+", text):
        text = text.replace(",", "")
    with suppress(ValueError, OverflowError):
        count = float(text.replace("k", "e3").replace("m", "e6"))
        if count == int(count):
            return int(count)
    return None
