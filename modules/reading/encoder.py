"""The pretrained encoder at run time: ONNX Runtime and a tokenizer, both loaded on first need."""

from functools import cached_property
from typing import Any

from screen.core.errors import ScreenError
from screen.core.packing import bytes_of
from screen.core.signals import Array, Weights
from screen_modules.reading.pieces import Pieces, Speller

_SLOWER = ["SkipLayerNormFusion"]  # its kernel takes five times as long as the two that it replaces


class Encoder:
    """The arrays `encoder` and `tokenizer` hold the bytes of an .onnx file and of a tokenizer.json."""

    def __init__(self, weights: Weights) -> None:
        self._model, self._tokenizer = weights["encoder"], weights["tokenizer"]

    @cached_property
    def speller(self) -> Speller:
        from tokenizers import Tokenizer

        _ = self._session  # first, so that the tokenizer fits in the memory that loading it frees
        tokenizer = Tokenizer.from_buffer(self._tokenizer.tobytes())
        return Speller(lambda text: tokenizer.encode(text.encode(errors="replace").decode()).ids)

    def __call__(self, pieces: Pieces) -> Array:
        """A vector for each of the words and marks.

        Texts are never batched: 8-bit scales are chosen for a whole input, so a text's results would depend on others.
        """
        (vectors,) = self._session.run(None, {"ids": pieces.ids[None], "hints": pieces.hints[None]})
        words: Array = vectors[0, pieces.words]
        return words

    @cached_property
    def _session(self) -> Any:
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.enable_mem_pattern = 1, False
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
        try:
            return onnxruntime.InferenceSession(
                bytes_of(self._model), options, ["CPUExecutionProvider"], disabled_optimizers=_SLOWER
            )
        except Exception as error:  # its errors share no base class
            raise ScreenError(f"The second reader's weights are damaged ({error!s:.80}). Install them again.") from None
