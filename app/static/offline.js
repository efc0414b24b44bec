// Installs the service worker, and offers its updates.
const workers = navigator.serviceWorker;
const banner = (id) => document.getElementById(id);

// On a first visit this waits until every file is kept, so that none is fetched twice.
export async function keepOffline() {
  try {
    if (workers.controller) return void register().catch(() => {}); // With no signal there is no update.
    const registration = await register();
    if (!registration.active) await installed(registration.installing ?? registration.waiting);
  } catch {
    banner("online-only").hidden = false;
    banner("online-only").querySelector("button").onclick = () => (banner("online-only").hidden = true);
  }
}

async function register() {
  const registration = await workers.register(new URL("service-worker.js", import.meta.url));
  const offer = () => {
    const { active, waiting } = registration;
    if (!(active && waiting)) return;
    banner("update").hidden = false;
    // Every tab starts again, since the old version's files are gone. All of its changes are stored.
    waiting.addEventListener("statechange", () => waiting.state === "activated" && location.reload());
    banner("update").querySelector("[value=now]").onclick = () => waiting.postMessage("take over");
    banner("update").querySelector("[value=later]").onclick = () => (banner("update").hidden = true);
  };
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", watch);
  watch();
  offer();
  // Firefox ends a service worker that hears nothing for a minute, even while it fetches over a weak signal.
  setInterval(() => registration.installing?.postMessage("go on"), 10_000);
  return registration;
}

function installed(worker) {
  workers.onmessage = ({ data }) => (banner("starting").querySelector("progress").value = data.kept);
  return new Promise((resolve, reject) => {
    worker.addEventListener("statechange", () => {
      if (worker.state === "activated") resolve();
      if (worker.state === "redundant") reject(new Error("The app's files could not be kept."));
    });
  });
}
