// Run by the build under Node, in a folder with the site's files. It prints HOME_FRAMES.

import { EMPTY_ZIP, folderOf, startPython } from "./python.js";

const { readFileSync, writeFileSync } = process.getBuiltinModule("fs");
const { gunzipSync } = process.getBuiltinModule("zlib");
const indexURL = process.argv[2];
Object.assign(globalThis, require(indexURL));

writeFileSync("empty.zip", EMPTY_ZIP);
const [, ...packs] = Object.keys(RUNTIME.downloads);
const unpacked = packs.map(async (address) => new Uint8Array(gunzipSync(readFileSync(address))));
startPython(unpacked, { indexURL, stdLibURL: "empty.zip" })
  .then((python) => {
    for (const [path, [address]] of Object.entries(RUNTIME.lazyFiles)) {
      python.FS.mkdirTree(folderOf(path));
      python.FS.writeFile(path, readFileSync(address));
    }
    console.log(python.pyimport("knaves.ui.worker.table").home_frames());
  })
  .catch((error) => {
    console.error(error.message);
    process.exit(1);
  });
