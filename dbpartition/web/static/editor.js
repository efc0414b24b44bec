// The templates' controls are heard here, on the document, and sent to the editor's actions.
const act = (data) => emitEvent("act", { ...data });
const spot = ({ dataset: { name = "", place = "", boat = "" } }) => ({ name, place, boat });
const picker = () => document.querySelector(".picker input");
const landing = (event) => dragged && event.target.closest?.(".seat[data-act], [data-bench]");
const carriesFile = (event) => event.dataTransfer.types.includes("Files");
const unmark = () => document.querySelector(".landing")?.classList.remove("landing");
let dragged = null;

document.addEventListener("click", async ({ target }) => {
  const control = target.closest("[data-act], [data-pick], [data-copy]");
  if (!control) return;
  if ("act" in control.dataset) return act(control.dataset);
  if ("pick" in control.dataset) return picker().click();
  await navigator.clipboard.writeText(document.querySelector(".chat pre").textContent);
  act({ act: "copied" });
  Quasar.Notify.create("Copied.");
});

document.addEventListener("keydown", (event) => {
  if (event.target.matches("input") || document.querySelector(".q-dialog")) return;
  if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z") {
    act({ act: event.shiftKey ? "redo" : "undo" });
  } else if (event.key === "Escape") {
    act({ act: "release" });
  } else if (["Enter", " "].includes(event.key) && event.target.matches(".seat")) {
    event.target.click();
  } else return;
  event.preventDefault();
});

document.addEventListener("dragstart", (event) => {
  const seat = event.target.closest?.(".seat");
  dragged = seat && spot(seat);
  if (seat) event.dataTransfer.setData("application/x-seat", "seat");
});
document.addEventListener("dragover", (event) => {
  const target = landing(event);
  unmark();
  target?.classList.add("landing");
  if (target || carriesFile(event)) event.preventDefault();
});
document.addEventListener("drop", (event) => {
  event.preventDefault();
  if (carriesFile(event)) {
    picker().files = event.dataTransfer.files;
    picker().dispatchEvent(new Event("change"));
  } else if (landing(event)) {
    act({ act: "drop", source: dragged, target: spot(landing(event)) });
  }
  unmark();
  dragged = null;
});
document.addEventListener("dragend", unmark);

// People glide from the seat that they had to the one that they have.
const calm = matchMedia("(prefers-reduced-motion: reduce)");
let seats = new Map();

new MutationObserver(() => {
  const before = seats;
  seats = new Map([...document.querySelectorAll(".hull .seat:not(.vacant)")].map((seat) => [seat.dataset.name, seat]));
  const moved = [...seats].filter(([name, seat]) => before.get(name)?.isConnected && before.get(name) !== seat);
  if (calm.matches) return;
  for (const [, seat] of moved) seat.getAnimations().forEach((animation) => animation.cancel());
  const ways = moved.map(([name, seat]) => [seat, before.get(name).getBoundingClientRect(), seat.getBoundingClientRect()]);
  for (const [seat, from, to] of ways) {
    const transform = [`translate(${from.x - to.x}px, ${from.y - to.y}px)`, "none"];
    seat.animate({ transform, zIndex: [2, 2] }, { duration: 450, easing: "ease-in-out" });
  }
}).observe(document.body, { childList: true, subtree: true, attributeFilter: ["data-name"] });
