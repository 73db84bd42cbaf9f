// What surrounds the work: the header's actions, the dock's tools and messages, and dialogs.

const showActions = (...buttons) => setChildren(byId("actions"), buttons);
const showTools = (...buttons) => setChildren(byId("tools"), buttons);

function say(text, isProblem = false) {
  setChildren(byId("message"), text && el("p", { class: isProblem && "problem" }, text));
}

// Replaces all that the page shows.
function showScreen(...content) {
  for (const part of ["who", "actions", "tools", "message", "progress", "context"]) byId(part).replaceChildren();
  setChildren(byId("sheet"), content);
  document.querySelector("dialog")?.close();
  window.onstorage = window.onfocus = window.onbeforeunload = null;
  scrollTo(0, 0);
}

// Something that the student can put right, told in the dock rather than thrown at the console.
class Trouble extends Error {}

addEventListener("unhandledrejection", (event) => {
  const isTrouble = event.reason instanceof Trouble;
  say(isTrouble ? event.reason.message : "The page itself failed at that. Your work is still here.", true);
  if (isTrouble) event.preventDefault();
});

// Our own dialog, because a frame may forbid the browser's. It gives the label of the button that was pressed.
function showDialog(title, content, labels) {
  const buttons = labels.map((label, i) => button(label, () => dialog.close(label), { class: i === 0 && "primary" }));
  const dialog = el("dialog", { "aria-label": title }, el("h2", {}, title), content, fields(buttons));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue);
    };
  });
}

async function askFirst(question, yes, detail = "") {
  return (await showDialog(question, detail && el("p", {}, detail), ["Cancel", yes])) === yes;
}

// The rarer actions, behind one button.
function moreMenu(...buttons) {
  const menu = el(
    "details",
    { class: "more" },
    el("summary", {}, "More"),
    el("div", { onclick: () => (menu.open = false) }, buttons),
  );
  return menu;
}

addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll(".more[open]")) menu.open = menu.contains(event.target);
});

// The dock stays above a phone's keyboard, and the page leaves room for it.
function placeDock() {
  const covered =
    visualViewport.scale > 1 ? 0 : Math.max(0, innerHeight - visualViewport.height - visualViewport.offsetTop);
  byId("dock").style.bottom = `${covered}px`;
  document.documentElement.style.setProperty("--dock", `${byId("dock").offsetHeight}px`);
}

new ResizeObserver(placeDock).observe(byId("dock"));
visualViewport.addEventListener("resize", placeDock);
visualViewport.addEventListener("scroll", placeDock);
