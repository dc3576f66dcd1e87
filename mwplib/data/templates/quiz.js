"use strict";

// What a typed number may mean: 0.5, .5, 0,5, 1/2, 1 1/2 and 50% are one answer, and 1,250 is either of two.
function readings(typed) {
  const text = typed.trim().replace(/[−–]/g, "-").replace(/\s+/g, " ");
  const parts = text.match(/^(?:\w+ ?= ?)?([-+]?) ?[$€£]? ?([\d.,][\d.,/ e+-]*?) ?(%|[$€£]|\p{L}\D*)?$/iu);
  if (!parts) return [];
  const [, sign, body, unit] = parts;
  const spellings = [body.replaceAll(",", ".")];
  if (/^[1-9]\d{0,2}([, ]\d{3})+(\.\d*)?$/.test(body)) spellings.push(body.replace(/[, ]/g, ""));
  if (/^[1-9]\d{0,2}([. ]\d{3})+,\d*$/.test(body)) spellings.push(body.replace(/[. ]/g, "").replace(",", "."));
  return spellings
    .map((spelling) => {
      const [, whole, top, bottom] = spelling.match(/^(?:(\d+) (?=\d+\/))?([^/ ]+)(?: ?\/ ?([^/ ]+))?$/) ?? [];
      return (sign === "-" ? -1 : 1) * (Number(whole ?? 0) + Number(top) / Number(bottom ?? 1));
    })
    .filter(Number.isFinite)
    .flatMap((value) => (unit === "%" ? [value, value / 100] : [value]));
}

function check(form) {
  const typed = form.elements.answer.value;
  const words = "yesOrNo" in form.dataset ? { yes: "1", true: "1", no: "0", false: "0" } : {};
  const values = readings(String(words[typed.trim().toLowerCase()] ?? typed));
  const matches = ({ dataset: { value, tolerance } }) =>
    values.some((each) => Math.abs(each - value) <= Math.max(tolerance, 1e-12 * Math.abs(value)));
  const verdict =
    [...form.querySelectorAll("[data-value]")].find(matches) ??
    form.querySelector(values.length ? ".other" : "[data-case=unread]");
  for (const each of form.querySelectorAll(".verdict p")) each.hidden = each !== verdict;
  // An answer that was copied from the solution does not count.
  if (verdict.dataset.case === "right" && form.querySelector(".solution").hidden) form.classList.add("solved");
  const solved = document.querySelectorAll(".solved").length;
  document.getElementById("score").textContent = `${solved} of ${document.forms.length} right`;
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  check(event.target);
});

document.addEventListener("click", ({ target }) => {
  if (target.matches(".next")) {
    const [hint, another] = target.form.querySelectorAll(".hints [hidden]");
    hint.hidden = false;
    target.textContent = another ? "Next hint" : "No more hints";
    target.disabled = !another;
  } else if (target.matches(".reveal")) {
    target.form.querySelector(".solution").hidden = false;
    target.disabled = true;
  }
});
