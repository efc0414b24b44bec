// Hands a link or a message to the crew: through a phone's share menu, or else the clipboard.
// It answers "menu", "clipboard" or "refused", or nothing if the coach closed the menu.
export async function shareText(text) {
  if (matchMedia("(pointer: coarse)").matches && navigator.share) {
    try {
      await navigator.share(/^https?:\S+$/.test(text) ? { url: text } : { text });
      return "menu";
    } catch ({ name }) {
      if (["AbortError", "InvalidStateError"].includes(name)) return ""; // The second: the menu is open already.
    }
  }
  try {
    await navigator.clipboard.writeText(text);
    return "clipboard";
  } catch {
    return "refused";
  }
}
