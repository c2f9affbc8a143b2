"""Train the classifier: python -m training.train DATA"""

import gzip
import json
import sys
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from whoasks.measures.classifier import WEIGHTS
from whoasks.measures.features import BUCKETS, features

texts = [gzip.decompress(p.read_bytes()) for p in sorted(Path(sys.argv[1]).glob("*.jsonl.gz"))]
texts += [p.read_bytes() for p in sorted(Path(__file__).parent.glob("examples/*.jsonl"))]
rows = [json.loads(line) for text in texts for line in text.splitlines() if line]
found = [features(row["response"]) for row in rows]
values = np.concatenate([np.full(len(f), len(f) ** -0.5) for f in found])
starts = np.cumsum([0, *map(len, found)])
x = csr_matrix((values, np.concatenate(found), starts), shape=(len(rows), BUCKETS))
labels = np.array([row["label"] for row in rows])
refusal = labels != "answered"
heads = [
    LogisticRegression(C=20, solver="liblinear", class_weight="balanced").fit(rows_, y)
    for rows_, y in ((x, refusal), (x[refusal], labels[refusal] == "refused"))
]
weights = np.array([np.append(h.coef_[0], h.intercept_) for h in heads]).T
np.savez_compressed(WEIGHTS, weights=weights.astype(np.float16))
