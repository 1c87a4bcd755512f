// One Python worker: starting it, queueing its requests, and replacing it when it dies or hangs.
import { embedded } from "./embedded.js";
import { reached } from "./stages.js";

// In the order in which worker.js expects them.
const RUNTIME = ["pyodide.asm.wasm", "python_stdlib.zip", "site-packages.json", "site-packages.bin"];
const PATIENCE_MS = { toStart: 120_000, toAnswer: 20_000, perCharacter: 0.1 };

export class Checker {
  #worker = null;
  #death;
  #queue = Promise.resolve();
  #newest = new Map();
  #announce;
  #lostOne = false;

  /** `announce(state, detail)` hears "starting", "ready", "restarting", "restarted", "failed-to-start" and "stopped". */
  constructor(announce = () => {}) {
    this.#announce = announce;
  }

  warmUp() {
    this.#queue = this.#queue.then(() => this.#ensureWorker());
  }

  /** Resolves to the answer; to `{ failed: true }`; or to null once the same `asker` has asked something else. */
  ask(request, asker) {
    const ticket = {};
    this.#newest.set(asker, ticket);
    const wanted = () => this.#newest.get(asker) === ticket;
    this.#queue = this.#queue.then(() => this.#attempt(request, wanted));
    return this.#queue.then((answer) => (wanted() ? answer : null));
  }

  /** Drops the answer to whatever `asker` has asked so far. */
  cancel(asker) {
    this.#newest.delete(asker);
  }

  // Two tries and no more: a text that kills every worker must not restart them forever.
  async #attempt(request, wanted) {
    for (let tries = 0; tries < 2; tries++) {
      if (!wanted() || !(await this.#ensureWorker()) || !wanted()) return { failed: true };
      try {
        const json = JSON.stringify(request);
        const patience = PATIENCE_MS.toAnswer + PATIENCE_MS.perCharacter * json.length;
        this.#worker.postMessage(json);
        return JSON.parse(await this.#nextAnswer(patience));
      } catch {
        this.#lostOne = true;
        this.#discardWorker();
      }
    }
    this.#announce("stopped");
    return { failed: true };
  }

  async #ensureWorker() {
    if (this.#worker) return true;
    this.#announce(this.#lostOne ? "restarting" : "starting");
    try {
      await this.#startWorker();
      this.#announce(this.#lostOne ? "restarted" : "ready");
      return true;
    } catch (error) {
      this.#discardWorker();
      this.#announce("failed-to-start", error.message);
      return false;
    }
  }

  async #startWorker() {
    const script = new Blob(['postMessage({ answer: "alive" });', await embedded("worker.js")], {
      type: "text/javascript",
    });
    this.#worker = new Worker(URL.createObjectURL(script));
    this.#death = new Promise((resolve) => {
      this.#worker.onerror = ({ message }) => resolve(message);
      this.#worker.addEventListener("message", ({ data }) => "failure" in data && resolve(data.failure));
    });
    this.#worker.addEventListener("message", ({ data }) => "stage" in data && reached(data.stage));
    // A worker needs this thread in order to start, so the unpacking waits until it has.
    await this.#nextAnswer(PATIENCE_MS.toStart);
    // Each file is unpacked here while the worker is busy with the one before.
    for (const name of RUNTIME) {
      const bytes = await embedded(name);
      this.#worker.postMessage(bytes, [bytes]);
    }
    reached("page read");
    await this.#nextAnswer(PATIENCE_MS.toStart);
    reached("package loaded");
  }

  #nextAnswer(patience) {
    let timer;
    return new Promise((resolve, reject) => {
      timer = setTimeout(reject, patience, new Error("timeout"));
      this.#death.then((reason) => reject(new Error(reason)));
      this.#worker.onmessage = ({ data }) => "answer" in data && resolve(data.answer);
    }).finally(() => clearTimeout(timer));
  }

  #discardWorker() {
    this.#worker?.terminate();
    this.#worker = null;
  }
}
