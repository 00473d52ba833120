"""More lattices to choose the search's weights on: PocketSphinx hears sentences of the dev sets, as Piper speaks them.

python benchmarks/synthesised_lattices.py CORPORA DIR [--turns N]

It writes DIR/synthesised/, which `lattices.py --fit` reads, and needs `pip install piper-tts` and the `teacher` and
`audio` extras. Piper's speech is random, so no two runs give the same lattices.
"""

import argparse
import json
from pathlib import Path
from random import Random

import numpy as np
from huggingface_hub import hf_hub_download
from piper import PiperVoice
from pocketsphinx import Decoder
from scipy.signal import resample

from screen.formats.audio import RATE
from screen.training.data import read_corpus

CORPORA = ("ewt", "rev", "ami")
VOICES = ("ljspeech", "john")
PITCHES = (0.88, 0.94, 1.0, 1.06, 1.12)  # each makes another speaker of a voice
NOISE = 0.03  # of the speech's own level


def voice(name):
    path = f"en/en_US/{name}/medium/en_US-{name}-medium.onnx"
    return PiperVoice.load(*(hf_hub_download("rhasspy/piper-voices", path + end) for end in ("", ".json")))


def sentences(root, corpus):
    """Those of plain words, which are spoken as they are written."""
    for turn in read_corpus(root, corpus, "dev"):
        for words in (utterance.words for utterance in turn.utterances()):
            if 6 <= len(words) <= 20 and all(word.rstrip(",.?!").replace("'", "").isalpha() for word in words):
                yield " ".join(words)


def spoken(text, speaker, pitch, random):
    wave = np.concatenate([chunk.audio_float_array for chunk in speaker.synthesize(text)])
    wave = np.pad(resample(wave, round(len(wave) * RATE / speaker.config.sample_rate / pitch)), RATE // 5)
    return ((wave + random.normal(0, NOISE * wave.std(), len(wave))) * 16_000).astype("<i2").tobytes()


def main(root, folder, turns):
    folder.mkdir(exist_ok=True)
    random, voices = Random(0), {name: voice(name) for name in VOICES}
    texts = [text for name in CORPORA for text in random.sample(list(sentences(root, name)), turns // len(CORPORA))]
    random.shuffle(texts)
    decoder = Decoder(samprate=RATE, loglevel="FATAL")
    with (folder / "utterances.jsonl").open("w", encoding="utf-8") as file:
        for number, text in enumerate(texts):
            name, pitch = random.choice(VOICES), random.choice(PITCHES)
            decoder.start_utt()
            decoder.process_raw(spoken(text, voices[name], pitch, np.random.default_rng(number)), full_utt=True)
            decoder.end_utt()
            row = {"reference": text, "best": decoder.hyp().hypstr, "speaker": f"{name}-{pitch}", "split": "dev"}
            decoder.get_prob()  # which gives the links their posteriors
            decoder.get_lattice().write_htk(str(folder / (lattice := f"{number}.slf")))
            print(json.dumps({**row, "lattice": lattice}), file=file, flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--turns", type=int, default=300)
    arguments = parser.parse_args()
    main(arguments.corpora, arguments.folder / "synthesised", arguments.turns)
