"""Keyboards other than a plain QWERTY one."""

# Steering with the keys that lie where WASD does. The digits need Shift, so their keys work too.
AZERTY = {
    "game.steer_up": "up,z,k,Z,K",
    "game.steer_left": "left,q,h,Q,H",
    "app.quit": "ctrl+x",
    "app.game": "1,ampersand",
    "app.train": "2,é",
    "app.saves": "3,quotation_mark",
    "app.arena": "4,apostrophe",
}

_LATIN = "qwertyuiopasdfghjklzxcvbnm"
_CYRILLIC = "йцукенгшщзфывапролдячсмить"
_STANDS_FOR = {
    **dict(zip(_CYRILLIC + _CYRILLIC.upper(), _LATIN + _LATIN.upper(), strict=True)),
    "і": "s",  # Ukrainian
    "х": "left_square_bracket",
    "ъ": "right_square_bracket",
    "ї": "right_square_bracket",
    "б": "comma",
    "ю": "full_stop",
    "Б": "less_than_sign",
    "Ю": "greater_than_sign",
    # The keypad, as terminals with the kitty protocol name it.
    "add": "plus",
    "subtract": "minus",
    "decimal": "full_stop",
    "separator": "comma",
    "divide": "slash",
    "equal": "equals_sign",
}


def usual_key(key: str) -> str:
    """The key that a keypad or Cyrillic key stands for. Any other stands for itself."""
    *modifiers, last = key.split("+")
    return "+".join([*modifiers, _STANDS_FOR.get(last, last)])
