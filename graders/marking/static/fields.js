// Inputs that save themselves: a text while it is typed, and a number or a time when it is left.

import { byId } from "./dom.js";
import { inTurn, Refusal, save, session } from "./session.js";

const TYPING_PAUSE_MILLISECONDS = 800;
const fields = new Set();

export class Field {
  // `extras` gives what else goes into the entry.
  constructor(input, { error = byId(`${input.id}-error`), reason = null, extras = () => ({}) } = {}) {
    Object.assign(this, { input, error, reason, extras, isEdited: false });
    this.isText = input.tagName === "TEXTAREA";
    this.inputs = [input, reason].filter(Boolean);
    for (const one of this.inputs) {
      one.addEventListener("input", () => this.edited());
      one.addEventListener("blur", event => this.inputs.includes(event.relatedTarget) || this.save());
      one.addEventListener("keydown", event => this.pressed(event));
    }
    fields.add(this);
  }

  // What is being typed stays, along with the version that it started from, so that a conflict is noticed.
  fill(screen, item) {
    if (this.isEdited) return;
    const { text, reason, version } = screen.fields[item];
    const shown = { item, version, basis: screen.basis, place: screen.place };
    const isOwnText = this.isText && this.shown?.version === version && this.input.value.trim() === text;
    this.shown = shown;
    if (!isOwnText && this.input.value !== text) {
      this.input.value = text;
      if (!this.isText && document.activeElement === this.input) this.input.select();  // so that typing replaces it
    }
    if (this.reason && this.reason.value !== reason) this.reason.value = reason;
  }

  edited() {
    this.isEdited = true;
    this.complain("");
    clearTimeout(this.timer);
    if (this.isText) this.timer = setTimeout(() => this.save(), TYPING_PAUSE_MILLISECONDS);
  }

  pressed(event) {
    if (event.isComposing) return;
    if (event.key === "Escape" && this.error.textContent) this.takeBack();
    if (event.key !== "Enter" || this.isText || event.ctrlKey || event.metaKey) return;
    const needsReason = this.reason && event.target === this.input && this.input.value.trim();
    (needsReason ? this.reason : byId("panel")).focus();
  }

  takeBack() {
    this.isEdited = false;
    this.complain("");
    session.onScreen(session.screen, session.screen);
  }

  complain(message) {
    this.error.textContent = message && `${message[0].toUpperCase()}${message.slice(1)} Correct it, or press Esc in it to take it back.`;
    this.input.setAttribute("aria-invalid", Boolean(message));
    session.onIdle();
  }

  typed() {
    const text = this.input.value;
    return { text, reason: text.trim() ? (this.reason?.value ?? "") : "" };
  }

  save() {
    clearTimeout(this.timer);
    if (this.isEdited) inTurn(() => this.isEdited && this.send());
  }

  async send() {
    const typed = this.typed();
    const { place, ...shown } = this.shown;
    const entry = { ...shown, ...typed, ...this.extras(), place: { ...session.place, student: place.student } };
    const onSaved = (screen, sent) => {
      this.shown.version = screen.fields[shown.item].version;
      this.isEdited = JSON.stringify(this.typed()) !== JSON.stringify(typed);
      // After "Keep both", their text goes before whatever has been typed by now.
      if (sent.text !== typed.text) this.input.value = sent.text.slice(0, -typed.text.length) + this.input.value;
    };
    try {
      const mine = [typed.text, typed.reason].filter(Boolean).join("\n");
      if (await save("value", entry, mine, { canJoin: this.isText, onSaved })) this.complain("");
      else this.takeBack();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.complain(error.message);
    }
  }
}

export function saveFields() {
  for (const field of fields) field.save();
}

export const unsavedField = () => [...fields].find(field => field.isEdited && field.input.isConnected);
