// The dialog that opens a starter, a draft or a file.

import { dateOf, desk, open, resume, start } from "./desk.js";
import { button, inquire, make } from "./dom.js";
import { offeredDrafts, shelve } from "./drafts.js";
import { complain } from "./notices.js";
import { settled } from "./project.js";
import { ask } from "./server.js";

/** @param {string} name @param {string} text @param {() => void} onclick */
function starterButton(name, text, onclick) {
  const picture = make("img", { alt: "" });
  ask("view", { text }).then(({ view }) => {
    picture.src = view.floor_picture;
  }, complain);
  return make("button", { onclick }, picture, name);
}

/** @param {import("./drafts.js").Draft} draft @param {() => void} onclick */
function draftRow(draft, onclick) {
  const label = `${draft.file.name || `New design, ${draft.title}`} · unsaved`;
  const date = make("span.quiet", {}, dateOf(draft));
  const row = make("li.row", {}, button(label, onclick), date);
  if (draft.id === desk.id) {
    date.append(", open here");
    return row;
  }
  const markDiscarded = () => {
    date.textContent = "Discarded. Open it now to keep it after all.";
    discard.ariaDisabled = "true";
  };
  const discard = button("Discard", () => shelve(draft).then(markDiscarded, complain), {
    ariaLabel: `Discard ${label}`,
  });
  row.append(discard);
  return row;
}

/** @param {Record<string, string>} starters */
export async function choose(starters) {
  await settled();
  /** @type {[string[], import("./drafts.js").Draft[]]} */
  const [names, drafts] = await Promise.all([ask("files"), offeredDrafts()]);
  /** @type {(() => unknown) | null} */
  const chosen = await inquire("Start from…", (answer) => {
    const fresh = Object.entries(starters).map(([name, text]) =>
      starterButton(name, text, () => answer(() => start(name))),
    );
    const unsaved = drafts.map((draft) =>
      draftRow(draft, () => answer(() => draft.id === desk.id || resume(draft))),
    );
    const files = names.map((name) => button(name, () => answer(() => open(name))));
    const none = make("p.quiet", {}, "There are no designs here yet.");
    const unsavedPart = [make("h2", {}, "Unsaved work"), make("ul.drafts", {}, ...unsaved)];
    return [
      make("div.starters", {}, ...fresh),
      ...(unsaved.length ? unsavedPart : []),
      make("h2", {}, "In this folder"),
      make("div.row", {}, ...(files.length ? files : [none])),
    ];
  });
  await chosen?.();
}
