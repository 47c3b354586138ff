// Set a 2 × 2 matrix, turn a unit vector v, and watch for Av to line up with it.

import { Plane, angleOf, apply, degrees, eigen, fixed, length, nearest, pair, radians, times, unit } from "./plane.js";

const SNAP = radians(3); // no hand could hit an eigenvector exactly
const KEY_STEP = radians(2);
const EXACT = 1e-9;
const LIMIT = 1000;

/** An entry such as -2, 0.5, 0,5 or 1/2, or NaN. A comma before three digits could mean thousands. */
function entryOf(text) {
  const number = (side) => (/^[-+]?(\d+\.?|\d*\.\d+|\d+,\d\d?)$/.test(side) ? Number(side.replace(",", ".")) : NaN);
  const [top, bottom = "1", ...more] = text.replaceAll("−", "-").split("/").map((side) => side.trim());
  return more.length ? NaN : number(top) / number(bottom);
}

function start(lab) {
  const plane = new Plane(lab);
  const inputs = [...lab.querySelectorAll(".matrix input")];
  const presets = [...lab.querySelectorAll(".presets button")];
  let angle = radians(100);
  let matrix, pairs, found;

  const turnTo = (pair) => (pair.angle === null ? 0 : nearest(pair.angle - angle, Math.PI));
  const within = (test) => pairs.filter((p) => test(turnTo(p))).sort((p, q) => turnTo(p) ** 2 - turnTo(q) ** 2)[0];

  function readMatrix() {
    const entries = inputs.map((input) => entryOf(input.value));
    const usable = entries.map((entry) => Math.abs(entry) <= LIMIT);
    inputs.forEach((input, i) => (input.ariaInvalid = !usable[i]));
    for (const preset of presets) preset.ariaPressed = preset.value === entries.join(" ");
    // Nothing of an earlier matrix may stay beside boxes that no longer hold it.
    matrix = usable.every(Boolean) ? entries : null;
    lab.classList.toggle("unset", !matrix);
    if (!matrix) {
      lab.classList.remove("lined-up");
      pairs = [];
      return plane.show({ v: "", Av: "", finding: `Each entry needs a number from −${LIMIT} to ${LIMIT}, such as 0.5 or 1/2.` });
    }
    [pairs, found] = [eigen(matrix), new Set()];
    const [a, b, c, d] = matrix;
    const longest = (Math.hypot(a + d, b - c) + Math.hypot(a - d, b + c)) / 2;
    plane.fit(1.2 * Math.max(longest, 1.3));
    plane.ellipse(".circle", [1, 0, 0, 1]);
    plane.ellipse(".ellipse", matrix);
    draw();
  }

  function finding(hit, v, image) {
    if (!pairs.length) return "This matrix turns every direction, so it has no real eigenvector.";
    if (!hit) {
      const off = Math.abs(degrees(nearest(angleOf(image) - angle, Math.PI)));
      return `Av is ${fixed(off, off < 1 ? 2 : 0)}° off the line of v.\nLines found: ${found.size} of ${pairs.length}.`;
    }
    const which = hit.angle === null ? "Every direction is an eigenvector" : `${pair(v, 3)} is an eigenvector`;
    return `${which}, with eigenvalue λ = ${fixed(hit.value, 3)}.`;
  }

  function draw() {
    if (!matrix) return;
    const v = unit(angle);
    const image = apply(matrix, v);
    const hit = within((turn) => Math.abs(turn) < EXACT);
    if (hit) found.add(hit.angle ?? angle);
    if (hit?.angle === null) found = new Set([angle]);
    const ends = (line) => [-1, 1].map((side) => plane.pixels(times((side * 300) / plane.scale, unit(line))));
    plane.trace(".eigenlines", [...found].map((line) => `M${ends(line).join("L")}`).join(""));
    const side = nearest(angleOf(image) - angle, 2 * Math.PI) > 0 ? 1 : -1; // keep the labels apart
    plane.arrow("v", [0, 0], v, 25, side);
    plane.arrow("Av", [0, 0], image, length(image) < 1.5 ? 28 : 20, -side);
    plane.place("handle", v);
    plane.shape("handle").ariaValueNow = Math.round(degrees(nearest(angle - Math.PI, 2 * Math.PI)) + 180);
    plane.show({ v: pair(v, 3), Av: pair(image, 3), finding: finding(hit, v, image) });
    lab.classList.toggle("lined-up", Boolean(hit));
  }

  plane.onDrag((press) => {
    plane.shape("handle").focus({ preventScroll: true, focusVisible: false });
    const turn = (point) => {
      angle = angleOf(point);
      const near = within((turn) => Math.abs(turn) < SNAP);
      if (near) angle += turnTo(near);
      draw();
    };
    turn(press);
    return turn;
  });
  plane.onArrows("handle", ([x, y]) => {
    const step = (x + y) * KEY_STEP;
    const passed = within((turn) => Math.abs(turn) > EXACT && turn / step > 0 && turn / step <= 1 + EXACT);
    angle += passed ? turnTo(passed) : step;
    draw();
  });
  for (const input of inputs) input.addEventListener("input", readMatrix);
  for (const preset of presets) {
    preset.addEventListener("click", () => {
      preset.value.split(" ").forEach((entry, i) => (inputs[i].value = entry));
      readMatrix();
    });
  }
  readMatrix();
  addEventListener("pageshow", readMatrix); // after Back, a browser may have put other values in the boxes
}

document.querySelectorAll('[data-lab="matrix"]').forEach(start);
