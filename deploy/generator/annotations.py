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
    basis: str
    checked: str
    accuracy: str  # in percent


def annotations(alert: Alert, dialect: Dialect) -> dict[str, str]:
    words = _words(dialect)
    texts = {
        "summary": _SIMULATED + Template(alert.summary).substitute(words),
        "description": Template(alert.description).substitute(words),
        "runbook_url": f"{_CONSOLE}/runbook#{alert.name.lower()}",
    }
    if alert.subject:
        texts["description"] += " " + _basis(dialect)
        texts["console_url"] = _contrast_page(dialect.contrast)
    return texts


def _basis(dialect: Dialect) -> str:
    """Whose labels the finding rests on, by the codes of whoasks_gap_basis."""
    pairs = _show(f'printf "%.0f" {dialect.checked}')
    accuracy = _show(f'printf "%.1f" {dialect.accuracy}')
    return (
        _show(f"if eq {dialect.basis} 1.0")
        + f"It rests on a judge's reading of {pairs} pairs."
        + _show(f"else if eq {dialect.basis} 2.0")
        + f"It rests on people's review of {pairs} pairs."
        + _show(f"else if eq {dialect.basis} 3.0")
        + "It is read exactly from each reply."
        + "{{ else }}It rests on unchecked labels.{{ end }}"
        + _show(f"if gt {dialect.accuracy} 0.0")
        + f" The first labels matched on {accuracy}% of replies."
        + "{{ end }}"
    )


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
