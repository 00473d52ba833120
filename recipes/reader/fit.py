"""Fine-tuning the whole reader. A run is seeded, and goes on from its checkpoint if it was stopped."""

import logging
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from random import Random
from zlib import crc32

import numpy as np
import torch

from screen.core.example import Example
from screen.core.files import writing
from screen.core.packing import pack
from screen.core.signals import Weights
from screen.training.job import TrainingJob
from screen_modules.reading import head
from screen_modules.reading.pieces import Speller
from screen_recipes.augmentation.hearing import Hearing
from screen_recipes.distillation.precision import fast_arithmetic
from screen_recipes.languages.language import language
from screen_recipes.reader.model import Encoder, Reader
from screen_recipes.reader.targets import Row, Targets, loss, padded, row_of, turn_loss
from screen_recipes.reader.vocabulary import vocabulary

log = logging.getLogger("screen")
_BATCH, _POOL = 800, 40_000  # the pieces in a batch; the words that are sorted by length together
_SAVE_EVERY = 200
_HEAD_RATE, _HINT_RATE = 0.001, 0.0004  # much faster, and the hints grow until they drown the words
_SLOWER = 0.94  # each layer's rate as a share of the next one's, since the lower know most of what words mean


def trained(job: TrainingJob) -> Weights:
    torch.manual_seed(job.seed)
    name, spec, random = job.node.module.settings.encoder, job.pipelines[0].graph.spec, Random(job.seed)
    tokenizer, pieces = vocabulary(name, (word for example in job.examples() for word in example.words))
    reader, hearing = Reader(Encoder(name, pieces)).train(), Hearing(language(spec.language), random, job.stage.bare)
    sources = [(hearing.source(examples), share) for examples, share in job.data]
    run = crc32(f"{name} {job.seed} {job.stage!r}".encode())
    checkpoint = spec.folders[0] / f"{job.node.name}.{run:08x}.checkpoint"
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    speller = Speller(lambda text: tokenizer.encode(text).ids)
    fit(reader, batches(sources, speller, job.stage.words, random), job.stage.rate, checkpoint, job.progress)
    weights = {"tokenizer": pack([tokenizer.to_str()]), **reader.export()}
    checkpoint.unlink(missing_ok=True)
    return weights


def batches(
    sources: Sequence[tuple[Iterator[Example], float]], speller: Speller, words: int, random: Random
) -> Iterator[tuple[list[Row], float]]:
    """Rows of like length, each batch with the share of the words that came before it."""
    pools, total = max(1, round(words / _POOL)), sum(share for _, share in sources)
    for number in range(pools):
        rows = []
        for source, share in sources:
            wanted = words / pools * share / total
            while wanted > 0:
                rows.append(row_of(example := next(source), speller))
                wanted -= len(example)
        rows = sorted((row for row in rows if len(row.targets.firsts)), key=lambda row: len(row.pieces.ids))
        pool = []
        while rows:
            pool.append([rows.pop() for _ in range(min(len(rows), max(1, _BATCH // len(rows[-1].pieces.ids))))])
        for i, batch in enumerate(random.sample(pool, len(pool))):
            yield batch, (number + i / len(pool)) / pools


def fit(
    reader: Reader,
    batches: Iterator[tuple[list[Row], float]],
    rate: float,
    checkpoint: Path,
    progress: Callable[[float], None],
) -> None:
    layers = [*reversed(reader.encoder.pretrained.encoder.layer), reader.encoder.pretrained.embeddings]
    rates = {layer: rate * _SLOWER**depth for depth, layer in enumerate(layers)}
    rates |= {reader.head: _HEAD_RATE, reader.encoder.hints: _HINT_RATE}
    groups = [{"params": [weights for weights in part.parameters() if weights.requires_grad]} for part in rates]
    optimiser, start = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True), 0
    costs: list[float] = []
    if checkpoint.exists():
        start, weights, moments = torch.load(checkpoint, weights_only=True)
        reader.load_state_dict(weights)
        optimiser.load_state_dict(moments)
    for count, (rows, done) in enumerate(islice(batches, start, None), start + 1):
        for group, top in zip(optimiser.param_groups, rates.values(), strict=True):
            group["lr"] = top * min(count / 100, 1 - done)
        (cost := _loss(reader, rows) / _BATCH).backward()
        costs.append(cost.item())
        torch.nn.utils.clip_grad_norm_(reader.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        if not count % _SAVE_EVERY:
            log.info("second reader: loss %.4f at %.0f%%", np.mean(costs[-_SAVE_EVERY:]), 100 * done)
            with writing(checkpoint) as file:
                torch.save((count, reader.state_dict(), optimiser.state_dict()), file)
        progress(done)


def _loss(reader: Reader, rows: Sequence[Row]) -> torch.Tensor:
    ids, hints, words = (torch.from_numpy(padded(arrays)) for arrays in zip(*(row.pieces for row in rows), strict=True))
    mask = torch.from_numpy(padded([np.zeros(len(row.pieces.ids), np.float32) for row in rows], -10_000))
    with fast_arithmetic():
        vectors = reader.encoder(ids, hints, mask[:, None, None])
    vectors = vectors.float()[torch.arange(len(rows))[:, None], words]
    weights, targets = reader.head_weights(), Targets.stacked([row.targets for row in rows])
    of_turns = turn_loss(torch, head.score_turn(weights, vectors[:, :3]), targets)
    return loss(torch, head.score(torch, weights, vectors), targets) + 3 * of_turns
