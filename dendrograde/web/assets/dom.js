// Small helpers for building the page. Text is always set as text, never as markup.

const DATA = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const range = (count) => Array.from({ length: count }, (_, i) => i);

// The value that a cell ends with, with a real root sign.
const tidied = (text) => text.split(/[=≈]/).at(-1).trim().replace(/\*?(?:sqrt|√) ?\((\d+)\)/g, "√$1").replace("sqrt", "√");

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter((child) => child || child === ""));
  return element;
}

const el = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const shape = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const button = (label, onclick, attributes = {}) => el("button", { type: "button", onclick, ...attributes }, label);
const field = (label, control) => el("label", { class: "field" }, label, control);
const scrolling = (table) => el("div", { class: "scroll", tabindex: table.querySelector("input") ? null : 0 }, table);

function select(options, chosen, attributes) {
  return el("select", attributes, options.map(([value, text]) => el("option", { value, selected: value === chosen }, text)));
}

// Only for markup that dendrograde's own renderer made, with users' text already escaped.
function rendered(markup, attributes = {}) {
  return Object.assign(el("div", attributes), { innerHTML: markup });
}

function say(text, isProblem = false) {
  byId("message").replaceChildren(...(text ? [el("p", { class: isProblem ? "problem" : null }, text)] : []));
}

function download(name, content) {
  const link = el("a", { href: URL.createObjectURL(new Blob([content])), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

function chooseFile(use) {
  const input = el("input", { type: "file", onchange: () => input.files[0] && use(input.files[0]) });
  input.click();
}

// Storage can be off or full. The page then still works, and says that nothing is being kept.
function remember(key, value) {
  try {
    localStorage.setItem(`dendrograde:${key}`, JSON.stringify(value));
  } catch {
    say("This browser is not keeping your work. Save it before you leave.", true);
  }
}

function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`dendrograde:${key}`));
  } catch {
    return null;
  }
}
