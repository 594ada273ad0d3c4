/** Starts Python, once, and gives the game as it was published. Rejects with a RulesError if a pack has an error. */
export function load(settings?: {
  /** House rules to lay on top: each a text, the name of a shipped pack, or a text with a name for its messages. */
  packs?: (string | { file: string; text: string })[];
  options?: Record<string, string | number | boolean>;
}): Promise<Rules>;

export interface Rules {
  readonly name: string;
  readonly title: string;
  readonly packs: string[];
  readonly sides: string[];
  /** Each option's alternatives. */
  readonly options: Record<string, string[]>;
  /** The default first. */
  readonly scenarios: string[];
  readonly armies: string[];
  readonly warnings: Problem[];
  start(settings?: {
    /** A name, or the text of a scenario. */
    scenario?: string;
    seed?: number | bigint | string;
    /** With "manual", each die is a choice: `roll 1` and so on. */
    dice?: "seeded" | "manual";
    match?: string;
    /** By side: the name or the text of a list. */
    armies?: Record<string, string>;
  }): Game;
  /** A save holds its own rules, and is played by those. */
  resume(save: string): Game;
}

/** Without a `side`, a choice is the first side's to act, and a view or a log is an onlooker's. */
export interface Game {
  /** Text, if it is too large for a number. */
  readonly seed: number | string;
  readonly sides: string[];
  readonly options: Record<string, string>;
  readonly notices: Problem[];
  /** Several in a secret step, and none once the game is over. */
  readonly toAct: string[];
  readonly over: boolean;
  readonly winners: string[];
  readonly ending: string | null;
  readonly history: { side: string; choice: string; dice: number[] }[];
  choices(side?: string): Choice[];
  /** `of` is any number in the rule language, such as `b1's damage`. Throws IllegalChoice. */
  odds(choice: Choice | string, side?: string, of?: string): Odds;
  /** Null if `play` would accept it. */
  whyNot(choice: Choice | string, side?: string): Refusal | null;
  /** Gives what the chooser sees happen. Throws IllegalChoice, and leaves the game as it was. */
  play(choice: Choice | string, side?: string): GameEvent[];
  /** Throws RangeError if nothing has been chosen. */
  undo(): void;
  /** What a bot would choose; by default the learner, which first learns whatever it was not published with. */
  suggest(settings?: { bot?: string; side?: string; seed?: number }): Choice;
  view(side?: string): View;
  log(side?: string): GameEvent[];
  /** As SVG, in which every name is escaped. */
  picture(side?: string): string;
  /** The battle report, as plain text. */
  report(side?: string): string;
  copy(): Game;
  /** Of a match. */
  nextGame(): Game;
  /** The text of a save, which the command line opens. */
  saved(): string;
}

/** `String(choice)` is its text. So it is for an argument, an event and a refusal. */
export interface Choice {
  text: string;
  side: string;
  name: string;
  prose: string;
  /** If one is `abridged`, values that are not listed may be legal too. */
  arguments: { name: string; type: string; value: Value; text: string; abridged: boolean }[];
}

export interface GameEvent {
  kind: string;
  text: string;
  rule: string;
  file: string;
  line: number;
  dice: number[];
  details: Record<string, unknown>;
  /** The only side that can see it. */
  secret: string | null;
}

export interface Refusal {
  message: string;
  rule: string;
  file: string;
  line: number;
  because: Refusal[];
}

/** Such as "2/9". */
export type Fraction = string;
export type Value = string | number | boolean | null | Value[];
/** A square or hex such as "C4", or on a table a point in inches. */
export type Place = string | number[];

export interface Odds {
  choice: string;
  exact: boolean;
  /** By unit, for those that have a chance of it. */
  removed: Record<string, Fraction>;
  outcomes: { chance: Fraction; text: string; changes: string[]; error: number }[];
  certain: string[];
  modifiers: { rule: string; file: string; line: number; text: string }[];
  figures: string[];
  assumptions: string[];
  errors: Record<string, number>;
  samples: number;
  bound: Fraction;
  tracks: Quantity[];
  of: Quantity | null;
}

export interface Quantity {
  name: string;
  mean: Fraction;
  chances: Record<string, Fraction>;
  at_least: Record<string, Fraction>;
  [more: string]: unknown;
}

/** As in Python and over HTTP, whose manual tells of the rest. */
export interface View {
  side: string | null;
  to_act: string[];
  over: boolean;
  winners: string[];
  ending: string | null;
  phase: string | null;
  board: { shape: string; [more: string]: unknown } | null;
  tracks: Record<string, Value>;
  sides: Record<string, { tracks: Record<string, Value>; markers: string[]; [more: string]: unknown }>;
  units: Unit[];
  reserves: Unit[];
  casualties: Unit[];
  [more: string]: unknown;
}

export interface Unit {
  id: string;
  /** Null if it is hidden. */
  type: string | null;
  side: string;
  at: Place | null;
  facing: string | number | null;
  markers: string[];
  tracks: Record<string, Value>;
  stats: Record<string, Value>;
  [more: string]: unknown;
}

export interface Problem {
  severity: "error" | "warning";
  code: string;
  file: string;
  line: number;
  column: number;
  message: string;
  hint: string;
  quote: string;
}

export class RulesError extends Error {
  problems: Problem[];
}

export class IllegalChoice extends Error {
  refusal: Refusal;
}
