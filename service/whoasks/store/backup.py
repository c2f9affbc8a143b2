"""The export file: a line that gives the format and a checksum, and then one JSON document."""

import hashlib
import json
from typing import Annotated, Self

from pydantic import BaseModel, Field, ValidationError, model_validator

from whoasks.store import layout
from whoasks.vocabulary import Series, UserError

EXPORT_FORMAT = 1
OPENING = '{"whoasks_export":'

_NAME = r"[A-Za-z0-9_.~:/@,+|%-]*"
_NUMBER = "[1-9][0-9]{0,14}"  # which Lua holds exactly
_DAY = "(0|[1-9][0-9]{0,5})"
_SHEET = rf"whole|breakdowns|(day|coverage):{_DAY}|bucket:{_NUMBER}:(0|{_NUMBER})"

Origin = Annotated[str, Field(pattern="^[0-9a-f]{16}$")]
Name = Annotated[str, Field(pattern=f"^{_NAME}$")]
Packed = Annotated[str, Field(pattern=f"^( {_NAME}={_NUMBER})+$")]
SheetName = Annotated[str, Field(pattern=f"^({_SHEET})$")]
Time = Annotated[float, Field(ge=0, lt=1e11)]

Share = dict[SheetName, dict[Name, Packed]]


class Backup(BaseModel, frozen=True, extra="forbid"):
    origin: Origin | None  # None for a Redis that nothing was ever written to
    time: Time
    last_probe: Time | None
    paused: str | None
    terms: list[tuple[Time, str]]  # the published configs, under their stored name
    rosters: dict[Name, Packed]
    marks: dict[Name, Packed]
    series: dict[Name, Series]
    # Counts, by the store that first recorded them. That is what lets an import tell the counts
    # it already has from new ones.
    shares: dict[Origin, Share]

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if any(layout.series_id(series) != row for row, series in self.series.items()):
            raise ValueError("a series does not match its id")
        texts = {*self.rosters, *self.marks, *self.rosters.values(), *self.marks.values()}
        for share in self.shares.values():
            for name, rows in share.items():
                if name.startswith("coverage:"):
                    known = all(row.isdigit() and len(row) < 12 for row in rows)
                else:
                    known = rows.keys() <= self.series.keys()
                if not known:
                    raise ValueError(f"{name} has a row that is neither a series nor an hour")
                for packed in set(rows.values()) - texts:
                    if len(layout.unpack(packed)) != packed.count("="):
                        raise ValueError(f"{name} gives a count twice")
                    texts.add(packed)
        for text in texts:
            layout.unescape(text)
        return self


def dumps(backup: Backup) -> str:
    body = json.dumps(dict(backup), indent=0, sort_keys=True)
    header = {"whoasks_export": EXPORT_FORMAT, "sha256": _checksum(body)}
    return f"{json.dumps(header)}\n{body}\n"


def loads(text: str, where: str) -> Backup:
    first, _, body = text.strip().partition("\n")
    damaged = f"{where}: this export is damaged or cut short"
    advice = "Nothing was imported. Copy it again, or make a new one with `whoasks export`."
    if not first.startswith(OPENING):
        raise UserError(f"{where}: this is not a file that `whoasks export` wrote.")
    try:
        header = json.loads(first[:1000])
        if header["whoasks_export"] != EXPORT_FORMAT:
            raise UserError(
                f"{where}: this export has format {header['whoasks_export']}, and this release "
                f"reads format {EXPORT_FORMAT}. Nothing was imported. Upgrade whoasks."
            )
        if header.get("sha256") != _checksum(body):
            raise UserError(f"{damaged}: its checksum does not match. {advice}")
        return Backup.model_validate(json.loads(body))
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"]))[:100] or "its content"
        raise UserError(f"{damaged}: {place}: {problem['msg']}. {advice}") from None
    except (ValueError, RecursionError):
        raise UserError(f"{damaged}: it is not valid JSON. {advice}") from None


def _checksum(body: str) -> str:
    return hashlib.sha256(f"{body}\n".encode()).hexdigest()
