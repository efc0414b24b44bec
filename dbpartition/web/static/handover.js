// Hands a file to the coach: through a phone's share menu, or as a download.
const dialog = document.getElementById("handover");

export function handOver({ name, type, data }) {
  offer(new File([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))], name, { type }));
}

export function offer(file) {
  const isOnHomeScreen = navigator.standalone === true;
  const isPhone = isOnHomeScreen || matchMedia("(pointer: coarse)").matches;
  if (!(isPhone && navigator.canShare?.({ files: [file] }))) return save(file);
  // There iOS loses a download, or shows it with no way back. Its share menu has Save to Files.
  dialog.querySelector("[value=save]").hidden = isOnHomeScreen;
  dialog.querySelector("[value=share] span").textContent = isOnHomeScreen ? "Share or save" : "Share";
  // The menu opens only just after a tap, and making a sheet can take longer than that.
  dialog.querySelector("h2").textContent = file.name;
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

function save(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
