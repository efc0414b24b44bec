// Shows HTML by patching the elements that are there. Replacing them would lose a click, a drag or the focus.

export function patch(root, html) {
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  patchChildren(root, template.content);
  // A form keeps what was entered. A control that acts at once follows Python, even where its HTML is as it was.
  for (const box of root.querySelectorAll("[data-act]:is([type=checkbox], [type=radio])")) box.checked = box.defaultChecked;
  for (const menu of root.querySelectorAll("select[data-act]")) {
    menu.selectedIndex = Math.max(0, [...menu.options].findIndex((option) => option.defaultSelected));
  }
}

// A control never turns into another under a finger. A seat stays itself, whoever sits in it.
function keyOf(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const { name, ...data } = node.dataset;
  return JSON.stringify([node.nodeName, node.classList[0], data, data.place ? "" : name]);
}

// Safari before 17.4 has no Map.groupBy.
function byKey(nodes) {
  const groups = new Map();
  for (const node of nodes) {
    const key = keyOf(node);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(node);
  }
  return groups;
}

function patchChildren(parent, wanted) {
  const unused = byKey(parent.childNodes);
  const pairs = [...wanted.childNodes].map((node) => [unused.get(keyOf(node))?.shift(), node]);
  for (const nodes of unused.values()) nodes.forEach((node) => node.remove());
  let next = parent.firstChild;
  for (const [old, node] of pairs) {
    if (old) patchNode(old, node);
    // Moving an element takes its focus away, so the spaces between elements give way instead.
    while (old?.nodeType === Node.ELEMENT_NODE && next.nodeType === Node.TEXT_NODE) next = next.nextSibling;
    if (old && old === next) next = next.nextSibling;
    else parent.insertBefore(old ?? node, next);
  }
}

function patchNode(old, node) {
  if (old.isEqualNode(node)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.data = node.data;
    return;
  }
  const { value, defaultValue } = node;
  const hasNewText = old.defaultValue !== defaultValue;
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !node.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patchChildren(old, node);
  // A box that acts at once takes its new text, unless it is being typed in.
  if (hasNewText && old.matches("input[data-act]:not([type=radio])") && old !== document.activeElement) old.value = value;
}
