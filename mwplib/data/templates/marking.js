// The twin of text/numerals.py and tutor/marking.py. One table of cases tests both.

const whole = (name, text) => text.match(new RegExp(`^(?:${GRAMMAR[name]})$`));
const tidy = (text) => text.trim().replace(/\s+/g, " ");

// The value of 4, 4π or 2√3.
function term(text) {
  const [, sign, factor, pi, name, argument] = whole("term", text) ?? [];
  if (!factor && !pi && !name) return NaN;
  const applied = name ? { "√": Math.sqrt, "㏑": Math.log }[name](Number(argument)) : 1;
  return Number(sign + (factor ?? "1")) * (pi ? Math.PI : 1) * applied;
}

// A value, and the place of its last digit.
function reading(text, scale) {
  const [, units, top, bottom] = whole("fraction", text) ?? [, , ""];
  const [digits, power] = text.split("e");
  const place = whole("decimal", text) ? 10 ** (Number(power ?? 0) - (digits.split(".")[1] ?? "").length) : 0;
  return { value: (Number(units ?? 0) + term(top) / term(bottom ?? "1")) * scale, place: place * Math.abs(scale) };
}

function read(typed, yesOrNo) {
  let text = tidy(typed.toLowerCase());
  if (yesOrNo && Object.hasOwn(GRAMMAR.yes_or_no, text)) text = GRAMMAR.yes_or_no[text];
  for (const [pattern, replacement] of GRAMMAR.rewrites) {
    text = text.replace(new RegExp(pattern, "g"), replacement.replace(/\\(\d)/g, "$$$1"));
  }
  const [found, sign, currency, secondSign, number, rest] = whole("parts", tidy(text)) ?? [];
  if (!found) return { readings: [], words: [] };
  const words = rest.match(new RegExp(GRAMMAR.words, "g")) ?? [];
  let scale = (sign + secondSign).includes("-") ? -1 : 1;
  while (Object.hasOwn(GRAMMAR.scales, words[0])) scale *= GRAMMAR.scales[words.shift()];
  const body = number.trim();
  let spellings = [body.replaceAll(",", ".")];
  if (whole("commas", body)) spellings.unshift(body.replace(/[, ']/g, ""));
  else if (whole("points", body) && !whole("decimal", body)) spellings = [body.replace(/[. ']/g, "").replace(",", ".")];
  const readings = spellings.map((spelling) => reading(spelling, scale)).filter(({ value }) => Number.isFinite(value));
  return { readings, words: [...currency, ...words] };
}

// The paragraph of the form that answers what was typed or chosen.
function mark(form, typed) {
  const verdict = (name) => form.querySelector(`[data-case=${name}]`);
  const options = [...form.querySelectorAll("[data-value]")];
  if (form.querySelector("[type=radio]")) return options.find((each) => each.dataset.value === typed) ?? verdict("unread");

  let { readings, words } = read(typed, "yesOrNo" in form.dataset);
  if (!readings.length) return verdict("unread");
  const [nouns, unit] = [form.dataset.nouns.split(" "), new RegExp(`^(?:${form.dataset.unit})$`)];
  if (!words.every((word) => word === "%" || nouns.includes(word.replace(/s$/, "")) || unit.test(word))) return verdict("unit");
  if (words.includes("%")) {
    const hundredths = readings.map(({ value, place }) => ({ value: value / 100, place: place / 100 }));
    readings = "percent" in form.dataset ? [...readings, ...hundredths] : hundredths;
  }
  const gives = ({ dataset: { value, tolerance } }) =>
    readings.some((each) => Math.abs(each.value - value) <= Math.max(tolerance, 1e-12 * Math.abs(value)));
  const right = verdict("right");
  if (gives(right)) return right;
  const rounded = ({ value, place }) => place > 0 && place < 1 && Math.abs(value - right.dataset.value) <= place * 0.5001;
  if (readings.some(rounded)) return verdict("digits");
  return options.find(gives) ?? form.querySelector(".other");
}
