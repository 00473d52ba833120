// Plays spans of the recording one after another. A timer ends each, since `timeupdate` comes only four times a second.
export class Player {
  #timer;
  #turn = 0;

  constructor(audio) {
    this.audio = audio;
  }

  // From `start` to `end` seconds, without the cuts, which are pairs of seconds.
  async play(start, end, cuts = []) {
    this.stop();
    const turn = this.#turn;
    for (const [from, to] of [...cuts.toSorted((a, b) => a[0] - b[0]), [end, end]]) {
      if (Math.min(from, end) - start > 0.02) await this.#span(Math.max(0, start), Math.min(from, end));
      if (turn !== this.#turn) return;
      start = Math.max(start, to);
    }
  }

  stop() {
    this.#turn++;
    clearTimeout(this.#timer);
    this.audio.pause();
  }

  async #span(start, end) {
    const { audio } = this;
    const turn = this.#turn;
    audio.currentTime = start;
    await audio.play().catch(() => {}); // it was stopped, or the element reports an error itself
    while (turn === this.#turn && !audio.paused && audio.currentTime < end - 0.005) {
      await new Promise((wake) => (this.#timer = setTimeout(wake, Math.min(100, 1000 * (end - audio.currentTime)))));
    }
    if (turn === this.#turn) audio.pause();
  }
}
