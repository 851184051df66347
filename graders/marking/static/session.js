// Talks to the server, one request at a time, and keeps the screen that it last sent.

import { ask, byId, element, remark } from "./dom.js";

const RETRY_MILLISECONDS = 1500;
const NEWS_MILLISECONDS = 3000;

export const session = {
  screen: null,
  place: { window: crypto.randomUUID() },
  onScreen: () => {},
  onIdle: () => {},
  isCutOff: false,
  tasks: 0,  // waiting or under way, apart from asking for news
  interruptions: 0,  // conflicts and refusals so far
};

export class Refusal extends Error {}

let queue = Promise.resolve();

// Runs `task` after all earlier ones, so that each starts from the screen that the last one left.
export function inTurn(task) {
  session.tasks += 1;
  session.onIdle();
  const done = queue.then(task).catch(showRefusal).finally(() => {
    session.tasks -= 1;
    session.onIdle();
  });
  queue = done.catch(reportError);
  return queue;
}

// For a key or a click. It is dropped if, before its turn, the marker had to be told something or moved on.
export function ifStillMeant(task) {
  const { interruptions, screen } = session;
  return inTurn(() => interruptions === session.interruptions && isSameAnswer(screen, session.screen) && task());
}

export function isSameAnswer(first, second) {
  return ["student", "question"].every(part => first?.place[part] === second.place[part]) && first.basis === second.basis;
}

function showRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
  return ask("That did not work", element("p", {}, error.message), ["Close"]);
}

export function showTrouble(text) {
  byId("trouble").textContent = text;
  byId("trouble").hidden = !text;
}

// Tries until the server answers. To repeat a request does no harm.
async function post(name, body) {
  const headers = { "Bellmark-Token": document.documentElement.dataset.token, "Content-Type": "application/json" };
  while (true) {
    let trouble = "The server does not answer. Check that `bellmark serve` and any tunnel still run.";
    try {
      const response = await fetch(`/api/${name}`, { method: "POST", headers, body: JSON.stringify(body) });
      const text = await response.text();
      if (response.status !== 403) {
        session.isCutOff = false;
        showTrouble("");
        const isData = response.headers.get("Content-Type") === "application/json";
        return { status: response.status, data: isData ? JSON.parse(text) : { message: text } };
      }
      trouble = text;
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;  // `fetch` throws a TypeError when the network fails
    }
    session.isCutOff = true;
    showTrouble(`Nothing is being saved. ${trouble}`);
    session.onIdle();
    await new Promise(resolve => setTimeout(resolve, RETRY_MILLISECONDS));
  }
}

function dataOf({ status, data }) {
  if (status === 200) return data;
  session.interruptions += 1;
  throw new Refusal(data.message);
}

function show(screen) {
  const before = session.screen;
  session.screen = screen;
  session.place = { ...screen.place, marker: session.place.marker };
  if (before && !isSameAnswer(before, screen)) byId("remark").hidden = true;  // it was about the last one
  session.onScreen(screen, before);
  if (screen.remark) remark(screen.remark);
}

export async function read(name) {
  return dataOf(await post(name, { place: session.place }));
}

export async function visit(changes = {}, move = "stay") {
  show(dataOf(await post("screen", { place: { ...session.place, ...changes }, move })));
}

// Sends an entry, and lets the marker settle a conflict. `mine` describes the entry. Says whether it was saved.
export async function save(name, entry, mine = "", { canJoin = false, onSaved = () => {} } = {}) {
  let body = { place: session.place, basis: session.screen.basis, ...entry };
  let reply = await post(name, body);
  while (reply.status === 409) {
    session.interruptions += 1;
    const { theirs, version } = reply.data;
    const answer = await askAbout(reply.data, mine, canJoin);
    if (answer === "Keep theirs" || version === null) {
      await visit();
      return false;
    }
    body = { ...body, version };
    if (answer === "Keep both") body.text = mine = `${theirs}\n${mine}`;
    reply = await post(name, body);
  }
  const screen = dataOf(reply);
  onSaved(screen, body);
  show(screen);
  return true;
}

function askAbout({ message, theirs, version }, mine, canJoin) {
  const side = (title, text) => element("div", {}, element("h3", {}, title), text || "Nothing");
  const canChoose = version !== null;
  const sides = [canChoose && side("Theirs", theirs), (canChoose || mine !== "") && side("Yours", mine)];
  const content = [element("p", {}, message), element("div", { class: "versions" }, sides)];
  if (!canChoose) return ask("Not saved", content, ["Close"]);
  return ask("Two entries conflict", content, ["Keep theirs", "Use mine", ...(canJoin && theirs && mine ? ["Keep both"] : [])]);
}

// Shows what others enter. News that arrives after a key was pressed is left out, since the key was not meant for it.
export function followNews() {
  const fetchNews = async () => {
    if (session.tasks || document.hidden || !session.screen) return;
    const { status, data } = await post("screen", { place: session.place });
    if (status !== 200) showTrouble(data.message);
    else if (!session.tasks) show({ ...data, isNews: true });
  };
  setTimeout(() => (queue = queue.then(fetchNews).catch(reportError).finally(followNews)), NEWS_MILLISECONDS);
}
