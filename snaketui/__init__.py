"""The terminal: the commands, the app, and the user's library of saves and scores."""
