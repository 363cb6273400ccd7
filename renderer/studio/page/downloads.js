// Downloads, one at a time, so that they never take up all of the browser's connections.

import { desk, titleOf } from "./desk.js";
import { make } from "./dom.js";
import { complain } from "./notices.js";
import { asRequest, project, settled } from "./project.js";
import { sceneRequest } from "./scene.js";
import { send } from "./server.js";

let queue = Promise.resolve();

const nameFor = (/** @type {string} */ ending) =>
  (titleOf(desk.file.name) || project.title) + ending;

/** @param {Blob} blob @param {string} name */
function handOver(blob, name) {
  const href = URL.createObjectURL(blob);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** This needs no server. */
export function downloadSource() {
  handOver(new Blob([project.text]), nameFor(project.isPattern ? ".txt" : ".toml"));
}

/** @param {HTMLButtonElement} pressed */
export async function download(pressed) {
  if (pressed.ariaDisabled === "true") return;
  pressed.ariaDisabled = "true";
  await settled();
  const { kind, ending } = pressed.dataset;
  const isView = kind === "view";
  const request = isView ? { ...sceneRequest(), is_download: true } : asRequest();
  const stem = nameFor("");
  const fetchIt = async () => {
    try {
      const blob = await (await send(isView ? "scene" : `download/${kind}`, request)).blob();
      const ofView = blob.type === "image/png" ? "-cutaway.png" : "-photograph.jpg";
      handOver(blob, stem + (isView ? ofView : (ending ?? `.${kind}`)));
    } catch (error) {
      complain(error);
    } finally {
      pressed.ariaDisabled = "false";
    }
  };
  queue = queue.then(fetchIt, fetchIt);
}
