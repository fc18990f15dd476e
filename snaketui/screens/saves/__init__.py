"""The shipped and the user's saves and replays."""
