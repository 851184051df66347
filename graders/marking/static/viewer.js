// The side that shows what was handed in.

import { button, byId, draw, element } from "./dom.js";
import { session } from "./session.js";

const SCROLL_SHARE = 0.6;  // of the frame's height, for each key

let chosen = {};  // the next student opens at the same kind of document
let shown = null;
let pdfPage = 1;

export const viewer = { onKey: () => {} };

export function drawViewer(screen) {
  const { documents } = screen;
  shown = documents.find(one => one.address === chosen.address) ?? documents.find(one => one.kind === chosen.kind) ?? documents[0];
  draw("documents", [documents, shown], () => documents.map((one, index) =>
    button(element("bdi", {}, one.title), () => choose(one), { id: `document-${index}`, "aria-current": one === shown, title: one.title })));
  draw("viewer", [shown, screen.basis, shown?.kind === "feedback" && screen.grade.overrides], () => {
    pdfPage = 1;
    return content();
  });
  showAnswer();
}

function choose(one) {
  chosen = one;
  drawViewer(session.screen);
}

export function nextDocument(step) {
  const { documents } = session.screen;
  if (shown) choose(documents.at((documents.indexOf(shown) + step) % documents.length));
}

function content() {
  if (!shown) return element("div", {}, "They have handed in nothing.");
  if (shown.kind === "download") {
    const link = element("a", { class: "button", href: shown.address, download: "" }, "Download it");
    return element("div", {}, "A browser cannot show this kind of file.", link);
  }
  if (shown.kind === "pdf") {
    // Chromium's toolbar shows a PDF's title, which often has the author's name.
    const toolbar = session.place.is_hidden ? "&toolbar=0" : "";
    const src = `${shown.address}#page=${pdfPage}&navpanes=0&view=FitH&zoom=page-width${toolbar}`;
    const pdf = element("iframe", { title: shown.title });
    requestAnimationFrame(() => setTimeout(() => (pdf.src = src)));  // its viewer is slow to start, so the rubric goes first
    return pdf;
  }
  // The server's headers sandbox it too. No frame gets both permissions.
  const sandbox = shown.kind === "feedback" ? "allow-scripts" : "allow-same-origin";
  return element("iframe", { title: shown.title, src: shown.address, sandbox, onload: loaded });
}

const frame = () => byId("viewer").querySelector("iframe");

// Null for a document that is in an origin of its own.
const ourPage = () => (shown?.kind === "pdf" ? null : frame()?.contentDocument);

function loaded() {
  ourPage()?.addEventListener("keydown", event => viewer.onKey(event));
  showAnswer();
}

// Goes to the notebook's cell that answers the question.
function showAnswer() {
  for (const cell of ourPage()?.querySelectorAll("[data-question]") ?? []) {
    const isAsked = cell.dataset.question === session.place.question;
    if (isAsked && !cell.classList.contains("asked")) frame().contentWindow.scrollTo(0, cell.offsetTop - frame().clientHeight / 4);
    cell.classList.toggle("asked", isAsked);
  }
}

export function scrollDocument(step) {
  if (ourPage()) {
    frame().contentWindow.scrollBy(0, step * SCROLL_SHARE * frame().clientHeight);
  } else if (shown?.kind !== "pdf") {
    focusDocument();
  } else if (pdfPage + step >= 1) {
    pdfPage += step;
    byId("viewer").replaceChildren(content());  // a PDF viewer takes a page only from its address
  }
}

export function focusDocument() {
  byId("viewer").querySelector("iframe, a")?.focus();
}

// Keys that are pressed in a PDF do not reach this page.
const hasTakenKeys = () => document.activeElement === frame() && !ourPage();
const showHint = () => setTimeout(() => (byId("focus-hint").hidden = !hasTakenKeys()));
addEventListener("blur", showHint);
addEventListener("focus", showHint);
byId("panel").addEventListener("pointermove", () => hasTakenKeys() && byId("panel").focus({ preventScroll: true }));
