// Keeps the scoreboard current, and lets taps fill a list of cards.
"use strict";

const { live, page } = document.currentScript.dataset;
const POLL_MS = 700;
const FRESH_MS = 20000; // how long another phone's entry may still be the round that we are logging
const DOUBLE_TAP_MS = 500;
const followsAChange = new URLSearchParams(location.search).has("said");
const byId = (id) => document.getElementById(id);

let isFilling = document.querySelector(".note.error") !== null;
let changedAt = -Infinity;

document.addEventListener("input", () => (isFilling = true));

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-adds]");
  if (!button) return;
  const box = button.closest("fieldset").querySelector("input");
  box.value = `${box.value} ${button.value}`.trim();
  isFilling = true;
});

document.addEventListener("submit", (event) => {
  const { target } = event;
  // The page can come back between the two halves of a double tap.
  if (followsAChange && !isFilling && performance.now() < DOUBLE_TAP_MS) return event.preventDefault();
  if (!target.matches(".entry") || performance.now() - changedAt > FRESH_MS) return;
  target.append(Object.assign(document.createElement("input"), { type: "hidden", name: "fresh", value: "yes" }));
});

function show(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const isSameSession = fresh.getElementById("board").dataset.session === byId("board").dataset.session;
  // A half-filled form stays as it is. It is now out of date, so the server will ask before it logs.
  if (isFilling && !isSameSession) return;
  for (const id of isFilling ? ["board", "entries"] : ["board", "entries", "forms"]) replace(id, fresh);
  byId("receipt")?.remove();
  byId("announcer").textContent = [...document.querySelectorAll("#latest, .verdict")].map((p) => p.textContent).join(" ");
  changedAt = performance.now();
}

// Whatever was open or had the focus still is and does.
function replace(id, fresh) {
  const [old, replacement] = [byId(id), fresh.getElementById(id)];
  const stops = (root) => [...root.querySelectorAll("a, button, input, select, summary")];
  const focused = stops(old).indexOf(document.activeElement);
  const open = [...old.querySelectorAll("details")].map((details) => details.open);
  old.replaceWith(replacement);
  replacement.querySelectorAll("details").forEach((details, index) => (details.open = open[index] ?? false));
  stops(replacement)[focused]?.focus({ preventScroll: true });
}

async function poll() {
  let trouble = "";
  try {
    const version = encodeURIComponent(byId("board").dataset.version);
    const response = await fetch(`${live}?version=${version}`, { signal: AbortSignal.timeout(5000) });
    if (response.status === 200) show(await response.text());
    else if (response.status === 403) trouble = "This link has expired. Scan the code on the computer again.";
    else if (!response.ok) trouble = "The computer cannot read this session, so these scores may be old.";
  } catch {
    trouble = "The computer cannot be reached, so these scores may be old. Still trying.";
  }
  if (byId("offline").textContent !== trouble) byId("offline").textContent = trouble;
  byId("offline").hidden = !trouble;
  setTimeout(poll, POLL_MS);
}

if (live) {
  history.replaceState(null, "", page); // so that a reload shows the table, and sends nothing again
  setTimeout(poll, POLL_MS);
}
