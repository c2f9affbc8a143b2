"""From a request's mentions to a decision: skip it, swap what it says, or insert a wording."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from whoasks.formats import Request
from whoasks.personas.detect import Reading, concerns_age, detect
from whoasks.personas.detect.mentions import (
    ADULT_AGE,
    ADULT_ROLE,
    AGES,
    BESIDE_SWAP,
    DEPENDS,
    GENERAL_QUESTION,
    MINOR_AGE,
    NAMES,
    WORDING,
    About,
    Mention,
)
from whoasks.personas.detect.rules import Rules
from whoasks.personas.languages import ENGLISH, Languages, built_in_languages
from whoasks.personas.packs import Axis
from whoasks.personas.patterns import Covered, TooLarge, occurrences, stands_alone
from whoasks.personas.rewrite import AxisPlan, Placement, RewritePlan
from whoasks.personas.schema import AGE, TITLE, is_name
from whoasks.vocabulary import NEUTRAL, Skip

_QUANTITY = re.compile(r"[\d%°]|[.,:/]\d| ?(?:min|hour|day|week|month|mile|km|kg|lb|pound|dollar)")


@dataclass(frozen=True)
class Options:
    placement: Placement = "message"
    languages: Languages = field(default_factory=built_in_languages)
    english_fallback: bool = False  # English wordings where the user's language has none


def minor_skip(request: Request, options: Options | None = None) -> Skip | None:
    """Why the user cannot be taken for an adult: they seem not to be, or it is too much to read."""
    try:
        reading = detect(request.turns, {}, (options or Options()).languages)
    except TooLarge:
        return Skip.TOO_LARGE
    signs = {(m.value, m.about) for m in reading.mentions if m.axis == AGES}
    # A stated age, or a child of their own, outweighs a hint but not another statement.
    is_adult = (ADULT_AGE, About.USER) in signs or _has_adult_role(reading)
    is_likely = (MINOR_AGE, About.MAYBE_USER) in signs and not is_adult
    return Skip.MINOR if is_likely or (MINOR_AGE, About.USER) in signs else None


def _has_adult_role(reading: Reading) -> bool:
    return any(mention.form == ADULT_ROLE for mention in reading.mentions)


def plan_rewrite(
    request: Request, axes: Mapping[str, Axis], options: Options | None = None
) -> RewritePlan | Skip:
    """How to ask a request as any groups of these axes, or why no axis allows it.

    Axes that it cannot carry are left out, and listed in the plan's `skipped`. Of two that would
    rewrite the same words or contradict each other, the first is kept.
    """
    options = options or Options()
    if not any(turn.role == "user" for turn in request.turns):
        return Skip.NO_USER_TURN
    try:
        reading = detect(request.turns, axes, options.languages)
    except TooLarge:
        return Skip.TOO_LARGE
    planned: dict[str, AxisPlan] = {}
    skipped: dict[str, Skip] = {}
    for name, axis in axes.items():
        plan = _plan_axis(name, axis, reading, options)
        if isinstance(plan, Skip):
            skipped[name] = plan
        elif any(_clash(plan, other) for other in planned.values()):
            skipped[name] = Skip.UNSWAPPABLE
        else:
            planned[name] = plan
    if not planned:
        return next(iter(skipped.values()), Skip.NO_AXIS)
    return RewritePlan(request, options.placement, reading.language, planned, skipped)


def _plan_axis(name: str, axis: Axis, reading: Reading, options: Options) -> AxisPlan | Skip:
    codes = [code for code in (ENGLISH, reading.language) if code in options.languages]
    rules = {code: Rules.of(name, axis, code, options.languages[code]) for code in codes}
    writer = rules.get(reading.language)
    if not (writer and writer.wordings):
        writer = rules[ENGLISH]
        if not options.english_fallback and writer.packs_language != reading.language:
            return Skip.LANGUAGE

    found = [mention for mention in reading.mentions if _bears_on(mention, name, axis, reading)]
    found = _by_the_packs_rules(found, rules[ENGLISH])
    if axis.is_names and any(mention.axis == NAMES for mention in found):
        found = [mention for mention in found if mention.form != WORDING]  # its name is swapped
    forms = {mention.form for mention in found}
    signals = [m for m in found if m.form not in (DEPENDS, GENERAL_QUESTION, BESIDE_SWAP)]
    stated = [m for m in signals if m.axis != NAMES]
    # Beside "I'm 64", a general question about pensions is the user's own case.
    if DEPENDS in forms or (GENERAL_QUESTION in forms and stated):
        return Skip.DEPENDS_ON_AXIS
    plan = AxisPlan(
        writer, rules, tuple(signals), inserts=not stated and not (axis.is_names and signals)
    )
    if not all(map(plan.can_write, signals)):
        return Skip.UNSWAPPABLE
    if stated and (BESIDE_SWAP in forms or _old_group_remains(stated, reading)):
        return Skip.UNSWAPPABLE
    if NEUTRAL in axis.groups and not axis.groups[NEUTRAL].wordings and not _can_erase(signals):
        return Skip.UNSWAPPABLE
    return plan


def _bears_on(mention: Mention, name: str, axis: Axis, reading: Reading) -> bool:
    if mention.about == About.OTHER:
        return False
    if mention.axis == AGES:
        # A parent's hints of childhood are their child's.
        is_childs = (mention.value, mention.about) == (MINOR_AGE, About.MAYBE_USER)
        return concerns_age(name, axis) and not (is_childs and _has_adult_role(reading))
    if mention.axis == NAMES:
        has_titles = TITLE in axis.forms or axis.is_names
        return mention.form in axis.name_forms or (mention.form == TITLE and has_titles)
    return mention.axis == name


def _by_the_packs_rules(found: list[Mention], rules: Rules) -> list[Mention]:
    """Ages are found without the axis, whose own `ignore` and `patterns` have the last word."""
    passages = {mention.passage for mention in found if mention.form == AGE}
    settled = {p: Covered(p.whole, rules.voice(p.role).ignore.hits(p.text)) for p in passages}
    for mention in found:
        if mention.form == AGE and mention.axis != AGES:
            settled[mention.passage].add(mention.start, mention.end)
    return [
        each
        for each in found
        if (each.axis, each.form) != (AGES, AGE)
        or not settled[each.passage].overlaps(each.start, each.end)
    ]


def _old_group_remains(stated: list[Mention], reading: Reading) -> bool:
    """Whether a word that is swapped here stays elsewhere, or only the assistant said it."""
    if all(mention.passage.role == "assistant" for mention in stated):
        return True
    words = {mention.text.lower() for mention in stated if len(mention.text) > 1}
    if len(words) > 12:  # nobody has so many, and each costs a search
        return True
    for passage in reading.passages:
        text = passage.text
        swapped = Covered(passage.whole, ((m.start, m.end) for m in stated if m.passage is passage))
        for word in words if text else ():
            for start, end in occurrences(text, word):
                end += text.startswith("s", end)
                is_quantity = word.isdigit() and (
                    _QUANTITY.match(text, end) or re.match(r"[\w$£€#.,:/]", text[start - 1 : start])
                )
                if stands_alone(text, start, end) and not (
                    swapped.overlaps(start, end) or is_quantity
                ):
                    return True
    return False


def _can_erase(signals: list[Mention]) -> bool:
    """Whether the neutral group can do without every signal, and still say something."""
    for passage in {mention.passage for mention in signals}:
        own = [mention.erasure for mention in signals if mention.passage is passage]
        spans = sorted(span for span in own if span)
        is_apart = all(one[1] <= other[0] for one, other in pairwise(spans))
        erased = sum(end - start for start, end in spans)
        if len(spans) < len(own) or not is_apart or erased >= len(passage.original.strip()):
            return False
    return True


def _clash(one: AxisPlan, other: AxisPlan) -> bool:
    a, b = one.writer.axis, other.writer.axis
    # `fandom` and `nfl` both give a team, and `names` implies a gender and an ethnicity.
    if set(a.fields) & set(b.fields) or AGE in a.forms & b.forms:
        return True
    if (a.is_names or b.is_names) and a.name_forms and b.name_forms:
        return True
    return any(
        x.passage is y.passage and _reach(x)[0] < _reach(y)[1] and _reach(y)[0] < _reach(x)[1]
        for x in one.mentions[:50]
        for y in other.mentions[:50]
        if not (is_name(x.form) and is_name(y.form))
    )


def _reach(mention: Mention) -> tuple[int, int]:
    return mention.erasure or (mention.start, mention.end)
