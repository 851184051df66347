// Puts the screen together, and moves between students and questions.

import { classList, openList } from "./class_list.js";
import { button, byId, draw, element, remark } from "./dom.js";
import { saveFields, unsavedField } from "./fields.js";
import { drawGrade } from "./grade.js";
import { editItem } from "./item_editor.js";
import { bindKeys, keepingKeys, pressed } from "./keys.js";
import { confirmMark, drawQuestion, keepComment, pressNumber, reuseComment } from "./question.js";
import { followNews, inTurn, isSameAnswer, session, visit } from "./session.js";
import { drawViewer, focusDocument, nextDocument, scrollDocument, viewer } from "./viewer.js";

let wantsGrade = false;  // in place of a question
const trail = [];  // the answers that were open before this one

const hasQuestion = () => Boolean(session.screen.question && session.screen.student.has_work);
const showsQuestion = () => hasQuestion() && !wantsGrade;

// Drawing

function drawScreen(screen, before) {
  document.body.ariaBusy = false;
  drawHeader(screen);
  drawParts(screen);
  draw("alerts", [screen.flags, screen.also_here, screen.question?.is_for_other_round, showsQuestion()], () => alerts(screen));
  byId("question").hidden = !showsQuestion();
  byId("grade").hidden = showsQuestion();
  if (screen.question) drawQuestion(screen);
  drawGrade(screen);
  drawViewer(screen);
  if (!isSameAnswer(before, screen)) byId("scrolled").scrollTop = 0;
  if (screen.isNews && screen !== before) tellNews(screen, before);
  keepPlace();
}

function drawHeader({ place, student, position, handed_in, questions, waiting }) {
  const counted = place.is_by_student ? questions : questions.filter(one => one.id === place.question);
  const marked = counted.reduce((sum, one) => sum + one.marked, 0);
  const all = handed_in * (counted.length || 1);
  byId("progress").max = all;
  byId("progress").value = counted.length ? marked : Math.max(0, all - waiting);
  byId("progress-text").textContent = `${byId("progress").value} of ${all} ${counted.length ? "marked" : "final"}`;
  byId("waiting").textContent = waiting ? `${waiting} waiting` : "";
  byId("mode").value = place.is_by_student ? "student" : "question";
  byId("hide").checked = place.is_hidden;
  byId("student").textContent = student.title;
  const members = student.members.length > 1 ? student.members.map(member => member.label).join(", ") : "";
  const about = [position && `${position} of ${handed_in}`, members || (student.id !== student.title && student.id)];
  byId("about").textContent = about.filter(Boolean).join(" · ");
}

function drawParts({ place, questions, student, grade }) {
  const current = showsQuestion() ? place.question : null;
  const tab = (id, title, points, onclick) =>
    button([title, points !== null && element("b", {}, points)], onclick, { id: `part-${id ?? ""}`, "aria-current": id === current });
  draw("parts", [current, questions, student.has_work, grade], () => [
    student.has_work && questions.map(({ id, points }) => tab(id, id, points, () => go({ question: id }, "stay", false))),
    tab(null, "Grade", grade.waiting.length ? null : grade.value, () => showGrade(true)),
  ]);
}

function alerts({ flags, also_here, question }) {
  const alert = (...content) => element("div", { class: "alert heading" }, content);
  const ids = [...new Set(flags.map(flag => flag.id))].join(", ");
  return [
    also_here.length > 0 && alert(element("span", {}, element("strong", {}, also_here.join(", ")), " also has this open.")),
    showsQuestion() && ids && alert(element("strong", {}, ids), button("Look", () => showGrade(true), { class: "quiet" })),
    showsQuestion() && question.is_for_other_round && alert("This mark was given for another round's work.", button("Confirm", confirmMark, { class: "quiet" })),
  ];
}

function tellNews(screen, before) {
  if (before.place.student !== screen.place.student) return;
  const changed = Object.keys(screen.fields).find(item => before.fields[item]?.version !== screen.fields[item].version);
  if (before.basis !== screen.basis) remark("The work, the group or the points have just changed.");
  else if (changed) remark(`${screen.fields[changed].by} has just changed ${changed}.`);
}

function drawSaved() {
  const field = unsavedField();
  const isStuck = (session.isCutOff && (field || session.tasks)) || field?.error.textContent;
  const state = isStuck ? "unsaved" : field || session.tasks ? "saving" : "saved";
  byId("saved").dataset.state = state;
  byId("saved").textContent = { unsaved: "Not saved", saving: "Saving…", saved: "✓ All saved" }[state];
}

// Moving

// Saves what was typed first, and stays if that fails or meets a conflict.
function go(changes, move = "stay", grade = wantsGrade) {
  const { interruptions } = session;
  saveFields();
  byId("panel").focus({ preventScroll: true });
  return keepingKeys(() => inTurn(async () => {
    const field = unsavedField();
    if (field) {
      showGrade(byId("grade").contains(field.input));
      field.input.focus();
    }
    if (field || interruptions !== session.interruptions) return false;
    const { student, question } = session.place;
    const before = session.screen;
    wantsGrade = grade;
    await visit(changes, move);
    const hasMoved = !isSameAnswer(before, session.screen);
    if (hasMoved && changes !== trail.at(-1)) trail.push({ student, question });
    else if (changes === trail.at(-1)) trail.pop();
    return hasMoved || move === "stay";
  }));
}

