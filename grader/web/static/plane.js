// What both labs share: 2 × 2 linear algebra, and drawing and dragging on an SVG plane.
// A vector is [x, y]; a matrix is [a, b, c, d], row by row.

const EDGE = 200; // half the side of the SVG's viewBox
const TINY = 1e-9;

export const unit = (angle) => [Math.cos(angle), Math.sin(angle)];
export const times = (k, [x, y]) => [k * x, k * y];
export const plus = ([x, y], [u, v]) => [x + u, y + v];
export const apply = ([a, b, c, d], [x, y]) => [a * x + b * y, c * x + d * y];
export const length = (vector) => Math.hypot(...vector);
export const angleOf = ([x, y]) => Math.atan2(y, x);
export const clamp = (x, low, high) => Math.min(Math.max(x, low), high);
export const radians = (degrees) => (degrees * Math.PI) / 180;
export const degrees = (radians) => (radians * 180) / Math.PI;

/** The least turn, by whole periods, that is the same as `angle`. */
export const nearest = (angle, period) => angle - period * Math.round(angle / period);

/** The real eigenvalues, largest first, each with its line's angle: null if every line is one. */
export function eigen([a, b, c, d]) {
  const size = Math.hypot(a, b, c, d);
  const middle = (a + d) / 2;
  if (Math.hypot(a - d, b, c) <= TINY * size) return [{ value: middle, angle: null }];
  const square = ((a - d) / 2) ** 2 + b * c;
  const repeated = Math.abs(square) <= TINY * (((a - d) / 2) ** 2 + Math.abs(b * c));
  if (square < 0 && !repeated) return [];
  return (repeated ? [0] : [1, -1]).map((sign) => {
    const value = middle + sign * Math.sqrt(Math.abs(square));
    // Either row of A − λI gives the direction, unless it is zero.
    const [first, second] = [[b, value - a], [value - d, c]];
    return { value, angle: nearest(angleOf(length(first) > length(second) ? first : second), Math.PI) };
  });
}

export const fixed = (x, digits = 2) => x.toFixed(digits).replace(/^-(?=[0.]*$)/, "").replace("-", "−");
export const pair = (vector, digits) => `(${vector.map((x) => fixed(x, digits)).join(", ")})`;

export class Plane {
  constructor(lab) {
    this.lab = lab;
    this.svg = lab.querySelector("svg");
  }

  /** Show from −reach to reach on both axes. */
  fit(reach) {
    this.scale = EDGE / reach;
    const decade = 10 ** Math.max(0, Math.floor(Math.log10(reach / 4)));
    const gap = this.scale * decade * (reach > 12 * decade ? 5 : 1);
    let grid = "";
    for (let at = gap; at < EDGE; at += gap) {
      for (const side of [at, -at]) grid += `M${side} ${-EDGE}V${EDGE}M${-EDGE} ${side}H${EDGE}`;
    }
    this.trace(".grid", grid);
    this.trace(".axes", `M0 ${-EDGE}V${EDGE}M${-EDGE} 0H${EDGE}`);
  }

  shape = (name) => this.svg.querySelector(`[data-shape="${name}"]`);
  pixels = ([x, y]) => [x * this.scale, -y * this.scale];
  trace = (selector, path) => this.svg.querySelector(selector).setAttribute("d", path);

  show(readings) {
    for (const [name, text] of Object.entries(readings)) {
      const element = this.lab.querySelector(`[data-show="${name}"]`);
      if (element.textContent !== text) element.textContent = text; // or a screen reader repeats it
    }
  }

  /** The image of the unit circle under `matrix`, about `centre`. */
  ellipse(selector, matrix, centre = [0, 0]) {
    const points = Array.from({ length: 120 }, (_, i) => plus(centre, apply(matrix, unit(radians(3 * i)))));
    this.trace(selector, `M${points.map(this.pixels).join("L")}Z`);
  }

  /** An arrow, with its label `gap` pixels beyond the tip and `aside` radians off its line. */
  arrow(name, from, vector, gap = 20, aside = 0) {
    const tip = this.pixels(plus(from, vector));
    const heading = -angleOf(vector);
    const head = Math.min(11, length(vector) * this.scale);
    const barb = (side) => plus(tip, times(-head, unit(heading + side * 0.36)));
    this.shape(name).setAttribute("d", `M${this.pixels(from)}L${tip}M${barb(1)}L${tip}L${barb(-1)}Z`);
    const [x, y] = plus(tip, times(gap, unit(heading + aside))).map((at) => clamp(at, 18 - EDGE, EDGE - 18));
    this.shape(`${name}-label`).setAttribute("transform", `translate(${x} ${y})`);
  }

  place(name, point) {
    const [x, y] = this.pixels(point).map((at) => clamp(at, 10 - EDGE, EDGE - 10)); // always within reach
    this.shape(name).setAttribute("cx", x);
    this.shape(name).setAttribute("cy", y);
  }

  /** `grab(point)` is called on a press by mouse, pen or finger, and returns what to do as it moves. */
  onDrag(grab) {
    const pointOf = ({ clientX, clientY }) => {
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM().inverse());
      return times(1 / this.scale, [x, -y]);
    };
    this.svg.addEventListener("pointerdown", (press) => {
      const move = press.button === 0 && grab(pointOf(press));
      if (!move) return;
      press.preventDefault();
      this.svg.setPointerCapture(press.pointerId);
      this.svg.onpointermove = (event) => event.pointerId === press.pointerId && move(pointOf(event));
      this.svg.onlostpointercapture = () => (this.svg.onpointermove = null);
    });
  }

  /** `step([x, y])` is called for an arrow key on a handle; Shift makes the step five times as long. */
  onArrows(name, step) {
    const steps = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
    this.shape(name).addEventListener("keydown", (event) => {
      if (!steps[event.key] || event.altKey || event.metaKey) return;
      event.preventDefault();
      step(times(event.shiftKey ? 5 : 1, steps[event.key]));
    });
  }
}
