"""The second reader in PyTorch, and its export to ONNX in 8 bits."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from transformers import AutoModel

from screen.core.signals import Array, Weights
from screen_modules.reading import head
from screen_modules.reading.pieces import HINTS, VALUES
from screen_recipes.distillation.precision import fast_arithmetic
from screen_recipes.reader.targets import Row, padded


class Encoder(torch.nn.Module):  # type: ignore[misc]
    """A pretrained encoder, with a learned vector for each hint added to those of the word pieces."""

    def __init__(self, name: str, pieces: list[int]) -> None:
        """`pieces` are the part of its vocabulary that is kept."""
        super().__init__()
        self.pretrained = AutoModel.from_pretrained(
            name, attn_implementation="eager", attention_probs_dropout_prob=0.0, hidden_dropout_prob=0.05
        )
        self.pretrained.pooler, self.width = None, self.pretrained.config.hidden_size
        # Frozen, so that the words which training never sees stay comparable with the others.
        vectors = self.pretrained.get_input_embeddings().weight[pieces].detach()
        self.pretrained.set_input_embeddings(torch.nn.Embedding.from_pretrained(vectors))
        self.hints = torch.nn.Embedding.from_pretrained(
            torch.zeros(HINTS * VALUES, self.width), freeze=False, padding_idx=0
        )

    def forward(self, ids: torch.Tensor, hints: torch.Tensor, mask: torch.Tensor | None = None) -> torch.Tensor:
        vectors = self.pretrained.get_input_embeddings()(ids)
        # The hints of a plain word add nothing, so that it reaches the encoder as it did in pretraining.
        vectors = vectors + self.hints(torch.where(hints > 1, hints + torch.arange(HINTS) * VALUES, 0)).sum(-2)
        return self.pretrained.encoder(self.pretrained.embeddings(inputs_embeds=vectors), mask).last_hidden_state


class Reader(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self.encoder, self.shapes = encoder, head.shapes(encoder.width)
        self.head = torch.nn.ParameterList(torch.randn(shape) * 0.02 for shape in self.shapes.values())
        with torch.no_grad():
            self.head_weights()["last.bias"][0] = -5  # few words end an edit

    def vectors(self, rows: Sequence[Row]) -> torch.Tensor:
        """For each row, those of its words and marks."""
        ids, hints, words = (torch.from_numpy(padded(each)) for each in zip(*(row.pieces for row in rows), strict=True))
        mask = torch.from_numpy(padded([np.zeros(len(row.pieces.ids), np.float32) for row in rows], -10_000))
        with fast_arithmetic():
            vectors = self.encoder(ids, hints, mask[:, None, None])
        return vectors.float()[torch.arange(len(rows))[:, None], words]

    def head_weights(self) -> dict[str, torch.Tensor]:
        return dict(zip(self.shapes, self.head, strict=True))

    def export(self) -> Weights:
        weights = {name: array.detach().numpy() for name, array in self.head_weights().items()}
        return {"encoder": _quantised(self.encoder.eval()), **weights}


def _quantised(encoder: Encoder) -> Array:
    example = torch.ones(1, 9, dtype=torch.long), torch.ones(1, 9, HINTS, dtype=torch.long)
    with TemporaryDirectory() as folder:
        whole, small = Path(folder, "whole.onnx"), Path(folder, "small.onnx")
        axes = {name: {1: "pieces"} for name in ("ids", "hints", "vectors")}
        names = {"input_names": ["ids", "hints"], "output_names": ["vectors"]}
        torch.onnx.export(encoder, example, whole, dynamic_axes=axes, opset_version=17, dynamo=False, **names)
        # With the full 8 bits, sums of products saturate on x86 processors that lack VNNI.
        quantize_dynamic(whole, small, per_channel=True, reduce_range=True, weight_type=QuantType.QInt8)
        return np.frombuffer(small.read_bytes(), np.uint8)
