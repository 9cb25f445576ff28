// Choose a throw in secret, then show it full screen. The choice never leaves the phone.
"use strict";

const byId = (id) => document.getElementById(id);
let chosen = "";

function setReady(isReady) {
  byId("choose").hidden = isReady;
  byId("ready").hidden = !isReady;
  (isReady ? byId("show") : byId("choose").querySelector("button")).focus();
}

byId("choose").addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  chosen = target.value;
  setReady(true);
});

byId("show").addEventListener("click", () => {
  byId("throw").textContent = chosen;
  byId("throw").style.setProperty("--letters", [...chosen].length);
  byId("shown").showModal();
});

byId("change").addEventListener("click", () => setReady(false));
byId("shown").addEventListener("close", () => setReady(false));
