// The floor in its room: the cutaway, or the user's photograph with its corners and its mask.

import { cornerHandles, spotOn } from "./corners.js";
import { remember } from "./desk.js";
import { button, byId, make, redraw, segments } from "./dom.js";
import { handles, line, overlay, path, through } from "./guides.js";
import { onPrefChange, pref, setPrefs } from "./prefs.js";
import { announce, asRequest, isIdle, mark, onChange, project } from "./project.js";
import { Refusal, send } from "./server.js";
import { isImperial, lengthField } from "./units.js";

/** @typedef {import("./types.js").Point} Point */
/** @typedef {import("./types.js").Stroke} Stroke */

const TURN = 45; // degrees, for each press
const BRUSH = 0.02; // its radius, as a share of the photograph's width
const CLOSE = 0.02; // as much from its first point, a click closes a polygon
/** @type {Point[]} */
const FIRST_CORNERS = [
  [0.3, 0.55],
  [0.7, 0.55],
  [0.9, 0.92],
  [0.1, 0.92],
];
const MASK_TOOLS = { corners: "Corners", brush: "Brush", polygon: "Polygon" };
/** @type {Record<string, string>} */
const HINTS = {
  corners: "Drag the corners onto a rectangle on the floor, and type its true size.",
  brush: "Paint where more of the floor shows, or over what stands on it.",
  polygon: "Click round a part, and then on the first point again.",
};

let maskTool = "corners";
let addsFloor = true;
let isDragging = false;
/** Those that a reload would bring back. Browsers limit how often that can be changed. */
let remembered = project.marks;
/** The one that is being drawn. @type {Stroke | null} */
let stroke = null;
/** What the picture was last asked for, and why it was refused. */
const shown = { key: "", cause: "", isAsking: false };

const corners = cornerHandles((points, gesture, isOver) => {
  if (!project.marks) return;
  isDragging = !isOver;
  mark({ ...project.marks, corners: points }, gesture);
}, 2);

const hasPhotograph = () => pref("show") === "photograph" && Boolean(project.marks);

/** Return what the server needs to draw the view. */
export function sceneRequest() {
  const design = { ...asRequest(), layer: 0, tile: "", hidden: [], panel: "" };
  return { design, ...(hasPhotograph() ? project.marks : { turn: Number(pref("turn")) || 0 }) };
}

export function sceneCaption() {
  if (pref("show") === "plan") return "";
  if (pref("show") === "cutaway") return shown.cause;
  return project.marks ? shown.cause : "Open or drop a photograph of your room. It is not saved.";
}

/** @param {string} upload of a photograph of the room */
export function usePhotograph(upload) {
  const size = project.view?.plan?.span;
  const span = size ?? (isImperial() ? "6ft x 5ft" : "2m x 1.5m");
  mark({ upload, corners: FIRST_CORNERS, span, strokes: [] }, {});
  maskTool = "corners";
  setPrefs({ show: "photograph", larger: "yes" });
}

/** @param {string} address */
function showPicture(address) {
  URL.revokeObjectURL(byId("view").src);
  byId("view").src = address;
}

/** One request at a time, and then only for how things are by then. */
async function refresh() {
  const isWanted = pref("show") === "cutaway" || hasPhotograph();
  if (!isWanted || !project.view || project.mistake || !isIdle() || shown.isAsking) return;
  const request = sceneRequest();
  const key = JSON.stringify(request);
  if (key === shown.key) return;
  Object.assign(shown, { key, isAsking: true });
  byId("view").ariaBusy = "true";
  try {
    showPicture(URL.createObjectURL(await (await send("scene", request)).blob()));
    shown.cause = "";
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    shown.cause = error.message;
    // The bare photograph is still needed, to put the corners right.
    if ("upload" in request) showPicture(`upload/${request.upload}`);
    else byId("view").removeAttribute("src");
  } finally {
    shown.isAsking = false;
    byId("view").ariaBusy = "false";
    announce();
  }
}

function endStroke() {
  const { marks } = project;
  if (marks && stroke) mark({ ...marks, strokes: [...marks.strokes, stroke] }, {});
  stroke = null;
  announce();
}

