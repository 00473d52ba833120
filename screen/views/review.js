// The editor's page. A mark is an edit or a suggestion. Users' text is only ever written as text.
import { Player } from "./player.js";

const KINDS = { filler: "Hesitations", pause: "Pauses and noises", repair: "Repeats and corrections", marker: "Filler phrases" };
const CONTEXT = 2; // seconds that are played on either side of a mark

const $ = (selector) => document.querySelector(selector);
const form = $("form");
const player = new Player($("audio"));
const marks = []; // in the order of the text
const named = new Map();
const undoable = []; // for each step, the decisions as they were before it
let accepted = new Map();
let current, filter, hasAudio;
let analysing = true;
let requests = Promise.resolve();

// The server

async function ask(path, body) {
  const response = await fetch(path, body && { method: "POST", body: JSON.stringify(body) }).catch(() => {
    throw new Error("The review has stopped. Run the command again: your earlier decisions are kept.");
  });
  if (!response.ok) throw new Error((await response.json().catch(() => null))?.error.message ?? response.statusText);
  return response.json();
}

// Requests that change something go one by one, so a save holds every decision before it.
function inTurn(request, failed) {
  requests = requests.then(request).then(() => tell("#fault", ""), failed);
}

async function load() {
  const transcript = await ask("transcript");
  document.title = $("h1").textContent = transcript.title;
  accepted = new Map(Object.entries(transcript.accepted));
  if ((hasAudio = transcript.audio)) $("audio").src = "audio";
  $("#sound").hidden = !hasAudio;
  const waiting = transcript.paragraphs.map(section);
  for (const element of waiting) $("main").appendChild(element).classList.add("waiting");

  let received = 0;
  let replaced = 0;
  while (analysing) {
    const { paragraphs, done, fault } = await ask(`marked/${received}`);
    for (const paragraph of paragraphs) {
      const old = waiting[replaced]; // a lattice has none: it has no words until it is searched
      $("main").insertBefore(section(paragraph), old ?? null);
      if (old?.id === idOf(paragraph)) waiting[replaced++].remove();
    }
    received += paragraphs.length;
    analysing = !done;
    if (fault) tell("#fault", fault);
    if (!current) select(marks.find((mark) => matches(mark) && isOpen(mark)) ?? (done ? marks[0] : undefined));
    summarise();
    if (analysing && !paragraphs.length) await new Promise((wake) => setTimeout(wake, 100));
  }
  const strays = [...accepted.keys()].filter((name) => !named.has(name)).length;
  if (strays) tell("#status", `Earlier decisions that no longer fit the transcript or its edits: ${strays}.`);
}

function save() {
  tell("#status", analysing ? "Saving, once the analysis is finished…" : "Saving…");
  inTurn(
    async () => tell("#status", `Saved ${(await ask("save", {})).files.join(", ")}.`),
    (error) => (tell("#status", ""), tell("#fault", `Not saved. ${error.message}`)),
  );
}

// Decisions

const isOpen = (mark) => !accepted.has(mark.name);
const goes = (mark) => accepted.get(mark.name) ?? mark.made;

// `changes` pairs marks with true, false, or undefined for no decision. It gives the changes that would undo it.
function apply(changes) {
  const before = changes.map(([mark]) => [mark, accepted.get(mark.name)]);
  for (const [mark, verdict] of changes) verdict === undefined ? accepted.delete(mark.name) : accepted.set(mark.name, verdict);
  for (const [mark] of changes) mark.spans.forEach(paint);
  summarise();
  return before;
}

// The page shows a change at once, and takes it back if the server cannot keep it.
function record(changes) {
  const before = apply(changes);
  const body = { accepted: Object.fromEntries(changes.map(([mark, verdict]) => [mark.name, verdict ?? null])) };
  tell("#status", "");
  inTurn(
    async () => {
      await ask("decisions", body);
      for (const [mark, verdict] of changes) mark.recorded = verdict;
    },
    (error) => {
      apply(changes.map(([mark]) => [mark, mark.recorded]));
      tell("#fault", `That decision was not recorded. ${error.message}`);
    },
  );
  return before;
}

