// Hides weights from those who look over the coach's shoulder. It holds from the first paint of the next start too.
const KEY = "hide-weights";
const { classList } = document.documentElement;

// A browser that keeps nothing refuses even to be asked. The switch then holds until the page is closed.
function ifStored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

classList.toggle("discreet", ifStored((storage) => storage.getItem(KEY)) === "true");

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-weights]");
  if (!button) return;
  const isHidden = classList.toggle("discreet", button.dataset.weights === "hidden");
  ifStored((storage) => storage.setItem(KEY, isHidden));
  button.parentElement.querySelector(isHidden ? ".shows" : ".hides").focus({ preventScroll: true });
});
