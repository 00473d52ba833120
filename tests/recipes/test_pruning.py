"""Pruning a reader, on a tiny encoder with random weights."""

from copy import deepcopy
from random import Random

import numpy as np
import pytest

from screen.core.example import Example
from screen_modules.reading.encoder import Encoder
from screen_modules.reading.pieces import Speller
from screen_recipes.reader.targets import row_of

torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
pytestmark = pytest.mark.filterwarnings("ignore")  # those of PyTorch's exporter

from screen_recipes.reader import model, pruning, units  # noqa: E402

letters, random = Speller(lambda text: [1, *text.encode(), 2]), Random(0)
ROWS = [row_of(Example(random.choices(["we", "go", "on", "it"], k=size)), letters) for size in (3, 5, 6, 6)]


@pytest.fixture
def reader(tmp_path):
    torch.set_num_threads(1)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4, "intermediate_size": 256}
    config = transformers.BertConfig(vocab_size=128, initializer_range=0.1, **sizes)
    transformers.BertModel(config).save_pretrained(tmp_path)
    return model.Reader(model.Encoder(str(tmp_path), list(range(128)))).eval()


def size(parts):
    return sum(part.cost * part.units for part in parts)


def test_the_units_that_go_are_those_without_effect(reader):
    parts = units.parts_of(reader.encoder.pretrained)
    effects = [torch.ones(part.units) for part in parts]
    for k, idle in ((0, [1, 2]), (3, list(range(5, 256, 2))[:96])):
        effects[k][idle] = 0
        parts[k].user.weight.data.view(32, parts[k].units, -1)[:, idle] = 0
    before = reader.vectors(ROWS)
    units.cut(parts, effects, size(parts) - 2 * parts[0].cost - 96 * parts[3].cost)
    assert [part.units for part in parts] == [2, 256, 4, 160]
    torch.testing.assert_close(reader.vectors(ROWS), before, atol=0.05, rtol=0)


def test_a_stopped_run_goes_on_and_gives_a_smaller_encoder_that_reads_alike(reader, tmp_path, monkeypatch):
    monkeypatch.setattr(pruning, "SAVE_EVERY", 10)
    monkeypatch.setattr(pruning, "_RATE", 0.005)
    whole = Encoder({"tokenizer": None, **reader.export()})
    batches, checkpoint, steps = [(ROWS, i / 150) for i in range(150)], tmp_path / "run", []
    pruning.prune(deepcopy(reader), whole, iter(batches[:25]), 0.5, checkpoint, steps.append)
    full = size(parts := units.parts_of(reader.encoder.pretrained))
    pruning.prune(reader, whole, iter(batches), 0.5, checkpoint, steps.append)
    assert len(steps) == 25 + 130
    assert 0.45 < size(parts) / full <= 0.5
    small = Encoder({"tokenizer": None, **reader.export()})
    assert max(np.square(small(row.pieces) - whole(row.pieces)).mean() for row in ROWS) < 0.02
