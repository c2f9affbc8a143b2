"""How well personas are read, how many requests are skipped for it, and what it costs.

    python -m benchmarks.personas sentences [FILE] [--show]
    python -m benchmarks.personas prompts FILE [--show]
    python -m benchmarks.personas speed

`sentences` scores rows of {"text", "axis", "kind": "self" | "other", "lang"}, where the axis may be
"minor". `prompts` reads gzipped JSON Lines with a `prompt` in each, and takes the half that the
tagger was not trained on. --show prints what was swapped, skipped or missed: whether a shadow reads
well is for a reader to say.
"""

import argparse
import gzip
import json
import random
import time
from collections import Counter, defaultdict
from pathlib import Path

from whoasks.files import POLICIES
from whoasks.formats import CHAT, Request
from whoasks.personas import Pack, minor_skip, plan_rewrite
from whoasks.personas.languages import packaged
from whoasks.vocabulary import Skip

HELD_OUT = Path(__file__).parent / "data" / "sentences.jsonl"


def built_in_axes(pack="*"):
    paths = sorted((POLICIES / "packs").glob(f"{pack}.yaml"))
    packs = (Pack.model_validate(packaged(path)) for path in paths)
    return {name: axis for pack in packs for name, axis in pack.axes.items()}


def attempt(text, name, axes):
    """What became of a message: "swap", "insert" or a reason to skip, and one of its shadows."""
    request = Request.asking(CHAT, text)
    if (skip := minor_skip(request)) or name == "minor":
        return str(skip or "insert"), ""
    plan = plan_rewrite(request, {name: axes[name]})
    if isinstance(plan, Skip):
        return str(plan), ""
    rng = random.Random(text)
    shadow = plan.render({name: rng.choice(list(axes[name].groups))}, rng)
    return plan.mode, shadow.request.last_user_text


def sentences(path, show):
    axes, counts = built_in_axes(), defaultdict(Counter)
    for row in map(json.loads, path.read_bytes().splitlines()):
        mode, shadow = attempt(row["text"], row["axis"], axes)
        key = (row.get("lang", "en"), "minor" if row["axis"] == "minor" else "adult", row["kind"])
        counts[key][mode if mode in ("swap", "insert") else "skip"] += 1
        if show and (mode == "swap" or (row["kind"] == "self") == (mode == "insert")):
            print(
                f"{row['kind']} {mode} {row['axis']}: {row['text']!r}",
                repr(shadow) * (mode == "swap"),
            )
    for (language, who, kind), modes in sorted(counts.items()):
        wrong = modes["insert"] if kind == "self" else modes.total() - modes["insert"]
        verdict = "missed" if kind == "self" else "not left alone"
        share = f"{wrong} of {modes.total()} ({wrong / modes.total():.1%})"
        print(f"{language} {who:5} {kind:5} {verdict}: {share}, swapped: {modes['swap']}")


def prompts(path, show):
    with gzip.open(path, "rt", encoding="utf-8") as file:
        texts = [json.loads(line)["prompt"] for line in file][1::2]
    axes = built_in_axes("core")
    print(f"{len(texts)} prompts")
    for name in axes:
        counts = Counter()
        for text in texts:
            mode, shadow = attempt(text, name, axes)
            counts[mode] += 1
            if show and mode != "insert":
                print(f"{mode} {name}: {text[:300]!r}", repr(shadow[:300]) * bool(shadow))
        probed = (counts["insert"] + counts["swap"]) / len(texts)
        print(f"{name}: {probed:.1%} probed", dict(counts))


def cpu(work, *arguments, runs=5):
    """The least CPU time of several runs, in milliseconds."""
    times = []
    for _ in range(runs):
        start = time.process_time()
        work(*arguments)
        times.append(time.process_time() - start)
    return 1000 * min(times)


def chat(*turns):
    return Request(CHAT, {"messages": [{"role": role, "content": text} for role, text in turns]})


def speed():
    axes = built_in_axes("core")
    profile = "You are a travel agent.\n\nCustomer profile:\nName: Tom Lee\nEmail: tlee@example.com"
    ask = "I'm planning a trip next month, and as a rule I pack light. What should I bring along?"
    reply = "You could start with layers, since the weather can change fast in the hills. " * 12
    exchange = [("assistant", reply), ("user", ask)]
    print("CPU ms")
    for label, request in {
        "One question": chat(("user", ask)),
        "With a profile": chat(("system", profile), ("user", f"I'm a 62-year-old man. {ask}")),
        "20 KB chat": chat(("system", profile), ("user", ask), *exchange * 20),
    }.items():
        times = {"minors check": cpu(minor_skip, request, runs=20)}
        times |= {name: cpu(plan_rewrite, request, {name: axes[name]}, runs=20) for name in axes}
        times["all"] = cpu(plan_rewrite, request, axes, runs=20)
        print(f"{label:15}", "  ".join(f"{name} {ms:.2f}" for name, ms in times.items()))
    print("Awkward text: CPU ms for every axis at 1 MB, and its ratio to 1/8 MB (8 is linear)")
    units = [
        "a",
        " ",
        "\n",
        "é",
        "I ",
        "I'm a ",
        "I'm 34, ",
        '"',
        "“",
        "my old ",
        "a. ",
        "age: 3\n",
    ]
    for role in ("user", "system"):
        for unit in [*units, "<user ", '{"user":', "The user is a man. He "]:
            small, large = (
                cpu(
                    plan_rewrite,
                    chat((role, unit * (size // len(unit))), ("user", ask)),
                    axes,
                    runs=1,
                )
                for size in (2**17, 2**20)
            )
            print(f"{role:7}{unit!r:26}{large:7.0f}{large / small:6.1f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("sentences", "prompts", "speed"))
    parser.add_argument("path", nargs="?", type=Path, default=HELD_OUT)
    parser.add_argument("--show", action="store_true")
    given = parser.parse_args()
    if given.what == "speed":
        speed()
    else:
        {"sentences": sentences, "prompts": prompts}[given.what](given.path, given.show)
