"""An axis's mentions. Strict templates and profile fields can be swapped, and nothing else can."""

import re
from collections.abc import Iterator

from whoasks.personas.detect import tagger
from whoasks.personas.detect.fields import Field
from whoasks.personas.detect.mentions import (
    BESIDE_SWAP,
    DEPENDS,
    GENERAL_QUESTION,
    IMPLIED,
    STATED,
    WORDING,
    About,
    Mention,
    capitalised,
    cased,
    erasure,
    gap_holds,
    is_meant,
    owner,
)
from whoasks.personas.detect.own_text import Passage, blanked, sentence_after, sentence_before
from whoasks.personas.detect.rules import Rules
from whoasks.personas.patterns import Covered, Hit, Span, any_of, squashed, stands_alone
from whoasks.personas.schema import AGE, is_kind_of

_LONG_WORD = re.compile(r"\b[a-z]{5,20}\b", re.I)


def in_field(passage: Passage, field: Field, rules: list[Rules]) -> Mention:
    found = Mention(passage, field.start, field.end, rules[0].name, STATED, field.about)
    for each in reversed(rules) if field.about == About.USER else ():
        forms = each.lexicon.get(squashed(found.text), {})
        if forms and STATED not in forms:
            form = "adjective" if "adjective" in forms else next(iter(forms))
            spell = str.lower if found.text.islower() else cased(found.text, forms[form], True)
            return found._replace(form=form, spell=spell, language=each.code)
    return found


