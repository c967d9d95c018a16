// Keeps the saved files in IndexedDB. Python reads and writes them in a folder in memory.
//
// All work on that folder is done inside one IndexedDB transaction, which first brings the folder up to date and then
// stores what has changed. A browser runs such transactions one at a time, also between tabs, and applies each whole
// or not at all. So two tabs behave as two programs do on one disk.

import { folderOf } from "./python.js";

const DATABASE = "knaves";
const FORMAT = 1;
const FILES = "files"; // Each is {name, bytes}.
const STATE = "state";
const REVISION = "revision"; // A key of STATE. Its value is random, and changes with every change to FILES.
const LONGEST_OPENING = 5000; // In milliseconds. Some browsers never answer when storage is switched off.

export class Store {
  #files;
  #folder;
  #keepingOwnChanges;
  /** @type {IDBDatabase | null} */
  #database = null;
  /** @type {string | undefined | null} */
  #revision = null;
  /** @type {Map<string, string>} What `#fingerprints` gave when the folder last equalled the database. */
  #stored = new Map();

  /**
   * @param {Untyped} files Emscripten's file system.
   * @param {string} folder
   * @param {(replaceFolder: () => void) => void} keepingOwnChanges Replaces the folder, and merges the old one into it.
   */
  constructor(files, folder, keepingOwnChanges) {
    this.#files = files;
    this.#folder = folder;
    this.#keepingOwnChanges = keepingOwnChanges;
    files.mkdirTree(folder);
  }

  /**
   * Runs the work exactly once, whether or not anything can be stored.
   * @param {() => void} work It must not throw.
   * @returns {Promise<{changed: boolean, failure: string}>} `failure` names the error, if something is left unstored.
   */
  async transact(work) {
    let ran = false;
    const workOnce = () => {
      if (!ran) work();
      ran = true;
    };
    try {
      this.#database ??= await this.#open();
      return { changed: await this.#commit(this.#database, workOnce), failure: "" };
    } catch (error) {
      this.#database?.close();
      this.#database = null;
      workOnce();
      const name = error instanceof Error ? error.name : "UnknownError";
      return { changed: false, failure: this.#changes(this.#fingerprints()).length > 0 ? name : "" };
    }
  }

  /** @returns {Promise<IDBDatabase>} */
  #open() {
    return new Promise((resolve, reject) => {
      const opening = indexedDB.open(DATABASE, FORMAT);
      opening.onupgradeneeded = () => {
        opening.result.createObjectStore(FILES, { keyPath: "name" });
        opening.result.createObjectStore(STATE);
      };
      opening.onsuccess = () => {
        opening.result.onversionchange = () => opening.result.close();
        resolve(opening.result);
      };
      opening.onerror = () => reject(opening.error);
      setTimeout(() => reject(new DOMException("", "TimeoutError")), LONGEST_OPENING);
    });
  }

  /**
   * @param {IDBDatabase} database
   * @param {() => void} work
   * @returns {Promise<boolean>} Whether anything has changed.
   */
  #commit(database, work) {
    return new Promise((resolve, reject) => {
      const transaction = database.transaction([FILES, STATE], "readwrite", { durability: "strict" });
      const [files, state] = [transaction.objectStore(FILES), transaction.objectStore(STATE)];
      /** @type {(step: () => void) => () => void} */
      const orAbort = (step) => () => {
        try {
          step();
        } catch (error) {
          reject(error);
          transaction.abort();
        }
      };
      const workAndStore = () => {
        work();
        const fingerprints = this.#fingerprints();
        const changes = this.#changes(fingerprints);
        for (const name of changes) {
          if (fingerprints.has(name)) files.put({ name, bytes: this.#files.readFile(this.#path(name)) });
          else files.delete(name);
        }
        const revision = changes.length > 0 ? crypto.getRandomValues(new Uint32Array(4)).join() : this.#revision;
        if (changes.length > 0) state.put(revision, REVISION);
        transaction.oncomplete = () => {
          [this.#stored, this.#revision] = [fingerprints, revision];
          resolve(changes.length > 0);
        };
      };
      transaction.onabort = () => reject(transaction.error);
      const revision = state.get(REVISION);
      revision.onsuccess = orAbort(() => {
        if (revision.result === this.#revision) return workAndStore();
        const all = files.getAll();
        all.onsuccess = orAbort(() => {
          this.#adopt(all.result, revision.result);
          workAndStore();
        });
      });
    });
  }

  /**
   * Takes in what another tab, or an earlier visit, has stored.
   * @param {{name: string, bytes: Uint8Array}[]} stored
   * @param {string | undefined} revision Undefined if the database is new, or the browser has emptied it.
   */
  #adopt(stored, revision) {
    const replaceFolder = () => {
      for (const name of this.#fingerprints().keys()) this.#files.unlink(this.#path(name));
      for (const { name, bytes } of stored) {
        this.#files.mkdirTree(folderOf(this.#path(name)));
        this.#files.writeFile(this.#path(name), bytes, { canOwn: true });
      }
      this.#stored = this.#fingerprints();
    };
    if (revision === undefined) this.#stored = new Map();
    else if (this.#changes(this.#fingerprints()).length > 0) this.#keepingOwnChanges(replaceFolder);
    else replaceFolder();
    this.#revision = revision;
  }

  /**
   * The names of the files that were written or removed since the folder was last stored.
   * @param {Map<string, string>} fingerprints
   */
  #changes(fingerprints) {
    const names = new Set([...fingerprints.keys(), ...this.#stored.keys()]);
    return [...names].filter((name) => fingerprints.get(name) !== this.#stored.get(name));
  }

  /**
   * For each file, a text that changes when it is written. Files are either replaced, or added to.
   * @param {string} prefix
   * @param {Map<string, string>} found
   */
  #fingerprints(prefix = "", found = new Map()) {
    for (const entry of this.#files.readdir(this.#path(prefix))) {
      if (entry === "." || entry === "..") continue;
      const { mode, ino, size, mtime } = this.#files.stat(this.#path(prefix + entry));
      if (this.#files.isDir(mode)) this.#fingerprints(`${prefix}${entry}/`, found);
      else found.set(prefix + entry, `${ino} ${size} ${mtime.getTime()}`);
    }
    return found;
  }

  /** @param {string} name */
  #path(name) {
    return `${this.#folder}/${name}`;
  }
}
