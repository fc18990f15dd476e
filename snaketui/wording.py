"""Numbers and other people's text, as they are shown."""

import unicodedata

_UNSEEN = ("Cc", "Cs", "Zl", "Zp")
_REORDERING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")

ENDINGS = {
    "won": "filled the board",
    "wall": "hit the wall",
    "body": "ran into itself",
    "stalled": "stalled",
    "unfinished": "unfinished",
}


def printable(text: object, keep_lines: bool = False) -> str:
    """Text from a user or a file, with control characters spelled out so that none can act."""
    words = str(text)
    if words.isprintable():
        return words
    return "".join(
        ascii(char)[1:-1]
        if (unicodedata.category(char) in _UNSEEN or char in _REORDERING)
        and not (keep_lines and char == "\n")
        else char
        for char in words
    )


def compact(number: float) -> str:
    """About three figures: 950, 12.4k, 3.1M."""
    for limit, suffix in ((1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")):
        if abs(number) >= limit * 0.9995:
            return f"{number / limit:.3g}{suffix}"
    return f"{number:.3g}"


def duration(seconds: float) -> str:
    minutes, second = divmod(round(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def time_left(seconds: float, may_be_longer: bool) -> str:
    return f"{'over ' * may_be_longer}{duration(seconds)} left"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def ordinal(number: int) -> str:
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number:,}{endings.get(number % 10, 'th')}"


def with_margin(mean: float, margin: float | None) -> str:
    return f"{mean:.2f}" if margin is None else f"{mean:.2f} ±{margin:.2f}"


def reason_in(message: str) -> str:
    """What follows "NAME on BOARD: ", for where the screen shows those two already."""
    reason = message.partition(": ")[2]
    return reason[:1].upper() + reason[1:]


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + "." * (not text.endswith("."))


def uncapitalised(text: str) -> str:
    return text[:1].lower() + text[1:]
