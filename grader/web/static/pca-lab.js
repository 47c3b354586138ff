// Turn and stretch a cloud, and see its covariance matrix and principal components.

import {
  Plane, angleOf, apply, clamp, degrees, eigen, fixed, length, nearest, pair, plus, radians, times, unit,
} from "./plane.js";

const REACH = 5;
const POINTS = 260;
const QUARTER = Math.PI / 2;
const SWING_MS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 1 : 450;

/** Normal points, the same on every visit, made to have exactly zero mean and unit covariance. */
function standardCloud() {
  let seed = 2024;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const normal = () => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
  const dot = (p, q) => p.reduce((sum, x, i) => sum + x * q[i], 0) / POINTS;
  const columns = [Array(POINTS).fill(1)];
  while (columns.length < 3) {
    let column = Array.from({ length: POINTS }, normal);
    for (const earlier of columns) {
      const overlap = dot(column, earlier);
      column = column.map((x, i) => x - overlap * earlier[i]);
    }
    const size = Math.sqrt(dot(column, column));
    columns.push(column.map((x) => x / size));
  }
  return columns[1].map((x, i) => [x, columns[2][i]]);
}

/** Both eigenpairs of a symmetric matrix. Where they tie, any axes will do, and those at `tied` are given. */
function components(matrix, tied) {
  const [first, second = first] = eigen(matrix);
  const angle = first.angle ?? tied;
  return [{ value: first.value, angle }, { value: Math.max(second.value, 0), angle: angle + QUARTER }];
}

/** Turning a cloud can take σx or σy past the end of its slider, which then grows to show it. */
function setSlider(slider, value) {
  const shown = Number(value.toFixed(2));
  slider.min = Math.min(slider.min, shown);
  slider.max = Math.max(slider.max, shown);
  slider.value = value;
}

