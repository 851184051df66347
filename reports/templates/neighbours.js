// After a sorted or filtered class page, Previous and Next follow that view. The address carries it, since some
// browsers give each file a storage of its own. The class page knows the rows, and passes on to the right one.
const view = new URLSearchParams(location.hash.slice(1));

function stepLink(rel, step, text) {
  const asked = new URLSearchParams(view);
  asked.set("from", location.pathname.split("/").at(-1));
  asked.set("step", step);
  return Object.assign(document.createElement("a"), { rel, textContent: text, href: `../index.html#${asked}` });
}

if (view.has("place")) {
  const place = Number(view.get("place"));
  const count = Number(view.get("of"));
  const parts = [Object.assign(document.createElement("span"), { textContent: `${place} of ${count} in your view` })];
  if (place > 1) parts.unshift(stepLink("prev", -1, "‹ Previous"));
  if (place < count) parts.push(stepLink("next", 1, "Next ›"));
  document.querySelector("#neighbours").replaceChildren(...parts);
}
