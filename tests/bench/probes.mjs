// Functions that run inside the page, so each stands alone.

export function watchLoading() {
  const marks = {};
  window.loadingMarks = marks;
  const observer = new MutationObserver(() => {
    if (document.querySelector("#verdict")?.textContent.includes("%")) marks.verdict ??= performance.now();
    if (!document.querySelector('.run[data-state="done"]')) return;
    marks.simulated = performance.now();
    observer.disconnect();
  });
  observer.observe(document, { subtree: true, childList: true, attributes: true });
}

/** Seconds from a click on Calculate Battle to the end of the run. */
export function timeRun() {
  const run = document.querySelector(".run");
  return new Promise((resolve) => {
    const start = performance.now();
    const observer = new MutationObserver(() => {
      if (run.dataset.state !== "done") return;
      resolve((performance.now() - start) / 1000);
      observer.disconnect();
    });
    observer.observe(run, { attributes: true });
    [...document.querySelectorAll("button")].find((it) => it.textContent.startsWith("Calculate ")).click();
  });
}

/** Milliseconds from typing A's HP to new exact odds in the table. */
export function timeKeystroke(hp) {
  const [field, table] = [document.querySelector("#a-hp"), document.querySelector(".figures")];
  const figures = () => table.querySelector("tbody").textContent;
  const before = figures();
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (figures() === before || table.closest(".stale") || table.querySelector("td").textContent === "–")
        return;
      resolve(performance.now() - start);
      observer.disconnect();
    });
    observer.observe(table.parentNode, {
      subtree: true,
      childList: true,
      characterData: true,
      attributes: true,
    });
    field.value = hp;
    const start = performance.now();
    field.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

export function startWorker(source) {
  window.engineWorker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
}

/** In a worker that has the glue. */
export async function loadModule(base64) {
  await wasm_bindgen({ module_or_path: Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)) });
}

/** In a worker: milliseconds for each of several exact solves, which are a job's first task. */
export function timeSolves(request) {
  return Array.from({ length: 9 }, () => {
    const start = performance.now();
    const calculation = new wasm_bindgen.Calculation(request);
    calculation.step();
    calculation.free();
    return performance.now() - start;
  });
}

/** The baseline's battles a second, in a worker of its own and once it is warm. */
export function timeBaseline({ source, call, battles }) {
  const script = `${source}
    const simulate = (battles) => ${call};
    for (let warm = 0; warm < 5; warm++) simulate(${battles / 20});
    const start = performance.now();
    const report = simulate(${battles});
    postMessage({ report, seconds: (performance.now() - start) / 1000 });`;
  const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })), {
    type: "module",
  });
  return new Promise((resolve) => {
    worker.onmessage = ({ data }) => {
      worker.terminate();
      resolve(battles / data.seconds);
    };
  });
}

/** In a worker: the seconds that a whole job takes, from reading its request to its reply. */
export function timeJob(request) {
  const start = performance.now();
  const calculation = new wasm_bindgen.Calculation(JSON.stringify(request));
  while (calculation.step());
  const { simulated, battles } = JSON.parse(calculation.reply());
  calculation.free();
  return { simulated, battles, seconds: (performance.now() - start) / 1000 };
}

/** The bytes of the module's memory, which never shrinks and so is its peak. */
export async function moduleMemory() {
  return (await (self.oddsmithHost?.module.exports ?? wasm_bindgen)()).memory.buffer.byteLength;
}

/** Milliseconds: the longest that a timer was kept waiting during one run. */
export async function longestPause() {
  document.querySelector(".setup .primary").click();
  let longest = 0;
  do {
    const start = performance.now();
    await new Promise((resolve) => setTimeout(resolve, 5));
    longest = Math.max(longest, performance.now() - start - 5);
  } while (document.querySelector(".run").dataset.state !== "done");
  return longest;
}

/** Until `watchedTasks()` is called: the tasks that the browser calls long, and the longest that a timer waits. */
export function watchTasks() {
  const found = { longest: 0, overlong: 0 };
  const observer = new PerformanceObserver((tasks) => {
    found.overlong += tasks.getEntries().length;
  });
  observer.observe({ type: "longtask" });
  let last = performance.now();
  const timer = setInterval(() => {
    found.longest = Math.max(found.longest, performance.now() - last - 5);
    last = performance.now();
  }, 5);
  window.watchedTasks = () => {
    observer.disconnect();
    clearInterval(timer);
    return found;
  };
}
