// Files on their way to a load: from a drop or a file chooser, into one folder of the server's.
import { connection, randomUuid } from "../data/connection.js";
import { Stored } from "../data/storage.js";

/** Small enough for any usual cairn.server.requestSize. */
const PIECE_BYTES = 1 << 20;
const KEPT_MILLISECONDS = 48 * 3600_000;

const pathOf = (name) => `files/${name.split("/").map(encodeURIComponent).join("/")}`;
const isHidden = (name) => name.startsWith(".");

/** The files of a drop as {name, file}, those in folders too. Call it before the drop's event has ended. */
export async function droppedFiles({ items }) {
  const found = [...items]
    .filter(({ kind }) => kind === "file")
    .map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  const all = found.map(([entry, file]) => (entry?.isDirectory ? filesUnder(entry) : { name: file.name, file }));
  return (await Promise.all(all)).flat();
}

async function filesUnder(entry) {
  if (entry.isFile)
    return [{ name: entry.fullPath.slice(1), file: await new Promise((got, failed) => entry.file(got, failed)) }];
  const reader = entry.createReader();
  const files = [];
  for (;;) {
    const entries = await new Promise((got, failed) => reader.readEntries(got, failed));
    if (entries.length === 0) return files;
    for (const each of entries) if (!isHidden(each.name)) files.push(...(await filesUnder(each)));
  }
}

export const badRowsFileOf = (folder) => `${folder}-bad-rows.jsonl`;

/** The server's messages give each file's whole path, of which the user knows only the end. */
export const withShortPaths = (text) =>
  text.replace(/[^\s"[]*upload-[\da-f-]{36}([/\\])?/g, (path, slash) => (slash ? "" : "these files"));

/** Also removes the folders that a closed tab has left behind. */
export function newFolder(space) {
  const stored = new Stored(localStorage, "uploads", space);
  const { old = [], young = [] } = Object.groupBy(stored.get() ?? [], ({ made }) =>
    Date.now() - made > KEPT_MILLISECONDS ? "old" : "young",
  );
  old.flatMap(({ folder }) => [folder, badRowsFileOf(folder)]).forEach(removeFile);
  const folder = `upload-${randomUuid()}`;
  stored.set([...young, { folder, made: Date.now() }]);
  return folder;
}

/** @param onProgress takes the file's name, and the bytes sent and to send in all */
export async function upload(folder, files, onProgress, signal) {
  const total = files.reduce((sum, { file }) => sum + file.size, 0);
  let sent = 0;
  for (const { name, file } of files) {
    for (let offset = 0; offset === 0 || offset < file.size; offset += PIECE_BYTES) {
      onProgress(name, sent, total);
      const body = await file.slice(offset, offset + PIECE_BYTES).arrayBuffer();
      await connection.send(`${pathOf(`${folder}/${name}`)}?offset=${offset}`, { method: "PUT", body, signal });
      sent += body.byteLength;
    }
  }
}

export async function readFile(name, signal) {
  const pieces = [];
  for (let offset = 0; ; offset += pieces.at(-1).size) {
    pieces.push(await connection.send(`${pathOf(name)}?offset=${offset}`, { signal }, (response) => response.blob()));
    if (pieces.at(-1).size === 0) return new Blob(pieces);
  }
}

/** Never fails: what is left behind only takes room. */
export const removeFile = (name) => connection.send(pathOf(name), { method: "DELETE" }).catch(() => {});
