/** Works out a duel. Rejects with an {@link InputError} if the request is not valid. */
export function duel(request: DuelRequest, options?: Options): Promise<DuelReport>;

export class InputError extends Error {
  /** The first value of a wrong type, or else every value out of range, each with its place, such as `a.attack`. */
  readonly problems: Problem[];
}

export interface Problem {
  place: string;
  message: string;
}

export interface Options {
  /** Stops the work. The promise then resolves with the battles counted so far. */
  signal?: { readonly aborted: boolean };
  /** Called between slices of the work, and at its end. */
  onProgress?: (progress: Progress) => void;
}

export interface Progress {
  battles: number;
  /** From 0 to 1. */
  share: number;
  done: boolean;
}

/** Each stat is from 0 to 10^12, and `hp` is above 0. */
export interface Fighter {
  name?: string;
  attack: number;
  defense: number;
  speed: number;
  hp: number;
}

/** Chances run from 0 to 1. */
export interface DuelRules {
  order: "faster" | "rolled" | "gauge";
  /** Takes this times the foe's defense off the attack. With `null`, defense is a percentage. */
  flat_defense: number | null;
  miss: number;
  evasion: number;
  crit: number;
  crit_multiplier: number;
  round_limit: number;
}

export interface DuelRequest {
  a: Fighter;
  b: Fighter;
  rules?: Partial<DuelRules>;
  /** The battles to simulate: 100,000 by default. */
  runs?: number;
  /** In place of `runs`: go on until every share is known to within this. 0.001 is ±0.1%. */
  until?: number | null;
  /** A whole number below 2^53. A fresh one by default. */
  seed?: number;
}

/** Shares run from 0 to 1, and a figure that does not exist is `null`. Later versions may add keys. */
export interface DuelReport {
  engine: string;
  a: Required<Fighter>;
  b: Required<Fighter>;
  rules: DuelRules;
  /** `null` only if the work was stopped before it found anything. */
  verdict: Verdict | null;
  /** `null` with critical hits, and for fights too long to solve quickly. */
  exact: { a: ExactSide; b: ExactSide; draw: number } | null;
  /** `null` only if the work was stopped before the first battle. */
  simulated: Simulated | null;
}

export interface Verdict {
  kind: "win" | "even" | "too_close" | "draw";
  winner: "a" | "b" | null;
  method: "exact" | "simulated";
  /** For people. Its wording may change. */
  text: string;
}

export interface ExactSide {
  win: number;
  hit_chance: number;
  damage_per_hit: number | null;
  turns_to_win: number | null;
  /** The chance to have won by the end of each round, from the first. */
  won_by_round: number[];
}

export interface Simulated {
  battles: number;
  seed: number;
  a: SimulatedSide;
  b: SimulatedSide;
  draw: number;
  draw_low: number;
  draw_high: number;
}

export interface SimulatedSide extends Omit<ExactSide, "hit_chance"> {
  /** The 95% Wilson interval of `win`. */
  win_low: number;
  win_high: number;
  hit_chance: number | null;
}
