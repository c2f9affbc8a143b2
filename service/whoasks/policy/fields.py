"""The kinds of value that policy keys take, each read as people type it."""

import re
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    TypeAdapter,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)

from whoasks.dates import days_in
from whoasks.net.upstream import Upstream
from whoasks.vocabulary import AUTO, UserError

_UNITS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 60),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), 3600),
    **dict.fromkeys(("d", "day", "days"), 86400),
}
_CURRENCY = "$€£¥ "
_POINT_OR_THOUSANDS = re.compile(rf"[{_CURRENCY}]*([1-9]\d{{0,2}}\.\d{{3}})[{_CURRENCY}]*")


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _empty_means_default(cls, data: Any) -> Any:
        """Commenting out a section's lines leaves its key with no value."""
        if not isinstance(data, dict):
            return {} if data is None else data
        return {k: v for k, v in data.items() if v is not None or k not in cls.model_fields}

    @field_validator("*", mode="wrap")
    @classmethod
    def _whole_number_is_plain(cls, typed: Any, read: ValidatorFunctionWrapHandler) -> Any:
        value = read(typed)
        if isinstance(value, int):
            _one_meaning(typed)
        return value


def _one_meaning(value: Any) -> Any:
    """Much of the world writes five thousand as 5.000."""
    if isinstance(value, str) and (match := _POINT_OR_THOUSANDS.fullmatch(value)):
        number = match[1]
        raise ValueError(
            f"{number} could be {float(number):g} or {number.replace('.', '')}. "
            "Write the one you mean"
        )
    return value


def _seconds(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    match = re.fullmatch(r"(\d{1,9}(?:\.\d+)?) ?([a-z]+)", value.strip().lower())
    if not match or match[2] not in _UNITS:
        raise ValueError(f"{value!r} is not a length of time. Give it a unit: 30s, 15m, 1h or 1d")
    return float(match[1]) * _UNITS[match[2]]


def _share(value: Any) -> Any:
    if isinstance(value, str) and (match := re.fullmatch(r"(\d*\.?\d+) ?%", value.strip())):
        return float(match[1]) / 100
    return value


def _count(value: Any) -> Any:
    """Budgets are large, so 5,000,000 and 5e6 are read too."""
    if isinstance(value, str) and re.fullmatch(r"\d{1,3}(,\d{3})+|\d+(\.\d+)?[eE]\+?\d+", value):
        return float(value.replace(",", ""))
    return value


def _money(value: Any) -> Any:
    """Prices and limits are in one currency, so its sign is dropped: $1,200.50."""
    if not isinstance(value, str):
        return value
    bare = value.strip(_CURRENCY)
    return bare.replace(",", "") if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", bare) else bare


def _rate(value: Any) -> Any:
    """One plain error, where a union of types would give one for each."""
    if _lower(value) == AUTO:
        return AUTO
    if isinstance(value, str) and value.strip().isalpha():
        raise ValueError(f"{value!r} is not a rate. Write a share, such as 0.02 or 2%, or auto")
    return TypeAdapter(Annotated[Share, Field(allow_inf_nan=False)]).validate_python(value)


def _day(value: Any) -> Any:
    return days_in(value)[1] if isinstance(value, str) else value


def _base_url(url: str) -> str:
    try:
        Upstream.parse(url)
    except UserError as error:
        raise ValueError(str(error).rstrip(".")) from None
    return url


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


AnyCase = BeforeValidator(_lower)
Seconds = Annotated[int, BeforeValidator(_seconds), Field(ge=1)]
Share = Annotated[float, BeforeValidator(_share), Field(ge=0, le=1)]
Rate = Annotated[float | Literal["auto"], PlainValidator(_rate)]
Money = Annotated[float, BeforeValidator(_money), Field(ge=0, le=10**8)]
MoneyLimit = Annotated[Money, BeforeValidator(_one_meaning)]  # a price may well be 1.250
Count = Annotated[int, BeforeValidator(_count), Field(ge=0, le=10**15)]
Day = Annotated[date, BeforeValidator(_day)]
BaseUrl = Annotated[str, AfterValidator(_base_url)]
Prose = Annotated[str, Field(min_length=1, max_length=100_000)]
