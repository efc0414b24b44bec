// Installs the service worker, and offers its updates.
const workers = navigator.serviceWorker;
const banner = (id) => document.getElementById(id);

// On a first visit this waits until every file is kept, so that none is fetched twice.
export async function keepOffline() {
  try {
    if (workers.controller) return void register().catch(() => {}); // With no signal there is no update.
    await homeScreenFirst();
    await install();
  } catch {
    banner("online-only").hidden = false;
    banner("online-only").querySelector("button").onclick = () => (banner("online-only").hidden = true);
  }
}

// On iOS the home screen has its own storage, so what is fetched or typed in the browser is of no use there.
async function homeScreenFirst() {
  if (navigator.standalone !== false || !navigator.maxTouchPoints || (await workers.getRegistration())) return;
  banner("starting").hidden = true;
  banner("install-first").hidden = false;
  await new Promise((resolve) => (banner("install-first").querySelector("button").onclick = resolve));
  banner("install-first").hidden = true;
  banner("starting").hidden = false;
}

// A signal can drop, and Chromium ends an install after five minutes. So it is tried for as long as it gets further.
async function install() {
  const [words, progress] = banner("starting").children;
  const starting = words.textContent;
  let kept = 0;
  workers.onmessage = ({ data }) => {
    words.textContent = "Fetching the app…";
    progress.value = kept = Math.max(kept, data.kept);
  };
  try {
    for (let before = -1; kept > before; ) {
      before = kept;
      const registration = await register();
      if (registration.active) return;
      if (await activates(registration.installing ?? registration.waiting)) return sayReady();
    }
    throw new Error("The app's files could not be kept.");
  } finally {
    workers.onmessage = null;
    words.textContent = starting;
    progress.removeAttribute("value");
  }
}

function sayReady() {
  banner("offline-ready").hidden = false;
  addEventListener("click", () => (banner("offline-ready").hidden = true), { once: true });
}

async function register() {
  const registration = await workers.register(new URL("service-worker.js", import.meta.url));
  const offer = () => {
    const { active, waiting } = registration;
    if (!(active && waiting)) return;
    banner("update").hidden = false;
    waiting.addEventListener("statechange", () => waiting.state === "activated" && startAgain());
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

// Every tab does, since the old version's files are gone. One with changes that are not stored waits until they are:
// the update may have been taken in another, and iOS does not ask before it leaves a page.
function startAgain() {
  if (document.querySelector(".unsaved")) setTimeout(startAgain, 250);
  else location.reload();
}

const activates = (worker) =>
  new Promise((resolve) => {
    worker.addEventListener("statechange", () => {
      if (["activated", "redundant"].includes(worker.state)) resolve(worker.state === "activated");
    });
  });
