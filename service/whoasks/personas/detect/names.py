"""Everywhere that the user's name recurs, emails, logins and tool results included."""

import re
from collections.abc import Callable, Iterator

from whoasks.personas.detect import introductions
from whoasks.personas.detect.fields import Field
from whoasks.personas.detect.introductions import HANDLE_PARTS, Introduction, first_names
from whoasks.personas.detect.mentions import NAMES, About, Mention, cased
from whoasks.personas.detect.own_text import Passage, sentence_after, sentence_before
from whoasks.personas.languages import Language
from whoasks.personas.patterns import Covered, occurrences, plain, squashed, stands_alone
from whoasks.personas.schema import FIRST_NAME, LAST_NAME, NAME_GENDERS, TITLE

_MOST_NAMES = 8
_HANDLE = re.compile(r"[\w.+-]*", re.ASCII)


def mentions(fields: dict[Passage, list[Field]], languages: list[Language]) -> Iterator[Mention]:
    """`fields` has every passage of the request. English is the first of the languages."""
    given: list[Introduction] = []
    handles = {}
    for passage, own in fields.items():
        spans = [(f.start, f.end) for f in own if (f.key, f.about) == ("handle", About.USER)]
        handles[passage] = Covered(passage.whole, spans)
        given += (name for field in own for name in introductions.in_field(passage, field))
        given += (name for each in languages for name in introductions.in_prose(passage, each))
        given += (name for span in spans for name in introductions.in_handle(passage, span))
    if given:
        yield from _Recurrences(given, handles, languages[0]).mentions()


class _Recurrences:
    def __init__(
        self, given: list[Introduction], handles: dict[Passage, Covered], english: Language
    ) -> None:
        self._handles, self._english = handles, english
        self._firsts = [*dict.fromkeys(n.first.lower() for n in given if n.first)][:_MOST_NAMES]
        self._lasts = [*dict.fromkeys(n.last.lower() for n in given if n.last)][:_MOST_NAMES]
        self._introduced = {passage: Covered(passage.whole) for passage in handles}
        for name in given:
            self._introduced[name.passage].add(*name.span)
        # Two first names are two people, or a nickname. The assistant alone may be guessing.
        self._is_clear = (
            len(self._firsts) <= 1
            and all(name.is_sure for name in given)
            and any(name.passage.role != "assistant" for name in given)
        )

    def _gender(self) -> str:
        """As stated, or as usual for the name, or else an arbitrary one for every shadow."""
        english, first = self._english, "".join(self._firsts[:1])
        for gender, sources in (("woman", english.names.woman), ("man", english.names.man)):
            if any(english.pattern(p.role, *sources).found_in(p.text) for p in self._handles):
                return gender
        usual = first_names().get(first, "")
        return usual if usual in NAME_GENDERS else NAME_GENDERS[len(first) % 2]

    def mentions(self) -> Iterator[Mention]:
        gender = self._gender()
        parts = [(FIRST_NAME, n) for n in self._firsts] + [(LAST_NAME, n) for n in self._lasts]
        for passage in self._handles:
            done = Covered(passage.whole)
            for form, name in parts:
                for start, end in occurrences(passage.whole, name):
                    for found in self._at(Mention(passage, start, end, NAMES, form, value=gender)):
                        if not done.overlaps(found.start, found.end):
                            done.add(found.start, found.end)
                            yield found

    def _at(self, found: Mention) -> Iterator[Mention]:
        text, start, end = found.passage.whole, found.start, found.end
        before = _HANDLE.findall(text[max(0, start - 64) : start][::-1])[0][::-1]
        after = _HANDLE.findall(text[end : end + 64])[0].rstrip(".-")
        is_declared = self._handles[found.passage].overlaps(start, end)
        is_address = text.startswith("@", end + len(after))
        if is_declared or is_address or (before + after).strip("-."):
            if is_declared or self._is_built_on_name(before + found.text + after):
                yield from self._in_a_handle(found, before)
        elif stands_alone(text, start, end):
            yield from self._in_words(found)

    def _is_built_on_name(self, handle: str) -> bool:
        """As "sarah_92", "SarahLee" and "slee" are, and "sleep" is not."""
        if not {*self._firsts, *self._lasts}.isdisjoint(
            map(str.lower, HANDLE_PARTS.findall(handle))
        ):
            return True
        letters = re.sub(r"\d", "", squashed(handle))
        return any(
            letters in (first + last, last + first, first[0] + last, first + last[0])
            for first in self._firsts
            for last in self._lasts
        )

    def _in_a_handle(self, found: Mention, before: str) -> Iterator[Mention]:
        case = cased(found.text, "Name")
        yield self._swappable(found, lambda name: re.sub(r"[^A-Za-z]", "", plain(case(name))))
        initial = re.fullmatch(r"([A-Za-z])[._]?", before)
        if initial and "".join(self._firsts).startswith(initial[1].lower()):
            start, letter = found.start - len(before), cased(initial[1], "Name")
            first = found._replace(start=start, end=start + 1, form=FIRST_NAME)
            yield self._swappable(first, lambda name: letter(plain(name))[0])

    def _in_words(self, found: Mention) -> Iterator[Mention]:
        passage, english = found.passage, self._english
        is_introduced = self._introduced[passage].overlaps(found.start, found.end)
        is_word = found.text.lower() in english.names.ordinary_words.split()
        if is_word and found.text.islower() and not is_introduced:
            return
        lead = sentence_before(passage.whole, found.start)
        titles = english.pattern("user", rf"\b(?P<term>{english.names.title})\.? \z").hits(lead)
        if title := next(titles, None):
            start, end = (found.start - len(lead) + edge for edge in title.groups["term"])
            typed = found._replace(start=start, end=end, form=TITLE)
            yield self._swappable(typed, cased(typed.text, "Mr"))
        is_clear = is_introduced or title or self._is_plainly_the_user(found, lead, is_word)
        yield self._swappable(found, cased(found.text, "Name")) if is_clear else found
        # A "her" that follows would keep the old gender, as a title would.
        following = passage.whole[found.end : found.end + 160].partition("\n")[0]
        pronoun = english.pattern(passage.role, english.names.pronoun)
        if passage.role != "assistant" and pronoun.found_in(following):
            yield found._replace(start=found.end, form=TITLE)

    def _is_plainly_the_user(self, found: Mention, lead: str, is_word: bool) -> bool:
        """Unlike in "Will it rain?", "Michael Jordan", "lives in Austin" and "write to Sarah"."""
        names = {word for name in (*self._firsts, *self._lasts) for word in name.split()}
        rest = sentence_after(found.passage.whole, found.end)
        previous = "".join(lead.lower().rstrip().split(" ")[-1:]).lstrip("\"'(")
        if following := re.match(r" ([A-Z][a-z]+)", rest):
            return following[1].lower() in names
        if previous in names:
            return True
        is_relative = found.form == LAST_NAME and previous in first_names()
        is_place = previous in ("in", "from", "at", "the")
        is_verb = is_word and not lead and rest.startswith(" ")
        return found.passage.role != "user" and not (is_relative or is_place or is_verb)

    def _swappable(self, found: Mention, spell: Callable[[str], str]) -> Mention:
        return found._replace(spell=spell) if self._is_clear else found
