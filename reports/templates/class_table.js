const find = selector => document.querySelector(selector);
const table = find("#submissions"), body = table.tBodies[0], headers = [...table.tHead.rows[0].cells];
const box = table.parentElement, more = find("#more");
const filters = { search: find("#search"), flag: find("#flag"), grade: find("#grade-state") };
const rows = [...body.rows, ...(find("#rest")?.content.children ?? [])];
const collator = new Intl.Collator(undefined, { numeric: true });
const FIRST_ROWS = 300; // laying out thousands takes seconds, so the rest wait behind a button

// Letters that Unicode does not split into a plain letter and an accent.
const PLAIN = { ø: "o", æ: "ae", œ: "oe", ß: "ss", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", ħ: "h" };
const folded = text => text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").replace(/./gu, c => PLAIN[c] ?? c);
// Each character is a word of its own in scripts that are written without spaces.
const wordsOf = text => folded(text).match(/\d+|[\p{sc=Latn}\p{sc=Cyrl}\p{sc=Grek}]+|\p{L}/gu) ?? [];
const wordsByRow = new Map();

function wordsIn(row) {
  const who = row.dataset.who;
  if (!wordsByRow.has(row)) wordsByRow.set(row, wordsOf(`${who} ${who.replace(/['’-]/g, "")}`));
  return wordsByRow.get(row);
}

// The view is kept for as long as the tab is open, so that Back and the links to this page return to it.
const view = { search: "", flag: "", grade: "", column: -1, direction: 1, all: false, top: 0, left: 0 };
const unlessStorageIsBlocked = action => { try { action(); } catch {} };
const save = () => unlessStorageIsBlocked(() => sessionStorage.setItem(location.pathname, JSON.stringify(view)));

function matches(row, wanted) {
  const flags = row.dataset.flags.split(" ");
  if (view.flag && !(view.flag === "*" ? row.dataset.flags : flags.includes(view.flag))) return false;
  if (view.grade && row.dataset.grade !== view.grade) return false;
  return wanted.every(start => wordsIn(row).some(word => word.startsWith(start)));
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

function show() {
  const wanted = wordsOf(view.search);
  const found = sorted(rows.filter(row => matches(row, wanted)));
  body.replaceChildren(...(view.all ? found : found.slice(0, FIRST_ROWS)));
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
for (const [name, control] of Object.entries(filters)) {
  control.value = view[name];
  if (control.selectedIndex < 0) control.value = view[name] = ""; // nobody has that flag any more
  control.oninput = () => change({ [name]: control.value });
}
show();
box.scrollTo(view.left, view.top);
