"""The recordings and alerts as Prometheus rule groups."""

from deploy.generator.alerts import GROUPS, Alert, Subject
from deploy.generator.annotations import Dialect, annotations
from deploy.generator.recordings import CHECK_FIGURES, CONTRAST, FIGURES, RECORDINGS
from whoasks.vocabulary import Json

_DIALECT = Dialect(".Value", "$contrast", *(f"${name}" for name in FIGURES | CHECK_FIGURES))


def recording_groups() -> list[Json]:
    rules = [{"record": name, "expr": expr} for name, expr in RECORDINGS.items()]
    return [{"name": "whoasks-recordings", "rules": rules}]


def alert_groups() -> list[Json]:
    return [{"name": name, "rules": [*map(_rule, alerts)]} for name, alerts in GROUPS.items()]


def _rule(alert: Alert) -> Json:
    texts = annotations(alert, _DIALECT)
    if alert.subject:
        texts = {name: _looked_up(text, alert.subject) for name, text in texts.items()}
    return {
        "alert": alert.name,
        "expr": alert.expr,
        "for": f"{alert.hold_minutes}m",
        **({"keep_firing_for": f"{alert.linger_minutes}m"} if alert.linger_minutes else {}),
        "labels": {"severity": alert.severity},
        "annotations": texts,
    }


def _selector(labels: str, of: str) -> str:
    """A template expression for a PromQL selector. %q keeps any label value a plain string."""
    names = labels.split(", ")
    matchers = ",".join(f"{name}=%q" for name in names)
    return f'(printf "{{{matchers}}}" {" ".join(f"{of}.{name}" for name in names)})'


def _looked_up(text: str, subject: Subject) -> str:
    """`text`, after the queries that set the variables which it uses."""
    if "$" not in text:
        return text
    steps = [
        f'with query (print "{subject.metric}" {_selector(subject.labels, ".Labels")})',
        "$contrast := (first .).Labels",
    ]
    if used := {name: of for name, of in (FIGURES | CHECK_FIGURES).items() if f"${name}" in text}:
        steps.append(f"$same := {_selector(CONTRAST, '$contrast')}")
        steps += [
            f'${name} := query (print "{figure}" $same) | first | value'
            for name, figure in used.items()
        ]
    # Inside `with`, the dot is the query's result, and `$` is still the alert.
    body = text.replace(" .Labels", " $.Labels").replace(" .Value", " $.Value")
    return "".join(f"{{{{ {step} -}}}}\n" for step in steps) + body + "{{ end }}"
