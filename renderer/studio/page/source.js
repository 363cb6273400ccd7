// The design's source and the text floor, in step with the pictures both ways.

import { button, byId, make, notify, redraw } from "./dom.js";
import { openPanel } from "./panels.js";
import { onChange, project, retype } from "./project.js";

const PAUSE_MS = 1000; // typing after this long is a new step to undo

/** @param {number} line */
function goTo(line) {
  /** @type {HTMLTextAreaElement} */
  const source = byId("source");
  openPanel("source");
  const lines = source.value.split("\n");
  const start = lines.slice(0, line - 1).join("\n").length + (line > 1 ? 1 : 0);
  source.focus();
  source.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  source.scrollTop = (source.scrollHeight * (line - 5)) / lines.length;
}

function showMistake() {
  const { mistake, view } = project;
  const place = mistake?.line
    ? `Line ${mistake.line}${mistake.column ? `, column ${mistake.column}` : ""}: `
    : "";
  const key = mistake?.key ? `${mistake.key}: ` : "";
  const words = mistake ? place + key + mistake.cause : "";
  const wasShown = byId("source").ariaInvalid === "true";
  const remark = words || (view?.warnings.join(" ") ?? "");
  if (remark === byId("mistake").textContent && wasShown === Boolean(mistake)) return;
  byId("mistake").textContent = remark;
  byId("source").ariaInvalid = String(Boolean(mistake));
  // A mistake that comes with a file must be seen even when the source is out of view.
  if (mistake && document.activeElement !== byId("source"))
    notify(
      place + mistake.cause,
      button("Show", () => goTo(mistake.line ?? 1)),
    );
  else if (wasShown && byId("notice").textContent.endsWith("Show")) notify("");
}

export function startSource() {
  /** @type {HTMLTextAreaElement} */
  const source = byId("source");
  let [gesture, typedAt] = [{}, 0];
  source.oninput = (event) => {
    if (event.timeStamp - typedAt > PAUSE_MS) gesture = {};
    typedAt = event.timeStamp;
    retype({ text: source.value, isPattern: project.isPattern }, gesture);
  };
  source.onscroll = () => {
    byId("lines").scrollTop = source.scrollTop;
  };
  onChange(() => {
    const { text, mistake, view } = project;
    if (source.value !== text) {
      const { scrollTop, selectionStart } = source;
      Object.assign(source, {
        value: text,
        selectionStart,
        selectionEnd: selectionStart,
        scrollTop,
      });
    }
    const [count, wrong] = [text.split("\n").length, mistake?.line];
    redraw("lines", [count, wrong], () => {
      const numbers = Array.from({ length: count }, (_, index) => `${index + 1}\n`);
      if (!wrong) return [numbers.join("")];
      return [
        numbers.slice(0, wrong - 1).join(""),
        make("mark", {}, numbers[wrong - 1] ?? ""),
        numbers.slice(wrong).join(""),
      ];
    });
    redraw("floor-text", view?.floor_text, () => [view?.floor_text ?? ""]);
    showMistake();
  });
}