function start(lab) {
  const plane = new Plane(lab);
  const control = (name) => lab.querySelector(`[name="${name}"]`);
  const standard = standardCloud();
  // The cloud has standard deviation `along` at the angle `turn`, and `across` at right angles to that.
  const cloud = { turn: 0, along: 1, across: 1, mean: [-0.8, 1.7] };
  let swing = 0; // from 0, centred, to 1, not centred

  const axis = (name) => times(cloud[name], unit(cloud.turn + (name === "across" ? QUARTER : 0)));
  const handle = (name) => (name === "mean" ? cloud.mean : plus(cloud.mean, times(-2, axis(name))));

  /** Σ, plus this share of the mean's outer product: all of it gives XᵀX / n. */
  function moments(share) {
    const rows = [axis("along"), axis("across"), times(Math.sqrt(share), cloud.mean)];
    return [[0, 0], [0, 1], [1, 0], [1, 1]].map(([i, j]) => rows.reduce((sum, row) => sum + row[i] * row[j], 0));
  }

  /** The components. A sign is arbitrary, so each points away from the rings or, once swung, at the mean. */
  function arrows(share) {
    return components(moments(share), cloud.turn).map(({ value, angle }, i) => {
      const wanted = share > 0.5 && i === 0 ? angleOf(cloud.mean) : cloud.turn + QUARTER / 2;
      return { value, angle: wanted + nearest(angle - wanted, Math.PI) };
    });
  }

  function spread() {
    const [a, b, , d] = moments(0);
    return { sx: Math.sqrt(a), sy: Math.sqrt(d), rho: a * d > 1e-12 ? b / Math.sqrt(a * d) : 0 };
  }

  function setSpread({ sx, sy, rho }) {
    const [first, second] = components([sx * sx, rho * sx * sy, rho * sx * sy, sy * sy], cloud.turn);
    // Of the four ways to name the same axes, the nearest keeps the points from jumping.
    cloud.turn += nearest(first.angle - cloud.turn, QUARTER);
    const swapped = Math.abs(nearest(first.angle - cloud.turn, Math.PI)) > QUARTER / 2;
    [cloud.along, cloud.across] = (swapped ? [second, first] : [first, second]).map((pc) => Math.sqrt(pc.value));
  }

  function move(name, point) {
    if (name === "mean") {
      cloud.mean = point.map((at) => clamp(at, -4, 4));
    } else {
      const arm = plus(cloud.mean, times(-1, point));
      cloud.turn = angleOf(arm) - (name === "across" ? QUARTER : 0);
      // The sliders can make an axis longer or shorter than a drag can. Touching its ring must not snap it back.
      cloud[name] = clamp(length(arm) / 2, Math.min(0.1, cloud[name]), Math.max(2.5, cloud[name]));
    }
    draw();
  }

  function drawShapes() {
    const [[a, c], [b, d]] = [axis("along"), axis("across")];
    const points = standard.map((point) => plane.pixels(plus(cloud.mean, apply([a, b, c, d], point))));
    plane.trace(".cloud", points.map(([x, y]) => `M${x.toFixed(2)},${y.toFixed(2)}h0`).join(""));
    plane.ellipse(".ellipse", [2 * a, 2 * b, 2 * c, 2 * d], cloud.mean);
    arrows(swing).forEach(({ value, angle }, i) => {
      plane.arrow(`pc${i + 1}`, times(1 - swing, cloud.mean), times(2 * Math.sqrt(value), unit(angle)));
    });
    for (const name of ["along", "across", "mean"]) plane.place(name, handle(name));
  }

  function finding(centred, first, second) {
    if (!centred) {
      const off = Math.abs(degrees(nearest(first.angle - angleOf(cloud.mean), Math.PI)));
      if (length(cloud.mean) < 0.05) return "The mean is at the origin, so centring would change nothing.";
      return `Uncentred, distance from the origin counts as spread: PC1 is ${fixed(off, 0)}° from the line to the mean.`;
    }
    if (first.value - second.value < 1e-9) return "The eigenvalues tie, so any two directions at right angles will do.";
    if (second.value < 1e-9) return "The cloud is a line: Σ is singular, and PC1 holds all the variance.";
    return "PC1 follows the longest spread, and PC2 holds the variance that is left.";
  }

  function draw() {
    drawShapes();
    const centred = control("centred").checked;
    const matrix = moments(centred ? 0 : 1);
    const pcs = arrows(centred ? 0 : 1);
    const turn = degrees(nearest(cloud.turn * (1 - 1e-12), Math.PI)); // so that 90° does not become −90°
    for (const [name, value] of Object.entries({ ...spread(), turn })) {
      setSlider(control(name), value);
      plane.show({ [name]: name === "turn" ? `${fixed(value, 0)}°` : fixed(value) });
    }
    matrix.forEach((entry, i) => plane.show({ ["abcd"[i]]: fixed(entry, 3) }));
    pcs.forEach(({ value, angle }, i) =>
      plane.show({
        [`value${i + 1}`]: fixed(value, 3),
        [`share${i + 1}`]: `${fixed((100 * value) / (matrix[0] + matrix[3] || 1), 1)}%`,
        [`direction${i + 1}`]: pair(unit(angle)),
      }),
    );
    plane.show({ name: centred ? "Σ" : "XᵀX / n", finding: finding(centred, ...pcs) });
  }

  function swingOver() {
    const [from, began] = [swing, performance.now()];
    const to = control("centred").checked ? 0 : 1;
    const frame = () => {
      if (to !== (control("centred").checked ? 0 : 1)) return;
      const done = Math.min((performance.now() - began) / SWING_MS, 1);
      swing = from + (to - from) * (1 - (1 - done) ** 3);
      draw();
      if (done < 1) requestAnimationFrame(frame);
    };
    frame();
  }

  plane.onDrag((press) => {
    const away = (name) => {
      const { cx, cy } = plane.shape(name);
      return length(plus(plane.pixels(press), [-cx.baseVal.value, -cy.baseVal.value]));
    };
    const [name] = ["along", "across", "mean"].sort((p, q) => away(p) - away(q));
    if (away(name) > 45) return null;
    plane.shape(name).focus({ preventScroll: true, focusVisible: false });
    const grip = plus(handle(name), times(-1, press));
    return (point) => move(name, plus(point, grip));
  });
  for (const name of ["along", "across", "mean"]) {
    plane.onArrows(name, (step) => move(name, plus(handle(name), times(0.1, step))));
  }
  for (const name of ["sx", "sy", "rho", "turn"]) {
    control(name).addEventListener("input", ({ target }) => {
      if (name === "turn") cloud.turn = radians(target.valueAsNumber);
      else setSpread({ ...spread(), [name]: target.valueAsNumber });
      draw();
    });
  }
  control("centred").addEventListener("change", swingOver);
  plane.fit(REACH);
  setSpread({ sx: 1.4, sy: 1, rho: 0.6 });
  swingOver();
  addEventListener("pageshow", swingOver); // after Back, a browser may have moved the controls
}

document.querySelectorAll('[data-lab="pca"]').forEach(start);
