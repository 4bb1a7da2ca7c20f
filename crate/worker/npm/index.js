// The module is inside engine.js, so that no bundler or runtime has to find a second file.
import { glue, moduleBase64 } from "./engine.js";

/** @import { Options, Problem } from "./types.js" */

/** How long to work before the event loop gets a turn. */
const SLICE_MS = 25;

/** @type {Promise<unknown> | undefined} */
let loading;

export class InputError extends Error {
  /** @param {Problem[]} problems */
  constructor(problems) {
    super(problems.map(({ place, message }) => `${place}: ${message}`).join("\n"));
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

/** @param {object} request */
function plan(request) {
  try {
    return new glue.Calculation(JSON.stringify(request, forJson));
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
  loading ??= glue({ module_or_path: Uint8Array.from(atob(moduleBase64), (byte) => byte.charCodeAt(0)) });
  await loading;
  const calculation = plan(request);
  try {
    let working = true;
    while (working && !signal?.aborted) {
      const pause = performance.now() + SLICE_MS;
      do working = calculation.step();
      while (working && performance.now() < pause);
      onProgress?.(JSON.parse(calculation.progress()));
      if (working) await new Promise((resume) => setTimeout(resume));
    }
    return JSON.parse(calculation.reply());
  } finally {
    calculation.free();
  }
}

/** @type {typeof import("./types.js").duel} */
export function duel(request, options) {
  return calculate(
    { duel: { ...request, seed: request?.seed ?? Math.floor(Math.random() * 1e9) } },
    options ?? {},
  );
}
