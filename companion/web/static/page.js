// Keeps the page current. Only the parts that have changed are replaced, so nothing moves under a finger.
// A television runs this, and its browser may be from 2018: use nothing newer than ES2017.
"use strict";

const POLL_MS = 700;
const PATIENCE_MS = 6000;
const served = new Map(); // each part as the server last sent it
let pagesShown = 0;
let isSending = false;

const byId = (id) => document.getElementById(id);
const every = (selector, root = document) => Array.from(root.querySelectorAll(selector));
const pageState = () => byId("page").dataset;
const verdict = () => every("#latest.verdict").map((line) => line.textContent).join("");
const seatOrder = () => every(".who bdi").map((name) => name.textContent).join();
const parsed = (html) => new DOMParser().parseFromString(html, "text/html");

// A form's token and revision change every time, and the script sends its own.
const essence = (part) => part.outerHTML.replace(/<input type="hidden" name="(token|seen)"[^>]*>/g, "");

async function ask(url, options) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const response = await fetch(url, Object.assign({ cache: "no-store", signal: patience.signal }, options));
    return { status: response.status, html: await response.text() };
  } catch (failure) {
    return { status: 0, html: "" };
  } finally {
    clearTimeout(timer);
  }
}

// Whatever was open, scrolled or had the focus still is and does.
function replacePart(old, fresh) {
  const stops = (root) => every("a, button, input, select, summary", root);
  const focused = stops(old).indexOf(document.activeElement);
  const scrolled = every(".pad", old).map((pad) => pad.scrollLeft);
  const opened = every("details[id][open]", old).map(({ id }) => id);
  old.replaceWith(fresh);
  for (const details of every("details[id]", fresh)) details.open = opened.includes(details.id);
  every(".pad", fresh).forEach((pad, index) => (pad.scrollLeft = scrolled[index] || 0));
  if (stops(fresh)[focused]) stops(fresh)[focused].focus({ preventScroll: true });
}

// A passing word. It never takes the place of a question.
function tell(text, kind = "") {
  if (!text.trim() || document.querySelector("#notice [data-refusal]")) return;
  byId("notice").innerHTML = `<div class="receipt fades" role="status"><p class="note ${kind}"></p></div>`;
  byId("notice").querySelector("p").textContent = text;
}

// `sent` is a whole page. The scripts that keep score hear of it through the event "shown".
function show(sent, isFromElsewhere = false) {
  const [old, fresh] = [byId("page"), sent.getElementById("page")];
  const [before, ended, order] = [Object.assign({}, old.dataset), verdict(), seatOrder()];
  const parts = every("[data-part]", fresh).map((part) => [part, essence(part)]);
  const isSamePage = old.className === fresh.className && before.path === fresh.dataset.path;
  if (isSamePage) {
    for (const [part, text] of parts) if (served.get(part.id) !== text) replacePart(byId(part.id), part);
    Object.assign(old.dataset, fresh.dataset);
  } else {
    old.replaceWith(fresh);
    scrollTo(0, 0);
  }
  for (const [part, text] of parts) served.set(part.id, text);
  pagesShown += 1;
  document.title = sent.title;
  const isNextGame = isSamePage && before.session !== pageState().session;
  if (isNextGame) tell(`${ended} This is the next game.${order === seatOrder() ? "" : " The seats have changed."}`);
  const isNewRound = isFromElsewhere && isSamePage && !isNextGame && before.round !== pageState().round;
  arrive({ isNewRound, lastGame: isNextGame && before.session, hasJustEnded: isSamePage && !ended && Boolean(verdict()) });
}

// Nobody can scroll a television, so its scores shrink until they and their chart are all on it.
function fitTelevision() {
  const last = every(".watching #board, .watching .lead").pop();
  for (let scale = 1; last && scale > 0.3; scale *= 0.95) {
    byId("page").style.setProperty("--scale", scale);
    // One very long name is broken, sooner than make everything tiny.
    byId("page").style.setProperty("--wrap", scale > 0.7 ? "normal" : "break-word");
    const isCut = every(".who, .score").some((each) => each.scrollWidth > each.clientWidth);
    if (innerWidth < 960 || (last.getBoundingClientRect().bottom + scrollY <= innerHeight && !isCut)) break;
  }
}

function arrive(news) {
  fitTelevision();
  const { root, path } = pageState();
  // A reload then shows the same table, and sends nothing again.
  if (location.pathname !== root + path) history.replaceState(null, "", root + path);
  byId("announcer").textContent = byId("latest") ? byId("latest").textContent : "";
  dispatchEvent(new CustomEvent("shown", { detail: news }));
}

function warnOfTrouble(status) {
  const known = { 0: "The computer cannot be reached", 403: "This link has expired. Scan the code again" };
  const trouble = known[status] || (status >= 400 ? "The computer cannot read this session" : "");
  const text = trouble && `These scores may be old. ${trouble}.`;
  if (byId("offline").textContent !== text) byId("offline").textContent = text;
  byId("offline").hidden = !trouble;
  document.body.classList.toggle("stale", Boolean(trouble));
}

async function poll() {
  const [{ root, path, version }, shown] = [pageState(), pagesShown];
  if (!version) return;
  const query = new URLSearchParams(location.search);
  query.set("version", version);
  const { status, html } = await ask(`${root}${path}?${query}`);
  warnOfTrouble(status);
  // The answer to a form may have overtaken this one.
  if (status === 200 && shown === pagesShown && !isSending) show(parsed(html), true);
}

async function keepPolling() {
  try {
    await poll();
  } finally {
    setTimeout(keepPolling, POLL_MS);
  }
}

addEventListener("DOMContentLoaded", () => {
  for (const part of every("[data-part]")) served.set(part.id, essence(part));
  document.documentElement.classList.add("scripted");
  arrive({});
  setTimeout(keepPolling, POLL_MS);
});
addEventListener("resize", fitTelevision);
// Back can bring a page out of the browser's memory, as it was long ago.
addEventListener("pageshow", ({ persisted }) => persisted && poll());
