// Filling a form in by taps. A cursor goes through its cells, and the keys suit the cell that it is on.
"use strict";

const MOST_BUTTONS = 12; // values, which take no more room than the digits do
const MOST_BUTTONS_ALONE = 31; // where one cell is the whole entry, and so saves a tap
// For each form, the name of the stop that its cursor is on, and whether a digit would add to it.
const cursors = new Map();

// The places where the cursor can be: a cell, or a whole row of ticks.
const stopsOf = (form) => every("[data-stop]", form).filter((stop) => !stop.closest(".seldom:not([open])"));
const stopAt = (form) => stopsOf(form).find((stop) => stop.dataset.stop === cursors.get(formId(form))?.at);
const isOneCell = (form) => form.matches("[data-one-cell]");
const wordsIn = (box) => box.value.match(/"(?:[^"]|"")*"|\S+/g) ?? [];

function fill(box, value) {
  if (isTick(box)) box.checked = value;
  else box.value = value;
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

function moveTo(form, stop, { byItself = false } = {}) {
  cursors.set(formId(form), { at: stop?.dataset.stop, isTyping: false, byItself });
  redraw(form);
  if (!form.matches(".card")) stop?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function beginAgain(form) {
  cursors.delete(formId(form));
  redraw(form);
}

// A fix is for the cell that was picked, so the cursor stays there.
function moveOn(form) {
  const stops = stopsOf(form);
  const next = stops.slice(stops.indexOf(stopAt(form)) + 1).find((stop) => !stop.matches(".is-rest"));
  const staysPut = !isAtTable() || isOneCell(form) || form.matches("[data-some]");
  moveTo(form, staysPut ? stopAt(form) : next, { byItself: !staysPut });
}

// The turn passes on, whether or not the computer has heard of the last one.
function afterLastSent(stops) {
  const sent = new Map(waitingEntries().pop()?.draft);
  const last = stops.findIndex((stop) => sent.has(stop.name));
  return last < 0 ? null : stops[(last + 1) % stops.length];
}

// Where filling in goes on from. A full form that comes back refused goes on from its last number.
function stopInProgress(form) {
  const stops = stopsOf(form);
  const isFilled = (stop) => stop.value || stop.querySelector(":checked") || stop.matches(".is-rest");
  if (isOneCell(form)) return stops.find(isFilled);
  if (form.matches("[data-some]")) return null;
  const typedLast = isAtTable() && stops.filter((stop) => stop.value).pop();
  return stops.find((stop) => !isFilled(stop)) || typedLast || stops[0];
}

// The page marks the cell that is being fixed, or the side whose turn it is.
function startingStop(form) {
  const stops = stopsOf(form);
  const marked = stops.find((stop) => stop.matches("[data-first]") || stop.querySelector("[data-first]"));
  if (!isAtTable()) return marked ?? stopInProgress(form);
  const inTurn = marked && isOneCell(form) ? afterLastSent(stops) : null;
  return stopInProgress(form) ?? inTurn ?? marked;
}

// While rounds wait to be sent, the page's limits are an earlier round's. Most grow by one a round.
function limitsOf(box) {
  const { least = -Infinity, most = Infinity } = box.dataset;
  return { least: Number(least), most: Number(most) + roundsAhead() };
}

function valuesOf(box) {
  const { least, most } = limitsOf(box);
  const listed = JSON.parse(box.dataset.options ?? "[]");
  const isRun = listed.length === Number(box.dataset.most) - least + 1;
  if (listed.length && !isRun) return listed;
  const count = most - least + 1;
  const isFew = count <= (isOneCell(box.form) ? MOST_BUTTONS_ALONE : MOST_BUTTONS) && !box.matches("[data-decimal]");
  return isFew ? Array.from({ length: count }, (_, index) => [`${least + index}`, `${least + index}`, "", true]) : [];
}

// These two are `can_grow` and `rest_of` in scoring/forms/filling.py.
function canGrow(box) {
  if (box.matches("[data-decimal]") || !/^-?\d+$/.test(box.value)) return true;
  const [{ least, most }, number] = [limitsOf(box), Number(box.value)];
  return number !== 0 && Math.abs(number) * 10 <= Math.abs(number < 0 ? least : most);
}

// The rest is only shown. The computer works it out again, from the round as it really is.
function showRest(row) {
  const cells = every("input[data-stop]", row);
  const blanks = cells.filter((box) => !box.value);
  const rest = cells.reduce((left, box) => left - Number(box.value), Number(row.dataset.total));
  const isMade = rest === 0 && !roundsAhead() && blanks.every((box) => limitsOf(box).least === 0);
  for (const box of cells) {
    const { least, most } = limitsOf(box);
    const isKnown = blanks.includes(box) && blanks.length < cells.length && (blanks.length === 1 || isMade);
    const fits = least <= rest && rest <= most;
    box.classList.toggle("is-rest", isKnown && (fits || roundsAhead() > 0));
    box.placeholder = !box.matches(".is-rest") ? box.dataset.blank : roundsAhead() ? "rest" : Number(rest.toFixed(6));
  }
}

function keyFor(kind, value, label, isPossible = true) {
  const key = Object.assign(document.createElement("button"), { type: "button", value, disabled: !isPossible });
  key.dataset[kind] = "";
  key.append(Object.assign(document.createElement("bdi"), { textContent: label }));
  return key;
}

function choicesFor(stop) {
  if (stop.matches("input")) {
    // Short of a whole card, either every cell is saved by its one tap, or none is.
    const isMixed = stop.form.matches("[data-one-cell]:not(.card)") && stopsOf(stop.form).some((box) => !valuesOf(box).length);
    if (isMixed) return [];
    const keys = valuesOf(stop).map(([value, label, , isPossible]) => keyFor("value", value, label, isPossible));
    return stop.matches("[data-pick]") ? [...keys, keyFor("value", "", "None")] : keys;
  }
  const ticks = every("[type=checkbox]", stop);
  const keys = ticks.map((tick) => keyFor("tick", tick.name, tick.dataset.side.replaceAll("+", " + ")));
  keys.forEach((key, index) => key.setAttribute("aria-pressed", ticks[index].checked));
  if (!stop.matches("[data-ticks-one]")) return [...keys, keyFor("key", "next", ticks.some((tick) => tick.checked) ? "Next" : "Nobody")];
  return [...keys, keyFor("tick", "", "Nobody", stop.dataset.total !== "1")];
}

function showKeys(form) {
  const [keys, stop] = [form.querySelector(".keys"), stopAt(form)];
  for (const each of every("[data-stop]", form)) each.classList.toggle("is-active", each === stop);
  keys.classList.toggle("is-idle", !stop);
  const asked = stop?.closest("[data-ask]").dataset.ask ?? form.dataset.ask;
  // Above many cells there is no room for a whole name.
  const isCrowded = stop?.closest("[data-ask]").querySelectorAll("input").length > 4;
  const whose = stop?.dataset.side && (isOneCell(form) || isCrowded) ? `${stop.dataset.side} · ` : "";
  for (const line of every("[data-asks]", form)) line.textContent = whose + asked + (stop || draftOf(form).some(([name]) => name.includes(".")) || form.matches(".card") ? "" : " Tap a box.");
  const sample = stop ?? stopsOf(form).pop();
  const choices = sample ? choicesFor(sample) : [];
  for (const key of every(".digits > :not([value=back]), .last-keys [data-key]", keys)) key.disabled = !stop;
  for (const key of stop ? [] : choices) key.disabled = true;
  const area = keys.querySelector(".choices");
  // A key that is replaced between a finger's down and up is not pressed.
  if (area.innerHTML !== choices.map((key) => key.outerHTML).join("")) area.replaceChildren(...choices);
  area.classList.toggle("names", sample?.matches(":not(input)") ?? false);
  keys.classList.toggle("has-choices", choices.length > 0);
  keys.classList.toggle("has-cells", Boolean(sample));
  if (!sample?.matches("input")) return;
  keys.querySelector("[value=sign]").hidden = limitsOf(sample).least >= 0;
  keys.querySelector("[value='.']").hidden = !sample.matches("[data-decimal]");
}

// Shows on a form's buttons and keys what its boxes hold.
function redraw(form) {
  for (const button of every("[data-adds]", form)) {
    const words = wordsIn(button.closest("fieldset").querySelector("[data-list]"));
    const places = words.flatMap((word, index) => (word === button.value ? [index + 1] : []));
    button.setAttribute("aria-pressed", places.length > 0);
    const isCounted = button.closest("fieldset").querySelector("[data-list=repeats]");
    button.dataset.places = isCounted ? `×${places.length}` : places.join(" ");
  }
  if (!form.querySelector(".keys")) return;
  // The page has its own keys, so the phone's keyboard need not cover it.
  for (const box of every("input[data-stop]", form)) box.inputMode = "none";
  every("[data-total]", form).forEach(showRest);
  if (!cursors.has(formId(form))) {
    cursors.set(formId(form), { at: startingStop(form)?.dataset.stop, isTyping: false, isUnasked: true });
  }
  showKeys(form);
}

function pressKey({ form, value: key }) {
  const [box, cursor] = [stopAt(form), cursors.get(formId(form))];
  const stops = stopsOf(form);
  if (key === "close") return moveTo(form, null), box && fill(box, "");
  // Whoever taps Next after every number has not seen that the cursor has already moved.
  if (key === "next" && cursor.byItself && box?.matches("input")) return moveTo(form, box);
  if (key === "next" && isOneCell(form)) return box?.value && form.querySelector(".primary").click();
  if (key === "next") return moveTo(form, stops[stops.indexOf(box) + 1]);
  if (key === "back" && !box?.value) {
    // Like any backspace, it goes back over what was written last.
    const earlier = stops.slice(0, box ? stops.indexOf(box) : undefined).filter((stop) => stop.value).pop();
    return earlier && (moveTo(form, earlier), pressKey({ form, value: key }));
  }
  if (!box?.matches("input")) return;
  // The first digit replaces what a cell held, as it would replace selected text.
  const sofar = cursor.isTyping || key === "+" ? box.value : "";
  const signed = box.value.startsWith("-") ? box.value.slice(1) : `-${box.value}`;
  Object.assign(cursor, { isTyping: true, byItself: false });
  fill(box, { back: box.value.slice(0, -1), sign: signed }[key] ?? sofar + key);
  if (/\d/.test(key) && !canGrow(box)) moveOn(form);
}

function pressValue({ form, value }) {
  if (!stopAt(form)) return;
  fill(stopAt(form), value);
  if (isOneCell(form)) form.querySelector(".primary").click();
  else moveOn(form);
}

function pressTick({ form, value }) {
  const row = stopAt(form);
  if (!row) return;
  const isOne = row.matches("[data-ticks-one]");
  for (const tick of every("[type=checkbox]", row)) fill(tick, tick.name === value ? isOne || !tick.checked : !isOne && tick.checked);
  if (isOne) moveOn(form);
}

// On a fix, the first card replaces those that were there.
function pressCard(button) {
  const box = button.closest("fieldset").querySelector("[data-list]");
  const words = wordsIn(box);
  const isUntick = box.dataset.list !== "repeats" && words.includes(button.value);
  if (button.matches("[data-drops]")) words.pop();
  else if (isUntick) words.splice(words.indexOf(button.value), 1);
  else words.splice(isAtTable() || box.dataset.touched ? words.length : 0, words.length, button.value);
  box.dataset.touched = "yes";
  fill(box, words.join(" "));
}

// Where each cell is an entry, a number is saved or rubbed out before another is begun.
function pressCell(box) {
  const unsaved = isOneCell(box.form) && stopsOf(box.form).find((other) => other !== box && other.value);
  if (!unsaved) return moveTo(box.form, box);
  tell(`First save ${inWords(draftOf(box.form))}, or rub it out with ⌫.`, "warning");
  // Digits would be meant for the cell that was tapped, so they must not reach the unsaved one.
  moveTo(box.form, box.form.matches(".card") ? unsaved : null);
}

addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.matches("[data-key]")) pressKey(button);
  if (button?.matches("[data-value]")) pressValue(button);
  if (button?.matches("[data-tick]")) pressTick(button);
  if (button?.matches("[data-adds], [data-drops]")) pressCard(button);
  if (target.matches("input[data-stop]")) pressCell(target);
  if (target.matches("[data-ticks-one] :checked")) {
    moveTo(target.form, target.closest("[data-stop]"));
    moveOn(target.form);
  }
});
addEventListener("keyup", ({ target, key }) => key === "Tab" && target.matches("input[data-stop]") && moveTo(target.form, target));
addEventListener("toggle", ({ target }) => target.matches(".seldom") && beginAgain(target.closest("form")), true);
addEventListener("input", ({ target }) => {
  if (!target.form?.matches(".entry")) return;
  // Where only one may be ticked, this one takes the place of any other.
  const rivals = target.checked && target.closest("[data-ticks-one]");
  if (rivals) for (const tick of every(":checked", rivals)) if (tick !== target) fill(tick, false);
  redraw(target.form);
});
addEventListener("shown", () => {
  // A cursor is kept only in a form that is half filled in, or whose keys were asked for.
  for (const form of every("form.entry")) {
    const wasAskedFor = isOneCell(form) && stopAt(form) && !cursors.get(formId(form)).isUnasked;
    draftOf(form).length || wasAskedFor ? redraw(form) : beginAgain(form);
  }
});
