"""Commands that are printed for the user to paste."""

import re
import shlex
import sys


def command_line(*words: object) -> str:
    """The words as one line, quoted for this system's shells."""
    quote = _quote_for_windows if sys.platform == "win32" else shlex.quote
    return " ".join(quote(str(word)) for word in words)


def _quote_for_windows(word: str) -> str:
    """Double quotes, the only kind that cmd.exe and PowerShell both take off."""
    if re.fullmatch(r"[\w+:./\\-]+", word):
        return word
    # Backslashes escape only in front of a quote, and the closing one counts.
    doubled = re.sub(r'(\\+)(?="|$)', r"\1\1", word)
    return '"' + doubled.replace('"', '""') + '"'