function decide(verdict) {
  if (!current) return;
  undoable.push(record([[current, verdict]]));
  move(1);
}

function decideTheRest(verdict) {
  const rest = marks.filter((mark) => matches(mark) && isOpen(mark));
  if (rest.length) undoable.push(record(rest.map((mark) => [mark, verdict])));
  summarise();
}

function undo() {
  const changes = undoable.pop();
  if (!changes) return;
  record(changes);
  select(changes[0][0]);
}

// Finding and hearing

function matches(mark) {
  const { speaker, kind, below, show } = filter;
  const shown = { "": true, open: isOpen(mark), edits: mark.made, suggestions: !mark.made }[show];
  return shown && (!speaker || mark.speaker === speaker) && (!kind || mark.kind === kind) && mark.confidence < (below || 2);
}

function refilter() {
  filter = Object.fromEntries(new FormData(form));
  for (const element of $("main").children) element.hidden = isHidden(element);
  for (const mark of marks) mark.spans.forEach(paint);
  select(current && matches(current) ? current : marks.find(matches));
}

const isHidden = (element) => Boolean(filter.speaker) && element.speaker !== filter.speaker;

function move(direction) {
  let index = (current?.index ?? -1) + direction;
  while (marks[index] && !matches(marks[index])) index += direction;
  select(marks[index] ?? current);
}

function select(mark, scroll = true) {
  const left = current;
  current = mark;
  if (left !== mark) player.stop();
  [...(left?.spans ?? []), ...(mark?.spans ?? [])].forEach(paint);
  summarise();
  if (!mark || !scroll) return;
  const [view, box] = [$("main"), mark.spans[0]].map((element) => element.getBoundingClientRect());
  if (box.top < view.top + 30 || box.bottom > view.bottom - 30) mark.spans[0].scrollIntoView({ block: "center" });
}

// With the cut, it sounds as it would if the mark were accepted: the edits around it are cut too.
function play(withCut) {
  if (!hasAudio || !current || current.place[0] === null) return;
  const [start, end] = [current.place[0] - CONTEXT, current.place[1] + CONTEXT];
  const cut = (mark) => withCut && mark.cut && (mark === current || goes(mark)) && mark.cut[1] > start && mark.cut[0] < end;
  player.play(start, end, marks.filter(cut).map((mark) => mark.cut));
}

// Drawing

const tell = (selector, text) => $(selector).textContent !== text && ($(selector).textContent = text);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const idOf = (paragraph) => `turn-${paragraph.turn}-${paragraph.first}`;

function offer(list, value, text) {
  list.offered ??= new Set([""]);
  if (!list.offered.has(value)) list.add(new Option(text, value));
  list.offered.add(value);
}

function section(paragraph) {
  const { speaker, clock, place } = paragraph;
  offer(form.speaker, speaker, speaker);
  for (const described of paragraph.marks) {
    const mark = { ...described, speaker, index: marks.length, spans: [], recorded: accepted.get(described.name) };
    marks.push(mark);
    named.set(mark.name, mark);
    offer(form.kind, mark.kind, KINDS[mark.kind] ?? mark.kind);
  }
  const element = make("section", { id: idOf(paragraph), speaker });
  element.hidden = isHidden(element);
  if (speaker || clock) {
    const onclick = () => player.play(place[0], place[1] > place[0] ? place[1] : place[0] + 30); // some files have no ends
    const time = make("button", { textContent: clock, disabled: !hasAudio, tabIndex: -1, onclick });
    element.appendChild(make("h2", { textContent: speaker })).append(clock ? time : "");
  }
  const text = element.appendChild(make("p", { dir: "auto" }));
  for (const [words, names] of paragraph.text) {
    const within = names.map((name) => named.get(name)).filter(Boolean);
    const span = within.length ? make("span", { textContent: words, marks: within }) : words;
    for (const mark of within) mark.spans.push(span);
    if (within.length) paint(span);
    text.append(span);
  }
  return element;
}

