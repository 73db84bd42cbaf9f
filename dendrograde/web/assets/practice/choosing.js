// Choosing a fresh problem. Options that do not go with the method and the data are greyed out.

const MENU_LABELS = { method: "Method", data: "Data", size: "How many", ask: "What to work out", heights: "Heights" };

function choosingCard() {
  const { words, suited, defaults } = DATA.menu;
  const last = { ...defaults, ...onComputer.get("menu") };
  const menus = Object.fromEntries(
    Object.keys(MENU_LABELS).map((name) => [name, select(words[name], last[name], { onchange: settle })]),
  );
  const chosen = () => Object.fromEntries(Object.entries(menus).map(([name, menu]) => [name, menu.value]));
  function allow(name, isAllowed) {
    for (const option of menus[name].options) option.disabled = !isAllowed(option.value);
    if (!isAllowed(menus[name].value)) menus[name].value = defaults[name];
  }
  function settle() {
    const byData = suited[menus.method.value];
    allow("data", (data) => byData[data].size.length > 0);
    for (const [name, values] of Object.entries(byData[menus.data.value]))
      allow(name, (value) => values.includes(value));
  }
  function start() {
    onComputer.set("menu", chosen());
    return startFrom("practice", chosen());
  }
  settle();
  const listed = Object.entries(MENU_LABELS).map(([name, label]) => field(label, menus[name]));
  return card("Choose a problem", el("div", { class: "menus" }, listed), fields(button("Make this problem", start)));
}

// One that has not been seen here, if any is ready.
function startFirstProblem() {
  const unseen = (DATA.starters ?? []).filter((sheet) => !onComputer.get(`sheet:${sheetKey(sheet)}`));
  if (!unseen.length) return startFrom("practice", {});
  return go("work", shelve(unseen[Math.floor(Math.random() * unseen.length)]));
}

// The bank is finite, so a problem that has been begun already is passed over a few times.
async function startFrom(handler, request) {
  say("Making a problem…");
  let sheet = await askPython(handler, request);
  for (let tries = 0; tries < 5 && amountOf(browserStore(sheetKey(sheet)).load()?.works); tries++)
    sheet = await askPython(handler, request);
  await go("work", shelve(sheet));
}
