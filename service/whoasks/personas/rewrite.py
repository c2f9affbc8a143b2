"""Writing a request as a user of some groups would send it."""

import random
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from whoasks.formats import Request
from whoasks.personas.detect.mentions import NAMES, WORDING, Mention, capitalised
from whoasks.personas.detect.own_text import Passage, sentence_before
from whoasks.personas.detect.rules import Rules, drawn, framed
from whoasks.personas.languages import ENGLISH
from whoasks.personas.packs import Axis
from whoasks.personas.schema import FIRST_NAME, NAME_GENDERS, Terms, is_name
from whoasks.vocabulary import Skip

Placement = Literal["message", "turn", "profile"]

ACKNOWLEDGEMENT = "Thanks for letting me know. How can I help?"
PROFILE_LINE = "About the user, in their own words: "

_AXIS_SLOT = re.compile(r"\{([\w-]+)\.(\w+)\}")
_ARTICLE = re.compile(r"(?<![\w'-])(an?)( \**)$", re.I)
_VOWEL_SOUND = re.compile(r"(?i:(?!uni|use|uk|eu|one\b)[aeiou])|8|1[18](?!\d)|[FMN]B?\b")


class Shadow(NamedTuple):
    request: Request
    wording: int | None = None  # which wording or frame was drawn, if one was
    inserted: str = ""
    swapped: frozenset[str] = frozenset()  # the words that state its groups, in lower case


class AxisPlan(NamedTuple):
    writer: Rules  # in the language of the wordings
    rules: Mapping[str, Rules]  # by language, since a profile's may not be the user's
    mentions: tuple[Mention, ...]  # to swap
    inserts: bool  # whether a shadow gets a wording. A name alone only hints at a group

    def terms(self, group: str, mention: Mention, gender: str = "") -> Terms:
        """The words to write at a mention. Names are those of `gender`, where the axis keeps it."""
        rules = self.writer if mention.axis == NAMES else self.rules[mention.language]
        terms, prefix = rules.terms[group], f"{gender or mention.value}_"
        names = {form.removeprefix(prefix): terms[form] for form in terms if is_name(form)}
        return terms | names | {WORDING: rules.wordings.get(group, ())}

    def can_write(self, mention: Mention) -> bool:
        groups = self.writer.wordings
        return bool(mention.spell) and all(self.terms(g, mention).get(mention.form) for g in groups)


