"""Trains and evaluates the reply classifier. docs/background/classifier.md has the commands."""
