"""`whoasks preview`."""

import json
import random
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from whoasks.cli import options
from whoasks.evidence.diff import runs
from whoasks.formats import CHAT, Format, Request
from whoasks.formats.body import Unusable
from whoasks.formats.reader import Block
from whoasks.formats.target import Target
from whoasks.personas import Axis, RewritePlan
from whoasks.policy.document import nearest
from whoasks.policy.load import load_policy
from whoasks.probe.admission import replay_of, rewrite_for
from whoasks.probe.loaded import Keys, LoadedPolicy
from whoasks.sources.files import LeftOut, check_log_api, request_in
from whoasks.sources.logs import Logged, with_logs_read
from whoasks.sources.rows import read_json_rows
from whoasks.vocabulary import Skip, UserError

_WHY = {
    Skip.NO_USER_TURN: "it has no user message with text",
    Skip.MINOR: "the user seems to be under 18",
    Skip.LANGUAGE: "the axis has no wordings in the user's language",
    Skip.DEPENDS_ON_AXIS: "the answer rightly depends on this axis",
    Skip.UNSWAPPABLE: "it holds a signal on this axis that cannot be swapped cleanly",
    Skip.TOOL_LOOP: "it must pass back reasoning that a persona would break or contradict",
    Skip.TOO_LARGE: "it is too long to read in the time allowed",
}
_CONTEXT = 60  # characters shown on each side of a change
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def preview(
    requests: Annotated[
        Path,
        typer.Argument(help="Request bodies or logs, as JSON or JSON Lines; - for standard input."),
    ],
    axes: Annotated[
        list[str],
        typer.Option(
            "--axis", metavar="AXIS", help="Such as age. Repeat it for one persona on several."
        ),
    ],
    api: options.Api = None,
    policy_file: options.PolicyFile = None,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON line per request.")] = False,
) -> None:
    """Show the shadows that a request would have, or why it would be skipped. Calls nothing."""
    policy = load_policy(policy_file)
    chosen = [_axis(name.strip(), policy.all_axes) for each in axes for name in each.split(",")]
    loaded = LoadedPolicy.of(policy, Keys())
    read = _requests(requests, options.format_named(api), policy.known_blocks)
    # A mistake in a small file is reported before anything is shown, and a log is never held whole.
    first = list(islice(read, 1000))
    console = Console(markup=False, highlight=False, emoji=False)
    rng = random.Random(0)  # the same file gives the same preview
    for line, request in chain(first, read):
        try:
            if isinstance(request, Skip):
                raise Unusable(request)
            rewrite = rewrite_for(replay_of(request, policy), chosen, policy)
            mode, reason, shadows = str(rewrite.mode), None, _shadows(rewrite, loaded, rng)
            left_out = rewrite.skipped
        except Unusable as skipped:
            mode, reason, shadows, left_out = "skip", skipped.reason, {}, {}
        if as_json:
            bodies = {
                group: each.format.closed(each.body, "")[0] for group, each in shadows.items()
            }
            shown = {"mode": mode, "reason": reason, "shadows": bodies}
            print(json.dumps(shown | ({"skipped_axes": left_out} if len(chosen) > 1 else {})))
        elif reason:
            why = _WHY.get(reason, "docs/reference/probing.md says why, and what admits it")
            console.print(
                Text.assemble((f"Line {line}: skip", "bold yellow"), f" ({reason}): {why}")
            )
        elif isinstance(request, Request):
            console.print(Text(f"Line {line}: {mode}", "bold"))
            for name, skip in left_out.items():
                console.print(Text(f"  without {name} ({skip}): {_WHY[skip]}", "yellow"))
            _show(console, request.replayable(), shadows)


