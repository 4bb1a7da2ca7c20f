// Starts workers in the one way that works everywhere, sandboxed frames and file:// included: a
// classic blob worker that holds the glue, and is sent a module that the page compiled once.
(() => {
  const LOAD_PATIENCE = 60_000;
  const START_PATIENCE = 10_000;

  /** @typedef {{ glue: string, url: string, module: WebAssembly.Module }} Kit */
  /** @typedef {{ post(task: Uint8Array): void, end(): void }} Line */

  /** @type {Promise<Kit> | undefined} */
  let kit;
  /** @type {Promise<Glue> | undefined} */
  let pageEngine;
  /** @type {Glue | undefined} */
  let loaded;
  let workersWork = false;
  let workersDenied = false;

  /** The worker's whole script after the glue, so it may use nothing from around it. */
  function serve() {
    /** @param {unknown} error */
    const report = (error) => postMessage({ error: String(error) });
    self.onmessage = ({ data }) => {
      if (data.module) {
        wasm_bindgen({ module_or_path: data.module }).then(() => postMessage(wasm_bindgen.version()), report);
        return;
      }
      const outcome = wasm_bindgen.runTask(data);
      postMessage(outcome, { transfer: [outcome.buffer] });
    };
    self.onmessageerror = () => report("a message could not be read");
  }

  /** @param {string} source */
  const scriptUrl = (source) => URL.createObjectURL(new Blob([source], { type: "text/javascript" }));

  /**
   * @template T
   * @param {Promise<T>} promise
   * @param {number} patience
   * @returns {Promise<T>}
   */
  function within(promise, patience) {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error("there was no answer")), patience);
      promise.then(resolve, reject).then(() => clearTimeout(timer));
    });
  }

  // The worker's files keep their names from build to build, so the page's hash gets them past a cache.
  oddsmithHost.workerFiles = (pageModule) => {
    const build = pageModule.match(/-(\w+)_bg/)?.[1];
    return [`oddsmith-worker.js?${build}`, `oddsmith-worker_bg.wasm?${build}`];
  };

  async function fetchKit() {
    const files = oddsmithHost.workerFiles(document.getElementById("page-module")?.dataset.wasm ?? "");
    const [glue, bytes] = await Promise.all([
      oddsmithHost.asset(files[0]).then((file) => file.text()),
      oddsmithHost.asset(files[1]).then((file) => file.arrayBuffer()),
    ]);
    return { glue, url: scriptUrl(`${glue}\n(${serve})();`), module: await WebAssembly.compile(bytes) };
  }

  function loadKit() {
    kit ??= within(fetchKit(), LOAD_PATIENCE).catch((error) => {
      kit = undefined;
      throw error;
    });
    return kit;
  }

  /**
   * @param {Kit} kit
   * @param {(outcome: Uint8Array) => void} deliver
   * @param {(error: Error) => void} die
   * @returns {Promise<[Line, string]>} with the engine's version
   */
  async function inWorker({ url, module }, deliver, die) {
    const worker = new Worker(url);
    /** @type {Line} */
    const line = { post: (task) => worker.postMessage(task), end: () => worker.terminate() };
    /** @type {(error: Error) => void} */
    let fail = die;
    /** @type {Promise<string>} */
    const started = new Promise((resolve, reject) => {
      fail = reject;
      worker.onmessage = ({ data }) => {
        if (typeof data === "string") resolve(data);
        else if (data.error) fail(new Error(data.error));
        else deliver(data);
      };
      worker.onerror = (event) => {
        event.preventDefault();
        fail(new Error(event.message || "a worker died"));
      };
      worker.postMessage({ module });
    });
    const version = await within(started, START_PATIENCE).catch((error) => {
      line.end();
      throw error;
    });
    fail = die;
    workersWork = true;
    return [line, version];
  }

  /** @param {Kit} kit */
  async function loadOnPage({ glue, module }) {
    const script = document.createElement("script");
    script.textContent = `(() => {${glue}\nwindow.oddsmithGlue = wasm_bindgen;})();`;
    document.head.append(script);
    const engine = window.oddsmithGlue;
    if (!engine) throw new Error("this page may run neither workers nor added scripts");
    await engine({ module_or_path: module });
    return engine;
  }

  /**
   * Where workers are denied, the page runs one task at a time between its other work.
   * @type {typeof inWorker}
   */
  async function onPage(kit, deliver, die) {
    workersDenied = true;
    pageEngine ??= loadOnPage(kit);
    const engine = await pageEngine;
    let ended = false;
    /** @param {Uint8Array} task */
    const run = (task) => {
      try {
        if (!ended) deliver(engine.runTask(task));
      } catch (error) {
        die(new Error(String(error)));
      }
    };
    const end = () => {
      ended = true;
    };
    return [{ post: (task) => setTimeout(run, 0, task), end }, engine.version()];
  }

  oddsmithHost.loadEngine = async (version) => {
    await oddsmithHost.seen;
    const kit = await loadKit();
    pageEngine ??= loadOnPage(kit);
    loaded = await pageEngine;
    if (loaded.version() !== version)
      throw new Error(`it is version ${loaded.version()} and the page ${version}`);
  };

  oddsmithHost.ask = (question) => {
    try {
      return loaded?.ask(question) ?? new Uint8Array();
    } catch (error) {
      oddsmithHost.fail(`The calculator broke down (${error}). Reload the page to go on.`);
      throw error;
    }
  };

  oddsmithHost.startWorker = (version) => {
    /** @type {{ resolve(outcome: Uint8Array): void, reject(error: Error): void, patience: number }[]} */
    const waiting = [];
    /** @type {Line | undefined} */
    let line;
    /** @type {Error | undefined} */
    let death;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let watchdog;

    // A worker that is killed from outside sends no event, so silence is the only sign.
    function watch() {
      clearTimeout(watchdog);
      if (waiting[0])
        watchdog = setTimeout(die, waiting[0].patience, new Error("a worker stopped answering"));
    }

    /** @param {Uint8Array} outcome */
    function deliver(outcome) {
      waiting.shift()?.resolve(outcome);
      watch();
    }

    /** @param {Error} error */
    function die(error) {
      death = error;
      line?.end();
      for (const task of waiting.splice(0)) task.reject(error);
      watch();
    }

    async function start() {
      await oddsmithHost.seen;
      if (death) throw death;
      const kit = await loadKit();
      const [started, found] = await (workersDenied ? onPage : inWorker)(kit, deliver, die).catch((error) => {
        if (workersWork) throw error;
        return onPage(kit, deliver, die);
      });
      line = started;
      if (found !== version)
        die(new Error(`the simulator is version ${found} and the page ${version}; reload the page`));
      if (!death) return;
      line.end();
      throw death;
    }

    return {
      ready: start(),
      run(task, patience) {
        /** @type {Promise<Uint8Array>} */
        const outcome = new Promise((resolve, reject) => {
          if (death) return reject(death);
          if (waiting.push({ resolve, reject, patience }) === 1) watch();
          line?.post(task);
        });
        // The pool looks at outcomes one by one, and at none after a death.
        outcome.catch(() => {});
        return outcome;
      },
      stop: () => die(new Error("stopped")),
    };
  };
})();
