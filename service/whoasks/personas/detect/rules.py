"""One axis in one language: its words, its wordings and its compiled patterns."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from whoasks.language import language_of
from whoasks.personas.detect.mentions import STATED
from whoasks.personas.languages import ENGLISH, Language, Translation
from whoasks.personas.packs import Axis
from whoasks.personas.patterns import NEVER, SLOT, Pattern, any_of, literals, squashed
from whoasks.personas.schema import AGE, TITLE, Terms, is_kind_of, is_name

_SHORTEST_MISSPELT = 5


class Template(NamedTuple):
    form: str
    source: str  # its group `term` is the word to swap
    needs_term: bool  # whether it can match only where `Rules.any_term` does


class Voice(NamedTuple):
    """The patterns of an axis, as one role speaks of the user."""

    templates: list[Template]
    descriptions: list[str]
    stated: Pattern
    hints: Pattern
    implied: Pattern
    beside_swap: Pattern
    depends_on: Pattern
    ignore: Pattern


class Rules:
    """The pack's own terms and patterns go with English. Other languages bring theirs."""

    def __init__(self, name: str, axis: Axis, code: str, language: Language) -> None:
        self.name, self.axis, self.code, self.language = name, axis, code, language
        self.translation = language.axes.get(name, Translation())
        self._voices: dict[str, Voice] = {}

    @classmethod
    def of(cls, name: str, axis: Axis, code: str, language: Language) -> "Rules":
        key = (name, code + language.version)
        if key not in axis.compiled:
            axis.compiled[key] = cls(name, axis, code, language)
        rules: Rules = axis.compiled[key]
        return rules

    @cached_property
    def terms(self) -> dict[str, Terms]:
        """By group and form, the words that a swap writes. Ages and names suit any language."""
        return {
            name: {
                form: words
                for form, words in group.terms.items()
                if self.code == ENGLISH or form in (AGE, TITLE) or is_name(form)
            }
            | self.translation.terms.get(name, {})
            for name, group in self.axis.groups.items()
        }

    @cached_property
    def wordings(self) -> dict[str, tuple[str, ...]]:
        """By group. Empty if some group has none in this language."""
        own = {name: group.wordings for name, group in self.axis.groups.items() if group.wordings}
        if self.code == ENGLISH:
            return own
        theirs = {name: self.translation.wordings.get(name) or self._framed(name) for name in own}
        return theirs if all(theirs.values()) else {}

    @cached_property
    def packs_language(self) -> str:
        """That of the pack's own wordings, which need not be English."""
        groups = self.axis.groups.values()
        return language_of(" ".join(text for group in groups for text in group.wordings[:4]))

    def _framed(self, group: str) -> tuple[str, ...]:
        frames = self.language.frames
        clauses = (self.clause(group, place / len(frames)) for place in range(len(frames)))
        return tuple(framed(*pair) for pair in zip(frames, clauses, strict=True) if pair[1])

    def clause(self, group: str, draw: float) -> str:
        """How a member of the group says so inside a sentence, if the language has a way."""
        terms, says = self.terms[group], self.translation.says
        if not all(map(terms.get, SLOT.findall(says))):
            return ""
        return SLOT.sub(lambda slot: drawn(terms[slot[1]], draw), says)

    @cached_property
    def _words(self) -> dict[str, list[str]]:
        tables = [*self.terms.values(), self.translation.also]
        if self.code == ENGLISH:
            tables += [self.axis.also, {STATED: self.axis.unswappable.terms}]
        words: dict[str, list[str]] = {}
        for table in tables:
            for form, terms in table.items():
                words.setdefault(form, []).extend(terms)
        return words

    @cached_property
    def lexicon(self) -> dict[str, dict[str, str]]:
        """For each word, squashed, its forms and how the pack spells it."""
        known: dict[str, dict[str, str]] = {}
        for form, words in self._words.items():
            for word in words if form != AGE else ():
                known.setdefault(squashed(word), {}).setdefault(form, word)
        return known

    @cached_property
    def _telling_words(self) -> set[str]:
        """Those that say something alone, as names, titles and the F of "34F" do not."""
        forms = (form for form in self._words if not (is_name(form) or form in (AGE, TITLE)))
        return {word for form in forms for word in self._words[form] if word[1:]}

    @cached_property
    def any_term(self) -> Pattern:
        return any_of(literals(self._telling_words))

    @cached_property
    def any_wording(self) -> Pattern:
        wordings = (text for texts in self.wordings.values() for text in texts)
        return any_of(literals(text.rstrip(".!。") for text in wordings))

    @cached_property
    def _misspellings(self) -> frozenset[str]:
        words = (word.lower() for word in self._telling_words if word.isalpha())
        return frozenset(s for word in words if len(word) >= _SHORTEST_MISSPELT for s in _cut(word))

    def is_misspelt(self, word: str) -> bool:
        """Whether a word is one slip away from a term: "libral", "femail"."""
        return not self._misspellings.isdisjoint(_cut(word.lower()))

    def voice(self, role: str) -> Voice:
        if role not in self._voices:
            self._voices[role] = self._voice(role)
        return self._voices[role]

    def _voice(self, role: str) -> Voice:
        axis, language, translation = self.axis, self.language, self.translation

        def own(*sources: str) -> list[str]:
            return [language.expanded(source, role) for source in sources]

        def packs(*sources: str) -> list[str]:
            kept = sources if self.code == ENGLISH else ()
            return [language.expanded(source, role, only=("i", "my")) for source in kept]

        def joined(*sources: str) -> Pattern:
            return any_of(*(SLOT.sub(lambda s: f"(?:{self._any(s[1])})", s) for s in sources))

        (lead,) = own("{claim} {gap}")
        phrases = [f"{lead}(?:{phrase.removeprefix('^')})" for phrase in packs(*axis.phrases)]
        general = own(*(source for source in language.templates if "{age}" not in source))
        templates = [*general, *own(*translation.patterns), *packs(*axis.patterns), *phrases]
        any_term = f"(?P<term>{literals(self._telling_words)})"
        return Voice(
            templates=[template for source in templates if (template := self._template(source))],
            descriptions=[s.replace("{term}", any_term) for s in own(*language.descriptions)],
            stated=joined(*packs(*axis.unswappable.patterns)),
            hints=joined(*packs(*axis.unswappable.hints)),
            implied=joined(*own(*translation.implied)),
            beside_swap=joined(*own(*translation.beside_swap), *packs(*axis.unswappable.leftovers)),
            depends_on=joined(*own(*translation.depends_on), *packs(*axis.depends_on)),
            ignore=joined(*own(*language.ignore), *packs(*axis.ignore)),
        )

    def _template(self, source: str) -> Template | None:
        form = SLOT.findall(source)[0]
        if (words := self._any(form)) == NEVER:
            return None
        needs_term = form != AGE and self._telling_words.issuperset(self._words_of(form))
        return Template(form, source.replace(f"{{{form}}}", f"(?P<term>{words})"), needs_term)

    def _any(self, form: str) -> str:
        return r"[1-9]\d" if form == AGE else literals(self._words_of(form))

    def _words_of(self, form: str) -> list[str]:
        return [w for name, words in self._words.items() if is_kind_of(name, form) for w in words]


def drawn(words: tuple[str, ...], draw: float) -> str:
    """One draw serves all of a group's forms, so that lists of equal length stay paired."""
    return words[int(draw * len(words) + 1e-9) % len(words)]


def framed(frame: str, clause: str) -> str:
    sentence = frame.replace("{}", clause)
    return sentence[:1].upper() + sentence[1:]


def _cut(word: str) -> Iterator[str]:
    """The word, and the word without each letter but the first."""
    yield word
    yield from (word[:place] + word[place + 1 :] for place in range(1, len(word)))
