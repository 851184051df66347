const table = document.querySelector("#submissions"), body = table.tBodies[0], headers = [...table.tHead.rows[0].cells];
const rows = [...body.rows, ...(document.querySelector("#rest")?.content.children ?? [])];
const collator = new Intl.Collator(undefined, { numeric: true });

headers.forEach((header, column) => {
  header.firstElementChild.onclick = () => {
    const direction = header.ariaSort === "ascending" ? -1 : 1, isNumber = header.classList.contains("number");
    headers.forEach(other => other.removeAttribute("aria-sort"));
    header.ariaSort = direction > 0 ? "ascending" : "descending";
    const keyed = rows.map(row => [row.cells[column].dataset.value ?? row.cells[column].textContent, row]);
    keyed.sort(([a], [b]) => direction * (isNumber ? a - b : collator.compare(a, b)));
    keyed.forEach(([, row], index) => rows[index] = row);
    show();
  };
});

// Laying out thousands of rows takes seconds, so the rest wait behind a button.
const search = document.querySelector("#search"), more = document.querySelector("#more");
let most = 300;

function show() {
  const wanted = search.value.trim().toLowerCase();
  const matches = rows.filter(row => !wanted || row.textContent.toLowerCase().includes(wanted));
  body.replaceChildren(...matches.slice(0, most));
  more.hidden = matches.length <= most;
  more.textContent = `Show all ${matches.length}`;
}

search.oninput = show;
more.onclick = onbeforeprint = () => { most = Infinity; show(); };
show();
