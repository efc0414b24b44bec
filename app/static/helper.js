// A worker for jobs, as the editor's worker sees it. It takes one job at a time.
export class Helper {
  alive = true;
  #worker = new Worker(new URL("job-worker.js", import.meta.url), { type: "module" });
  #job;

  constructor() {
    this.ready = new Promise((resolve) => {
      this.#worker.onmessage = ({ data }) => {
        if (data.ready) resolve();
        else if (data.progress) this.#job.progress(...data.progress);
        else if (data.answer) this.#job.resolve(data.answer);
        if (data.died || data.swollen) this.kill();
      };
    });
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.kill();
    };
  }

  run(task, prints, needsCjk, progress) {
    return new Promise((resolve, reject) => {
      this.#job = { resolve, reject, progress };
      this.ready.then(() => this.#worker.postMessage({ task, prints, needsCjk }));
    });
  }

  kill() {
    this.alive = false;
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#job?.reject(new Error("The worker has ended."));
  }
}
