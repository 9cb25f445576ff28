// Every change waits here until the computer has answered it. They go in order, and each has a token
// of its own, so one that is sent twice is saved once.
//
// A refused change keeps its place and its token, with the refusal beside it. So every tab shows the
// refusal, those behind it wait, and its mended form is saved once and in its turn.
"use strict";

const RETRY_MS = 1000;
// Each change has a key to itself, so that two tabs never write over each other's.
const everyTab = new Store("localStorage");
const keyOf = (change) => `change ${change.token}`;
const keep = (change) => everyTab.set(keyOf(change), change);
const drop = (change) => everyTab.remove(keyOf(change));
const TAB = Math.random();
let lastPressed = null;
let refusalShown = null;

function outbox() {
  const changes = everyTab.keys().filter((key) => key.startsWith("change ")).map((key) => everyTab.get(key));
  return changes.filter(Boolean).sort((first, second) => first.place - second.place);
}

const refused = () => outbox().slice(0, 1).find((change) => change.refusal);
const isLate = (change) => Date.now() - change.made > RETRY_MS;
const isEntryHere = (change) => change.action === `s/${pageState().session}/log`;

// This table's entries that are still on their way, less those that an Undo is following.
function waitingEntries() {
  const undone = outbox().map(({ fields }) => new URLSearchParams(fields).get("of"));
  return outbox().filter((change) => isEntryHere(change) && !undone.includes(change.token));
}

const roundsAhead = () => waitingEntries().filter((change) => isLate(change) && !change.refusal).length;

// A mistake goes back into its form, but only in the game that it was made for.
function canBeMended(change) {
  const isHere = change.path === pageState().path && change.session === pageState().session;
  return !change.refusal.isQuestion && isHere && Boolean(byId(change.form));
}

// After the bids come the tricks, whether or not the computer has heard of the bids.
function showDueForm() {
  const forms = every("#forms > form.entry");
  const after = (change) => forms.findIndex((form) => formId(form) === change.form);
  const last = waitingEntries().filter((change) => after(change) >= 0).pop();
  const mending = forms.find((form) => formId(form) === thisTab.get("mending")?.form);
  const due = mending ?? forms[last ? (after(last) + 1) % forms.length : 0];
  for (const form of forms) form.hidden = form !== due;
  if (due && roundsAhead()) redraw(due);
  const waiting = new Map(waitingEntries().filter(({ refusal }) => !refusal).flatMap(({ draft }) => draft));
  for (const box of every(".card input[data-stop]")) box.placeholder = waiting.get(box.name) ?? box.dataset.blank;
}

// Brings this tab into line with the outbox, whichever tab changed it.
function reflect() {
  const [head, mending] = [refused(), thisTab.get("mending")];
  const isMending = head && canBeMended(head);
  if (mending && !(isMending && mending.since === head.refusal.when)) {
    thisTab.remove("mending");
    thisTab.set(draftsKey(mending.session), mending.interrupted);
    if (mending.session === pageState().session) refill(mending.form, mending.interrupted[mending.form]);
  }
  if (isMending && isAtTable() && !thisTab.get("mending")) {
    thisTab.set("mending", { since: head.refusal.when, form: head.form, session: head.session, interrupted: drafts() });
    refill(head.form, head.draft);
  }
  const refusal = head ? `${head.refusal.when} ${isMending}` : null;
  if (refusal !== refusalShown) {
    refusalShown = refusal;
    if (head) showRefusal(head);
    else if (document.querySelector("#notice [data-refusal]")) byId("notice").replaceChildren();
  }
  const behind = outbox().filter((change) => change !== head && !change.refusal);
  const warning = everyTab.unkept.size ? " This browser keeps nothing, so do not close this page." : "";
  byId("waiting").hidden = !behind.some((change) => head || isLate(change));
  byId("waiting").firstElementChild.textContent = `Waiting to be saved: ${behind.map(({ words }) => words).join("; ")}.${warning}`;
  showDueForm();
}

function showRefusal(change) {
  byId("notice").innerHTML = change.refusal.html;
  const isMending = canBeMended(change);
  for (const part of every("#notice [data-if-mending]")) part.hidden = !isMending;
  for (const part of every("#notice [data-unless-mending]")) part.hidden = isMending;
  const whose = change.session && change.session !== pageState().session ? "For an earlier game: " : "";
  for (const part of every("#notice [data-words]")) part.textContent = whose + change.words;
}

function changeFrom(form, button) {
  const { root, path, session, revision, follows } = pageState();
  const fields = new URLSearchParams(new FormData(form));
  if (button?.name) fields.set(button.name, button.value);
  fields.set("seen", revision ?? 0);
  fields.set("follows", follows ?? "");
  const [draft, action] = [draftOf(form), form.getAttribute("action").slice(root.length)];
  const undone = button?.matches("[data-undoes]") && waitingEntries().pop();
  if (undone) fields.set("of", undone.token);
  return {
    token: [...crypto.getRandomValues(new Uint32Array(3))].join("-"),
    place: Math.max(Date.now(), ...outbox().map(({ place }) => place + 1)),
    made: Date.now(),
    tab: TAB,
    form: formId(form),
    fields: fields.toString(),
    words: [inWords(draft), button?.name || !draft.length ? button?.textContent.trim() : ""].filter(Boolean).join(" "),
    action,
    draft,
    path,
    session,
  };
}

