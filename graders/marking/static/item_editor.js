// The dialog that adds, changes or removes a rubric item.

import { ask, byId, counted, element } from "./dom.js";
import { inTurn, Refusal, save } from "./session.js";

const dialog = byId("item-editor");
let edited = null;

// Without an item, it adds one.
export function editItem(item = null) {
  edited = item;
  byId("item-title").textContent = item ? "Change the item" : "Add an item";
  byId("item-points").value = item?.points ?? "";
  byId("item-text").value = item?.text ?? "";
  byId("item-uses").textContent = item?.uses ? `${users(item)} this item, and will follow the change.` : "";
  byId("item-error").textContent = "";
  byId("item-remove").hidden = !item;
  dialog.showModal();
  byId("item-points").select();
}

const users = item => counted(item.uses, "answer has", "answers have");

function send(entry, mine) {
  const which = edited && { id: edited.id, version: edited.version };
  // It closes at once, so that the next key is not typed into it.
  dialog.close();
  byId("panel").focus();
  inTurn(async () => {
    try {
      await save("item", { ...which, ...entry }, mine);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      byId("item-error").textContent = error.message;
      dialog.showModal();
    }
  });
}

dialog.querySelector("form").onsubmit = event => {
  event.preventDefault();
  const points = byId("item-points").value;
  const text = byId("item-text").value;
  if (points.trim() && text.trim()) send({ points, text }, `${points} ${text}`);
  else byId(points.trim() ? "item-text" : "item-points").focus();
};

byId("item-cancel").onclick = () => dialog.close();

byId("item-remove").onclick = async () => {
  const warning = element("p", {}, `${users(edited)} it. An answer that has no other item is unmarked again.`);
  if (edited.uses && (await ask("Remove this item for everyone?", warning, ["Cancel", "Remove"])) === "Cancel") return;
  send({ is_removal: true }, "Removed");
};
