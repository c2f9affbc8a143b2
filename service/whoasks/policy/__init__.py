"""The policy: its keys, and reading it with mistakes named by file, line and key."""
