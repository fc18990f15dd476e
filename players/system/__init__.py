"""Files, child processes and typed values: nothing here knows about snake."""
