// A table that is too wide for the screen becomes a list of its rows, so that no column is out of sight.
function fitTables() {
  for (const table of document.querySelectorAll(".scroll:not(.pinned) > table, .handout table")) {
    table.classList.remove("stacked");
    const room = table.parentElement.clientWidth;
    if (!table.tHead || !room || table.offsetWidth <= room + 1) continue;
    const headings = [...table.tHead.rows[0].cells].map(cell => cell.textContent);
    for (const cell of table.querySelectorAll("tbody :is(th, td)")) cell.dataset.heading = headings[cell.cellIndex];
    table.classList.add("stacked");
  }
}
addEventListener("resize", fitTables);
addEventListener("toggle", fitTables, true);
fitTables();
