// The browser's storage. It can be off or full, and what it refuses then lasts only as long as the page.

const STORAGE_PREFIX = "dendrograde:";

function shelfOn(storageName) {
  const refused = new Map();
  const attempt = (use, otherwise) => {
    try {
      return use(window[storageName]);
    } catch {
      return otherwise;
    }
  };
  const keysIn = (storage) => Object.keys(storage).filter((key) => key.startsWith(STORAGE_PREFIX));
  return {
    get: (key) => refused.get(key) ?? attempt((storage) => JSON.parse(storage.getItem(STORAGE_PREFIX + key)), null),
    set(key, value) {
      refused.set(key, value);
      attempt((storage) => {
        storage.setItem(STORAGE_PREFIX + key, JSON.stringify(value));
        refused.delete(key);
      });
      return !refused.has(key);
    },
    remove(key) {
      refused.delete(key);
      attempt((storage) => storage.removeItem(STORAGE_PREFIX + key));
    },
    // What follows `start` in each key that begins with it.
    endings(start) {
      const keys = attempt(keysIn, []).map((key) => key.slice(STORAGE_PREFIX.length));
      return [...new Set([...keys, ...refused.keys()])]
        .filter((key) => key.startsWith(start))
        .map((key) => key.slice(start.length));
    },
  };
}

const onComputer = shelfOn("localStorage");
const inTab = shelfOn("sessionStorage");

// A session's store, shared by every tab.
function browserStore(key) {
  return {
    load: () => onComputer.get(`work:${key}`),
    save: (record) => onComputer.set(`work:${key}`, record),
    erase: () => onComputer.remove(`work:${key}`),
    watch: (onChange) => (window.onstorage = window.onfocus = onChange),
  };
}
