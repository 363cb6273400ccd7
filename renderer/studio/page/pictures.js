// Taking in a picture that is dropped or opened: a drawing, or a photograph of a tile or a room.

import { cornerHandles } from "./corners.js";
import { button, byId, inquire, make, notify, segments } from "./dom.js";
import { complain } from "./notices.js";
import { pref } from "./prefs.js";
import { asRequest, edit, project, settled } from "./project.js";
import { startScene, usePhotograph } from "./scene.js";
import { ask, Refusal } from "./server.js";

/** @typedef {{upload: string, kind: string, copy: string}} Upload */
/** @typedef {{keys: object, size?: string, picture: string, inks: number}} Artwork */

const KINDS = ".svg,.jpg,.jpeg,.png,.webp";
const PLACES = { instead: "In place of this tile's artwork", new: "As a new tile" };

let mostBytes = 0;

/** A blank tile has nothing to lose, so there is nothing to ask. @param {Record<string, string>} places */
function placeChoice(places) {
  const choice = { into: "instead", element: make("div") };
  const choose = (/** @type {string} */ into) => Object.assign(choice, { into });
  if (!project.view?.is_blank) choice.element = segments("Use it", places, choice.into, choose);
  return choice;
}

/** @param {Upload} upload */
async function takeDrawing({ upload }) {
  /** @type {Artwork} */
  const { keys, size, picture } = await ask("drawing", { design: asRequest(), upload });
  const place = placeChoice({ ...PLACES, over: "Over its artwork" });
  const isWanted =
    project.view?.is_blank ||
    (await inquire("Use this drawing", (answer) => [
      make("div.taking", {}, make("img", { src: picture, alt: "The drawing" })),
      place.element,
      make(
        "div.row",
        {},
        button("Add its layers", () => answer(true), { className: "strong" }),
      ),
    ]));
  if (isWanted) edit({ type: "Artwork", keys, size, into: place.into });
}

/** Traces a photograph again whenever its corners or inks change, one request at a time. */
class Tracer {
  preview = make("img", { alt: "The tile as it is traced" });
  inks = make("input", { type: "number", min: 1, max: 12, ariaLabel: "Inks" });
  remark = make("p.remark", { role: "status" });
  /** @type {Promise<Artwork | null>} */
  latest = Promise.resolve(null);
  /** @type {number | null} */
  #inks = null;
  #turn = 0;

  /** @param {{design: object, upload: string, corners: import("./types.js").Point[]}} taking */
  constructor(taking) {
    this.taking = taking;
    this.inks.oninput = () => {
      if (!this.inks.validity.valid) return;
      this.#inks = Number(this.inks.value) || null;
      this.trace();
    };
  }

  trace() {
    const turn = ++this.#turn;
    this.preview.ariaBusy = "true";
    this.latest = this.latest.then(() => (turn === this.#turn ? this.#ask(turn) : null));
  }

  /** @param {number} turn */
  async #ask(turn) {
    try {
      /** @type {Artwork} */
      const artwork = await ask("trace", { ...this.taking, inks: this.#inks });
      this.preview.src = artwork.picture;
      const isAll = this.#inks && artwork.inks < this.#inks;
      this.remark.textContent = isAll ? `Only ${artwork.inks} inks can be told apart.` : "";
      if (!this.#inks && document.activeElement !== this.inks) this.inks.value = artwork.inks;
      return artwork;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.remark.textContent = error.message;
      return null;
    } finally {
      this.preview.ariaBusy = String(turn !== this.#turn);
    }
  }
}

/** @param {Upload} upload */
async function takePhotograph({ upload, copy }) {
  const asked = { design: asRequest(), upload };
  const tracer = new Tracer({ ...asked, corners: await ask("corners", asked) });
  const handles = cornerHandles((corners, _, isOver) => {
    tracer.taking.corners = corners;
    if (isOver) tracer.trace();
  }, 0.2);
  handles.show(tracer.taking.corners);
  tracer.trace();
  const photograph = make("img", {
    src: `upload/${upload}`,
    alt: "Your photograph",
    draggable: false,
  });
  const place = placeChoice(PLACES);

  /** @type {{keys: object} | "room" | null} */
  const taken = await inquire("Drag the four corners onto the tile", (answer) => {
    const trace = async () => {
      const artwork = await tracer.latest;
      if (artwork) answer(artwork);
    };
    const lay = () =>
      ask("copy", { ...tracer.taking, name: copy }).then(answer, (error) => {
        tracer.remark.textContent = error.message;
      });
    return [
      make("div.taking", {}, make("div", {}, photograph, handles.element), tracer.preview),
      place.element,
      make(
        "div.ways",
        {},
        button("Trace it", trace, { className: "strong" }),
        make(
          "label.tick",
          {},
          "Inks",
          tracer.inks,
          "It becomes layers that you can edit and recolour.",
        ),
        button("Lay it as it is", lay),
        make(
          "span",
          {},
          `This copies the straightened picture into the design's folder, as ${copy}.`,
        ),
        button("It shows my room", () => answer("room")),
        make("span", {}, "The floor is laid in it, and it is not saved."),
      ),
      tracer.remark,
    ];
  });
  if (taken === "room") usePhotograph(upload);
  else if (taken) edit({ type: "Artwork", keys: taken.keys, into: place.into });
}

/** @param {File} file @param {boolean} isOfRoom */
async function take(file, isOfRoom) {
  if (file.size > mostBytes) {
    return notify(
      `${file.name} is past the limit of ${mostBytes / 1e6} MB; give a smaller picture.`,
    );
  }
  await settled();
  if (!project.view || project.mistake) return notify("Mend the mistake in the source first.");
  /** @type {Upload} */
  const upload = await ask(
    `upload?${new URLSearchParams({ name: file.name, design: project.file })}`,
    file,
  );
  if (upload.kind === "drawing") await takeDrawing(upload);
  else if (isOfRoom) usePhotograph(upload.upload);
  else await takePhotograph(upload);
}

/** @param {boolean} isOfRoom */
function openOne(isOfRoom) {
  const input = make("input", { type: "file", accept: KINDS });
  input.onchange = () => take(input.files[0], isOfRoom).catch(complain);
  input.click();
}

/** @param {import("./types.js").Setup} setup */
export function startPictures(setup) {
  mostBytes = setup.upload_bytes;
  byId("add-picture").onclick = () => openOne(false);
  startScene(() => openOne(true));
  const showTarget = (/** @type {boolean} */ isShown) =>
    document.body.classList.toggle("is-dropping", isShown);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault(); // or the browser would leave the studio, to show the file
    showTarget(true);
  });
  addEventListener("dragleave", () => showTarget(false));
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    showTarget(false);
    if (!file) return;
    event.preventDefault();
    const isOfRoom = pref("show") === "photograph" && byId("laying").contains(event.target);
    byId("dialog").close();
    take(file, isOfRoom).catch(complain);
  });
}
