// What a coach must tap before she can tap the target, if anything.
(target) => {
  const shown = (element) => element?.checkVisibility() && element;
  const first = (selector) => [...document.querySelectorAll(selector)].find(shown);
  const fold = target.closest("details:not([open]) > :not(summary)")?.parentElement.firstElementChild ?? null;
  if (target.closest("dialog") || !target.isConnected) return fold;

  function close(cover) {
    if (!cover || cover.contains(target)) return null;
    const [one, other] = [cover, target].map((element) => element.getBoundingClientRect());
    const isOver = one.top < other.bottom && one.bottom > other.top && one.left < other.right && one.right > other.left;
    return isOver && shown(cover.querySelector(".close"));
  }

  const boat = target.closest(".boat");
  const sheet = target.closest("[data-sheet]");
  const name = sheet?.dataset.sheet;
  const opener =
    (boat && !shown(boat) && first(".fleet").children[[...boat.parentElement.children].indexOf(boat)]) ||
    (sheet && !shown(sheet) && (first(`.dock [data-panel=${name}]`) || first(`.steps [data-act=${name}]`) || first(`[data-panel=${name}]`)));
  target = opener || target;
  return close(first(".sheet.open")) || close(first(".dock")) || opener || fold;
}
