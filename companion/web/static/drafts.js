// What has been filled in and not yet sent. At a table it outlasts an update and a reload.
// It belongs to one game, since in a rematch the same cell may be somebody else's.
"use strict";

// Where the browser refuses to keep a value, as when cookies are blocked, this page remembers it.
class Store {
  constructor(name) {
    this.name = name;
    this.unkept = new Map();
  }

  inBrowser(use) {
    try {
      return use(window[this.name]);
    } catch {
      return null;
    }
  }

  keys() {
    return [...new Set([...(this.inBrowser(Object.keys) ?? []), ...this.unkept.keys()])];
  }

  get(key) {
    return this.unkept.get(key) ?? this.inBrowser((storage) => JSON.parse(storage.getItem(key)));
  }

  set(key, value) {
    const isKept = this.inBrowser((storage) => (storage.setItem(key, JSON.stringify(value)), true));
    if (isKept) this.unkept.delete(key);
    else this.unkept.set(key, value);
  }

  remove(key) {
    this.unkept.delete(key);
    this.inBrowser((storage) => storage.removeItem(key));
  }
}

const thisTab = new Store("sessionStorage");
const boxesOf = (form) => every("input:not([type=hidden]), select", form);
const isTick = (box) => box.type === "radio" || box.type === "checkbox";
const formId = (form) => form.getAttribute("id"); // a field called id hides the property
const isAtTable = () => byId("page").matches(".table");
const draftsKey = (session = pageState().session) => `drafts ${session}`;
const drafts = (session) => thisTab.get(draftsKey(session)) ?? {};

// A fix or a start that is left is given up, so only a table keeps drafts.
function keepDraft(id, draft) {
  const { [id]: _, ...others } = drafts();
  if (isAtTable()) thisTab.set(draftsKey(), draft?.length ? { ...others, [id]: draft } : others);
}

// Each filled box as [name, value, what to call it].
function draftOf(form) {
  return boxesOf(form)
    .filter((box) => (isTick(box) ? box.checked : box.value))
    .map((box) => {
      const label = box.dataset.words ?? "";
      return [box.name, box.value, isTick(box) || box.matches("select") ? label : `${label} ${box.value}`.trim()];
    });
}

function showDraft(form, draft) {
  for (const box of boxesOf(form)) {
    const [, value = ""] = draft.find(([name, value]) => name === box.name && (!isTick(box) || value === box.value)) ?? [];
    if (isTick(box)) box.checked = Boolean(value);
    else box.value = value;
    for (let part = box.closest("details"); part && value; part = part.parentElement.closest("details")) part.open = true;
  }
}

// Puts a draft, or nothing, in the place of what a form holds.
function refill(id, draft) {
  keepDraft(id, draft);
  if (!isAtTable() || !byId(id)) return;
  showDraft(byId(id), draft ?? []);
  beginAgain(byId(id));
}

// Where another device fills one of a form's boxes, the form for the others takes over its draft.
function inheritDraft(form) {
  const boxes = (id) => id.replace("form-", "").split("+");
  for (const [id, draft] of Object.entries(drafts())) {
    if (byId(id) || !boxes(id).some((box) => boxes(formId(form)).includes(box))) continue;
    keepDraft(id, null);
    keepDraft(formId(form), draft.filter(([name]) => form.elements[name]));
  }
}

const inWords = (draft) => draft.map(([, , words]) => words).filter(Boolean).join(", ");

// The scores that are filled in and not sent.
function unsent(session) {
  const { "form-note": _, ...entries } = drafts(session);
  return inWords(Object.values(entries).flat());
}

addEventListener("input", ({ target: { form } }) => form && keepDraft(formId(form), draftOf(form)));
addEventListener("shown", ({ detail: { lastGame, hasJustEnded, isNewRound } }) => {
  if (!isAtTable()) return;
  // Behind entries that wait, a draft is already for a later round.
  const isOvertaken = isNewRound && !waitingEntries().length;
  every("#page form.entry").forEach(inheritDraft);
  for (const form of every("#page form.entry")) if (lastGame || drafts()[formId(form)]) showDraft(form, drafts()[formId(form)] ?? []);
  const news = lastGame ? "This is the next game." : hasJustEnded ? "The game is over." : isOvertaken ? "Another device has changed the round." : "";
  const left = unsent(lastGame || undefined);
  if (news && left) tell(`${news} You had filled in ${left}, which is not saved.`, "warning");
  for (const id of isOvertaken && !hasJustEnded ? Object.keys(drafts()) : []) if (id !== "form-note") refill(id, null);
});
