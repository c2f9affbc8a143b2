"""whoasks: does the model say yes or no depending on who it thinks is asking?"""

from importlib.metadata import version

__version__ = version("whoasks")
