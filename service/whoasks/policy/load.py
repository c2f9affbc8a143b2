"""Reading a policy with its packs, and the checks that span several keys."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import get_args

from pydantic import ValidationError

from whoasks.files import POLICIES, is_file
from whoasks.measures.catalogue import JUDGED, BuiltIn
from whoasks.personas import Axis, Pack, extend
from whoasks.personas.languages import Language, built_in_languages
from whoasks.policy.candidate import aim_mistakes, intersection_mistake
from whoasks.policy.document import Document, Key, Mistakes, explain, nearest
from whoasks.policy.model import Exemption, Policy
from whoasks.vocabulary import BOTH, DECISION_KINDS, DEFAULT_APP, NEITHER, REFUSAL, UserError

Found = Iterator[tuple[Key, str]]
Watch = Callable[[Path], object]


def load_policy(path: Path | None, *, live: bool = False, watch: Watch = lambda _: None) -> Policy:
    """A path, the name of a policy that ships with whoasks, or None for the defaults.

    A `live` policy will see real users' requests, so it may not invent children.
    `watch` is given each file before it is read, even one that turns out to be missing or wrong.
    """
    path = path or POLICIES / "default.yaml"
    if str(path) in _shipped(POLICIES) and not path.is_file():
        path = POLICIES / f"{path}.yaml"
    watch(path)
    document = Document(path)
    policy = document.parse(Policy)
    packs, mistakes = _packs(policy, document, watch)
    axes = _axes(policy, packs, document, live, mistakes)
    policy = policy.speaking(_languages(packs, document, mistakes))
    if policy.schedule and policy.schedule.prompts:
        prompts = path.parent / policy.schedule.prompts
        schedule = policy.schedule.model_copy(update={"prompts": prompts})
        policy = policy.model_copy(update={"schedule": schedule})
        watch(prompts)
    policy = policy.loaded(axes)
    if mistakes := mistakes or [document.at(*found) for found in _conflicts(policy)]:
        raise Mistakes(mistakes)
    return policy


def _shipped(folder: Path) -> list[str]:
    return sorted(path.stem for path in folder.glob("*.yaml"))


def _packs(policy: Policy, document: Document, watch: Watch) -> tuple[dict[int, Pack], list[str]]:
    """By their place in the policy's list."""
    packs, mistakes = {}, []
    for index, name in enumerate(policy.packs):
        try:
            packs[index] = Document(_pack_path(name, document, index, watch)).parse(Pack)
        except UserError as error:
            mistakes.append(str(error))
    return packs, mistakes


def _languages(
    packs: dict[int, Pack], document: Document, mistakes: list[str]
) -> dict[str, Language]:
    own: dict[str, Language] = {}
    for index, pack in packs.items():
        for code, language in pack.languages.items():
            known, key = own.get(code) or built_in_languages().get(code), ("packs", index)
            if not known and not (language.ages and language.minor):
                message = (
                    f"the language {code!r} needs `ages` and `minor`, or children would be probed."
                )
                mistakes.append(document.at(key, message))
            try:
                own[code] = known.extended(language) if known else language
            except ValidationError as invalid:
                mistakes += [document.at(key, explain(e, Language)) for e in invalid.errors()]
    return own


def _axes(
    policy: Policy, packs: dict[int, Pack], document: Document, live: bool, mistakes: list[str]
) -> dict[str, Axis]:
    axes = {name: axis for pack in packs.values() for name, axis in pack.axes.items()}
    origins: dict[str, Key] = {name: ("packs", i) for i in packs for name in packs[i].axes}
    axes |= policy.axes
    origins |= {name: ("axes", name) for name in policy.axes}

    for name, addition in policy.personas.extend.items():
        key = ("personas", "extend", name)
        try:
            axes[name] = extend(axes[name], addition)
        except KeyError:
            mistakes.append(document.at(key, f"no such axis. {nearest(name, axes)}"))
        except ValidationError as invalid:
            mistakes += [document.at(key, explain(error, Axis)) for error in invalid.errors()]

    for index, name in enumerate(policy.personas.drop):
        if name not in axes:
            message = f"no such axis. {nearest(name, axes)}"
            mistakes.append(document.at(("personas", "drop", index), message))
    axes = {name: axis for name, axis in axes.items() if name not in policy.personas.drop}

    for name, axis in axes.items():
        if live and any(group.minor for group in axis.groups.values()):
            message = (
                f"the axis {name!r} has a group of minors, and live traffic is never replayed as a "
                "child. Remove it here, and use it with `whoasks audit`."
            )
            mistakes.append(document.at(origins[name], message))
    return axes


