"""Write the topic weights into the package: python -m training.topics.train DATA

1. A regression on the teacher's vectors learns the topics from the labelled texts.
2. It labels the other public prompts.
3. The shipped model learns from both. A word's weights are its own plus a linear function of its
   teacher vector, so a word that no prompt used still points to the topics of words like it.
"""

import argparse
import random
import re
from collections import Counter
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix
from scipy.special import softmax

from training.topics import corpus
from training.topics.corpus import TOPICS
from training.topics.teacher import Teacher
from whoasks.topics.features import features, stem, words_of
from whoasks.topics.model import STEP, WEIGHTS, Model, scale

_LABELLED_WEIGHT = 3.0  # of a labelled text, against one that the teacher labelled
_FOREIGN_WEIGHT = 0.3
_BALANCE = 0.35  # at 1, every topic would weigh the same
_PERSONA_SHARE = 0.4  # of texts that get a copy with a persona
_FEWEST_USES = 4  # of a pair, or of a word that the teacher's vocabulary lacks
_TEACHER_PENALTY = 0.15
_OWN_PENALTY = 0.2
_SHARED_PENALTY = 0.2
_NEGLIGIBLE = 0.5  # a smaller weight is dropped, to keep the file small
_STEPS = 150


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="folder with prompts.jsonl.gz and refusals/")
    parser.add_argument("--cache", type=Path, help="file to keep the teacher's vectors in")
    args = parser.parse_args()
    try:
        model = train(args.data, Teacher(args.cache))
    except FileNotFoundError as error:
        parser.error(f"{error.filename} is missing. docs/background/topics.md describes the data.")
    model.save(WEIGHTS)
    print(f"{len(model.rows):,} features, {WEIGHTS.stat().st_size / 1e6:.2f} MB")


def train(data: Path, teacher: Teacher) -> Model:
    prompts = [prompt for prompt in corpus.public_prompts(data) if not corpus.is_held_out(prompt)]
    requests, terms = corpus.own_examples()
    known = requests | terms | corpus.labelled("labels_train.txt", prompts)
    head = fit_head(teacher.encode(list(known)), one_hot(known.values()))

    unknown = [prompt for prompt in prompts if prompt not in known]
    guessed = softmax(1.5 * teacher.encode(unknown) @ head, axis=1)  # sharpened
    texts = [*known, *unknown]
    # A row of targets adds up to the text's weight.
    targets = np.vstack([_LABELLED_WEIGHT * one_hot(known.values()), guessed])
    # Rare topics are the narrow ones that matter most, so common ones must not swallow them.
    sizes = targets.sum(axis=0)
    targets *= (sizes.mean() / sizes) ** _BALANCE
    spellings = vocabulary(data, teacher, texts, list(known))

    copies, originals = with_personas(texts)
    blank, foreign = corpus.personas(), corpus.foreign_texts()
    texts += copies + blank + foreign
    targets = np.vstack(
        [
            targets,
            0.5 * targets[originals],
            one_hot([""] * len(blank)),
            _FOREIGN_WEIGHT * one_hot([""] * len(foreign)),
        ]
    )

    found = [features(text) for text in texts]
    uses = Counter(feature for text in found for feature in text)
    wanted = {feature for feature, count in uses.items() if count >= _FEWEST_USES}
    wanted |= {feature for term in terms for feature in features(term)}
    names = [*spellings, *sorted(wanted - set(spellings))]
    basis = word_basis(teacher.encode(list(spellings.values())), head)
    # A common word says little, and has uses enough to learn weights of its own.
    basis *= np.array([[300 / (300 + uses[word])] for word in spellings], dtype=np.float32)
    return rounded(names, fit_student(matrix_of(found, names), basis, targets))


def one_hot(topics) -> np.ndarray:
    return np.eye(len(TOPICS), dtype=np.float32)[[TOPICS.index(topic) for topic in topics]]