function answered(change, status, html) {
  const sent = parsed(html);
  const [page, refusal] = [sent.getElementById("page"), sent.querySelector("#notice [data-refusal]")];
  const isHere = change.path === pageState().path;
  // Another tab may have had its answer first, and mended the change since.
  const isCurrent = everyTab.get(keyOf(change))?.made === change.made;
  // A rematch that cannot start is answered by the start page, which then asks for itself.
  const leadsOn = isHere && page?.matches(".starting") && isAtTable();
  if (status === 200 || leadsOn) drop(change);
  if (isHere && page && (status === 200 || leadsOn || (isAtTable() && page.dataset.path === change.path))) show(sent);
  if (status === 200 || leadsOn) {
    const notice = sent.getElementById("notice");
    if (isHere && notice.children.length) byId("notice").replaceWith(notice);
  } else if (isCurrent && !everyTab.get(keyOf(change)).refusal) {
    const notice = refusal ?? byId("trouble").content.firstElementChild.cloneNode(true);
    if (!refusal) notice.querySelector("[data-why]").textContent = sent.querySelector(".note")?.textContent ?? "";
    keep({ ...change, refusal: { html: notice.outerHTML, isQuestion: status === 409, when: Date.now() } });
  }
}

async function send() {
  reflect();
  const [change] = outbox();
  if (isSending || !change || change.refusal) return;
  if (change.tab !== TAB && !isLate(change)) return; // its own tab is sending it
  isSending = true;
  const body = new URLSearchParams(change.fields);
  body.set("token", change.token);
  body.set("age", Math.max(Date.now() - change.made, 0) / 1000);
  const { status, html } = await ask(pageState().root + change.action, { method: "POST", body });
  isSending = false;
  if (status === 0 || status === 403 || status > 500) return reflect();
  answered(change, status, html);
  send();
}

// Those behind a refusal need not ask again about what has now been seen.
function passRefusal(head) {
  for (const change of outbox().filter(({ action, token }) => isEntryHere({ action }) && token !== head.token)) {
    const fields = new URLSearchParams(change.fields);
    fields.set("seen", pageState().revision);
    keep({ ...change, fields: fields.toString() });
  }
}

function queue(form, button) {
  const [change, head] = [changeFrom(form, button), refused()];
  const isMending = head && canBeMended(head);
  const isAnswer = form.closest("#notice");
  if (isAnswer && !head && refusalShown) return send(); // another tab has answered it
  // A start or a fix stays on the screen while it waits, and may well be tapped again.
  if (!isAtTable() && outbox().some(({ action, refusal }) => action === change.action && !refusal)) return;
  if (head && (isAnswer || (isMending && (form.matches(".entry") || !isAtTable())))) {
    const { token, place, draft, form: id, words, path, session } = head;
    passRefusal(head);
    Object.assign(change, { token, place }, isAnswer && change.action === head.action && { draft, form: id, words, path, session });
  } else if (isMending && outbox().length === 1) {
    // Undo or End goes ahead, and the mistake stays in its form.
    thisTab.remove("mending");
    drop(head);
  } else if (head && !isMending && !head.refusal.isQuestion && !form.matches(".entry")) {
    // It may be what clears the way, as Undo does after End.
    const fields = new URLSearchParams(change.fields);
    fields.delete("of");
    Object.assign(change, { place: head.place - 1, fields: fields.toString() });
  }
  keep(change);
  if (!isAnswer && formId(form)) refill(formId(form), null);
  for (const details of every(".table details[id^=more-]")) details.open = false;
  byId("notice").replaceChildren();
  refusalShown = null;
  send();
}

function askBeforeEnding(form, button) {
  const question = byId("end-question").content.cloneNode(true);
  question.querySelector("[data-unsent]").textContent = unsent();
  question.querySelector("[data-end-anyway]").addEventListener("click", () => {
    for (const id of Object.keys(drafts())) refill(id, null);
    queue(form, button);
  });
  byId("notice").replaceChildren(question);
}

addEventListener("submit", (event) => {
  if (event.target.matches(".leaves")) return; // its answer is a page of another kind
  event.preventDefault();
  const button = event.submitter ?? lastPressed; // iOS before 15.4 names no submitter
  if (button?.matches("[data-ends]") && unsent()) askBeforeEnding(event.target, button);
  else queue(event.target, button);
});

addEventListener("click", ({ target }) => {
  lastPressed = target.closest("button");
  const head = refused();
  if (target.closest("[data-give-up]") && confirm("Throw away what is waiting? It may not have been saved.")) {
    outbox().forEach(drop);
  } else if (head && target.closest("[data-discard], [data-leaves]")) {
    passRefusal(head);
    drop(head);
  } else if (head && target.closest("[data-retry]")) {
    keep({ ...head, refusal: null });
  } else if (!target.closest("[data-dismiss], [data-discard]")) {
    return;
  }
  byId("notice").replaceChildren();
  send();
});

// Mending a mistake puts its message away, since the message's buttons would send it as it was.
addEventListener("input", () => refused() && canBeMended(refused()) && byId("notice").replaceChildren());
addEventListener("storage", send);
addEventListener("shown", reflect);
addEventListener("DOMContentLoaded", () => {
  send();
  setInterval(send, RETRY_MS);
});
