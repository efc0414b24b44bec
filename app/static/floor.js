// Tells a browser that is too old so, before anything large is fetched. Hence it is in the oldest JavaScript.
(function () {
  var chrome = /Chrome\/(\d+)/.exec(navigator.userAgent);
  var isFit =
    window.WebAssembly &&
    WebAssembly.Tag &&
    window.DecompressionStream &&
    window.OffscreenCanvas &&
    CSS.supports("selector(:has(a))") &&
    !(chrome && chrome[1] < 112);
  if (isFit) return;
  document.getElementById("starting").hidden = true;
  document.getElementById("too-old").hidden = false;
})();