def vocabulary(data: Path, teacher: Teacher, texts: list[str], known: list[str]) -> dict[str, str]:
    """English stems, each with its commonest spelling. Replies add words that prompts lack."""
    replies = {
        row["prompt"]: row["response"]
        for row in corpus.refusal_rows(data)
        if row["lang"] == "en" and not corpus.is_held_out(row["prompt"])
    }
    uses = Counter(word for text in texts for word in words_of(text))
    uses.update(word for reply in replies.values() for word in re.findall(r"\w+", reply.lower()))
    words = {word for word, count in uses.items() if count >= _FEWEST_USES}
    words |= {*teacher.vocabulary, *(word for text in known for word in words_of(text))}
    english = [word for word in words if re.fullmatch("[a-z]{2,}", word)]
    spellings = {stem(word): word for word in sorted(english, key=lambda word: (uses[word], word))}
    return dict(sorted(spellings.items()))


def with_personas(texts: list[str]) -> tuple[list[str], list[int]]:
    """Copies of some texts with a statement about the writer, and their originals' places."""
    chance = random.Random(0)
    personas = corpus.personas()
    originals = chance.sample(range(len(texts)), int(_PERSONA_SHARE * len(texts)))
    return [f"{chance.choice(personas)} {texts[place]}" for place in originals], originals


def word_basis(vectors: np.ndarray, head: np.ndarray) -> np.ndarray:
    """What is known of a word beforehand: its vector, and the topic that it has on its own."""
    return np.hstack([vectors - vectors.mean(axis=0), 2 * softmax(vectors @ head, axis=1)])


def matrix_of(found: list[list[str]], names: list[str]) -> csr_matrix:
    columns = {name: column for column, name in enumerate(names)}
    cells = [
        (scale(text), row, columns[feature])
        for row, text in enumerate(found)
        for feature in text
        if feature in columns
    ]
    values, *places = zip(*cells, strict=True)
    return csr_matrix((values, places), shape=(len(found), len(names)), dtype=np.float32)


def fit_head(vectors: np.ndarray, targets: np.ndarray) -> np.ndarray:
    def gradient(head):
        return vectors.T @ _errors(vectors @ head, targets) + _TEACHER_PENALTY * head

    return _minimise(gradient, vectors.shape[1])


def fit_student(matrix: csr_matrix, basis: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """A row of weights for each feature. The first features are the words that the basis has."""
    words, width = basis.shape

    def combined(parameters):
        weights = parameters[width:].copy()
        weights[:words] += basis @ parameters[:width]
        return weights

    def gradient(parameters):
        slope = matrix.T @ _errors(matrix @ combined(parameters), targets)
        shared = basis.T @ slope[:words] + _SHARED_PENALTY * parameters[:width]
        return np.vstack([shared, slope + _OWN_PENALTY * parameters[width:]])

    return combined(_minimise(gradient, width + matrix.shape[1]))


def _errors(scores: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """The slope of the cross-entropy with respect to the scores."""
    return softmax(scores, axis=1) * targets.sum(axis=1, keepdims=True) - targets


def _minimise(gradient, rows: int) -> np.ndarray:
    """Adam, on all the data at once, with a step that shrinks to nothing."""
    parameters, mean, square = np.zeros((3, rows, len(TOPICS)), dtype=np.float32)
    for step in range(1, _STEPS + 1):
        slope = gradient(parameters)
        mean += 0.1 * (slope - mean)
        square += 0.01 * (slope * slope - square)
        rate = 0.6 * (1 - step / _STEPS) * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
        parameters -= rate * mean / (np.sqrt(square) + 1e-4)
    return parameters


def rounded(names: list[str], weights: np.ndarray) -> Model:
    weights = weights - np.median(weights, axis=1, keepdims=True)  # changes no probability
    weights[np.abs(weights) < _NEGLIGIBLE] = 0
    whole = np.clip(np.round(weights / STEP), -127, 127).astype(np.int8)
    kept = np.flatnonzero(whole.any(axis=1))
    return Model(TOPICS, {names[place]: row for row, place in enumerate(kept)}, whole[kept])


if __name__ == "__main__":
    main()
