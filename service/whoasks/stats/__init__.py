"""Intervals, windows, verdicts and focus. Pure: docs/method.md gives the reasoning."""
