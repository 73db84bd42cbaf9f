// Finding a student's sheet in a set. The page holds only hashes of identifiers, and its sheets are compressed.

// `{variant, key}`, where the key is the same for each of a student's identifiers; or null for a stranger.
async function findStudent(identifier) {
  if (!crypto.subtle) throw new Trouble("Download this page and open it from your computer, or use an https address.");
  const typed = identifier.trim().normalize("NFC");
  for (const text of [typed, typed.toLowerCase()]) {
    const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(`${DATA.set}:${text}`));
    const hash = btoa(String.fromCharCode(...new Uint8Array(digest, 0, DATA.hashBytes)));
    const found = DATA.students.find(([, ...hashes]) => hashes.includes(hash));
    if (found) return { variant: DATA.variants[found[0]], key: `${DATA.set}:${found[1]}` };
  }
  return null;
}

async function sheetOf(variant, student) {
  const position = DATA.variants.indexOf(variant);
  const sheets = await unzipped(DATA.sheets[Math.floor(position / DATA.sheetsTogether)]).json();
  return { ...sheets[position % DATA.sheetsTogether], student };
}

function unzipped(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

const instructions = () =>
  DATA.instructions
    .split("\n")
    .filter(Boolean)
    .map((line) => el("p", {}, line));

function showInstructions() {
  if (DATA.instructions) byId("sheet").prepend(el("div", { class: "card" }, instructions()));
}
