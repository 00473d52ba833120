// Shows a passage as it stood when so many words of its turn had been heard. Only textContent is ever written.
const text = (label) => (label === true ? "yes" : label === false ? "" : (label ?? ""));

document.addEventListener("input", ({ target: slider }) => {
  const passage = slider.closest("section");
  const words = [...passage.querySelectorAll(".word")];
  const { first, total, steps, times, removes, history } = JSON.parse(slider.dataset.replay);
  const heard = steps[slider.valueAsNumber - 1];
  const ended = heard > total;
  passage.final ??= words.map((word) => word.className);
  passage.classList.toggle("replaying", !ended);

  for (const [step, index, signal, label] of history) {
    if (step > heard) break;
    const word = words[index - first];
    const cell = word.querySelector(`[data-signal="${CSS.escape(signal)}"]`);
    if (cell) {
      cell.textContent = text(label);
      cell.classList.toggle("revised", step === heard && index < heard - 1);
    }
    if (signal === "disfluency") word.classList.toggle("removed", removes.includes(label));
    if (signal === "phrase_start") word.classList.toggle("opens", label);
  }
  words.forEach((word, i) => {
    word.classList.toggle("unheard", first + i >= heard);
    word.classList.toggle("now", first + i === heard - 1);
    if (ended) word.className = passage.final[i];
  });
  for (const cell of passage.querySelectorAll(".hypotheses td:first-child")) {
    cell.whole ??= cell.textContent;
    cell.textContent = ended ? cell.whole : cell.whole.split(" ").slice(0, heard).join(" ");
  }

  const counter = ended ? "End of the turn" : [`Word ${heard} of ${total}`, times[heard]].filter(Boolean).join(", at ");
  passage.querySelector("output").textContent = slider.ariaValueText = counter;
  (words[heard - 1 - first] ?? words.at(-1)).scrollIntoView({ block: "nearest" });
});