function paint(span) {
  const mark = span.marks.at(-1);
  span.className = span.marks.some(goes) ? "gone" : "stays";
  span.classList.toggle("open", isOpen(mark));
  span.classList.toggle("filtered", !span.marks.some(matches));
  span.classList.toggle("current", span.marks.includes(current));
  span.title = `${mark.reason}, ${mark.sure}`;
}

function summarise() {
  const shown = marks.filter(matches);
  const count = (test) => shown.filter(test).length;
  const [edits, open, taken] = [count((mark) => mark.made), count(isOpen), count((mark) => accepted.get(mark.name))];
  const many = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
  const found = `${many(edits, "edit")} and ${many(shown.length - edits, "suggestion")}`;
  const part = shown.length < marks.length ? ` of ${marks.length}` : "";
  const decided = `${taken} accepted, ${shown.length - open - taken} rejected, ${open} undecided`;
  tell("#counts", `${found}${part}: ${decided}.${analysing ? " Still analysing…" : ""}`);

  if (current) {
    const place = shown.includes(current) ? `${shown.indexOf(current) + 1} of ${shown.length}: ` : "";
    const state = isOpen(current) ? (current.made ? "Goes unless rejected" : "Stays unless accepted") : goes(current) ? "Accepted: it goes" : "Rejected: it stays";
    tell("#current", `${place}“${current.text}” — ${current.reason}, ${current.sure}. ${state}.`);
  } else {
    tell("#current", analysing ? "" : marks.length ? "Nothing fits the filter." : "Nothing to review: cleaning changes nothing.");
  }
  for (const id of ["#accept", "#reject", "#previous", "#next"]) $(id).disabled = !current;
  for (const id of ["#accept-all", "#reject-all"]) $(id).disabled = !open || analysing;
  $("#accept").ariaPressed = accepted.get(current?.name) === true;
  $("#reject").ariaPressed = accepted.get(current?.name) === false;
  $("#play-whole").disabled = !current || current.place[0] === null;
  $("#play-cut").disabled = !current?.cut;
  $("#undo").disabled = !undoable.length;
}

// Mouse and keyboard

const ACTIONS = {
  accept: [() => decide(true), "a"],
  reject: [() => decide(false), "r"],
  next: [() => move(1), "j", "arrowright"],
  previous: [() => move(-1), "k", "arrowleft"],
  undo: [undo, "u", "ctrl+z"],
  save: [save, "s", "ctrl+s"],
  "play-cut": [() => play(true), "p"],
  "play-whole": [() => play(false), "o"],
  "accept-all": [() => decideTheRest(true)],
  "reject-all": [() => decideTheRest(false)],
};
for (const [id, [action]] of Object.entries(ACTIONS)) $(`#${id}`).onclick = action;

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.shiftKey || event.target.matches("select")) return;
  if (event.key === "Escape") player.stop();
  const key = (event.ctrlKey || event.metaKey ? "ctrl+" : "") + event.key.toLowerCase();
  const [action] = Object.values(ACTIONS).find((entry) => entry.includes(key)) ?? [];
  if (action) event.preventDefault();
  action?.();
});

$("main").onclick = ({ target }) => {
  if (!target.marks) return;
  select(target.marks.at(-1), false);
  play(goes(current));
};
// After a choice by mouse the keys work on the text again; one by keyboard may go on.
form.onpointerdown = () => (form.pointed = true);
form.onkeydown = () => (form.pointed = false);
form.onchange = () => {
  refilter();
  if (form.pointed) $("main").focus();
};
$("audio").onerror = () => tell("#fault", "The browser cannot play this recording. Convert it to WAV, FLAC or MP3.");

$("details").open = innerWidth > 700;
refilter();
load().catch((error) => tell("#fault", error.message));
