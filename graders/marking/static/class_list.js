// The list of the class, with what still blocks each final grade.

import { button, byId, counted, draw, element } from "./dom.js";
import { saveFields } from "./fields.js";
import { inTurn, read } from "./session.js";

const MOST_ROWS = 200;
const EVERYONE = { title: "Everyone", fits: () => true };
const BLOCKED = { title: "Waiting for the staff", fits: student => student.is_blocked };

let students = [];
let filter = EVERYONE;

export const classList = { onChoice: () => {} };

export function openList() {
  saveFields();
  students = null;
  byId("search").value = "";
  byId("students").replaceChildren();
  byId("list").showModal();
  inTurn(async () => {
    const list = await read("class");
    students = list.students;
    draw("notices", list.notices, () => list.notices.map(text => element("p", { class: "alert" }, text)));
    for (const student of students) student.who = [student.title, student.id, ...student.members.flatMap(Object.values)].join(" ");
    drawFilters();
    drawStudents();
  });
}

function filtersBy(part) {
  const values = [...new Set(students.flatMap(student => student[part]))].sort();
  return values.map(title => ({ title, need: title, fits: student => student[part].includes(title) }));
}

function drawFilters() {
  const groups = { "": [EVERYONE, BLOCKED], "Final grades still need": filtersBy("needs"), Flags: filtersBy("flags") };
  filter = Object.values(groups).flat().find(one => one.title === filter.title) ?? EVERYONE;
  const row = one => {
    const choose = event => {
      filter = one;
      for (const other of byId("filters").querySelectorAll("button")) other.ariaCurrent = other === event.currentTarget;
      drawStudents();
    };
    const content = [element("span", {}, one.title), element("span", { class: "muted" }, students.filter(one.fits).length)];
    return button(content, choose, { "aria-current": one === filter });
  };
  const sections = Object.entries(groups).filter(([, filters]) => filters.length);
  byId("filters").replaceChildren(...sections.map(([heading, filters]) => element("div", {}, heading && element("h3", {}, heading), filters.map(row))));
}

function drawStudents() {
  if (!students) return;
  const isWanted = searchFor(byId("search").value);  // from name_search.js
  const found = students.filter(student => filter.fits(student) && isWanted(student.who));
  const rest = found.length > MOST_ROWS ? `. These are the first ${MOST_ROWS}; search to find another.` : "";
  byId("found").textContent = counted(found.length, "student or group", "students and groups") + rest;
  byId("students").replaceChildren(...found.slice(0, MOST_ROWS).map(studentRow));
}

function studentRow(student) {
  const choose = () => {
    byId("list").close();
    classList.onChoice(student, filter);
  };
  const notes = [student.needs.length && `Needs ${student.needs.join(", ")}`, ...student.flags].filter(Boolean).join(" · ");
  const who = element("span", {}, element("bdi", {}, student.title), element("small", {}, notes));
  return element("li", {}, button([who, element("b", {}, student.grade ?? "–")], choose));
}

byId("close-list").onclick = () => byId("list").close();
byId("search").oninput = drawStudents;
byId("list").onkeydown = event => {
  if (event.key === "Enter" && event.target === byId("search")) {
    event.preventDefault();
    inTurn(() => byId("students").querySelector("button")?.click());  // in turn, since the list may be on its way
  }
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    event.preventDefault();
    const stops = [byId("search"), ...byId("students").querySelectorAll("button")];
    stops[Math.max(0, stops.indexOf(event.target)) + step]?.focus();
  }
};
