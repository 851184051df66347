// The keyboard. Keys that are pressed while the next student loads are kept for that student.

import { byId, element } from "./dom.js";
import { session } from "./session.js";

let bindings = [];
let kept = null;  // null unless a move is under way

// Each binding is [how to show it, what it does, the keys' names or a test, the action].
export function bindKeys(all) {
  bindings = all;
  byId("keys").append(...all.flatMap(([shown, meaning]) => [
    element("dt", {}, shown.split(" ").flatMap(key => [key === "to" ? key : element("kbd", {}, key), " "])),
    element("dd", {}, meaning),
  ]));
  addEventListener("keydown", pressed);
  addEventListener("beforeinput", keepText);
}

// Text can come without a key, as from dictation or a picker of symbols. The browser would put it where the caret
// last was, which during a move is the comment for the student before.
function keepText(event) {
  if (!kept || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  if (event.data && !session.isCutOff) kept.push(event);
  byId("panel").focus({ preventScroll: true });
}

const isTyping = target => target.matches?.("textarea, select, input:not([type=checkbox])");

function bindingFor(event) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  return bindings.find(([, , fits]) => (Array.isArray(fits) ? fits.includes(key) : fits(event)));
}

export function pressed(event) {
  if (!session.screen || event.isComposing || document.querySelector("dialog[open]")) return;
  const isCommand = event.ctrlKey || event.metaKey || event.altKey;
  if (isCommand && event.key !== "Enter") return;
  if (kept) {
    if (event.key.length > 1 && !/^(Escape|Enter|Arrow)/.test(event.key)) return;
    event.preventDefault();
    if (!event.repeat && !session.isCutOff) kept.push(event);
    return;
  }
  if (isTyping(document.activeElement) && !isCommand && event.key !== "Escape") return;
  const binding = bindingFor(event);
  if (!binding) return;
  event.preventDefault();
  const mayRepeat = /^([jk]|Arrow.*)$/.test(event.key);
  if (mayRepeat || !event.repeat) binding[3](event);
}

// `move` resolves to whether the marker arrived. If not, the keys were meant for someone else, and are dropped.
export async function keepingKeys(move) {
  kept = [];
  const hasArrived = (await move()) === true;
  const keys = kept ?? [];
  kept = null;
  for (const event of hasArrived ? keys : []) replay(event);
}

function replay(event) {
  const target = document.activeElement;
  const isNewLine = event.key === "Enter" && !event.ctrlKey && !event.metaKey && target.tagName === "TEXTAREA";
  if (!kept && isTyping(target) && (event.data || event.key.length === 1 || isNewLine)) {
    target.setRangeText?.(isNewLine ? "\n" : (event.data ?? event.key), target.selectionStart, target.selectionEnd, "end");
    target.dispatchEvent(new Event("input"));
  } else if (event.data) {
    kept?.push(event);
  } else {
    const { key, code, shiftKey, ctrlKey, metaKey } = event;
    target.dispatchEvent(new KeyboardEvent("keydown", { key, code, shiftKey, ctrlKey, metaKey, bubbles: true }));
  }
}
