// The constants that the build puts into these scripts, and the globals that Pyodide's own scripts define.
// An address is from the site's root.

declare const RUNTIME: {
  scripts: string[];
  /** The size at each address: first the interpreter's WebAssembly, and then the packs of files. */
  downloads: Record<string, number>;
  lock: object;
  /** The weights and translations: for each path that Python may read, its address and size. */
  lazyFiles: Record<string, [string, number]>;
};

/** A newcomer's home screen, by language. */
declare const HOME_FRAMES: Record<string, import("../../web/page/scene.js").Frame>;

declare const OFFLINE: { version: string; page: string; root: string[]; hashed: string[] };

// biome-ignore lint/suspicious/noExplicitAny: what Python and Emscripten hand over has no types here
type Untyped = any;
declare function loadPyodide(options: object): Promise<Untyped>;
declare function importScripts(...addresses: string[]): void;
declare function require(name: string): Untyped;
declare const process: Untyped;
