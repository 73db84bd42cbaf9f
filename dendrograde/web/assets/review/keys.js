// Buttons that one key presses. A screen's keys are those of the buttons that it shows.

function keyButton(key, label, action, attributes = {}) {
  return button([label, " ", el("kbd", { "aria-hidden": "true" }, key)], () => inTurn(action), {
    "aria-keyshortcuts": key,
    ...attributes,
  });
}

function pressByKey(event) {
  if (event.isComposing || event.altKey || document.querySelector("dialog")) return;
  const isTyping = event.target.matches("input, select, textarea");
  if (isTyping && event.key === "Escape") return byId("title").focus();
  const hasControl = event.ctrlKey || event.metaKey;
  const key = `${hasControl ? "Control+" : ""}${event.key.length === 1 ? event.key.toUpperCase() : event.key}`;
  const find = () =>
    [...document.querySelectorAll("button[aria-keyshortcuts]")].find((each) => each.ariaKeyShortcuts === key);
  if ((isTyping && !hasControl) || !find()) return;
  event.preventDefault();
  event.stopPropagation();
  // A decision is about the student on the screen, so one pressed while the screen is changing is dropped.
  if (!event.repeat && !desk.isBusy) find().click();
}
