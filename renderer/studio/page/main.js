// Starting the studio, and the keys that work everywhere in it.

import { startBrush } from "./brush.js";
import { byId } from "./dom.js";
import { startEasel } from "./easel.js";
import { startFiles } from "./files.js";
import { startFloor } from "./floor.js";
import { startLayers } from "./layers.js";
import { startPanels } from "./panels.js";
import { startPictures } from "./pictures.js";
import { startPlan } from "./plan.js";
import { onChange, project, travel } from "./project.js";
import { ask } from "./server.js";
import { startSource } from "./source.js";

/** @type {import("./types.js").Setup} */
const setup = await ask("setup");

byId("undo").onclick = () => travel("past");
byId("redo").onclick = () => travel("future");
onChange(() => {
  // A button that is truly disabled would drop the focus.
  byId("undo").ariaDisabled = String(!project.past.length);
  byId("redo").ariaDisabled = String(!project.future.length);
});

/** A Latin layout's own letter, wherever it puts it; on others, the letter of the key's place. */
function letterOf(/** @type {KeyboardEvent} */ { key, code }) {
  const isOtherScript = /[\p{L}\p{M}]/u.test(key) && !/\p{Script=Latin}/u.test(key);
  return (isOtherScript ? code.replace("Key", "") : key).toLowerCase();
}

addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && !event.altKey ? letterOf(event) : "";
  const isInField = event.target instanceof HTMLInputElement && event.target.type === "text";
  if (key === "s" && !byId("dialog").open) byId("save").click();
  else if (["y", "z"].includes(key) && !isInField)
    travel(key === "y" || event.shiftKey ? "future" : "past");
  else return;
  event.preventDefault();
});

startBrush(setup.shapes);
startPanels();
startEasel();
startLayers();
startPlan();
startPictures(setup);
startFloor(setup);
startSource();
await startFiles(setup);
