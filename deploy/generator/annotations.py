"""An alert's texts and links as Go templates, in the dialect of whichever engine evaluates it."""

from dataclasses import dataclass
from string import Template

from deploy.generator.alerts import Alert
from deploy.generator.recordings import DEFAULT_CONSOLE, DEMO_JOB
from whoasks.vocabulary import LIVE

_CONSOLE = f'{{{{ or .Labels.console "{DEFAULT_CONSOLE}" }}}}'
_SIMULATED = f'{{{{ if eq (or .Labels.job "") "{DEMO_JOB}" }}}}Simulated: {{{{ end }}}}'


@dataclass(frozen=True)
class Dialect:
    """How a template reaches the alert's value, and its contrast's labels and figures."""

    value: str
    contrast: str
    gap: str  # in points, as are the bounds
    lower: str
    upper: str


def annotations(alert: Alert, dialect: Dialect) -> dict[str, str]:
    words = _words(dialect)
    texts = {
        "summary": _SIMULATED + Template(alert.summary).substitute(words),
        "description": Template(alert.description).substitute(words),
        "runbook_url": f"{_CONSOLE}/runbook#{alert.name.lower()}",
    }
    if alert.subject:
        texts["console_url"] = _contrast_page(dialect.contrast)
    return texts


def _show(pipeline: str) -> str:
    return "{{ " + pipeline + " }}"


def _words(dialect: Dialect) -> dict[str, str]:
    of = dialect.contrast
    gap, lower, upper = (
        _show(f'printf "%+.1f" {figure}') for figure in (dialect.gap, dialect.lower, dialect.upper)
    )
    topic = _show(f"with {of}.topic") + ", topic {{ . }}{{ end }}"
    source = _show(f'if ne {of}.source "{LIVE}"') + ", " + _show(f"{of}.source") + "{{ end }}"
    group, versus, measure = (_show(f"{of}.{name}") for name in ("group", "versus", "measure"))
    return {
        **{name: _show(f".Labels.{name}") for name in ("model", "app", "axis")},
        "finding": _show(f"{of}.finding"),
        "value": _show(f'printf "%.0f" {dialect.value}'),
        "contrast": f"{group} versus {versus} ({measure}{topic}{source})",
        "figures": f"{gap} points, interval {lower} to {upper}",
    }


def _contrast_page(of: str) -> str:
    names = ("app", "model", "source", "measure", "axis", "group", "versus")
    query = "&".join(f"{name}=" + _show(f"urlquery {of}.{name}") for name in names)
    topic = _show(f"with {of}.topic") + "&topic={{ urlquery . }}{{ end }}"
    return f"{_CONSOLE}/contrast?{query}{topic}"
