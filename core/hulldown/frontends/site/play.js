// The Play tab. sitting.py says what to show, and this puts each part in its place.
import { Board } from "./board.js";
import { Controls } from "./controls.js";
import { $, complain, download, note, pause, store, stored } from "./helpers.js";

const PARTS = ["scores", "prompt", "cards", "notes", "report", "alert"];
const PASSING = 120; // milliseconds for which a pointer may be only passing over a piece
const BOT_PACE = 200;
const WORKING = '<div class="hd-muted">Working out the odds…</div>';

export class Play {
  #shown = {};
  #turn = 0; // counts what is asked, so that work for an earlier question is dropped
  #acts = 0;

  constructor(remote, rule) {
    Object.assign(this, { remote, rule });
    const tell = (name, ...more) => (name === "point" ? this.#point(...more) : this.#act(name, ...more));
    this.board = new Board($("board"), tell, ["unit"]);
    this.controls = new Controls($("controls"), tell);

    const game = document.body.dataset.game;
    const save = (name, type, ...request) => {
      $("more").open = false;
      this.#ask(...request).then((text) => download(name, text, type), this.#complain);
    };
    $("save").onclick = () => save(`${game}.json`, "application/json", "saved");
    $("story").onclick = () => save("battle-report.txt", "text/plain", "story", $("in-full").checked);
    $("undo").onclick = () => this.#act("undo");
    $("zoom").onclick = () => this.board.zoom();
    $("in-full").onchange = () => this.#tell();
    $("typing").onsubmit = (event) => {
      event.preventDefault();
      $("more").open = false;
      this.#act("write", $("typed").value);
    };
    $("new").onclick = () => this.offer();
    $("back").onclick = () => this.#switch(true);
    $("scenario").onchange = () => this.#offerSides();
    $("setup").onsubmit = (event) => {
      event.preventDefault();
      this.#start();
    };
    $("open").onchange = async () => {
      const [file] = $("open").files;
      if (file) await this.#begin(["resume", await file.text(), file.name, $("side").value, null], $("side").value);
      $("open").value = "";
    };
    this.#offerSides();
    $("start").disabled = false;
    $("starting").textContent = "";

    const [kept, history] = [stored("game"), stored("history")];
    if (kept) this.#begin(["resume", kept.save, "your last game", kept.side, history?.id === kept.id ? history.turns : null], kept.side);
    else remote.ask(["prepare", $("scenario").value]).catch((error) => complain($("refused"), error));
  }

  // Before a game

  offer(withRule = $("with-rule").checked) {
    $("more").open = false;
    $("with-rule").checked = withRule;
    this.#switch(false);
  }
  #switch(playing) {
    [$("setup").hidden, $("match").hidden, $("back").hidden] = [playing, !playing, !this.#shown.decision];
  }
  #offerSides() {
    const before = $("side").dataset.filled && $("side").value;
    const sides = JSON.parse($("scenario").selectedOptions[0].dataset.sides);
    const seats = sides.map((side) => new Option(`You as ${side.replaceAll("_", " ")}, against the learner`, side));
    $("side").replaceChildren(...seats, new Option("Everyone on this screen", ""));
    $("side").dataset.filled = "yes";
    if ([...sides, ""].includes(before)) $("side").value = before;
  }
  #start() {
    const chosen = [...document.querySelectorAll("[data-option]")].filter((menu) => menu.value);
    const options = Object.fromEntries(chosen.map((menu) => [menu.dataset.option, menu.value]));
    const [scenario, side, dice] = ["scenario", "side", "dice"].map((id) => $(id).value);
    this.#begin(["start", { scenario, side, dice, options, rule: $("with-rule").checked ? this.rule() : "" }], side);
  }
  async #begin(request, side) {
    $("refused").replaceChildren();
    $("starting").textContent = request[0] === "start" ? "Setting out the game…" : "Opening the game…";
    try {
      const parts = await this.remote.ask(request);
      this.side = side;
      this.#show(parts);
      this.#switch(true);
      this.#goOn(parts);
    } catch (error) {
      complain($("refused"), error);
    }
    $("starting").textContent = "";
  }

  // In a game

  #ask(...request) {
    return this.remote.ask(["sitting", ...request]);
  }
  #complain = (error) => complain($("alert"), error);

  #show(parts) {
    const shown = Object.assign(this.#shown, parts);
    for (const part of PARTS) if (part in parts) $(part).innerHTML = parts[part];
    if (parts.marks) this.board.show(shown.picture, shown.marks);
    if ("controls" in parts) this.controls.show(shown.controls, shown.decision, (shown.sketches = {}));
    $("orders").classList.toggle("pl-plotted", shown.plotted);
    if (parts.save) this.kept = { save: parts.save, side: this.side, id: Math.random() };
    if (parts.history) this.#keep(parts.history);
  }
  // The save is large, so it is written only if it is new, or another tab has put its own there.
  #keep(turns) {
    const { id } = this.kept;
    if ((stored("history")?.id === id || store("game", this.kept)) && store("history", { id, turns })) return;
    note($("unkept"), "This browser will not keep the game. Download a save before you leave.", "warning");
  }
  async #act(...request) {
    this.#turn += 1;
    try {
      const parts = await this.#ask(...request);
      this.#show(parts);
      this.#goOn(parts);
    } catch (error) {
      this.#complain(error);
    }
    $("match").dispatchEvent(new Event("answered"));
  }
  // What can wait until the click has been answered.
  async #goOn(parts) {
    if (!("controls" in parts || parts.botToAct)) return;
    const act = ++this.#acts;
    try {
      if (parts.shots) this.#odds(parts, ++this.#turn);
      if (parts.history) this.#tell();
      for (const card of parts.toPlot ?? []) {
        const sketch = await this.#ask("plot", card);
        if (act !== this.#acts) return;
        this.controls.show(this.#shown.controls, this.#shown.decision, Object.assign(this.#shown.sketches, { [card]: sketch }));
      }
      if (!parts.botToAct) return;
      await pause(BOT_PACE);
      if (act !== this.#acts) return;
      const next = await this.#ask("think");
      this.#show(next);
      this.#goOn(next);
    } catch (error) {
      this.#complain(error);
    }
  }
  #tell() {
    this.#ask("tell", $("in-full").checked).then((parts) => this.#show(parts), this.#complain);
  }
  async #point(at) {
    const turn = ++this.#turn;
    await pause(PASSING / 3);
    if (turn !== this.#turn) return;
    const parts = await this.#ask("point", at).catch(() => ({}));
    if (turn !== this.#turn) return;
    this.#show(parts);
    if (parts.shots) await this.#odds(parts, turn);
  }
  async #odds({ shots, notes }, turn) {
    let shown = "";
    for (const choice of shots) {
      $("notes").innerHTML = shown + WORKING + notes;
      await pause(PASSING);
      if (turn === this.#turn) shown += await this.#ask("odds", choice).catch((error) => this.#complain(error) ?? "");
      if (turn !== this.#turn) return;
      $("notes").innerHTML = shown + notes;
    }
  }
}
