from typing import Any


class InputError(ValueError):
    """A mistake in what someone typed or in a file. The message names the cause and the fix."""

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickles without `__init__`, whose arguments differ between subclasses."""
        return ValueError.__new__, (type(self), *self.args), vars(self)
