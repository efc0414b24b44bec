// Shows HTML by patching the elements that are there. Replacing them would lose a click, a drag or the focus.
import { h } from "vue";

function virtual(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  const attributes = Object.fromEntries([...node.attributes].map(({ name, value }) => [name, value]));
  const { act, place, name } = node.dataset;
  const key = act && JSON.stringify({ ...node.dataset, name: place ? "" : name });
  return h(node.localName, { ...attributes, key }, [...node.childNodes].map(virtual));
}

export default {
  props: { html: String },
  render() {
    const template = Object.assign(document.createElement("template"), { innerHTML: this.html ?? "" });
    return h("div", [...template.content.childNodes].map(virtual));
  },
};
