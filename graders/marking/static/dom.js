// Builds elements. Text only ever goes in as text, never as HTML.

export const byId = id => document.getElementById(id);

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made[name] = value;
    else if (value !== undefined) made.setAttribute(name, value);
  }
  made.append(...present(children));
  return made;
}

export const button = (text, onclick, attributes = {}) => element("button", { type: "button", onclick, ...attributes }, text);

const drawnFrom = new Map();

// Fills a container, unless `data` is what it shows already. The focus stays with the element of the same id.
export function draw(id, data, children) {
  const text = JSON.stringify(data);
  if (drawnFrom.get(id) === text) return;
  drawnFrom.set(id, text);
  const container = byId(id);
  const focused = container.contains(document.activeElement) ? document.activeElement.id : null;
  container.replaceChildren(...present([children()]));
  if (focused !== null) (byId(focused) ?? byId("panel")).focus();
}

function present(children) {
  return children.flat(3).filter(child => child !== false && child !== null && child !== undefined && child !== "");
}

export const signed = points => (points < 0 ? `−${-points}` : `+${points}`);

export const counted = (count, one, many) => `${count} ${count === 1 ? one : many}`;

const REMARK_MILLISECONDS = 4000;
let remarkTimer;

export function remark(text) {
  byId("remark").textContent = text;
  byId("remark").hidden = false;
  clearTimeout(remarkTimer);
  remarkTimer = setTimeout(() => (byId("remark").hidden = true), REMARK_MILLISECONDS);
}

// Resolves to the answer that was chosen. No button has the focus, since the marker may be in the middle of typing.
export function ask(title, content, answers) {
  const box = byId("question-box");
  return new Promise(resolve => {
    const choose = answer => {
      box.onclose = null;
      box.close();
      resolve(answer);
    };
    const heading = element("h2", { id: "box-title", tabindex: -1 }, title);
    const buttons = answers.map(answer => button(answer, () => choose(answer)));
    box.replaceChildren(heading, ...present([content]), element("div", { class: "buttons" }, buttons));
    box.oncancel = event => event.preventDefault();
    box.onclose = () => box.open || box.showModal();  // browsers close it at the second Escape, whatever we say
    box.showModal();
    heading.focus();
  });
}
