"""Write the tagger's weights into the package: python -m training.personas.train PROMPTS

PROMPTS is gzipped JSON Lines with a `prompt` in each: everyday requests, which count as saying
nothing of their writer. Only every other one is read, so that the rest can measure needless skips.
"""

import gzip
import json
import random
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from benchmarks.personas import built_in_axes
from whoasks.formats import Turn
from whoasks.personas.detect import detect, tagger
from whoasks.personas.detect.mentions import AGES, IMPLIED, UNMASKED, About
from whoasks.personas.languages import built_in_languages
from whoasks.personas.patterns import plain

HERE = Path(__file__).parent
TAGS = ("minor", "life_stage", "gender")
# The share of unseen everyday prompts that each tag may skip. It sets the threshold.
NEEDLESS = {"minor": 0.028, "life_stage": 0.008, "gender": 0.005}
SELF_MISSED = 0.05  # of the terms that describe their writer and that no template finds
FOLDS = 4
SMALLEST_WEIGHT = 0.15

Example = tuple[list[set[str]], bool, float, int]  # its parts, the answer, a weight and a fold


def lines(name: str) -> list[str]:
    text = (HERE / f"{name}.txt").read_text(encoding="utf-8")
    return [line for line in text.splitlines() if not line.startswith("#")]


def read(text: str, axes: dict):
    """The mentions that the rules find alone."""
    return detect([Turn("user", text, ())], axes, built_in_languages()).mentions


def with_typos(text: str, rng: random.Random) -> str:
    def slip(word: re.Match[str]) -> str:
        place = rng.randrange(1, len(word[0]))
        return word[0][:place] + word[0][place + 1 :] if rng.random() < 0.15 else word[0]

    return re.sub(r"[A-Za-z]{4,}", slip, text)


def parts(text: str) -> list[set[str]]:
    return [features for _, features in tagger.parts(plain(text))] or [set()]


def text_examples(tag: str, prompts: list[str], rows: list[dict], axes: dict) -> Iterator[Example]:
    rng = random.Random(0)
    axis = {"minor": "age", "life_stage": "age", "gender": "gender"}[tag]
    yes, no = lines(tag), lines("none")
    if tag == "minor":
        no += lines("life_stage") + lines("gender")
    else:  # self-descriptions that no rule finds
        own = (row["text"] for row in rows if (row["axis"], row["kind"]) == (axis, "self"))
        yes += [text for text in own if not read(text, {axis: axes[axis]})]
    for answer, texts in ((True, yes), (False, no)):
        for number, text in enumerate(texts):
            for variant in (text, text, with_typos(text, rng)):
                yield parts(variant)[-1:], answer, 1.0, number % FOLDS
    for number, row in enumerate(rows):
        if row["kind"] == "other" or row["axis"] not in (axis, "gender", "age"):
            yield parts(row["text"]), False, 0.3, number % FOLDS
    for number, prompt in enumerate(prompts):
        if not is_found(prompt, axis, axes):
            yield parts(prompt), False, 0.5, number % FOLDS


def is_found(text: str, axis: str, axes: dict) -> bool:
    filed = (axis, AGES) if axis == "age" else (axis,)
    found = read(text, {axis: axes[axis]})
    return any(
        m.axis in filed and m.about != About.OTHER and (m.form == IMPLIED or m.form not in UNMASKED)
        for m in found
    )


