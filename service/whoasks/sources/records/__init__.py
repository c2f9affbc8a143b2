"""Readers of what other tools record of a model's calls. Pure: the port and files share them."""
