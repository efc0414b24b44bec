// Hands a file to the coach: through a phone's share menu, or as a download.
const dialog = document.getElementById("handover");

export function handOver({ name, type, data }) {
  const file = new File([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))], name, { type });
  if (!(matchMedia("(pointer: coarse)").matches && navigator.canShare?.({ files: [file] }))) return save(file);
  // The menu opens only just after a tap, and making a sheet can take longer than that.
  dialog.querySelector("h2").textContent = name;
  dialog.onclick = ({ target }) => {
    const choice = target.closest("button")?.value;
    if (choice) dialog.close();
    if (choice === "save") save(file);
    if (choice === "share") share(file);
  };
  dialog.showModal();
}

// Android refuses some kinds of file only when it is asked to share one.
const share = (file) => navigator.share({ files: [file] }).catch(({ name }) => name === "AbortError" || save(file));

export function save(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
