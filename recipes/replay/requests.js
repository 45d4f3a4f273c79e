// Pauses unchanged code before each call to Redis or the source, so that a scenario decides the order.
import { AsyncLocalStorage } from "node:async_hooks";
import { setImmediate } from "node:timers/promises";

/** @type {AsyncLocalStorage<Request>} */
const current = new AsyncLocalStorage();

export class Request {
  /** @type {{ name: string, take: () => Promise<unknown> } | undefined} Nothing once it has ended, or while it waits for another. */
  next;
  /** @type {string[]} */
  taken = [];
  /** @type {{ value?: any, error?: unknown } | undefined} */
  result;

  /** @param {() => Promise<unknown>} run */
  static async begin(run) {
    const request = new Request();
    current.run(request, run).then(
      (value) => (request.result = { value }),
      (error) => (request.result = { error }),
    );
    await setImmediate();
    return request;
  }

  async step() {
    if (!this.next) throw new Error("A request that the model steps has no step to take.");
    const { name, take } = this.next;
    this.next = undefined;
    this.taken.push(name);
    await take().catch(() => {});
    // By then every request that this step woke has reached its next pause.
    await setImmediate();
    // The model looks up a key and takes its lease in one step.
    if (name === "lookup" && this.#isAt(name)) await this.step();
  }

  /** @param {string} name */
  #isAt(name) {
    return this.next?.name === name;
  }

  /** @param {string} [until] */
  async advance(until) {
    while (this.next && this.next.name !== until) await this.step();
  }
}

export const stepsTaken = () => current.getStore()?.taken ?? [];

/**
 * Makes a call the current request's next step.
 * @template T
 * @param {string} name
 * @param {() => Promise<T>} call
 * @returns {Promise<T>}
 */
export const paused = (name, call) =>
  new Promise((resume) => {
    const take = () => {
      const outcome = call();
      resume(outcome);
      return outcome;
    };
    /** @type {Request} */ (current.getStore()).next = { name, take };
  });

/**
 * @template {object} Service
 * @param {Service} service
 * @param {(method: string) => string} nameOf The model's name for that step.
 * @param {(name: string) => Promise<void>} before It throws to make the call fail.
 * @returns {Service}
 */
export const pausing = (service, nameOf, before) =>
  new Proxy(service, {
    get:
      (target, method) =>
      (/** @type {unknown[]} */ ...values) => {
        const name = nameOf(String(method));
        return paused(name, () => before(name).then(() => /** @type {any} */ (target)[method](...values)));
      },
  });
