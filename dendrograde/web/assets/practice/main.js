// Moving between the screens of practice. The tab's history holds them, so Back and reloading work,
// and a new tab starts at the first.

const SCREENS = { work: showWork, solution: showSolution };

async function showPlace({ screen, key } = {}) {
  const sheet = SCREENS[screen] && (await shelvedSheet(key));
  return sheet ? SCREENS[screen](key, sheet) : showHome();
}

function go(screen, key) {
  history.pushState({ screen, key }, "");
  return showPlace(history.state);
}

addEventListener("popstate", () => showPlace(history.state ?? {}));
shelveOlderWork();
showHome();
if (history.state) showPlace(history.state);
