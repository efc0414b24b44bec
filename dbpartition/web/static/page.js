// Carries events to Python, and shows the HTML that comes back. web/screen.py is the other end.
import "./privacy.js";
import { watchGestures } from "./gestures.js";
import { handOver } from "./handover.js";
import { patch } from "./patch.js";
import { shareText } from "./sharing.js";

export const page = document.getElementById("page");
const picker = document.getElementById("picker");
const calm = matchMedia("(prefers-reduced-motion: reduce)");
let send;

export function connect(sender) {
  send = sender;
}

export function receive(message) {
  const { html, scroll, file } = JSON.parse(message);
  if (file) return handOver(file);
  gliding(() => patch(page, html));
  page.inert = false;
  page.querySelector("dialog:not([open])")?.showModal();
  if (scroll) scrollTo(0, 0);
  if (scroll === "calls") page.querySelector(".calls.open")?.scrollIntoView({ block: "nearest" });
  centreTabs();
  followPanel();
}

// A tab is centred when it is chosen, and again if those before it have changed in width.
let centred = new Map();
function centreTabs() {
  const tabs = [...page.querySelectorAll(".tabs [aria-selected=true]")];
  for (const tab of tabs) if (centred.get(tab) !== tab.offsetLeft) tab.parentElement.scrollLeft += middle(tab) - middle(tab.parentElement);
  centred = new Map(tabs.map((tab) => [tab, tab.offsetLeft]));
}

// The focus goes into a panel that opens, and back to where it was when that closes.
let panel = null;
let opener = null;
function followPanel() {
  const [closed, focused] = [panel, document.activeElement];
  panel = page.querySelector(".sheet.open");
  if (panel === closed || focused.matches("input:not([type=search]), textarea")) return;
  if (!closed) opener = focused;
  const isLost = focused === document.body || !focused.getClientRects().length;
  if (panel) panel.focus();
  else if (isLost) opener.focus({ preventScroll: true });
}

function middle(element) {
  const { x, width } = element.getBoundingClientRect();
  return x + width / 2;
}

// The second half of a double tap would land on whatever the first has brought under the finger, so it is dropped.
const DOUBLE_TAP = { milliseconds: 500, pixels: 24 };
const REPEATED = "[data-act=undo], [data-act=redo], [data-act=step], .tick";
let firstTap = null;
let isSecondTap = false;

addEventListener("pointerdown", ({ timeStamp, x, y, target }) => {
  isSecondTap =
    firstTap !== null &&
    timeStamp - firstTap.timeStamp < DOUBLE_TAP.milliseconds &&
    Math.hypot(x - firstTap.x, y - firstTap.y) < DOUBLE_TAP.pixels &&
    target.closest(REPEATED) !== firstTap.control;
}, { capture: true });
addEventListener("keydown", () => (isSecondTap = false), { capture: true });
addEventListener("click", (event) => {
  if (!event.isTrusted) return;
  const { timeStamp, x, y, target, detail } = event;
  const control = target.closest("button, [role=button], .tick");
  if (isSecondTap) {
    event.preventDefault();
    event.stopPropagation();
  } else if (detail) firstTap = control && { timeStamp, x, y, control };
}, { capture: true });

function act(event) {
  if (!page.inert) send(JSON.stringify(event));
}

// Of a file that is too large, just enough is sent to show that.
function upload(action, file) {
  const reader = new FileReader();
  reader.onloadend = () => act({ act: action, file: { name: file.name, data: reader.result?.split(",")[1] ?? "" } });
  reader.readAsDataURL(file.slice(0, Number(picker.dataset.limit) + 1));
}

page.addEventListener("click", async ({ target }) => {
  const control = target.closest("[data-act], [data-pick], [data-copy]");
  if (!control && panel && !target.closest(".sheet, label, dialog")) act({ act: "panel" });
  if (!control || control.matches("input, select, textarea")) return;
  const { dataset, form } = control;
  if (dataset.act) {
    act({ ...dataset, posted: form ? [...new FormData(form)] : undefined });
  } else if (dataset.pick) {
    picker.name = dataset.pick;
    picker.click();
  } else {
    act({ act: "shared", what: dataset.what, how: await shareText(dataset.copy) });
  }
});

function entered({ type, target }) {
  if (target.dataset.act && type === (target.type === "search" ? "input" : "change")) {
    act({ ...target.dataset, value: target.type === "checkbox" ? target.checked : target.value });
  }
}
page.addEventListener("input", entered);
page.addEventListener("change", entered);
page.addEventListener("submit", (event) => event.preventDefault());
page.addEventListener("close", () => act({ act: "cancel" }), { capture: true });

picker.addEventListener("change", () => {
  if (picker.files.length) upload(picker.name || "open", picker.files[0]);
  picker.value = picker.name = "";
});

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("select, textarea, input:not([type=checkbox], [type=radio])");
  if ((isTyping && !(panel && event.key === "Escape")) || document.querySelector("dialog[open]")) return;
  if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z") {
    act({ act: event.shiftKey ? "redo" : "undo" });
  } else if (event.key === "Escape") {
    act({ act: "release" });
  } else if (["Enter", " "].includes(event.key) && event.target.matches(".seat")) {
    event.target.click();
  } else return;
  event.preventDefault();
});

watchGestures(page, act);

const carriesFile = (event) => event.dataTransfer.types.includes("Files");
document.addEventListener("dragover", (event) => carriesFile(event) && event.preventDefault());
document.addEventListener("drop", (event) => {
  if (!carriesFile(event)) return;
  event.preventDefault();
  upload("open", event.dataTransfer.files[0]);
});

// People glide from the seat that they had to the one that they have.
function gliding(change) {
  const seats = () => new Map([...page.querySelectorAll(".hull .seat:not(.vacant)")].map((seat) => [seat.dataset.name, seat]));
  const before = seats();
  change();
  if (calm.matches) return;
  const moved = [...seats()].filter(([name, seat]) => before.get(name)?.offsetParent && before.get(name) !== seat);
  for (const [, seat] of moved) seat.getAnimations().forEach((animation) => animation.cancel());
  const ways = moved.map(([name, seat]) => [seat, before.get(name).getBoundingClientRect(), seat.getBoundingClientRect()]);
  for (const [seat, from, to] of ways) {
    const transform = [`translate(${from.x - to.x}px, ${from.y - to.y}px)`, "none"];
    seat.animate({ transform, zIndex: [2, 2] }, { duration: 450, easing: "ease-in-out" });
  }
}
