// A worker for jobs, as the editor's worker sees it. It takes one job at a time.
const TICKS_A_SECOND = 4;

export class Helper {
  alive = true;
  #worker = new Worker(new URL("job-worker.js", import.meta.url), { type: "module" });
  #hasStarted = false;
  #job;
  #clock;

  constructor() {
    this.ready = new Promise((resolve) => {
      this.#worker.onmessage = ({ data }) => {
        if (data.ready) resolve((this.#hasStarted = true));
        else if (data.progress) this.#job.progress(...data.progress);
        else if (data.answer) this.#finish(data.answer);
        if (data.died || data.swollen) this.kill(data.died);
      };
    });
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.kill();
    };
  }

  // A job's `kind` is "reading", "printing" or "solving". The limit in `seconds` begins once the worker has started.
  run(task, kind, needsCjk, progress, seconds) {
    return new Promise((resolve, reject) => {
      this.#job = { resolve, reject, progress };
      this.ready.then(() => {
        this.#worker.postMessage({ task, kind, needsCjk });
        if (seconds) this.#allow(seconds);
      });
    });
  }

  // The name of the job's error is the cause: "start", "time", "memory" or "fault".
  kill(cause = "fault") {
    this.alive = false;
    clearInterval(this.#clock);
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#job?.reject(Object.assign(new Error("The worker has ended."), { name: this.#hasStarted ? cause : "start" }));
  }

  // In ticks, so that the time that a phone sleeps does not count.
  #allow(seconds) {
    let left = seconds * TICKS_A_SECOND;
    this.#clock = setInterval(() => --left > 0 || this.kill("time"), 1000 / TICKS_A_SECOND);
  }

  #finish(answer) {
    clearInterval(this.#clock);
    this.#job.resolve(answer);
  }
}
