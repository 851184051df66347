const find = selector => document.querySelector(selector);
const table = find("#submissions"), body = table.tBodies[0], headers = [...table.tHead.rows[0].cells];
const box = table.parentElement, more = find("#more");
const filters = { search: find("#search"), flag: find("#flag"), grade: find("#grade-state") };
const rows = [...body.rows, ...(find("#rest")?.content.children ?? [])];
const collator = new Intl.Collator(undefined, { numeric: true });
const FIRST_ROWS = 300; // laying out thousands takes seconds, so the rest wait behind a button

// The view is kept for as long as the tab is open, so that Back and the links to this page return to it.
const view = { search: "", flag: "", grade: "", column: -1, direction: 1, all: false, top: 0, left: 0 };
const unlessStorageIsBlocked = action => { try { action(); } catch {} };
const save = () => unlessStorageIsBlocked(() => sessionStorage.setItem(location.pathname, JSON.stringify(view)));

function matches(row, isWanted) {
  const flags = row.dataset.flags.split(" ");
  if (view.flag && !(view.flag === "*" ? row.dataset.flags : flags.includes(view.flag))) return false;
  if (view.grade && row.dataset.grade !== view.grade) return false;
  return isWanted(row.dataset.who);
}

function sorted(some) {
  const header = headers[view.column];
  headers.forEach(other => other.removeAttribute("aria-sort"));
  if (!header) return some;
  header.setAttribute("aria-sort", view.direction > 0 ? "ascending" : "descending");
  const compare = header.classList.contains("number") ? (a, b) => a - b : collator.compare;
  const keyed = some.map(row => [row.cells[view.column].dataset.value ?? row.cells[view.column].textContent, row]);
  return keyed.sort(([a], [b]) => view.direction * compare(a, b)).map(([, row]) => row);
}

const staffLinks = row => row.querySelectorAll('a[href^="staff/"]');
const staffPage = row => staffLinks(row)[0].getAttribute("href").split("#")[0];

// With the view, unless it is the class's own order. See neighbours.js.
function staffAddress(row, index, count) {
  const { search, flag, grade, column, direction } = view;
  if (!search && !flag && !grade && column < 0) return staffPage(row);
  return `${staffPage(row)}#${new URLSearchParams({ search, flag, grade, column, direction, place: index + 1, of: count })}`;
}

function rowsInView() {
  const isWanted = searchFor(view.search);
  return sorted(rows.filter(row => matches(row, isWanted)));
}

// For Previous and Next on a staff page. The student whom it shows may have left the view since, as by being marked.
function passOn(asked) {
  for (const name of Object.keys(filters)) view[name] = asked.get(name) ?? "";
  for (const name of ["column", "direction"]) view[name] = Number(asked.get(name));
  save();
  const found = rowsInView();
  const isFound = new Set(found);
  const all = asked.get("step") > 0 ? sorted(rows) : [...sorted(rows)].reverse();
  const from = all.findIndex(row => staffPage(row) === `staff/${asked.get("from")}`);
  const next = all.slice(from + 1).find(row => isFound.has(row));
  if (next) location.replace(staffAddress(next, found.indexOf(next), found.length));
  else location.replace("#submissions");
}

function show() {
  const found = rowsInView();
  body.replaceChildren(...(view.all ? found : found.slice(0, FIRST_ROWS)));
  [...body.rows].forEach((row, index) => {
    const address = staffAddress(row, index, found.length);
    for (const link of staffLinks(row)) link.href = address;
  });
  more.hidden = body.rows.length === found.length;
  more.textContent = `Show all ${found.length}`;
  find("#count").textContent = `${found.length} of ${rows.length}`;
}

function change(values) {
  Object.assign(view, values);
  save();
  show();
}

headers.forEach((header, column) => {
  header.firstElementChild.onclick = () => change({ column, direction: column === view.column ? -view.direction : 1 });
});
more.onclick = onbeforeprint = () => change({ all: true });
box.onscroll = () => { Object.assign(view, { top: box.scrollTop, left: box.scrollLeft }); save(); };

unlessStorageIsBlocked(() => Object.assign(view, JSON.parse(sessionStorage.getItem(location.pathname))));
const asked = new URLSearchParams(location.hash.slice(1));
if (asked.has("step")) passOn(asked);
for (const [name, control] of Object.entries(filters)) {
  control.value = view[name];
  if (control.selectedIndex < 0) control.value = view[name] = ""; // nobody has that flag any more
  control.oninput = () => change({ [name]: control.value });
}
show();
box.scrollTo(view.left, view.top);
