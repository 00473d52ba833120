"""An encoder's word pieces, cut to those that a pipeline needs."""

import json
from collections import Counter
from collections.abc import Iterable

from tokenizers import Tokenizer
from transformers import AutoTokenizer

_MOST = 22_000  # pieces of a multilingual vocabulary


def vocabulary(encoder: str, words: Iterable[str]) -> tuple[Tokenizer, list[int]]:
    """A tokenizer, and the encoder's own number for each of its pieces."""
    tokenizer = AutoTokenizer.from_pretrained(encoder).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.no_truncation()
    spec = json.loads(tokenizer.to_str())
    if spec["model"]["type"] != "Unigram":
        return tokenizer, list(range(tokenizer.get_vocab_size()))
    entries, counts = spec["model"]["vocab"], Counter[int]()
    for word, count in Counter(words).items():
        for piece in tokenizer.encode(word, add_special_tokens=False).ids:
            counts[piece] += count
    # The special pieces come first. With the Latin letters, any word can still be spelled.
    letters = [i for i, (text, _) in enumerate(entries) if len(text.lstrip("▁")) < 2 and text[-1] <= "ž"]
    kept = sorted(list(dict.fromkeys([0, 1, 2, 3, *letters, *dict(counts.most_common())]))[:_MOST])
    spec["model"]["vocab"] = [entries[i] for i in kept]
    spec["added_tokens"] = [token for token in spec["added_tokens"] if token["id"] < 4]
    return Tokenizer.from_str(json.dumps(spec)), kept
