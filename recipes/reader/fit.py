"""Fine-tuning the whole reader. A run is seeded, and goes on from its checkpoint if it was stopped."""

import logging
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path
from random import Random
from zlib import crc32

import numpy as np
import torch

from screen.core.files import writing
from screen.core.packing import pack
from screen.core.signals import Weights
from screen.training.job import TrainingJob
from screen_modules.reading import encoder as running
from screen_modules.reading import head
from screen_modules.reading.pieces import Speller
from screen_recipes.augmentation.hearing import Hearing
from screen_recipes.languages.language import language
from screen_recipes.reader.batches import BATCH, SAVE_EVERY, Batches, batches
from screen_recipes.reader.model import Encoder, Reader
from screen_recipes.reader.pruning import prune
from screen_recipes.reader.targets import Row, Targets, loss, turn_loss
from screen_recipes.reader.vocabulary import vocabulary

log = logging.getLogger("screen")
_LONGER = 1.375  # the words that pruning takes, for each one of the stage
_HEAD_RATE, _HINT_RATE = 0.001, 0.0004  # much faster, and the hints grow until they drown the words
_SLOWER = 0.94  # each layer's rate as a share of the next one's, since the lower know most of what words mean


def trained(job: TrainingJob) -> Weights:
    torch.manual_seed(job.seed)
    settings, spec, random = job.node.module.settings, job.pipelines[0].graph.spec, Random(job.seed)
    tokenizer, pieces = vocabulary(settings.encoder, (word for example in job.examples() for word in example.words))
    reader, speller = (
        Reader(Encoder(settings.encoder, pieces)).train(),
        Speller(lambda text: tokenizer.encode(text).ids),
    )
    hearing, spelling = Hearing(language(spec.language), random, job.stage.bare), pack([tokenizer.to_str()])
    run = crc32(f"{settings.encoder} {settings.kept} {job.seed} {job.stage!r}".encode())
    tuning, pruning = (spec.folders[0] / f"{job.node.name}.{run:08x}.{step}.checkpoint" for step in ("whole", "pruned"))
    tuning.parent.mkdir(parents=True, exist_ok=True)
    part = 1 if settings.kept == 1 else 0.5  # of the work
    sources = [(hearing.source(examples), share) for examples, share in job.data]
    data = batches(sources, speller, job.stage.words, random)
    fit(reader, data, job.stage.rate, tuning, lambda done: job.progress(done * part))
    if settings.kept < 1:
        # It now learns from itself and not from labels, so large corpora count for more.
        sources = [(hearing.source(each), share**0.75 * sum(map(len, each)) ** 0.25) for each, share in job.data]
        data = batches(sources, speller, round(job.stage.words * _LONGER), random)
        whole = running.Encoder({"tokenizer": spelling, **reader.export()})
        prune(reader, whole, data, settings.kept, pruning, lambda done: job.progress(part + done * part))
    weights = {"tokenizer": spelling, **reader.export()}
    for checkpoint in (tuning, pruning):
        checkpoint.unlink(missing_ok=True)
    return weights


def fit(
    reader: Reader,
    batches: Batches,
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
        (cost := _loss(reader, rows) / BATCH).backward()
        costs.append(cost.item())
        torch.nn.utils.clip_grad_norm_(reader.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        if not count % SAVE_EVERY:
            log.info("second reader: loss %.4f at %.0f%%", np.mean(costs[-SAVE_EVERY:]), 100 * done)
            with writing(checkpoint) as file:
                torch.save((count, reader.state_dict(), optimiser.state_dict()), file)
        progress(done)


def _loss(reader: Reader, rows: Sequence[Row]) -> torch.Tensor:
    vectors = reader.vectors(rows)
    weights, targets = reader.head_weights(), Targets.stacked([row.targets for row in rows])
    of_turns = turn_loss(torch, head.score_turn(weights, vectors[:, :3]), targets)
    return loss(torch, head.score(torch, weights, vectors), targets) + 3 * of_turns