/** @param {HTMLElement} element */
function followMasking(element) {
  element.onpointerdown = (event) => {
    if (maskTool === "corners") return;
    const spot = spotOn(element, event);
    const [first, , third] = stroke?.points ?? [];
    if (third && Math.hypot(spot[0] - first[0], spot[1] - first[1]) < CLOSE) return endStroke();
    element.setPointerCapture(event.pointerId);
    stroke ??= { points: [], is_floor: addsFloor, radius: maskTool === "brush" ? BRUSH : 0 };
    stroke.points.push(spot);
    showStroke();
  };
  element.onpointermove = (event) => {
    if (!stroke?.radius) return;
    stroke.points.push(spotOn(element, event));
    showStroke();
  };
  element.onpointerup = element.onpointercancel = () => stroke?.radius && endStroke();
  element.ondblclick = () => stroke && endStroke();
}

const strokeGuide = overlay([1, 1]);

function showStroke() {
  const { points = [], radius = 0, is_floor = true } = stroke ?? {};
  if (!radius) return strokeGuide.replaceChildren(...line(through(points)), ...handles(points));
  const band = path(is_floor ? "added" : "taken", `${through(points)}h0`);
  const strokeWidth = `${2 * radius * byId("marks").clientWidth}px`;
  Object.assign(band.style, { strokeWidth, strokeLinecap: "round" });
  strokeGuide.replaceChildren(band);
}

function cutawayControls() {
  const turn = (/** @type {number} */ by) => () =>
    setPrefs({ turn: String((Number(pref("turn")) + by + 360) % 360 || 0) });
  return [button("← Walk round", turn(TURN)), button("Walk round →", turn(-TURN))];
}

/** @param {() => void} openOne */
function photographControls(openOne) {
  const { marks } = project;
  const open = button(marks ? "Another…" : "Open a photograph…", openOne);
  if (!marks) return [open];
  const chooseTool = (/** @type {string} */ name) => {
    maskTool = name;
    stroke = null;
    announce();
  };
  const setSpan = (/** @type {string} */ span) => {
    if (project.marks) mark({ ...project.marks, span }, {});
  };
  const ways = { add: "Add floor", take: "Take away" };
  const chooseWay = (/** @type {string} */ way) => {
    addsFloor = way === "add";
    announce();
  };
  return [
    segments("Mark", MASK_TOOLS, maskTool, chooseTool),
    maskTool === "corners"
      ? lengthField("True size", marks.span, setSpan)
      : segments("Mask", ways, addsFloor ? "add" : "take", chooseWay),
    open,
    make("p.quiet", {}, HINTS[maskTool]),
  ];
}

/** @param {() => void} openPhotograph */
export function startScene(openPhotograph) {
  byId("marks").append(strokeGuide, corners.element);
  followMasking(byId("marks"));
  byId("shows").onchange = (/** @type {any} */ { target }) => setPrefs({ show: target.value });
  byId("swap").onclick = () => setPrefs({ larger: pref("larger") ? "" : "yes" });
  onPrefChange(announce);
  onChange(() => {
    const { marks } = project;
    const show = pref("show");
    for (const input of byId("shows").elements) input.checked = input.value === show;
    byId("swap").ariaPressed = String(Boolean(pref("larger")));
    document.body.classList.toggle("swapped", Boolean(pref("larger")));
    byId("sheet").hidden = show !== "plan";
    byId("scene").hidden = show !== "cutaway" && !hasPhotograph();
    byId("marks").hidden = !hasPhotograph();
    byId("marks").dataset.tool = maskTool;
    if (marks !== remembered && !isDragging && project.opened) {
      remembered = marks;
      remember();
    }
    if (marks) corners.show(marks.corners);
    showStroke();
    redraw("of-scene", [show, marks?.span, maskTool, addsFloor, isImperial()], () => {
      if (show === "cutaway") return cutawayControls();
      return show === "photograph" ? photographControls(openPhotograph) : [];
    });
    refresh();
  });
}
