// A question's part of the panel: its rubric, its points and its comment.

import { button, byId, draw, element, remark, signed } from "./dom.js";
import { Field } from "./fields.js";
import { editItem } from "./item_editor.js";
import { ifStillMeant, save, session } from "./session.js";

const KEYED = 9;  // how many items and comments have a number key

const comment = new Field(byId("answer-comment"));
// Points that are typed beside ticked items adjust them.
const points = new Field(byId("points"), {
  extras: () => (byId("points").value.trim() ? { ticks: session.screen.question.ticks } : {}),
});
comment.input.addEventListener("input", () => drawComments(session.screen.question));

export function drawQuestion(screen) {
  const question = screen.question;
  byId("question-text").textContent = question.text;
  byId("model").hidden = !question.model_answer;
  byId("model-answer").textContent = question.model_answer;
  byId("most").textContent = `/ ${question.most}`;
  byId("start").textContent = question.items.length ? `counts ${question.start ? "down from full marks" : "up from 0"}` : "";
  points.fill(screen, question.id);
  comment.fill(screen, `${question.id}-comment`);
  draw("rubric", question, () => rubricRows(question));
  drawComments(question);
}

function choice(id, key, isOn, onclick, ...content) {
  const attributes = { id, class: "choice", "aria-pressed": isOn, onclick };
  return element("button", attributes, element("kbd", {}, key), content);
}

function worth(points) {
  return element("b", { class: points < 0 ? "deduction" : undefined }, points ? signed(points) : "0");
}

function rubricRows({ items, ticks, adjustment, start }) {
  const rows = items.map((item, index) => element("li", {},
    choice(`item-${item.id}`, index < KEYED ? index + 1 : "·", Boolean(ticks?.includes(item.id)), () => toggle(item.id),
      worth(item.points), element("span", {}, item.text)),
    button("Edit", () => editItem(item), { id: `edit-${item.id}`, class: "quiet", "aria-label": `Edit: ${item.text}` }),
  ));
  const none = element("span", { class: "muted" }, start ? "None of these: full marks" : items.length ? "None of these" : "No points");
  rows.push(element("li", {}, choice("no-item", "0", ticks?.length === 0, toggleNone, worth(0), none)));
  if (adjustment) {
    const remove = () => ifStillMeant(() => saveTicks(session.screen.question.ticks, 0));
    rows.push(element("li", {},
      choice("adjustment", "±", true, remove, worth(adjustment), element("span", {}, "Your adjustment. Click to remove it")),
    ));
  }
  return rows;
}

// `ticks` is null for no mark, and empty for a mark without any item.
function saveTicks(ticks, adjustment) {
  const { question, fields } = session.screen;
  const ticked = question.items.filter(item => ticks?.includes(item.id)).map(item => `✓ ${item.text}`);
  const mine = ticks?.length === 0 ? "None of the items" : ticked.join("\n");
  if (points.error.textContent) points.takeBack();
  // Points that are being typed meanwhile follow this entry, and do not conflict with it.
  const onSaved = screen => (points.shown.version = screen.fields[question.id].version);
  return save("value", { item: question.id, version: fields[question.id].version, ticks, adjustment }, mine, { onSaved });
}

function toggle(id) {
  return ifStillMeant(() => tick(id));
}

function tick(id) {
  const { ticks, adjustment } = session.screen.question;
  const changed = ticks?.includes(id) ? ticks.filter(other => other !== id) : [...(ticks ?? []), id];
  return saveTicks(changed.length ? changed : null, adjustment);
}

function toggleNone() {
  return ifStillMeant(() => saveTicks(session.screen.question.ticks?.length === 0 ? null : [], 0));
}

export function pressNumber(number) {
  if (number === 0) return toggleNone();
  return ifStillMeant(() => {
    const item = session.screen.question.items[number - 1];
    return item && tick(item.id);
  });
}

export function confirmMark() {
  return ifStillMeant(() => {
    const { question, fields } = session.screen;
    const { text, version } = fields[question.id];
    return save("value", { item: question.id, version, text, ticks: question.ticks }, text);
  });
}

function drawComments({ comments }) {
  const used = comments.map(text => comment.input.value.includes(text));
  const typed = comment.input.value.trim();
  byId("keep-comment").disabled = !typed || comments.includes(typed);
  draw("comments", [comments, used], () => comments.map((text, index) => element("li", {},
    choice(`reuse-${index}`, index < KEYED ? `⇧${index + 1}` : "·", used[index], () => reuseComment(index + 1), element("span", {}, text)),
    button("Forget", () => ifStillMeant(() => save("comment", { text, is_removal: true })), { class: "quiet", "aria-label": `Forget: ${text}` }),
  )));
}

// Adds a reusable comment to the answer's, or takes it out again.
export function reuseComment(number) {
  const text = session.screen.question.comments[number - 1];
  if (!text) return;
  const typed = comment.input.value;
  const parts = typed.includes(text) ? typed.split(text) : [typed, text];
  comment.input.value = parts.map(part => part.trim()).filter(Boolean).join("\n");
  comment.edited();
  comment.save();
  drawComments(session.screen.question);
}

export function keepComment() {
  const text = comment.input.value;
  if (!text.trim()) return;
  ifStillMeant(async () => (await save("comment", { text })) && remark("Kept for reuse."));
}
