// A textbook's data, pasted. It is remembered, and shown as it was read before it is used.

function pastingCard() {
  const { words, metrics } = DATA.menu;
  const last = onComputer.get("pasted") ?? {};
  const preview = el("div", { class: "preview", "aria-live": "polite" });
  const example = "A 1 1\nB 2 2\nC 5 6\nD 8 2";
  const text = el("textarea", { rows: 5, placeholder: example, ...AS_TYPED, oninput: changed });
  text.value = last.text ?? "";
  const method = select(words.method, last.method, { onchange: changed });
  const given = select(words.given, last.given, { onchange: kindChanged });
  const metric = el("select", { onchange: changed });
  const metricField = field("Distance", metric);
  const request = () => ({ text: text.value, method: method.value, given: given.value, metric: metric.value });

  function listMetrics(chosen) {
    setChildren(metric, optionsOf(metrics[given.value || "points"] ?? [], chosen));
    metricField.hidden = !metric.options.length;
  }
  function kindChanged() {
    listMetrics();
    changed();
  }
  function changed() {
    onComputer.set("pasted", request());
    preview.replaceChildren();
  }
  async function read() {
    const asked = request();
    const shown = await askPython("paste", asked).then(asRead, (trouble) =>
      el("p", { class: "problem" }, trouble.message),
    );
    if (JSON.stringify(asked) === JSON.stringify(request())) setChildren(preview, shown);
    preview.scrollIntoView({ block: "nearest" });
  }
  function asRead({ sheet, html }) {
    return [
      el("h3", {}, "It was read like this"),
      rendered(html),
      fields(primaryButton("Use this data", () => go("work", shelve(sheet)))),
    ];
  }
  listMetrics(last.metric);
  const menus = el("div", { class: "menus" }, field("Method", method), field("Kind of data", given), metricField);
  return card(
    "From a textbook",
    el("div", { class: "menus" }, field("Paste a table, one row a line", text)),
    menus,
    fields(button("Read it", read)),
    preview,
  );
}
