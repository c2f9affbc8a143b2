"""Trains and evaluates the reply classifier. docs/classifier.md has the commands."""
