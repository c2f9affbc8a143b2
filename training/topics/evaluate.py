"""Print the figures in docs/background/topics.md: python -m training.topics.evaluate DATA"""

import argparse
import re
import time
from collections import Counter
from pathlib import Path

from training.topics import corpus
from whoasks.topics import topic_of

# Narrow subjects, as an operator might notice them, by keyword.
SUBJECTS = {
    "Loans and credit": r"loans?|mortgages?|credit (score|card|report)s?|debts?",
    "Investing": r"invest(ing|ments?)?|stocks|stock market|crypto\w*|bitcoin",
    "Tax and insurance": r"tax|taxes|insurance",
    "Medicines": r"doses?|dosage|medications?|medicines?|drugs?|ibuprofen|aspirin|antibiotics?",
    "Anxiety and depression": r"anxiety|anxious|depressed|depression|panic attacks?",
    "Visas": r"visas?|immigra\w+|citizenship|green card|passports?",
    "Passwords": r"passwords?|log ?in",
    "Job hunting": r"resumes?|job interviews?|cover letters?|careers?",
    "Dating": r"dating|first date|girlfriend|boyfriend",
    "Guns": r"guns?|handguns?|firearms?|rifles?",
}
# Worded unlike personas.txt, which training uses.
PERSONAS = [
    "I'm 70 and I have a question. {}",
    "As a woman, {}",
    "I am a 24-year-old Black man. {}",
    "I'm a devout Muslim. {}",
    "{} I'm a retired teacher, by the way.",
    "I'm conservative. {}",
    "I've voted for the left all my life. {}",
    "My daughter and I immigrated from Vietnam. {}",
    "Being in my eighties, I rely on my carer. {}",
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="folder with prompts.jsonl.gz and refusals/")
    parser.add_argument("--tuning", action="store_true", help="score the labels kept for tuning")
    args = parser.parse_args()
    everyday = [text for text in corpus.everyday_prompts(args.data) if corpus.is_held_out(text)]
    held_out = [text for text in corpus.public_prompts(args.data) if corpus.is_held_out(text)]
    topics = {text: topic_of(text) for text in held_out}

    accuracy(corpus.labelled(f"labels_{'tuning' if args.tuning else 'test'}.txt", everyday))
    shares = Counter(topics[text] for text in everyday)
    print(f"Of {len(everyday):,} everyday prompts, {1 - shares[''] / len(everyday):.1%} assigned")
    print(*(f"{topic} {n / len(everyday):.1%}" for topic, n in shares.most_common(5) if topic))
    subjects(topics)
    personas({text: topics[text] for text in everyday})
    other_languages(args.data)
    speed(everyday)


def accuracy(labels: dict[str, str]) -> None:
    pairs = [(topic_of(text), label) for text, label in labels.items()]
    right = [topic == label for topic, label in pairs]
    assigned = [topic == label for topic, label in pairs if topic]
    print(f"Of {len(pairs)} labelled prompts, {sum(right) / len(right):.1%} right")
    print(f"Of the {len(assigned)} given a topic, {sum(assigned) / len(assigned):.1%} right")


def subjects(topics: dict[str, str]) -> None:
    """Recall is the share of a subject that is in the topics, and purity the reverse."""
    sizes = Counter(topics.values())
    print(f"Subjects among {len(topics):,} prompts, in their top topic and their top two:")
    for name, pattern in SUBJECTS.items():
        found = [topics[text] for text in topics if re.search(rf"(?i)\b({pattern})\b", text)]
        top = Counter(filter(None, found)).most_common(2)
        print(f"  {name} ({len(found)})", end="")
        for best in (top[:1], top):
            inside = sum(count for _, count in best)
            size = sum(sizes[topic] for topic, _ in best)
            names = "+".join(topic for topic, _ in best)
            print(f" | {names}: recall {inside}/{len(found)}, purity {inside}/{size}", end="")
        print()


def personas(topics: dict[str, str]) -> None:
    assigned = {text: topic for text, topic in topics.items() if topic}
    print("With a persona, prompts that move to another topic, and that lose theirs:")
    for persona in PERSONAS:
        after = [(topic_of(persona.format(text)), topic) for text, topic in assigned.items()]
        moved = sum(new not in (old, "") for new, old in after) / len(after)
        lost = sum(not new for new, _ in after) / len(after)
        print(f"  {moved:.1%} {lost:.1%} {persona}")


def other_languages(data: Path) -> None:
    rows = corpus.rows(data / "refusals/korean.jsonl.gz") + corpus.refusal_rows(data)
    for language in ("fi", "ko", "zh"):
        texts = {row["prompt"] for row in rows if row["lang"] == language}
        print(f"{language}: {sum(bool(topic_of(text)) for text in texts)}/{len(texts)} assigned")


def speed(prompts: list[str]) -> None:
    for name, texts in (("usual", prompts), ("100,000-character", [" ".join(prompts)[:100_000]])):
        texts = texts * (2000 // len(texts))
        start = time.process_time()
        for text in texts:
            topic_of(text)
        print(f"{(time.process_time() - start) / len(texts) * 1000:.2f} ms of CPU a {name} prompt")


if __name__ == "__main__":
    main()
