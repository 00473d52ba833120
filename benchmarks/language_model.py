"""`clean` on single dictated sentences, beside a small language model that is prompted to clean them, on one core.

python benchmarks/language_model.py [--sentences 40] [--errors]

It needs the `teacher` extra, and downloads the model. The sentences are an even sample of the written dev lines.
"""

import os

os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")

import argparse
import copy
from collections import Counter
from pathlib import Path
from statistics import mean, median
from time import process_time

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

import screen
from screen.core.text import split
from screen.scoring.baselines import repeat_rule
from screen.training.data import read_corpus
from screen_recipes.corpora.disflqa import norms

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
TASK = (
    "You clean dictated text. Delete hesitations, repeated words, false starts and whatever the speaker takes back. "
    "Copy every other word exactly. If there is nothing to delete, copy the text. Reply with the cleaned text only."
)
EXAMPLES = {
    "Um, the ferry leaves from the, the north pier.": "The ferry leaves from the north pier.",
    "Order twelve crates of lemons, no, fifteen crates of lemons.": "Order fifteen crates of lemons.",
    "No, I haven't watered the ferns since Sunday.": "No, I haven't watered the ferns since Sunday.",
    "could you uh lower the the blinds in the study": "could you lower the blinds in the study",
    "Give the keys to Marta, sorry, to Oskar before you go.": "Give the keys to Oskar before you go.",
    "I was going to, we should repaint the shed this spring.": "We should repaint the shed this spring.",
    "Sorry, the tide tables were very, very wrong.": "Sorry, the tide tables were very, very wrong.",
    "the choir meets at six i mean at seven in the crypt": "the choir meets at seven in the crypt",
}


def language_model(dtype):
    """It decodes greedily. The prompt up to the sentence is computed once."""
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModelForCausalLM.from_pretrained(MODEL, dtype=dtype)
    shown = [{"role": "system", "content": TASK}]
    for said, meant in EXAMPLES.items():
        shown += [{"role": "user", "content": said}, {"role": "assistant", "content": meant}]
    prefix = model(**tokenizer.apply_chat_template(shown, return_tensors="pt")).past_key_values

    def clean(text):
        chat = [*shown, {"role": "user", "content": text}]
        prompt = tokenizer.apply_chat_template(chat, add_generation_prompt=True, return_tensors="pt")
        most = len(tokenizer.encode(text)) + 2  # cleaning only deletes
        (tokens,) = model.generate(
            **prompt, past_key_values=copy.deepcopy(prefix), do_sample=False, max_new_tokens=most
        )
        return tokenizer.decode(tokens[prompt["input_ids"].shape[1] :], skip_special_tokens=True)

    return clean


def by_rule(text):
    return "".join(piece for piece, mark in zip(split(text), repeat_rule(norms(text)), strict=True) if not mark)


def measure(clean, cases, errors):
    """Each sentence's seconds, and how many are exact and lose a meant word. Case and punctuation do not count."""
    clean(list(EXAMPLES)[1])  # so that everything is loaded
    times, exact, lost = [], 0, 0
    for said, meant in cases:
        start = process_time()
        text = clean(said)
        times.append(process_time() - start)
        exact += norms(text) == norms(meant)
        lost += bool(Counter(norms(meant)) - Counter(norms(text)))
        if errors and norms(text) != norms(meant):
            print(said, "=>", text)
    return times, exact, lost


def sentences(count):
    examples = read_corpus(Path(), "written-en", "dev")
    single = [e for e in examples if not any(word[-1] in ".?!" for word in e.words[:-1])]
    for example in single[:: len(single) // count][:count]:
        marked = zip(example.words, example.labels["disfluency"], strict=True)
        yield " ".join(example.words), " ".join(word for word, mark in marked if mark in (None, "marker"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sentences", type=int, default=40)
    parser.add_argument("--dtype", default="bfloat16", help="float32 is faster where the processor lacks bfloat16.")
    parser.add_argument("--errors", action="store_true")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    cases = list(sentences(arguments.sentences))
    systems = {
        MODEL: language_model(arguments.dtype),
        "`en`": screen.clean,
        "`en-fast`": screen.load("en-fast").clean,
        "The repeat rule": by_rule,
    }
    results = {name: measure(clean, cases, arguments.errors) for name, clean in systems.items()}
    words, fluent = mean(len(said.split()) for said, _ in cases), sum(said == meant for said, meant in cases)
    print(f"{len(cases)} sentences of {words:.0f} words on average; {fluent} are fluent\n")
    print("| | Mean ms | Median ms | Times faster, by the mean | Exact | Lose a meant word |\n" + "|---" * 6 + "|")
    for name, (times, exact, lost) in results.items():
        cells = f"{mean(times) * 1e3:.2f} | {median(times) * 1e3:.2f} | {mean(results[MODEL][0]) / mean(times):,.0f}"
        print(f"| {name} | {cells} | {exact} | {lost} |")
