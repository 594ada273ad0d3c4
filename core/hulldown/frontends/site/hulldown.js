// A game published by Hulldown, for any page or for Node. hulldown.d.ts describes it.
import { start } from "./hulldown/runtime.js";

export class RulesError extends Error {}
export class IllegalChoice extends Error {}

const ERRORS = { RulesError, IllegalChoice, RangeError };
const dropped = new FinalizationRegistry((number) => ask("forget", number));
let starting, python;

function ask(...request) {
  const { value, error } = python.ask(...request);
  if (error) throw Object.assign(new ERRORS[error.name](error.message), error);
  return value;
}

// A misspelt setting is an error, and not a game other than the one that was meant.
function only(settings, ...known) {
  const stray = typeof settings === "string" ? settings : Object.keys(settings).find((key) => !known.includes(key));
  if (stray !== undefined) throw new TypeError(`${stray} is not a setting: give an object with any of ${known.join(", ")}`);
  return settings;
}

// Choices, their arguments, events and refusals all have a text.
const told = (thing, text = thing.text) => Object.defineProperty(thing, "toString", { value: () => text });
const asChoice = (choice) => told({ ...choice, arguments: choice.arguments.map((argument) => told(argument)) });
const asEvents = (events) => events.map((event) => told(event));
const chosen = (choice, side) => [choice?.text ?? String(choice), side ?? choice?.side];

export async function load(settings = {}) {
  const { packs = [], options = {} } = only(settings, "packs", "options");
  starting ??= start("library", "Library");
  python = await starting.catch((fault) => {
    starting = undefined;
    throw fault;
  });
  return new Rules(ask("load", [packs].flat(), options));
}

class Rules {
  #number;
  constructor({ number, ...facts }) {
    dropped.register(Object.assign(this, facts), (this.#number = number));
  }
  start(settings = {}) {
    const { seed } = only(settings, "scenario", "seed", "dice", "match", "armies");
    if (!/^-?\d+$/.test(String(seed ?? 0))) throw new RangeError(`the seed must be a whole number, not ${seed}`);
    return new Game(ask("start", this.#number, { ...settings, seed: seed?.toString() }));
  }
  resume(save) {
    return new Game(ask("resume", typeof save === "string" ? save : JSON.stringify(save)));
  }
}

class Game {
  #number;
  constructor({ number, ...facts }) {
    dropped.register(Object.assign(this, facts), (this.#number = number));
  }
  #ask(method, ...more) {
    return ask(method, this.#number, ...more);
  }
  get toAct() {
    return this.#ask("standing").toAct;
  }
  get over() {
    return this.#ask("standing").over;
  }
  get winners() {
    return this.#ask("standing").winners;
  }
  get ending() {
    return this.#ask("standing").ending;
  }
  get history() {
    return this.#ask("history");
  }
  choices(side) {
    return this.#ask("choices", side).map(asChoice);
  }
  odds(choice, side, of) {
    return this.#ask("odds", ...chosen(choice, side), of);
  }
  whyNot(choice, side) {
    const refusal = this.#ask("why_not", ...chosen(choice, side));
    return refusal && told(refusal, refusal.message);
  }
  play(choice, side) {
    return asEvents(this.#ask("play", ...chosen(choice, side)));
  }
  undo() {
    this.#ask("undo");
  }
  suggest(settings = {}) {
    const { bot = "learner", side, seed = this.history.length } = only(settings, "bot", "side", "seed");
    return asChoice(this.#ask("suggest", bot, side, seed));
  }
  view(side) {
    return this.#ask("view", side);
  }
  log(side) {
    return asEvents(this.#ask("log", side));
  }
  picture(side) {
    return this.#ask("picture", side);
  }
  report(side) {
    return this.#ask("report", side);
  }
  copy() {
    return new Game(this.#ask("copy"));
  }
  nextGame() {
    return new Game(this.#ask("next_game"));
  }
  saved() {
    return this.#ask("saved");
  }
}