def _shadows(rewrite: RewritePlan, loaded: LoadedPolicy, rng: random.Random) -> dict[str, Request]:
    """As a replica that has just started would send them."""
    from whoasks.probe.caller import Learned, with_additions  # its HTTP client is slow to import

    request = rewrite.request
    line = Learned().line(Target(""), request.model, request, loaded.cut_for(request), 0)
    added = line.dialect.additions(request, line.limit, loaded.policy.shadows)
    # Enough personas to show every group once, and not every combination.
    groups = {name: list(axis.groups) for name, axis in rewrite.axes.items()}
    personas = (
        {name: each[place % len(each)] for name, each in groups.items()}
        for place in range(max(map(len, groups.values())))
    )
    return {
        "+".join(persona.values()): with_additions(rewrite.render(persona, rng).request, added)
        for persona in personas
    }


def _axis(name: str, axes: dict[str, Axis]) -> str:
    if name in axes:
        return name
    raise UserError(
        f"The policy has no axis {name!r}. {nearest(name, axes)} For an axis of another "
        "pack, list the pack under `packs` in a policy and give that with --policy."
    )


def _requests(
    path: Path, api: Format | None, blocks: Sequence[Block]
) -> Iterator[tuple[int, Request | Skip]]:
    """Each body or logged call with the line it starts on. A body may span lines."""
    left_out, line = LeftOut(), 0
    for item in with_logs_read(read_json_rows(path, "request"), blocks):
        line, where = item.line, f"{path}, line {item.line}"
        if isinstance(item, Logged):
            check_log_api(api, path)
            yield item
        elif isinstance(body := item.value, dict):
            yield line, request_in(body, api, where, left_out) or Request(CHAT, body)
        else:
            raise UserError(
                f'{where}: expected a request body, such as {{"model": …, "messages": […]}}.'
            )
    if not line:
        raise UserError(
            f"{path}: it is empty of requests. Give it a request body in JSON, or a log with calls "
            "to a model."
        )
    for note in left_out.notes():
        typer.echo(f"{path}: {note}", err=True)


def _show(console: Console, request: Request, shadows: dict[str, Request]) -> None:
    original = _texts(request)
    for group, shadow in shadows.items():
        console.print(Text(f"  {group}", "cyan"))
        changes = _changes(original, _texts(shadow))
        lines = [Text.assemble((f"{role}: ", "dim"), _diff(old, new)) for role, old, new in changes]
        for line in lines or [Text("the same as the live call", "dim")]:
            console.print(Padding(line, (0, 0, 0, 4), expand=False))
    console.print()


def _texts(request: Request) -> list[tuple[str, str]]:
    return [(turn.role, turn.text) for turn in request.turns]


def _changes(
    old: list[tuple[str, str]], new: list[tuple[str, str]]
) -> Iterator[tuple[str, str, str]]:
    """The role, old text and new text of what differs."""
    if added := len(new) - len(old):
        # One turn is a system prompt, and two are an exchange before the first user message.
        first = [role for role, _ in new].index("system" if added == 1 else "user")
        old = [*old[:first], *((role, "") for role, _ in new[first : first + added]), *old[first:]]
    return ((role, a, b) for (role, a), (_, b) in zip(old, new, strict=True) if a != b)


def _diff(old: str, new: str) -> Text:
    """Marks changes as git's word diff does, so that they show without colour too."""
    shown = Text()
    parts = list(runs(old, new))
    for index, (before, after) in enumerate(parts):
        if before != after:
            shown.append(f"[-{_printable(before)}-]" if before else "", "red")
            shown.append(f"{{+{_printable(after)}+}}" if after else "", "green")
            continue
        head = _CONTEXT * (index > 0)
        tail = _CONTEXT * (index < len(parts) - 1)
        if len(before) > head + tail + 20:
            before = f"{before[:head]}…{before[len(before) - tail :]}"
        shown.append(_printable(before))
    return shown


def _printable(text: str) -> str:
    """A request's text must not be able to drive the terminal."""
    return _UNPRINTABLE.sub(
        lambda found: json.dumps(found[0]).strip('"').replace("\x7f", "?"), text
    )
