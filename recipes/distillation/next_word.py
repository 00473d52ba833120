"""`next-word.large` in PyTorch, which takes a large vocabulary far faster than the general learning rule.

A word's vector is a learned projection of the teacher's, plus a part of its own that decays. So a word that the data
seldom has is still known by its like.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, embedding, softplus, softsign
from transformers import AutoModel, AutoTokenizer

from screen.core.signals import Array, Weights
from screen.training.job import TrainingJob
from screen_recipes.distillation.precision import fast_arithmetic

STEPS, NOISE = 24, 512  # the words of a row in one update, and those that each is told from
TAUGHT = 384  # the principal components of the teacher's vectors that are used
DROPOUT, DECAY = 0.1, 0.1
GRAIN = 64  # vectors are rounded to such parts of 1, which halves them in an archive
END = 1


class Predictor(nn.Module):  # type: ignore[misc]
    def __init__(self, taught: Tensor, width: int, hidden: int) -> None:
        super().__init__()
        self.taught, self.projection = taught, nn.Linear(taught.shape[1], width, bias=False)
        self.own = nn.Parameter(torch.zeros(len(taught), width))
        self.input, self.context = nn.Linear(width, 2 * hidden), nn.Linear(hidden, 2 * hidden, bias=False)
        self.output = nn.Linear(hidden, width)

    def vectors(self, words: Tensor) -> Tensor:
        kinds, places = words.unique(return_inverse=True)
        return embedding(places, self.projection(self.taught[kinds]) + embedding(kinds, self.own))

    def forward(self, words: Tensor, noise: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        """The loss of `NextWordWide` for words of shape (steps, rows), and the last state."""
        vectors = self.vectors(torch.cat((words.flatten(), noise)))
        heard, wrong = vectors[: -len(noise)].unflatten(0, words.shape), vectors[-len(noise) :]
        nets, states = self.input(heard * dropout(torch.ones_like(heard[0]), DROPOUT)), []
        state = state.to(nets.dtype)
        for net, goes_on in zip(nets, (words != END).unsqueeze(-1).to(nets.dtype), strict=True):
            states.append(state)
            gate, candidate = softsign(net + self.context(state)).chunk(2, 1)
            state = state.lerp(candidate, (gate + 1) / 2) * goes_on
        expected, prior = self.output(torch.stack(states) * dropout(torch.ones_like(state), DROPOUT)), np.log(NOISE)
        confusions = softplus(expected @ wrong.T - prior).sum(-1, dtype=torch.float32)
        return (softplus(prior - (expected * heard).sum(-1)) + confusions).mean(), state.detach()

    def weights(self) -> Weights:
        arrays = {
            "vectors.word_rank": (self.vectors(torch.arange(len(self.own))) * GRAIN).round() / GRAIN,
            "hidden": torch.cat((self.input.weight, self.context.weight), 1).T,
            "hidden.bias": self.input.bias[None],
            "output": self.output.weight.T,
            "output.bias": self.output.bias[None],
        }
        return {name: array.detach().half().contiguous().numpy() for name, array in arrays.items()}


def taught_vectors(teacher: str, words: Sequence[str]) -> Tensor:
    """The mean of each word's pieces, with and without a capital, whitened in part."""
    tokenizer, table = AutoTokenizer.from_pretrained(teacher), AutoModel.from_pretrained(teacher).get_input_embeddings()
    spellings = [tokenizer([f" {case(word)}" for word in words])["input_ids"] for case in (str.lower, str.capitalize)]
    pieces = table.weight.detach()
    vectors = torch.stack([pieces[min(both, key=len)].mean(0) for both in zip(*spellings, strict=True)])
    vectors -= vectors.mean(0)
    variances, axes = (each[..., -TAUGHT:] for each in torch.linalg.eigh(vectors.T @ vectors))
    reduced: Tensor = vectors @ axes / variances**0.25
    return reduced * 0.4 / reduced.std()


def _batches(text: Array, rows: int) -> Iterator[Tensor]:
    """Rows run on through a part of the text at a time, so that the text keeps its order."""
    size = rows * STEPS * 64
    for part in np.split(text, range(size, len(text), size)):
        yield from torch.from_numpy(np.resize(part, (rows, -(-len(part) // rows))).T).long().split(STEPS)


def learn(job: TrainingJob, words: Sequence[str], text: Array) -> Weights:
    torch.manual_seed(job.seed)
    settings, rows = job.node.module.settings, job.stage.rows
    model = Predictor(taught_vectors(settings.teacher, words), settings.embedding, settings.hidden)
    shared = [array for array in model.parameters() if array is not model.own]
    groups = [{"params": shared, "pace": 1}, {"params": [model.own], "pace": 2}]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), eps=1e-6, weight_decay=DECAY, fused=True)
    state, updates = torch.zeros(rows, settings.hidden), -(-len(text) // (rows * STEPS))
    for number, batch in enumerate(_batches(text, rows)):
        for group in optimiser.param_groups:
            group["lr"] = group["pace"] * job.stage.rate * min((number + 1) / 50, 1, 1.5 * (1 - number / updates))
        with fast_arithmetic():
            loss, state = model(batch, torch.from_numpy(job.random.choice(text, NOISE)).long(), state)
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(shared, 1.0)
        optimiser.step()
        job.progress(number / updates)
    trained: Weights = model.weights()
    return trained
