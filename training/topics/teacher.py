"""The pretrained sentence encoder that training learns from. The product never loads it."""

import json
import pickle
from itertools import groupby
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer, Truncation

MODEL = "Xenova/all-MiniLM-L6-v2"
_MOST_TOKENS = 64
_BATCH = 64


class Teacher:
    """Remembers its vectors in a file, if given one, since encoding is the slow part."""

    def __init__(self, cache: Path | None) -> None:
        self._cache = cache
        self._vectors = pickle.loads(cache.read_bytes()) if cache and cache.exists() else {}
        tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
        tokenizer.truncation = Truncation(max_length=_MOST_TOKENS)
        tokenizer.padding = None
        self._tokenizer = tokenizer.compile()
        self.vocabulary = list(json.loads(tokenizer.to_str())["model"]["vocab"])
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        path = hf_hub_download(MODEL, "onnx/model.onnx")
        self._session = onnxruntime.InferenceSession(path, options)

    def encode(self, texts: list[str]) -> np.ndarray:
        """A unit vector for each text."""
        new = sorted(set(texts) - set(self._vectors))
        ids = {text: list(self._tokenizer.encode(text).ids) for text in new}
        # Texts of one length share a batch, so nothing needs padding.
        new.sort(key=lambda text: len(ids[text]))
        for _, group in groupby(new, lambda text: len(ids[text])):
            alike = list(group)
            for start in range(0, len(alike), _BATCH):
                batch = alike[start : start + _BATCH]
                vectors = self._run(np.array([ids[text] for text in batch], dtype=np.int64))
                self._vectors.update(zip(batch, vectors, strict=True))
        if new and self._cache:
            self._cache.write_bytes(pickle.dumps(self._vectors))
        return np.array([self._vectors[text] for text in texts])

    def _run(self, ids: np.ndarray) -> np.ndarray:
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
        total = self._session.run(None, inputs)[0].sum(axis=1)
        return total / np.linalg.norm(total, axis=1, keepdims=True)
