"""The open campaign: it plays inputs, tells its subscribers, and saves."""
