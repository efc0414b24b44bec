// Dragging people, and swiping between boats and heats, by pointer events, which a finger and a mouse both send.
//
// A mouse drags at once. So does a finger, unless it sets off in a direction in which the page scrolls or swipes:
// for that it must rest on the person first. A flick was meant to scroll or swipe, even where nothing does, and moves nobody.
const HOLD_MILLISECONDS = 250;
const FLICK_MILLISECONDS = 250;
const SLACK_PIXELS = 8;
const SWIPE_PIXELS = 48;
const LAST_BOAT = 99; // Python takes the nearest that there is.

const spot = ({ dataset: { name = "", place = "", boat = "" } }) => ({ name, place, boat });
const isShown = (element) => element.getClientRects().length > 0;
const scrolls = (element) => element.scrollHeight > element.clientHeight + 1;

export function watchGestures(page, act) {
  let press = null;
  let endedAt = -Infinity;

  page.addEventListener("pointerdown", (event) => {
    finish();
    endedAt = -Infinity;
    if (!event.isPrimary || event.button) return;
    const seat = event.target.closest(".seat[data-act]:not(.vacant)");
    const water = event.pointerType === "mouse" ? null : event.target.closest(".water");
    if (!seat && !water) return;
    // Whoever was pressed is dragged, even if a repair puts someone else in that seat meanwhile.
    press = { x: event.x, y: event.y, at: event.timeStamp, seat, source: seat && spot(seat), water, gesture: null };
    if (seat) press.hold = setTimeout(() => seat.classList.add("held"), HOLD_MILLISECONDS);
  });

  addEventListener("pointermove", (event) => {
    if (!press || !event.isPrimary) return;
    const [dx, dy] = [event.x - press.x, event.y - press.y];
    if (!press.gesture && Math.hypot(dx, dy) < SLACK_PIXELS) return;
    press.gesture ??= begin(event, Math.abs(dx) > Math.abs(dy));
    if (press.gesture) press.gesture.move(event, dx, dy);
    else finish();
  });

  addEventListener("pointerup", (event) => {
    const { gesture, x, at } = press ?? {};
    const isFlick = event.pointerType !== "mouse" && event.timeStamp - at < FLICK_MILLISECONDS;
    gesture?.end(event, event.x - x, isFlick);
    if (gesture) endedAt = event.timeStamp;
    finish();
  });
  addEventListener("pointercancel", finish);
  // Or the browser would scroll, and cancel the drag. Safari decides at the first move, however small.
  const isOurs = () => press?.gesture || press?.seat?.classList.contains("held");
  page.addEventListener("touchmove", (event) => isOurs() && event.cancelable && event.preventDefault(), { passive: false });
  page.addEventListener("contextmenu", (event) => press && event.preventDefault());
  // A mouse that lets go where it began would also click.
  addEventListener("click", (event) => event.timeStamp === endedAt && event.stopPropagation(), { capture: true });

  function begin(event, isSideways) {
    const { seat, source, water, at } = press;
    const isHeld = event.pointerType === "mouse" || event.timeStamp - at >= HOLD_MILLISECONDS;
    if (seat && isHeld) return drag(seat, source, act);
    if (isSideways && water && [...page.querySelectorAll(".tabs")].some(isShown)) return swipe(page, water, act);
    const wouldScroll = !isSideways && scrolls(seat?.closest(".sheet") ?? document.documentElement);
    return seat && !wouldScroll ? drag(seat, source, act) : null;
  }

  function finish() {
    clearTimeout(press?.hold);
    press?.seat?.classList.remove("held");
    press?.gesture?.tidy();
    press = null;
  }
}

function drag(seat, source, act) {
  const { x, y, width, height } = seat.getBoundingClientRect();
  const carried = Object.assign(document.createElement("div"), { className: "seat carried", ariaHidden: true });
  carried.append(...seat.cloneNode(true).childNodes);
  Object.assign(carried.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  document.body.append(carried);
  document.body.classList.add("dragging");
  seat.classList.add("lifted");
  const under = (event) => document.elementFromPoint(event.x, event.y)?.closest(".seat[data-act], .bench, .to-bench");
  const unmark = () => document.querySelector(".landing")?.classList.remove("landing");
  return {
    move(event, dx, dy) {
      carried.style.translate = `${dx}px ${dy}px`;
      unmark();
      under(event)?.classList.add("landing");
    },
    end(event, dx, isFlick) {
      const target = !isFlick && under(event);
      if (target) act({ act: "drop", source, target: spot(target) });
    },
    tidy() {
      unmark();
      carried.remove();
      seat.classList.remove("lifted");
      document.body.classList.remove("dragging");
    },
  };
}

// The boats of a heat come first, and then the next heat.
function swipe(page, water, act) {
  const hull = water.querySelector(".hull");
  const chosenTabs = () => [...page.querySelectorAll(".tabs [aria-selected=true]")].filter(isShown).reverse();
  const nextTab = (dx) => chosenTabs().map((tab) => (dx < 0 ? tab.nextElementSibling : tab.previousElementSibling)).find(Boolean);
  return {
    move(event, dx) {
      hull.style.translate = `${nextTab(dx) ? dx : dx / 5}px`;
    },
    end(event, dx) {
      const tab = Math.abs(dx) >= SWIPE_PIXELS && nextTab(dx);
      // Going back, a heat begins with its last boat.
      if (tab) act({ boat: dx > 0 ? LAST_BOAT : 1, ...tab.dataset });
    },
    tidy() {
      hull.style.translate = "";
    },
  };
}
