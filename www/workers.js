// Starts workers in the one way that works everywhere, sandboxed frames and file:// included: a
// classic blob worker that holds the glue, and is sent a module that the page compiled once.
(() => {
  const START_PATIENCE = 10_000;

  /** @typedef {{ post(task: Uint8Array): void, end(): void }} Channel */

  let workersWork = false;
  let workersDenied = false;

  /** The worker's whole script after the glue, so it may use nothing from around it. */
  function serve() {
    /** @param {unknown} error */
    const report = (error) => postMessage({ error: String(error) });
    self.onmessage = ({ data }) => {
      if (data.module) {
        wasm_bindgen({ module_or_path: data.module }).then(() => postMessage("ready"), report);
        return;
      }
      const outcome = wasm_bindgen.runTask(data);
      postMessage(outcome, { transfer: [outcome.buffer] });
    };
    self.onmessageerror = () => report("a message could not be read");
  }

  /**
   * @param {PageModule} module
   * @param {(outcome: Uint8Array) => void} deliver
   * @param {(error: Error) => void} die
   * @returns {Promise<Channel>}
   */
  async function inWorker(module, deliver, die) {
    const source = [`${module.glue}\n(${serve})();`];
    module.workerUrl ??= URL.createObjectURL(new Blob(source, { type: "text/javascript" }));
    const worker = new Worker(module.workerUrl);
    /** @type {(error: Error) => void} */
    let fail = die;
    const timer = setTimeout(() => fail(new Error("there was no answer")), START_PATIENCE);
    try {
      await new Promise((resolve, reject) => {
        fail = reject;
        worker.onmessage = ({ data }) => {
          if (data === "ready") resolve(data);
          else if (data.error) fail(new Error(data.error));
          else deliver(data);
        };
        worker.onerror = (event) => {
          event.preventDefault();
          fail(new Error(event.message || "a worker died"));
        };
        worker.postMessage({ module: module.compiled });
      });
    } catch (error) {
      worker.terminate();
      throw error;
    } finally {
      clearTimeout(timer);
    }
    fail = die;
    workersWork = true;
    return { post: (task) => worker.postMessage(task), end: () => worker.terminate() };
  }

  /**
   * Where workers are denied, the page runs one task at a time between its other work.
   * @type {typeof inWorker}
   */
  async function onPage({ exports }, deliver, die) {
    workersDenied = true;
    let ended = false;
    /** @param {Uint8Array} task */
    const run = (task) => {
      try {
        if (!ended) deliver(exports.runTask(task));
      } catch (error) {
        die(new Error(String(error)));
      }
    };
    const end = () => {
      ended = true;
    };
    return { post: (task) => setTimeout(run, 0, task), end };
  }

  oddsmithHost.startWorker = () => {
    /** @type {{ resolve(outcome: Uint8Array): void, reject(error: Error): void, patience: number }[]} */
    const waiting = [];
    /** @type {Channel | undefined} */
    let channel;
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
      channel?.end();
      for (const task of waiting.splice(0)) task.reject(error);
      watch();
    }

    async function start() {
      await oddsmithHost.seen;
      if (death) throw death;
      const { module } = oddsmithHost;
      channel = await (workersDenied ? onPage : inWorker)(module, deliver, die).catch((error) => {
        if (workersWork) throw error;
        return onPage(module, deliver, die);
      });
      if (!death) return;
      channel.end();
      throw death;
    }

    return {
      ready: start(),
      run(task, patience) {
        /** @type {Promise<Uint8Array>} */
        const outcome = new Promise((resolve, reject) => {
          if (death) return reject(death);
          if (waiting.push({ resolve, reject, patience }) === 1) watch();
          channel?.post(task);
        });
        // The pool looks at outcomes one by one, and at none after a death.
        outcome.catch(() => {});
        return outcome;
      },
      stop: () => die(new Error("stopped")),
    };
  };
})();
