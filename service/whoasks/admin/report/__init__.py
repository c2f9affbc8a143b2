"""The report of a range of days, or of an audit: `build` reads it, and `render` writes it out."""

from whoasks.admin.report.content import Report, build
from whoasks.admin.report.formats import render

__all__ = ["Report", "build", "render"]
