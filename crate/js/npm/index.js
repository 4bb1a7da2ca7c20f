// The module is inside engine.js, so that no bundler or runtime has to find a second file.
import { glue, moduleBase64 } from "./engine.js";

/** @import { DuelRequest, GameDuelRequest, Options, Problem } from "./types.js" */

/** How long to work before the event loop gets a turn. */
const SLICE_MS = 25;

/** @type {Promise<unknown> | undefined} */
let loading;

export class InputError extends Error {
  /** @param {Problem[]} problems */
  constructor(problems) {
    const lines = problems.map(({ line, place, message }) => [line && `line ${line}`, place, message]);
    super(lines.map((parts) => parts.filter(Boolean).join(": ")).join("\n"));
    this.name = "InputError";
    this.problems = problems;
  }
}

/**
 * JSON would turn NaN into null, which means "not set" for an option. It has no BigInt, and Rust
 * takes no half of a surrogate pair.
 * @param {string} _key
 * @param {unknown} value
 */
function forJson(_key, value) {
  if (typeof value === "bigint") return Number(value);
  if (typeof value === "string") return value.replace(/\p{Surrogate}/gu, "\ufffd");
  return typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
}

function load() {
  loading ??= glue({ module_or_path: Uint8Array.from(atob(moduleBase64), (byte) => byte.charCodeAt(0)) });
  return loading;
}

/**
 * The engine throws its problems as JSON.
 * @template T
 * @param {() => T} call
 */
function orInputError(call) {
  try {
    return call();
  } catch (thrown) {
    throw typeof thrown === "string" ? new InputError(JSON.parse(thrown)) : thrown;
  }
}

/**
 * Drives any job on this thread.
 * @param {object} request
 * @param {Options} options
 */
async function calculate(request, { signal, onProgress }) {
  await load();
  const calculation = orInputError(() => new glue.Calculation(JSON.stringify(request, forJson)));
  try {
    let working = true;
    while (working && !signal?.aborted) {
      const pause = performance.now() + SLICE_MS;
      do working = calculation.step();
      while (working && performance.now() < pause);
      onProgress?.(JSON.parse(calculation.progress()));
      if (working) await new Promise((resume) => setTimeout(resume));
    }
    return JSON.parse(orInputError(() => calculation.reply()));
  } finally {
    calculation.free();
  }
}

/** @param {{ runs?: number, seed?: number } | undefined} request */
function seeded(request) {
  return { ...request, seed: request?.seed ?? Math.floor(Math.random() * 1e9) };
}

/**
 * @param {DuelRequest | GameDuelRequest} request
 * @param {Options} [options]
 */
export function duel(request, options) {
  return calculate({ duel: seeded(request) }, options ?? {});
}

/** @param {unknown} value */
function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * A request's scenario and changes as text, and the runs and the seed that the scenario was saved with.
 * @param {Pick<import("./types.js").BattleRequest, "scenario" | "set">} request
 */
async function scenarioOf(request) {
  const { scenario, set = [] } = request ?? {};
  const changes = isObject(set)
    ? Object.entries(set).map(([path, value]) => `${path}=${JSON.stringify(value, forJson)}`)
    : set;
  // Indented, so that a problem's line means something.
  const text = isObject(scenario) ? JSON.stringify(scenario, forJson, 2) : scenario;
  await load();
  const saved = typeof text === "string" ? JSON.parse(glue.simulationIn(text)) : {};
  return { text, changes, saved };
}

/**
 * The engine's form of a request for a battle or a journey.
 * @param {import("./types.js").BattleRequest} request
 */
async function runOf(request) {
  const { text, changes, saved } = await scenarioOf(request);
  const run = seeded({ ...request, runs: request?.runs ?? saved.runs, seed: request?.seed ?? saved.seed });
  return { ...run, scenario: text, set: changes };
}

/** @type {typeof import("./types.js").battle} */
export async function battle(request, options) {
  return calculate({ battle: await runOf(request) }, options ?? {});
}

/** @type {typeof import("./types.js").journey} */
export async function journey(request, options) {
  return calculate({ journey: await runOf(request) }, options ?? {});
}

/**
 * A request that chooses its own number of battles, with its scenario as text and with a seed.
 * @param {Pick<import("./types.js").BattleRequest, "scenario" | "set" | "seed">} request
 */
async function questionOf(request) {
  const { text, changes, saved } = await scenarioOf(request);
  return { ...seeded({ ...request, seed: request?.seed ?? saved.seed }), scenario: text, set: changes };
}

/** @type {typeof import("./types.js").difficulty} */
export async function difficulty(request, options) {
  return calculate({ difficulty: await questionOf(request) }, options ?? {});
}

/** @type {typeof import("./types.js").best} */
export async function best(request, options) {
  return calculate({ best: await questionOf(request) }, options ?? {});
}

/** @type {typeof import("./types.js").preset} */
export async function preset(name) {
  await load();
  try {
    return glue.preset(String(name));
  } catch (thrown) {
    throw typeof thrown === "string" ? new InputError([{ place: "name", message: thrown }]) : thrown;
  }
}

/** @type {typeof import("./types.js").luck} */
export function luck(request, options) {
  return calculate({ luck: seeded(request) }, options ?? {});
}

/** @type {typeof import("./types.js").whatIf} */
export function whatIf(request, options) {
  return calculate({ balance: seeded(request) }, options ?? {});
}

/** @type {typeof import("./types.js").roster} */
export function roster(request, options) {
  return calculate({ roster: seeded(request) }, options ?? {});
}

/** @type {typeof import("./types.js").plan} */
export function plan(request, options) {
  return calculate({ planner: request ?? {} }, options ?? {});
}
