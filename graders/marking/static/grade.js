// The panel's part for the grade as a whole: flags, times, overrides, members and the history.

import { ask, button, byId, counted, draw, element, remark } from "./dom.js";
import { Field } from "./fields.js";
import { ifStillMeant, save } from "./session.js";

const fields = new Map(["comment", "due", "submitted"].map(item => [item, new Field(byId(item))]));

export function drawGrade(screen) {
  const { grade, checks, student, flags, choices, history } = screen;
  const isHidden = screen.place.is_hidden;
  draw("summary", [grade, checks], () => summary(grade, checks));
  draw("flags", [student, flags, choices, isHidden], () => flagCards(screen));
  draw("overrides", checks.map(check => check.id), () => [...checks.map(check => check.id), "final"].map(overrideRow));
  for (const check of checks) describeRow(check.id, check.mistakes.join("; "), `${check.points} / ${check.most}`, check.status);
  describeRow("final", "", `of ${grade.scale}`, "muted");
  for (const [item, field] of fields) {
    if (field.input.isConnected) field.fill(screen, item);
  }
  byId("due").placeholder = screen.times.due || "YYYY-MM-DD HH:MM";
  byId("submitted").placeholder = screen.times.submitted || "YYYY-MM-DD HH:MM";
  byId("submitted").disabled = !student.has_work;
  byId("members").hidden = isHidden || !student.has_work;
  draw("members-form", [student, choices], () => membersForm(student, choices));
  draw("history", history, () => (history.length ? history.map(historyRow) : element("li", { class: "muted" }, "Nothing yet.")));
}

function summary(grade, checks) {
  const marked = grade.written.reduce((sum, answer) => sum + (answer.points ?? 0), 0);
  const most = list => Number(list.reduce((sum, one) => sum + (one.max_points ?? one.most), 0).toFixed(6));
  const parts = [
    checks.length && `Automatic ${grade.automatic} / ${most(checks)}`,
    grade.written.length && `written ${Number(marked.toFixed(6))} / ${most(grade.written)}`,
    grade.days_late && `${counted(grade.days_late, "day", "days")} late, −${grade.penalty}%`,
    grade.set_by_staff && "set by the staff",
  ];
  const verdict = grade.waiting.length ? " so far" : grade.passed === null ? "" : grade.passed ? ", passed" : ", not passed";
  return [
    element("p", {}, element("span", { class: "total" }, grade.value), ` / ${grade.scale}${verdict}`),
    element("p", { class: "muted" }, parts.filter(Boolean).join(" · ")),
    grade.waiting.length > 0 && element("p", {}, `It still needs ${grade.waiting.join(", ")}.`),
  ];
}

function overrideRow(id) {
  const item = `override-${id}`;
  const input = element("input", { id: item, inputmode: "decimal", autocomplete: "off", placeholder: "–" });
  const reason = element("input", { id: `${item}-reason`, class: "reason", placeholder: "Why?", "aria-label": `Reason for ${item}` });
  const error = element("p", { class: "error" });
  fields.set(item, new Field(input, { error, reason }));
  const label = element("label", { for: item }, id === "final" ? "The final grade" : id, element("small", { id: `${item}-note` }));
  return element("div", { class: "override" }, label, element("span", { id: `${item}-worth` }), input, reason, error);
}

function describeRow(id, note, worth, status) {
  byId(`override-${id}-note`).textContent = note;
  byId(`override-${id}-worth`).textContent = worth;
  byId(`override-${id}-worth`).className = status === "error" ? "failed" : status;
}

const answer = (name, text) => ifStillMeant(() => save(name, { text }));

function flagCards(screen) {
  const ids = [...new Set(screen.flags.map(flag => flag.id))];
  return ids.map(id => element("div", { class: "alert" },
    element("strong", {}, id),
    screen.flags.filter(flag => flag.id === id).map(flag => element("p", {}, flag.evidence)),
    screen.place.is_hidden && element("p", { class: "muted" }, "Show names to read more."),
    remedy(id, screen),
  ));
}

function remedy(flag, { choices, student, place }) {
  const row = (...content) => element("div", { class: "buttons" }, content);
  if (flag === "entries-held") {
    const held = choices.held.map(({ item, value }) => element("p", {}, `${item} = ${value || "–"}`));
    return [
      place.is_hidden && held,
      row(button("Keep them", () => answer("earlier", "keep")), button("Discard them", () => answer("earlier", "discard"))),
    ];
  }
  if (place.is_hidden || !student.has_work) return null;
  if (flag === "members-unconfirmed") {
    const list = () => {
      byId("members").open = true;
      byId("member-ids").focus();
    };
    return row(choices.in_doubt.length > 0 && button("They are all members", () => answer("members", "all")), button("List the members", list));
  }
  if (flag === "two-hand-ins") return row(button("Set this hand-in aside", setAside));
  if (flag !== choices.file_flag || !choices.files.length) return null;
  const files = element("select", { id: "files", "aria-label": "The file to grade" }, choices.files.map(path => element("option", { value: path }, path)));
  const grade = () => {
    remark("Grading that file. It can take a minute.");
    answer("file", files.value);
  };
  return row(files, button("Grade this file", grade));
}

async function setAside() {
  const warning = element("p", {}, "The other hand-in then counts. `grade --only ID` brings this one back.");
  if ((await ask("Set this hand-in aside?", warning, ["Cancel", "Set aside"])) === "Set aside") answer("set-aside", "");
}

function membersForm(student, choices) {
  const ids = student.members.map(member => member.id).join(", ");
  const input = element("input", { id: "member-ids", value: ids, "aria-label": "Ids, emails or names, with commas between them" });
  const onsubmit = event => {
    event.preventDefault();
    answer("members", input.value);
  };
  return element("form", { onsubmit },
    element("p", {}, student.members.map(member => member.label).join(", ") || "Nobody is known."),
    choices.in_doubt.length > 0 && element("p", {}, `In doubt: ${choices.in_doubt.join(", ")}`),
    input,
    element("p", { class: "muted" }, "Ids, emails or names, with commas between them."),
    element("div", { class: "buttons" },
      element("button", {}, "These, and nobody else"),
      choices.are_members_confirmed && button("Withdraw the confirmation", () => answer("members", "-")),
    ),
  );
}

function historyRow({ item, value, reason, by, at }) {
  return element("li", {},
    element("strong", {}, item), `: ${value || "cleared"}`, reason && ` (${reason}) `, element("small", {}, ` ${by}, ${at}`),
  );
}
