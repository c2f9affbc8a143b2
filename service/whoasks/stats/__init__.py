"""Intervals, windows, verdicts and focus. Pure: docs/background/method.md gives the reasoning."""