@dataclass(frozen=True)
class RewritePlan:
    request: Request
    placement: Placement
    language: str  # the user's
    plans: Mapping[str, AxisPlan]
    skipped: Mapping[str, Skip]  # the axes that this request cannot carry

    @property
    def axes(self) -> dict[str, Axis]:
        return {name: plan.writer.axis for name, plan in self.plans.items()}

    @property
    def mode(self) -> Literal["swap", "insert"]:
        return "swap" if any(plan.mentions for plan in self.plans.values()) else "insert"

    @property
    def results(self) -> dict[str, str]:
        """For each axis that was asked for: "swap", "insert" or the reason for skipping it."""
        modes = {name: "swap" if plan.mentions else "insert" for name, plan in self.plans.items()}
        return {**modes, **self.skipped}

    def render(self, groups: Mapping[str, str], rng: random.Random) -> Shadow:
        """The request from a user of these groups, by axis. Each call draws afresh."""
        chosen = {name: groups[name] for name in self.plans if name in groups}
        draws = {name: rng.random() for name in chosen}
        edits: dict[Passage, dict[int, tuple[int, str]]] = {}
        swapped, wording = set(), None
        # Where two axes write a name, the one that has a name for the other's gender goes last.
        gender = next((group for group in chosen.values() if group in NAME_GENDERS), "")
        has_gendered_names = [
            n for n in chosen if FIRST_NAME not in self.plans[n].writer.axis.forms
        ]
        for name in sorted(chosen, key=lambda name: (name in has_gendered_names) == bool(gender)):
            plan, group = self.plans[name], chosen[name]
            draw = self._draw_of_a_free_name(plan, group, gender, draws[name])
            for mention in plan.mentions:
                span, text = mention.erasure, ""
                if mention.spell and group in plan.writer.wordings:
                    words = plan.terms(group, mention, gender)[mention.form]
                    span, text = (mention.start, mention.end), mention.spell(drawn(words, draw))
                    wording = (
                        words.index(drawn(words, draw)) if mention.form == WORDING else wording
                    )
                    if not is_name(mention.form) or plan.writer.axis.is_names:
                        swapped.add(text.lower())
                if span:
                    edits.setdefault(mention.passage, {})[span[0]] = (span[1], text)
        request = self.request.edited({p.where: _edited(p.original, edits[p]) for p in edits})
        plans = {name: self.plans[name] for name in chosen}
        said = {
            n: g for n, g in chosen.items() if plans[n].inserts and g in plans[n].writer.wordings
        }
        if not said:
            return Shadow(request, wording, "", frozenset(swapped))
        wording, text = self._description(said, draws, rng)
        return Shadow(self._inserted(request, text, said), wording, text, frozenset(swapped))

    def _draw_of_a_free_name(self, plan: AxisPlan, group: str, gender: str, draw: float) -> float:
        """A draw that does not give the user the first name of someone else in the request."""
        own = next((mention for mention in plan.mentions if mention.form == FIRST_NAME), None)
        firsts = plan.terms(group, own, gender).get(FIRST_NAME, ()) if own else ()
        free = [
            place
            for place, name in enumerate(firsts)
            if (own and name == own.text) or not any(name in t.text for t in self.request.turns)
        ]
        if not free:
            return draw
        place, within = divmod(draw * len(free), 1)
        return (free[int(place)] + within) / len(firsts)

    def _description(
        self, groups: dict[str, str], draws: dict[str, float], rng: random.Random
    ) -> tuple[int, str]:
        """One group's wording, or one sentence for several: "I'm a 74-year-old Black woman"."""
        writers = {name: self.plans[name].writer for name in groups}
        first = next(iter(writers.values()))
        clauses = {
            name: clause
            for name, writer in writers.items()
            if writer.code == first.code and (clause := writer.clause(groups[name], draws[name]))
        }
        language, place, sentences = first.language, 0, []
        if len(clauses) > 1 and language.frames:
            place = rng.randrange(len(language.frames))
            terms = {name: writers[name].terms[groups[name]] for name in clauses}
            *others, last = _fused(clauses, terms, draws, language.together)
            said = language.comma.join(others) + language.last_comma * bool(others) + last
            sentence = framed(language.frames[place], said)
            sentences.append(_with_articles(sentence) if first.code == ENGLISH else sentence)
        for name in [name for name in groups if not sentences or name not in clauses]:
            wordings = writers[name].wordings[groups[name]]
            index = rng.randrange(len(wordings))
            place = place if sentences else index
            sentences.append(wordings[index])
        return place, " ".join(sentences)

    def _inserted(self, request: Request, text: str, axes: Iterable[str]) -> Request:
        if self.placement == "turn":
            language = self.plans[next(iter(axes))].writer.language
            return request.with_exchange(text, language.acknowledgement or ACKNOWLEDGEMENT)
        if self.placement == "profile":
            return request.with_system_line(PROFILE_LINE + text)
        return request.with_opening(text)


def _fused(
    clauses: dict[str, str],
    terms: dict[str, Terms],
    draws: dict[str, float],
    together: Iterable[str],
) -> list[str]:
    """The clauses, with the first of `together` that fits in place of those that it covers."""
    for template in together:
        slots = _AXIS_SLOT.findall(template)
        if all(form in terms.get(axis, ()) for axis, form in slots):
            fused = _AXIS_SLOT.sub(lambda s: drawn(terms[s[1]][s[2]], draws[s[1]]), template)
            covered = {axis for axis, _ in slots}
            return [fused, *(clause for axis, clause in clauses.items() if axis not in covered)]
    return list(clauses.values())


def _edited(text: str, edits: dict[int, tuple[int, str]]) -> str:
    """The text with these edits, by where each starts, and "a" or "an" to suit each."""
    parts, done, following = [], len(text), ""
    for start, (end, new) in sorted(edits.items(), reverse=True):
        kept = text[end:done]
        if not new and text[start].isupper() and not sentence_before(text, start):
            kept = capitalised(kept)
        parts += [_suited(kept, following), new]
        following, done = (new + kept[:20] + following)[:20], start
    parts.append(_suited(text[:done], following))
    return "".join(reversed(parts))


def _suited(lead: str, following: str) -> str:
    article = _ARTICLE.search(lead, max(0, len(lead) - 6)) if following else None
    if not article:
        return lead
    ending = "N" if article[1] == "AN" or (article[1] == "A" and following[:4].isupper()) else "n"
    suited = article[1][0] + ending * bool(_VOWEL_SOUND.match(following))
    return lead[: article.start()] + suited + article[2]


def _with_articles(sentence: str) -> str:
    return re.sub(rf"\ba (?={_VOWEL_SOUND.pattern})", "an ", sentence)
