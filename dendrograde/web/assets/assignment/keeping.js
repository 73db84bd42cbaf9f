// Where a student's work on this assignment is kept.
//
// Firefox gives each copy of a file its own storage, but one jar of cookies. So on disk, where a cookie is sent to
// nobody, the work is kept in one as well, and a second download of the page opens with it. Work has a `line` of
// descent and a `revision`, and the cookie replaces only an earlier revision of the same line, or nothing at all.

const COOKIE_DAYS = 120;
const LONGEST_COOKIE = 3900;
const ERASED = Number.MAX_SAFE_INTEGER; // the last revision of a line

function assignmentStore(sheet, key) {
  const store = browserStore(key);
  if (location.protocol !== "file:" || isFramed) return store;
  const cookie = cookieCalled(`dendrograde-${checksum(key)}`);
  function load() {
    const [kept, copy] = [store.load(), parsedJson(cookie.get())];
    const isLater = copy && (copy.line === kept?.line ? copy.revision > kept.revision : !amountOf(kept?.works));
    if (!isLater) return kept;
    const { packed, ...about } = copy;
    if (packed) return { ...about, works: unpackWorks(sheet, packed) };
    return copy.line === kept?.line ? null : kept;
  }
  function save({ works, savedSum }) {
    const old = load();
    const isSame = JSON.stringify([old?.works, old?.savedSum]) === JSON.stringify([works, savedSum]);
    const about = { savedSum, line: old?.line ?? Math.random(), revision: (old?.revision ?? 0) + (isSame ? 0 : 1) };
    const fits = cookie.set(JSON.stringify({ ...about, packed: packWorks(sheet, works) }));
    return store.save({ ...about, works, line: fits ? about.line : Math.random() });
  }
  function erase() {
    cookie.set(JSON.stringify({ line: load()?.line, revision: ERASED }));
    store.erase();
  }
  return { ...store, load, save, erase };
}

// Text that is too long for a cookie removes it, and `set` then gives false.
function cookieCalled(name) {
  return {
    get: () =>
      decodeURIComponent(
        document.cookie
          .split("; ")
          .find((each) => each.startsWith(`${name}=`))
          ?.slice(name.length + 1) ?? "",
      ),
    set(text) {
      const value = text.replace(/[^ -~]+|[%;]/g, encodeURIComponent);
      const fits = value.length < LONGEST_COOKIE;
      document.cookie = `${name}=${fits ? value : ""}; path=/; max-age=${fits ? COOKIE_DAYS * 86400 : 0}; samesite=strict`;
      return fits;
    },
  };
}