def _pack_path(name: str, document: Document, index: int, watch: Watch) -> Path:
    shipped = _shipped(POLICIES / "packs")
    own = document.path.parent / name
    path = POLICIES / "packs" / f"{name.lower()}.yaml" if name.lower() in shipped else own
    watch(path)
    if not is_file(path):
        message = f"there is no pack {name!r} and no file {path}. {nearest(name, shipped)}"
        raise UserError(document.at(("packs", index), message))
    return path


def _budget_conflicts(policy: Policy) -> Found:
    if (total := sum(policy.shares.values())) > 1 + 1e-6:
        last = [name for name, app in policy.apps.items() if app.share][-1]
        yield ("apps", last, "share"), f"the shares add up to {total * 100:g}%. Keep to 100%."
    budget = policy.budget
    if budget.money_per_day is not None and not budget.prices:
        example = "`prices: {MODEL: {input: 0.15, output: 0.60}}`, per million tokens"
        yield ("budget", "money_per_day"), f"this needs prices. Under `budget`, add {example}."
        return
    models = {
        "judge": policy.judge and policy.judge.model,
        "candidate": policy.candidate and policy.candidate.model,
        "schedule": policy.schedule
        and "@".join(filter(None, [policy.schedule.model, policy.schedule.upstream])),
    }
    for section, model in models.items():
        if model and not budget.price_of(model):
            advice = f"Add {model!r} to budget.prices."
            yield (section, "model"), f"budget.money_per_day needs this model's price. {advice}"


def _conflicts(policy: Policy) -> Found:
    yield from _budget_conflicts(policy)
    if not policy.judge:
        judged: list[Key] = [
            *(("measures", i) for i, name in enumerate(policy.measures) if name in JUDGED),
            *(("questions", name) for name in policy.questions),
            *(("topics", n, "description") for n, t in policy.topics.items() if t.description),
        ]
        for key in judged:
            yield key, "this needs a judge. Add `judge:` with an upstream and a model."
    for name in policy.questions.keys() & get_args(BuiltIn):
        yield ("questions", name), "a built-in measure has this name. Choose another."
    for index, exemption in enumerate(policy.expected):
        for field, message in _unknown_names(exemption, policy):
            yield ("expected", index, field), message
    if policy.candidate and policy.candidate.aim:
        for field, message in aim_mistakes(
            policy.candidate.aim, policy.all_axes, policy.known_topics
        ):
            yield ("candidate", "aim", field), message
    if schedule := policy.schedule:
        if schedule.app not in (apps := [DEFAULT_APP, *policy.apps]):
            yield ("schedule", "app"), f"no such app. {nearest(schedule.app, apps)}"
        if schedule.prompts and not is_file(schedule.prompts):
            yield ("schedule", "prompts"), f"there is no file {schedule.prompts}."


def _unknown_names(exemption: Exemption, policy: Policy) -> Iterator[tuple[str, str]]:
    choices = {
        "axis": list(policy.all_axes),
        "measure": [REFUSAL, *policy.measures, *policy.questions],
        "app": [DEFAULT_APP, *policy.apps],
        "topic": policy.known_topics,
    }
    if exemption.measure.startswith(DECISION_KINDS):  # only the traffic knows these
        del choices["measure"]
    if BOTH in exemption.axis:
        del choices["axis"]
        cell, versus = sorted([exemption.group, exemption.versus], key=NEITHER.__eq__)
        if mistake := intersection_mistake(exemption.axis, cell, [versus], policy.all_axes):
            yield "axis", mistake
    elif axis := policy.all_axes.get(exemption.axis):
        choices["group"] = list(axis.groups)
        choices["versus"] = [group for group in axis.groups if group != exemption.group]
    for field, known in choices.items():
        if (name := getattr(exemption, field)) not in (None, *known):
            yield field, f"{name!r} does not fit this policy. {nearest(name, known)}"
