// The page is drawn from `work`, which the browser keeps between visits.

const KEY = `mwplib/${document.body.dataset.quiz}`;
const FORMS = [...document.forms];
const OUTCOMES = {
  first: "Counted: right at the first try",
  later: "Not counted: right at a later try",
  missed: "Not counted: the first try was wrong",
  shown: "Not counted: the solution was shown",
};
const blank = () => FORMS.map(() => ({ typed: "", checked: false, outcome: "", hints: 0, revealed: false }));
let work = blank();
let beforeReset = null;

function draw(form) {
  const { typed, checked, outcome, hints, revealed } = work[FORMS.indexOf(form)];
  for (const input of form.querySelectorAll("input")) {
    if (input.type === "radio") input.checked = input.value === typed;
    else if (input.value !== typed) input.value = typed;
  }
  const verdict = checked && mark(form, typed);
  for (const each of form.querySelectorAll(".verdict p")) each.hidden = each !== verdict;
  form.querySelector(".outcome").textContent = OUTCOMES[outcome] ?? "";
  const rungs = form.querySelectorAll(".hints p");
  rungs.forEach((rung, place) => (rung.hidden = place >= hints));
  // A disabled button would lose the keyboard's focus, so it is only marked as such.
  const next = form.querySelector(".next");
  next.textContent = hints >= rungs.length ? "No more hints" : hints ? "Next hint" : "Hint";
  next.setAttribute("aria-disabled", hints >= rungs.length);
  form.querySelector(".solution").hidden = !revealed;
  form.querySelector(".reveal").setAttribute("aria-disabled", revealed);
}

function drawBar() {
  const counted = work.filter(({ outcome }) => outcome === "first").length;
  document.getElementById("score").textContent = `${counted} of ${work.length} right at the first try`;
  document.getElementById("reset").textContent = beforeReset ? "Undo" : "Reset";
}

// A browser may refuse storage, as in a private window. The page then works until it is closed.
function save() {
  try {
    localStorage.setItem(KEY, JSON.stringify(work));
  } catch {}
}

function load() {
  try {
    work = JSON.parse(localStorage.getItem(KEY)) ?? work;
  } catch {}
  FORMS.forEach(draw);
  drawBar();
}

function update(form, change) {
  change(work[FORMS.indexOf(form)]);
  beforeReset = null;
  save();
  draw(form);
  drawBar();
}

function bringIntoView(element) {
  element.scrollIntoView({ block: element.offsetHeight > innerHeight * 0.8 ? "start" : "nearest" });
}

document.addEventListener("input", ({ target: { form } }) =>
  update(form, (state) => Object.assign(state, { typed: form.elements.answer.value, checked: false })),
);

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  const verdict = mark(form, form.elements.answer.value);
  update(form, (state) => {
    Object.assign(state, { typed: form.elements.answer.value, checked: true });
    if (verdict.dataset.case === "wrong") state.outcome ||= "missed";
    if (verdict.dataset.case === "right") state.outcome ||= "first";
    if (verdict.dataset.case === "right" && state.outcome === "missed" && !state.revealed) state.outcome = "later";
  });
  bringIntoView(verdict);
});

document.addEventListener("click", ({ target }) => {
  const form = target.form;
  if (target.matches(".next")) {
    const rung = form.querySelector(".hints [hidden]");
    if (!rung) return;
    update(form, (state) => state.hints++);
    bringIntoView(rung);
  } else if (target.matches(".reveal")) {
    update(form, (state) => Object.assign(state, { revealed: true, outcome: state.outcome || "shown" }));
    bringIntoView(form.querySelector(".solution"));
  } else if (target.matches("#reset")) {
    [work, beforeReset] = beforeReset ? [beforeReset, null] : [blank(), work];
    save();
    load();
  }
});

addEventListener("pageshow", load);
addEventListener("storage", load); // the same quiz in another tab