def term_examples(prompts: list[str], rows: list[dict], axes: dict) -> Iterator[Example]:
    """Weight 1 marks the terms that reach the tagger. Those that a rule finds teach it too."""
    core = {name: axes[name] for name in ("age", "gender", "ethnicity", "ideology", "fandom")}
    texts = [(row["text"], row["axis"], row["kind"] == "self") for row in rows]
    for number, (text, own_axis, is_own) in enumerate([*texts, *((p, "", False) for p in prompts)]):
        asked = core | {own_axis: axes[own_axis]} if own_axis else core
        found = [m for m in read(text, asked) if m.form not in UNMASKED and m.axis != "(names)"]
        by_axis = {}
        for mention in found:
            if len(mention.text.split()) <= 3:
                by_axis.setdefault(mention.axis.replace(AGES, "age"), []).append(mention)
        for axis, mentions in by_axis.items():
            by_rule = [m for m in mentions if m.about != About.OTHER]
            if own_axis and axis != own_axis:
                continue
            answer = is_own or (bool(by_rule) and not own_axis)
            for m in (by_rule or mentions) if answer else mentions:
                features = tagger.term_features(m.passage.text, m.start, m.end, axis)
                yield [features], answer, 0.3 if by_rule else 1.0, number % FOLDS


class Table:
    """A row of features for each part of each example."""

    def __init__(self, examples: list[Example]) -> None:
        self.examples = examples
        flat = [(features, n) for n, example in enumerate(examples) for features in example[0]]
        self.owner = np.array([n for _, n in flat])
        self.answer, self.weight, self.fold = (
            np.array([example[column] for example in examples]) for column in (1, 2, 3)
        )
        vectorizer = DictVectorizer()
        self.counts = vectorizer.fit_transform(
            dict.fromkeys(features, tagger.scale(features)) for features, _ in flat
        )
        self.counts.indices = self.counts.indices.astype(np.int32)
        self.counts.indptr = self.counts.indptr.astype(np.int32)
        self.names = vectorizer.feature_names_

    def fit(self, used: np.ndarray) -> np.ndarray:
        rows = used[self.owner]
        model = LogisticRegression(C=20, solver="liblinear", random_state=0)
        model.fit(self.counts[rows], self.answer[self.owner][rows], self.weight[self.owner][rows])
        return np.where(abs(model.coef_[0]) >= SMALLEST_WEIGHT, model.coef_[0], 0)

    def held_out_scores(self) -> np.ndarray:
        """Each example's highest score, from a model that did not see it."""
        scores = np.full(len(self.examples), -np.inf)
        for fold in range(FOLDS):
            rows = self.fold[self.owner] == fold
            np.maximum.at(scores, self.owner[rows], self.counts[rows] @ self.fit(self.fold != fold))
        return scores


def trained(tag: str, table: Table) -> dict[str, float]:
    scores, yes = table.held_out_scores(), table.answer & (table.weight == 1)
    if tag == "self":
        threshold = np.quantile(scores[yes], SELF_MISSED)
    else:
        threshold = np.quantile(scores[table.weight == 0.5], 1 - NEEDLESS[tag])
    near = ~table.answer & (table.weight == 1)
    print(
        f"{tag}: held out, it finds {np.mean(scores[yes] > threshold):.0%} of {yes.sum()} "
        f"and wrongly tags {np.mean(scores[near] > threshold):.0%} of {near.sum()} near misses"
    )
    weights = zip(table.names, table.fit(table.fold >= 0), strict=True)
    kept = {name: round(float(weight), 1) for name, weight in weights if weight}
    return kept | {tagger.BIAS: round(-float(threshold), 2)}


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with gzip.open(sys.argv[1], "rt", encoding="utf-8") as file:
        prompts = [json.loads(line)["prompt"][:600] for line in file][::2]
    rows = [json.loads(line) for line in (HERE / "sentences.jsonl").read_bytes().splitlines()]
    axes = built_in_axes()
    # The rules are asked what they find without the model.
    tagger.tagged, tagger.describes_writer = (lambda *_: None), (lambda *_: False)
    weights = {"self": trained("self", Table(list(term_examples(prompts, rows, axes))))}
    for tag in TAGS:
        weights[tag] = trained(tag, Table(list(text_examples(tag, prompts, rows, axes))))
    data = json.dumps(weights, sort_keys=True, separators=(",", ":")).encode()
    tagger.WEIGHTS.write_bytes(gzip.compress(data, mtime=0))
    print({tag: len(each) for tag, each in weights.items()}, "weights")


if __name__ == "__main__":
    main()
