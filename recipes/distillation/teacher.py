"""A fine-tuned pretrained encoder that labels more speech than people have (the `teacher` extra).

It reads whole turns with their punctuation and break marks, which a pipeline never has when it is live. What it
writes is model-labelled and serves training only.
"""

import random
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from screen.core.example import Example
from screen.core.signals import Array
from screen_modules.inventories import CATEGORIES
from screen_recipes.distillation.precision import fast_arithmetic
from screen_recipes.distillation.repairs import MARKS

TASKS: dict[str, tuple[Any, ...]] = {**CATEGORIES, "disfluency": MARKS}
_WORDS = 80  # longer turns are read in parts


def whole_words(encoder: str) -> list[str]:
    """The words that an encoder has a piece of their own for, commonest first."""
    vocabulary = AutoTokenizer.from_pretrained(encoder).get_vocab()
    return [word for word in sorted(vocabulary, key=vocabulary.get) if word.isascii() and word.isalpha()]


def word_vectors(encoder: str, words: Sequence[str]) -> Array:
    """What an encoder makes of each word alone."""
    tokenizer, model = AutoTokenizer.from_pretrained(encoder), AutoModel.from_pretrained(encoder)
    order = np.argsort([len(ids) for ids in tokenizer(list(words))["input_ids"]], kind="stable")
    vectors = np.zeros((len(words), model.config.hidden_size), np.float32)
    with torch.inference_mode():
        for rows in np.array_split(order, len(words) // 256 + 1):
            batch = tokenizer([words[row] for row in rows], padding=True, return_tensors="pt")
            vectors[rows] = (model(**batch).last_hidden_state * batch["attention_mask"][..., None]).sum(1).numpy()
    return vectors


class Teacher:
    def __init__(self, encoder: str, layers: int, seed: int = 0) -> None:
        torch.manual_seed(seed)
        self.random = random.Random(seed)
        self.tokenizer = AutoTokenizer.from_pretrained(encoder)
        self.encoder = AutoModel.from_pretrained(
            encoder,
            num_hidden_layers=layers,
            attn_implementation="eager",
            attention_probs_dropout_prob=0.0,
            hidden_dropout_prob=0.0,
        )
        self.sizes = [len(labels) for labels in TASKS.values()]
        self.head = torch.nn.Linear(self.encoder.config.hidden_size, sum(self.sizes))

    def fit(self, examples: Sequence[Example]) -> Iterator[float]:
        """Learn from the examples once, yielding the share that is done."""
        parts = list(_parts(examples))
        batches = list(self._batches(parts, 640))
        self.random.shuffle(batches)
        self.encoder.embeddings.word_embeddings.requires_grad_(False)  # unseen words must stay comparable
        groups = [
            {"params": [p for p in self.encoder.parameters() if p.requires_grad]},
            {"params": self.head.parameters()},
        ]
        optimiser = torch.optim.AdamW(groups, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimiser, [2.5e-4, 3e-3], len(batches), pct_start=0.05, anneal_strategy="linear", cycle_momentum=False
        )
        for done, (rows, batch) in enumerate(batches, 1):
            loss = 0.0
            for (signal, labels), scores in zip(TASKS.items(), self._scores(batch), strict=True):
                gold = [labels.index(v) if v in labels else -100 for row in rows for v in parts[row].column(signal)]
                weight = 3.0 if signal == "disfluency" else 1.0
                loss += weight * torch.nn.functional.cross_entropy(scores, torch.tensor(gold), reduction="sum")
            (loss / 500).backward()  # type: ignore[attr-defined]
            torch.nn.utils.clip_grad_norm_(self.encoder.parameters(), 2.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
            yield done / len(batches)

    def beliefs(self, examples: Sequence[Example]) -> dict[str, Array]:
        """For each task, the probability of each label for all the words in order."""
        parts = list(_parts(examples))
        starts = np.cumsum([0, *map(len, parts)])
        found = {signal: np.zeros((starts[-1], len(labels)), np.float16) for signal, labels in TASKS.items()}
        with torch.inference_mode():
            for rows, batch in self._batches(parts, 1024):
                words = np.concatenate([np.arange(starts[row], starts[row + 1]) for row in rows])
                for signal, scores in zip(TASKS, self._scores(batch), strict=True):
                    found[signal][words] = scores.softmax(-1).numpy()
        return found

    def _scores(self, batch: Any) -> Any:
        """Each word's scores, read at its first word piece."""
        first = [
            (row, i)
            for row, encoding in enumerate(batch.encodings)
            for words in [encoding.word_ids]
            for i, word in enumerate(words)
            if word is not None and word != words[i - 1]
        ]
        rows, pieces = torch.tensor(first).T
        with fast_arithmetic():
            hidden = self.encoder(**batch).last_hidden_state
        return self.head(hidden[rows, pieces].float()).split(self.sizes, -1)

    def _batches(self, examples: Sequence[Example], size: int) -> Iterator[tuple[list[int], Any]]:
        """Examples of like length, about `size` word pieces at a time."""
        texts = [
            [word[:24] + " |" * (broken is True) for word, broken in zip(e.words, e.column("broken"), strict=True)]
            for e in examples
        ]
        lengths = [len(ids) for ids in self.tokenizer(texts, is_split_into_words=True)["input_ids"]]
        order = sorted(range(len(texts)), key=lambda row: (lengths[row], self.random.random()))
        while order:
            rows = [order.pop() for _ in range(min(len(order), max(1, size // lengths[order[-1]])))]
            yield (
                rows,
                self.tokenizer([texts[r] for r in rows], is_split_into_words=True, padding=True, return_tensors="pt"),
            )


def _parts(examples: Sequence[Example]) -> Iterator[Example]:
    for example in examples:
        ends, start = example.column("utterance_end"), 0
        while start < len(example):
            stop = min(start + _WORDS, len(example))
            if stop < len(example):
                stop = next((i + 1 for i in range(stop - 1, start + 10, -1) if ends[i] is True), stop)
            yield example if stop - start == len(example) else example.take(range(start, stop))
            start = stop
