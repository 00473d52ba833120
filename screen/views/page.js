// Shows a turn as it stood when so many words had been heard. Only textContent is ever written.
document.addEventListener("input", ({ target: slider }) => {
  const turn = slider.closest("section");
  const words = [...turn.querySelectorAll(".word")];
  const heard = slider.valueAsNumber;
  const ended = heard > words.length;
  turn.final ??= words.map((word) => word.className);
  turn.classList.toggle("replaying", !ended);
  for (const [step, index, signal, label] of JSON.parse(slider.dataset.history)) {
    if (step > heard) break;
    const word = words[index];
    const cell = word.querySelector(`[data-signal="${CSS.escape(signal)}"]`);
    if (cell) {
      cell.textContent = label ?? "";
      cell.classList.toggle("revised", !ended && step === heard && index < heard - 1);
    }
    if (signal === "disfluency") word.classList.toggle("removed", label !== null && label !== "marker");
    if (signal === "phrase_start") word.classList.toggle("opens", label);
  }
  words.forEach((word, index) => {
    word.classList.toggle("unheard", index >= heard);
    if (ended) word.className = turn.final[index];
  });
  for (const cell of turn.querySelectorAll(".hypotheses td:first-child")) {
    cell.whole ??= cell.textContent;
    cell.textContent = ended ? cell.whole : cell.whole.split(" ").slice(0, heard).join(" ");
  }
});
