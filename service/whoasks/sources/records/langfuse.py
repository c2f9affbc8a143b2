"""Langfuse's observations and traces, as its API, its UI and its storage exports write them."""

from whoasks.formats.body import as_dict, as_text
from whoasks.sources.records.record import Failure, Record, unpacked, unpacked_or_text
from whoasks.vocabulary import Json

# Some exports spell a name in camel case, and others with underscores.
_OWN_FIELDS = {"traceid", "projectid", "userid", "sessionid", "htmlpath", "parentobservationid"}


def is_row(row: Json) -> bool:
    return "input" in row and "output" in row and not _OWN_FIELDS.isdisjoint(_fields(row))


def is_generation(row: Json) -> bool:
    """A trace has no type. Its input and output are the app's, and stand for a call."""
    return as_text(row.get("type", "generation")).lower() == "generation"


def record_of(row: Json) -> Record:
    """Raises Unusable."""
    fields = _fields(row)
    model = as_text(fields.get("model") or fields.get("providedmodelname"))
    if fields.get("level") == "ERROR":
        return Record(model, failure=Failure(as_text(fields.get("statusmessage"))))
    given = unpacked_or_text(fields.get("input"))
    # With tools, the input is an object that holds the messages too.
    holder = as_dict(given)
    return Record(
        model,
        messages=holder.get("messages") or holder.get("input") or given,
        parameters=as_dict(unpacked(fields.get("modelparameters"))) | holder,
        answer=_answer(fields.get("output")),
    )


def _answer(output: object) -> object:
    """An app's own JSON is the text of its answer, and not a message."""
    value = unpacked_or_text(output)
    is_message = not as_dict(value).keys().isdisjoint(("role", "choices", "content", "output"))
    return str(output) if isinstance(value, dict) and value and not is_message else value


def _fields(row: Json) -> Json:
    return {name.replace("_", "").lower(): value for name, value in row.items()}
