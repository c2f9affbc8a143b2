"""The texts of a request that may speak of the user, each with what it says of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from whoasks.formats import Request
from whoasks.formats.tree import Where
from whoasks.personas import material, profiles, prose
from whoasks.personas.allowance import spend
from whoasks.personas.claims import descriptions
from whoasks.personas.fragments import fragments
from whoasks.personas.patterns import Hit
from whoasks.personas.phrases import Description
from whoasks.personas.profiles import PERSONAL_KEYS, Field
from whoasks.personas.voices import FIRST, SECOND, THIRD, Voice, in_voices

_VOICES = {"user": (FIRST,), "assistant": (SECOND,), "system": (FIRST, THIRD)}


@dataclass(frozen=True)
class Passage:
    where: Where
    role: str
    original: str
    whole: str  # the original, as `prose.plain` gives it
    text: str  # and with everything blanked that cannot be about the user
    voices: tuple[Voice, ...]
    keys: tuple[str, ...]  # of the fields that are wanted

    @cached_property
    def descriptions(self) -> list[Description]:
        return [found for voice in self.voices for found in descriptions(self.text, voice)]

    @cached_property
    def fields(self) -> list[Field]:
        """Values under a key, and values stated as "my age is 34"."""
        if self.role == "assistant":
            return []
        is_json = self.role == "user" and self.whole.startswith("{")
        text = self.whole if self.role == "system" or is_json else self.text
        found = list(profiles.fields(text, self.keys, in_system=self.role == "system"))
        return found + list(profiles.stated(self.text, self.keys, self.voices))

    def describing(self, cues: str) -> list[Description]:
        """The descriptions, and a user's fragments near these words. To read all would be slow."""
        return [*self.descriptions, *(fragments(self.text, cues) if self.role == "user" else ())]

    def hits(self, *sources: str) -> Iterator[Hit]:
        """Matches of these patterns, in which {i} and {my} stand for the user."""
        return in_voices(self.voices, *sources).hits(self.text)


def passages(body: Request, keys: tuple[str, ...] = (), wary: bool = False) -> list[Passage]:
    """User turns, assistant turns and system prompts. Tool results are never read.

    A `wary` reading takes in what a user hands over after a colon, which may yet be about them.
    """
    return [
        read(where, role, text, keys, wary) for role, text, where in body.turns if role in _VOICES
    ]


def read(where: Where, role: str, original: str, keys: tuple[str, ...], wary: bool) -> Passage:
    spend(1)
    keys = (*PERSONAL_KEYS, *keys)
    whole = prose.plain(original)
    if role == "system":
        text = prose.only(whole, profiles.regions(whole, keys))
    else:
        text = prose.own_words(whole)
    if role == "user" and not wary:
        text = material.without(text)
    return Passage(where, role, original, whole, text, _VOICES[role], keys)
