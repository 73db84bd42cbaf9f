// Small helpers for building the page. Text is always set as text, never as markup.

const byId = (id) => document.getElementById(id);
const DATA = JSON.parse(byId("data").textContent);

// Children may be nested in lists, and those that are false or missing are left out.
const nodesOf = (children) => children.flat(Infinity).filter(Boolean);
const setChildren = (element, ...children) => element.replaceChildren(...nodesOf(children));

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...nodesOf(children));
  return element;
}

const el = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const shape = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const button = (label, onclick, attributes = {}) => el("button", { type: "button", onclick, ...attributes }, label);
const primaryButton = (label, onclick) => button(label, onclick, { class: "primary" });
const field = (label, control) => el("label", { class: "field" }, el("span", {}, label), control);
const fields = (...children) => el("div", { class: "fields" }, children);
const card = (title, ...content) => el("div", { class: "card" }, el("h2", {}, title), content);
const muted = (...text) => el("p", { class: "muted" }, text);
const tip = (text) => el("p", { class: "muted tip" }, text);

// Text that may wrap after each comma, as a cluster's name does.
const wrapping = (text) => text.split(/(?<=,)/).map((piece) => [piece, el("wbr")]);

// Words that a narrow screen leaves out.
const onWide = (text) => el("span", { class: "on-wide" }, text);

const AS_TYPED = { autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false" };

// Options are `[value, text]`.
const optionsOf = (options, chosen) =>
  options.map(([value, text]) => el("option", { value, selected: value === chosen }, text));
const select = (options, chosen, attributes) => el("select", attributes, optionsOf(options, chosen));

// Only for markup that dendrograde's own renderer made, with users' text already escaped.
function rendered(markup, attributes = {}) {
  return Object.assign(el("div", attributes), { innerHTML: markup });
}

// A box and its button. It is not a form, because a frame may forbid those.
function prompting(label, action, use) {
  const onkeydown = (event) => event.key === "Enter" && !event.isComposing && use(input.value);
  const input = el("input", { ...AS_TYPED, onkeydown });
  return fields(
    field(label, input),
    primaryButton(action, () => use(input.value)),
  );
}