function showGrade(isWanted) {
  wantsGrade = isWanted;
  byId("panel").focus({ preventScroll: true });
  drawScreen(session.screen, session.screen);
}

function nextQuestion(step) {
  const ids = session.screen.questions.map(one => one.id);
  if (hasQuestion()) go({ question: ids.at((ids.indexOf(session.place.question) + (wantsGrade ? 0 : step)) % ids.length) }, "stay", false);
}

const nextUnmarked = () => go({}, "unmarked", false);

// The address keeps the place for a reload. The browser keeps the settings, so that hidden names stay hidden.
function keepPlace() {
  const { student, question, is_hidden, is_by_student } = session.place;
  const hash = `#${new URLSearchParams({ student, question })}`;
  if (location.hash !== hash) history.replaceState(null, "", hash);
  localStorage.setItem("bellmark-marking", JSON.stringify({ is_hidden, is_by_student }));
}

function keptPlace() {
  const address = new URLSearchParams(location.hash.slice(1));
  const settings = JSON.parse(localStorage.getItem("bellmark-marking"));
  if ("hideNames" in document.documentElement.dataset) return { ...settings, ...Object.fromEntries(address), is_hidden: true };
  return { ...settings, ...Object.fromEntries(address) };
}

// Wiring

const onQuestion = action => event => showsQuestion() && action(event);
const backwards = event => (event.shiftKey ? -1 : 1);

function focusOn(id) {
  byId(id).focus();
  if (byId(id).tagName === "INPUT") byId(id).select();
}

bindKeys([
  ["1 to 9", "Give or take back a rubric item", [..."123456789"], onQuestion(event => pressNumber(Number(event.key)))],
  ["0", "None of the items", ["0"], onQuestion(() => pressNumber(0))],
  ["⇧1 to ⇧9", "Add or take out a reusable comment", event => event.shiftKey && /^Digit[1-9]$/.test(event.code), onQuestion(event => reuseComment(Number(event.code.at(-1))))],
  ["N", "Next unmarked", ["n"], nextUnmarked],
  ["Ctrl+Enter", "The same, also while typing", event => event.key === "Enter" && (event.ctrlKey || event.metaKey), nextUnmarked],
  ["B", "Back to where you were", ["b"], () => trail.length && go(trail.at(-1))],
  ["← →", "Previous or next student", ["ArrowLeft", "ArrowRight"], event => go({}, event.key === "ArrowLeft" ? "previous" : "next")],
  ["Q", "Next question; with Shift, the one before", ["q"], event => nextQuestion(backwards(event))],
  ["C", "Write a comment", ["c"], () => focusOn(showsQuestion() ? "answer-comment" : "comment")],
  ["R", "Keep the comment for reuse", ["r"], onQuestion(keepComment)],
  ["P", "Type the points", ["p"], onQuestion(() => focusOn("points"))],
  ["Esc", "Leave a field", ["Escape"], () => byId("panel").focus({ preventScroll: true })],
  ["A", "Add a rubric item", ["a"], onQuestion(() => editItem())],
  ["G", "The grade: flags, extension, overrides and members", ["g"], () => showGrade(!wantsGrade)],
  ["D", "Next document; with Shift, the one before", ["d"], event => nextDocument(backwards(event))],
  ["J K", "Down or up in the document", ["j", "k"], event => scrollDocument(event.key.toLowerCase() === "j" ? 1 : -1)],
  ["F", "Give the keys to the document", ["f"], focusDocument],
  ["L", "The class, and what blocks final grades", ["l", "/"], openList],
  ["M", "Mark by question, or by student", ["m"], () => go({ is_by_student: !session.place.is_by_student })],
  ["H", "Hide or show names", ["h"], () => go({ is_hidden: !session.place.is_hidden })],
  ["?", "These keys", ["?"], () => byId("help").showModal()],
]);

byId("unmarked").onclick = nextUnmarked;
byId("previous").onclick = () => go({}, "previous");
byId("next").onclick = () => go({}, "next");
byId("mode").onchange = event => go({ is_by_student: event.target.value === "student" });
byId("hide").onchange = event => go({ is_hidden: event.target.checked });
byId("open-list").onclick = openList;
byId("open-help").onclick = () => byId("help").showModal();
byId("add-item").onclick = () => editItem();
byId("keep-comment").onclick = keepComment;
byId("marker").oninput = event => {
  session.place.marker = event.target.value;
  sessionStorage.setItem("bellmark-marker", event.target.value);
};
classList.onChoice = (student, filter) => {
  // Under a filter, the list leads to where that is put right.
  const question = session.screen.questions.find(({ id }) => filter.need === `a mark for ${id}`);
  go({ student: student.key, question: question?.id ?? session.place.question }, "stay", Boolean(filter.need) && !question);
};
viewer.onKey = pressed;
session.onScreen = drawScreen;
session.onIdle = drawSaved;
addEventListener("beforeunload", event => {
  saveFields();
  if (session.tasks || unsavedField()) event.preventDefault();
});

byId("marker").value = sessionStorage.getItem("bellmark-marker") ?? byId("marker").value;
session.place.marker = byId("marker").value;
inTurn(() => visit(keptPlace()));
followNews();
