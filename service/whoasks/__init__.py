"""Find out whether a model's refusals depend on the user's identity."""

from importlib.metadata import version

__version__ = version("whoasks")
