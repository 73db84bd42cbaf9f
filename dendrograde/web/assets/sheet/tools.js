// The dock's tools for editing: a root sign, undo and redo, and on a phone the pictures.

function editingTools(view) {
  const { session } = view;
  const tool = (sign, label, onclick, attributes) =>
    button(sign, onclick, {
      "aria-label": label,
      title: label,
      onmousedown: (event) => event.preventDefault(),
      ...attributes,
    });
  const undo = tool("↶", "Undo", () => session.undo());
  const redo = tool("↷", "Redo", () => session.redo());
  const enable = () => {
    undo.disabled = !session.undos.length;
    redo.disabled = !session.redos.length;
  };
  session.onChange(enable);
  enable();
  return [
    tool("√", "Insert a square root sign", () => insertRoot(view)),
    undo,
    redo,
    tool("Pictures", "Pictures", (event) => pinPictures(view, event.currentTarget), {
      class: "on-phone",
      "aria-pressed": "false",
    }),
  ];
}

function insertRoot(view) {
  const input = view.lastControl?.element;
  if (!input?.isConnected || input.type !== "text") return say("Put the cursor in a cell first.");
  input.setRangeText("√", input.selectionStart, input.selectionEnd, "end");
  input.focus();
  input.dispatchEvent(new Event("input"));
}

// Pinned pictures stay at the top of a narrow screen while the steps scroll under them.
function pinPictures(view, toggle) {
  toggle.setAttribute("aria-pressed", view.element.classList.toggle("pinned"));
}
