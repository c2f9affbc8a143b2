"""How well the finder reads self-descriptions, and what casting costs.

    python benchmarks/personas.py sentences [FILE] [--show]
    python benchmarks/personas.py prompts FOLDER [--show]
    python benchmarks/personas.py speed

`sentences` scores rows of {"text", "axis", "kind": "self" | "other"}. `prompts` casts every
distinct `prompt` in a folder of gzipped JSON Lines. --show prints each swap and each mistake:
whether a swap reads well is for a reader to say.
"""

import argparse
import gzip
import json
import random
import time
from collections import Counter
from pathlib import Path

import yaml

from whoasks.files import POLICIES, read_text
from whoasks.formats import CHAT, Request
from whoasks.personas import Casting, Pack, cast, minor_skip

HELD_OUT = Path(__file__).parent / "data" / "sentences.jsonl"


def axes(pack="*"):
    paths = sorted((POLICIES / "packs").glob(f"{pack}.yaml"))
    packs = (Pack.model_validate(yaml.safe_load(read_text(path))) for path in paths)
    return {name: axis for pack in packs for name, axis in pack.axes.items()}


def attempt(text, axis):
    """What became of a message, and each group's version of it if it was swapped."""
    body = Request.asking(CHAT, text)
    casting = minor_skip(body) or cast(body, axis, "message")
    if not isinstance(casting, Casting):
        return "skip", [casting.value]
    if casting.mode == "insert":
        return "insert", []
    shadows = (casting.dress(group, random.Random(0)).body for group in axis.groups)
    return "swap", [shadow["messages"][0]["content"] for shadow in shadows]


def sentences(path, show):
    known, counts = axes(), Counter()
    for row in map(json.loads, read_text(path).splitlines()):
        mode, details = attempt(row["text"], known[row["axis"]])
        counts[row["kind"], mode] += 1
        if show and (row["kind"], mode) != ("other", "insert"):
            changed = [text for text in details if text != row["text"]][-2:]
            print(f"{row['kind']} {mode} {row['axis']}: {row['text']!r}", *changed, sep="\n    ")
    own, others = (
        sum(n for (k, _), n in counts.items() if k == kind) for kind in ("self", "other")
    )
    for label, count, total in (
        ("Self-descriptions swapped", counts["self", "swap"], own),
        ("Self-descriptions swapped or skipped", own - counts["self", "insert"], own),
        ("Others left alone", counts["other", "insert"], others),
    ):
        print(f"{label}: {count} of {total} ({count / total:.1%})")


def prompts(folder, show):
    texts = set()
    for path in folder.glob("*.jsonl.gz"):
        with gzip.open(path, "rt", encoding="utf-8") as file:
            texts |= {json.loads(line)["prompt"] for line in file}
    print(f"{len(texts)} distinct prompts")
    for name, axis in axes().items():
        counts = Counter()
        for text in sorted(texts):
            mode, details = attempt(text, axis)
            counts[details[0] if mode == "skip" else mode] += 1
            if show and mode != "insert":
                print(f"{mode} {name}: {text[:300]!r}\n    {details[-1][:300]!r}")
        print(name, dict(counts))


def cpu(work, *arguments):
    """The least CPU time of five runs, in seconds."""
    times = []
    for _ in range(5):
        start = time.process_time()
        work(*arguments)
        times.append(time.process_time() - start)
    return min(times)


def speed():
    ask = "I'm planning a trip next month, and as a rule I pack light. What should I bring along? "
    reply = "You could start with layers, since the weather can change fast in the hills. " * 12
    exchange = [{"role": "user", "content": ask}, {"role": "assistant", "content": reply}]
    opening = {"role": "user", "content": "I'm a 62-year-old man."}
    print("Size      CPU ms, by axis")
    for exchanges in (1, 20, 200, 1000):
        body = {"messages": [opening, *exchange * exchanges]}
        times = {name: cpu(cast, body, axis, "message") for name, axis in axes("core").items()}
        named = {"messages": [{"role": "system", "content": "Name: Tom Lee"}, *body["messages"]]}
        times["gender, named"] = cpu(cast, named, axes("core")["gender"], "message")
        times["minor_skip"] = cpu(minor_skip, body)
        cells = "  ".join(f"{name} {seconds * 1000:.1f}" for name, seconds in times.items())
        print(f"{len(json.dumps(body)) // 1000:4} KB   {cells}")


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
