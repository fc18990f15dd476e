class InputError(ValueError):
    """A mistake in what someone typed or in a file. The message names the cause and the fix."""