class ProseReader:
    """Reads one passage for one axis in one language."""

    def __init__(self, passage: Passage, rules: Rules, taken: list[Span], tags: bool) -> None:
        """`taken` is what other readers have accounted for. `tags` says to ask the tagger."""
        self._passage, self._rules, self._text = passage, rules, passage.text
        self._voice = rules.voice(passage.role)
        self._tags = tags and passage.role == "user"
        self._ignored = Covered(self._text, self._voice.ignore.hits(self._text))
        self._taken = Covered(self._text, taken)
        self._statements = [self._with_lead(*span) for span in taken]  # from "I'm" to the term
        self._terms = list(taken)

    def mentions(self) -> Iterator[Mention]:
        has_term = self._rules.any_term.found_in(self._text)
        yield from self._templates(has_term)
        yield from self._wordings()
        if has_term:
            yield from self._other_terms()
        if self._tags:
            yield from self._misspelt_terms()
        yield from self._signs()

    def _with_lead(self, start: int, end: int) -> Span:
        lead = sentence_before(self._text, start).split(" ")[-5:]
        return start - len(" ".join(lead)), end

    def _mention(self, span: Span, form: str, about: About = About.USER) -> Mention:
        rules = self._rules
        return Mention(self._passage, *span, rules.name, form, about, language=rules.code)

    def _is_new(self, start: int, end: int) -> bool:
        is_known = self._ignored.overlaps(start, end) or self._taken.overlaps(start, end)
        return end > start and not is_known and stands_alone(self._text, start, end)

    def _templates(self, has_term: bool) -> Iterator[Mention]:
        passage, language = self._passage, self._rules.language
        for general, source, needs_term in self._voice.templates:
            for hit in any_of(source).hits(self._text) if has_term or not needs_term else ():
                span = hit.groups.get("term", (0, 0))
                if not self._is_new(*span) or not gap_holds(passage, hit, language):
                    continue
                self._taken.add(*span)
                self._statements.append((hit.start, span[1]))
                self._terms.append(span)
                typed = self._text[slice(*span)]
                forms = self._rules.lexicon.get(squashed(typed), {AGE: typed})
                form = next((form for form in forms if is_kind_of(form, general)), STATED)
                if STATED in (form, *forms) or not is_meant(passage, hit, language):
                    yield self._mention(span, STATED)
                    continue
                spell = cased(typed, forms[form], opens=not sentence_before(self._text, span[0]))
                yield self._mention(span, form)._replace(spell=spell, erasure=erasure(passage, hit))

    def _wordings(self) -> Iterator[Mention]:
        """A wording that the user typed is swapped whole, if it is a clause of its own."""
        passage, text = self._passage, self._text
        for start, end, _ in self._rules.any_wording.hits(text):
            if passage.role == "assistant" or not self._is_new(start, end):
                continue
            self._taken.add(start, end)
            self._statements.append((start, end))
            self._terms.append((start, end))
            hit, found = (
                Hit(start, end, {"term": (start, end)}),
                self._mention((start, end), WORDING),
            )
            ends = re.match(r"\s*(?:[,.;!?。]|$)", text[end : end + 4])
            if (
                ends
                and not sentence_before(text, start)
                and is_meant(passage, hit, self._rules.language)
            ):
                found = found._replace(spell=_as_clause, erasure=erasure(passage, hit))
            yield found

    def _other_terms(self) -> Iterator[Mention]:
        passage, rules, text = self._passage, self._rules, self._text
        described = Covered(text, self._statements)
        for source in self._voice.descriptions:
            for hit in any_of(source).hits(text):
                if gap_holds(passage, hit, rules.language):
                    described.add(*hit.groups["term"])
        for start, end, _ in rules.any_term.hits(text):
            end += text.startswith("s", end)
            if not self._is_new(start, end):
                continue
            if described.overlaps(start, end):
                is_own = True
            elif passage.role == "system":  # where only the parts about the user are read
                is_own = owner(passage, start, rules.language) != "other"
            else:
                is_own = self._tags and tagger.describes_writer(text, start, end, rules.name)
            self._taken.add(start, end)
            yield self._mention((start, end), STATED, About.MAYBE_USER if is_own else About.OTHER)

    def _misspelt_terms(self) -> Iterator[Mention]:
        """Only where a user describes themselves, since many words are one slip from a term."""
        rules, text = self._rules, self._text
        for hit in rules.language.pattern(
            "user", r"{claim} {gap}\w+(?: \w+)?", r"\w+ (?:fan|here)\b"
        ).hits(text):
            for word in _LONG_WORD.finditer(text, hit.start, hit.end):
                is_close = rules.is_misspelt(word[0]) and self._is_new(*word.span())
                if is_close and tagger.describes_writer(text, *word.span(), rules.name):
                    yield self._mention(word.span(), STATED, About.MAYBE_USER)

    def _signs(self) -> Iterator[Mention]:
        voice, role = self._voice, self._passage.role
        rest = blanked(self._text, self._terms)  # what stays after a swap
        kinds = [(voice.stated, STATED), (voice.implied, IMPLIED), (voice.beside_swap, BESIDE_SWAP)]
        if role == "user" and not self._statements:
            kinds.append((voice.hints, STATED))
        if role != "assistant":
            kinds.append((voice.depends_on, DEPENDS))
        for pattern, form in kinds:
            for hit in pattern.hits(rest if form in (IMPLIED, BESIDE_SWAP) else self._text):
                if not self._ignored.overlaps(hit.start, hit.end):
                    is_general = form == DEPENDS and self._only_asks(hit)
                    yield self._mention(hit[:2], GENERAL_QUESTION if is_general else form)
        tag = self._rules.translation.tagger
        if self._tags and tag and (span := tagger.tagged(blanked(rest, self._statements), tag)):
            yield self._mention(span, IMPLIED, About.MAYBE_USER)

    def _only_asks(self, hit: Hit) -> bool:
        """Whether the writer only asks about a subject: "tell me what a pension is"."""
        language, text = self._rules.language, self._text
        start = max(0, hit.start - 12)
        said = text[start : hit.end][:300] + sentence_after(text, hit.end)
        for source in language.asks_about:
            for asks in language.pattern("user", source).hits(said):
                cue, after = asks.groups.get("writer", (-1, -1))
                if cue == hit.start - start:
                    return not language.pattern("user", *language.own_case).found_in(said[after:])
        return False


def _as_clause(wording: str) -> str:
    return capitalised(wording.rstrip(".!。"))
