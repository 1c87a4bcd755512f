// One Python worker: starting it, queueing its requests, and replacing it when it dies or hangs.
import { $ } from "./dom.js";
import { unpack } from "./unpack.js";

const PATIENCE_MS = 60_000;
const PATIENCE_MS_PER_CHARACTER = 0.03;

const LIBRARIES = ["python_stdlib.zip", "site-packages.bin", "site-packages.json"];

/** An embedded file, as soon as the browser has read that far into the page. */
async function embedded(name) {
  const block = () => $(`script[data-file="${name}"]`);
  while (document.readyState === "loading" && !block()?.nextSibling) await new Promise((next) => setTimeout(next, 5));
  if (!block()) throw new Error(`${name} is missing`);
  return block().text;
}

export class Checker {
  #worker = null;
  #failure;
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

  /** Resolves to the answer; to `{ failed: true }`; or to null once a newer request of the same `op` was made. */
  ask(request) {
    this.#newest.set(request.op, request);
    const wanted = () => this.#newest.get(request.op) === request;
    this.#queue = this.#queue.then(() => this.#attempt(request, wanted)).then((answer) => (wanted() ? answer : null));
    return this.#queue;
  }

  /** Drops the answer to any request of this `op` made so far. */
  cancel(op) {
    this.#newest.delete(op);
  }

  // Two tries and no more: a text that kills every worker must not restart them forever.
  async #attempt(request, wanted) {
    const patience = PATIENCE_MS + PATIENCE_MS_PER_CHARACTER * (request.text?.length ?? 0);
    for (let tries = 0; tries < 2; tries++) {
      if (!wanted() || !(await this.#ensureWorker()) || !wanted()) return { failed: true };
      try {
        return JSON.parse(await this.#exchange(JSON.stringify(request), patience));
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
      this.#worker = new Worker(URL.createObjectURL(await unpack(await embedded("worker.js")).blob()));
      this.#failure = new Promise((resolve) => {
        this.#worker.onerror = ({ message }) => resolve(message);
        this.#worker.addEventListener("message", ({ data }) => "failure" in data && resolve(data.failure));
      });
      this.#worker.postMessage(await embedded("pyodide.asm.wasm"));
      await this.#exchange(await Promise.all(LIBRARIES.map(embedded)), PATIENCE_MS);
      this.#announce(this.#lostOne ? "restarted" : "ready");
      return true;
    } catch (error) {
      this.#discardWorker();
      this.#announce("failed-to-start", error.message);
      return false;
    }
  }

  #exchange(message, patience) {
    let timer;
    return new Promise((resolve, reject) => {
      timer = setTimeout(reject, patience, new Error("timeout"));
      this.#failure.then((reason) => reject(new Error(reason)));
      this.#worker.onmessage = ({ data }) => "answer" in data && resolve(data.answer);
      this.#worker.postMessage(message);
    }).finally(() => clearTimeout(timer));
  }

  #discardWorker() {
    this.#worker?.terminate();
    this.#worker = null;
  }
}
