// Makes the SVG of hulldown.picture interactive. It knows places, units and features only by their data attributes.
const SVG = "http://www.w3.org/2000/svg";
const COMPASS = { squares: ["N", "E", "S", "W"], hexes: ["N", "NE", "SE", "S", "SW", "NW"] };
const SLOP = 6; // pixels that a click may wander before it is a drag
const THUMB = 44; // pixels
const BOUNCE = 400; // milliseconds within which a second tap in the same place is part of the first
const LEAST_IN_SIGHT = 0.4; // of a table's width, round a piece in hand
const WIDE = 1.25; // times as wide as high
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEYS = "Arrows move · N and P: next and previous piece · Enter clicks · M picks up and puts down · Esc cancels";

function add(parent, tag, attributes, text) {
  const element = parent.appendChild(document.createElementNS(SVG, tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  if (text) element.textContent = text;
  return element;
}

const bearing = (a, b) => ((Math.atan2(b.x - a.x, a.y - b.y) * 180) / Math.PI + 360) % 360;

// `tell` hears of "pick" and "point", each with a spot, and of "carry", with two. `drags` lists "unit" or "feature".
export class Board {
  constructor(element, tell, drags = []) {
    Object.assign(this, { element, tell, drags, marks: {} });
    element.classList.add("board", ...drags.map((kind) => `drags-${kind}`));
    const handlers = { down: this.press, move: this.move, up: this.release, cancel: this.drop, leave: this.leave };
    for (const [name, handler] of Object.entries(handlers)) element.addEventListener(`pointer${name}`, handler.bind(this));
    // A finger on a piece drags it, and anywhere else scrolls the page.
    element.addEventListener("touchmove", (event) => this.held?.piece && event.preventDefault(), { passive: false });
    element.addEventListener("mousedown", (event) => event.detail > 1 && this.drop());
    // A phone that is turned has room for another part of the board.
    new ResizeObserver(() => this.svg && ((this.framed = ""), this.follow())).observe(element, { box: "border-box" });
    if (!drags.length) return;
    Object.assign(element, { tabIndex: 0, role: "application", ariaLabel: `The board. ${KEYS}` });
    element.dataset.keys = KEYS;
    element.addEventListener("keydown", this.key.bind(this));
  }
  show(picture, marks) {
    if (picture !== this.picture) this.element.innerHTML = this.picture = picture;
    this.mark(marks);
  }
  mark(marks) {
    this.marks = marks;
    const box = this.element.querySelector("svg")?.viewBox.baseVal;
    // Once only, or a page that is laid out by it would jump when the key grew a line.
    if (box) this.element.dataset.outline ??= box.width > WIDE * box.height ? "wide" : "square";
    this.draw();
  }

  find(kind, name) {
    return this.svg.querySelector(`g.${kind}[data-${kind}="${CSS.escape(name)}"]`);
  }
  // The middle of a square, hex, edge or point, in the picture's own units.
  locate(name) {
    const { shape, scale, originX, originY } = this.svg.dataset;
    if (shape === "table") {
      const [x, y] = name.split(",").map(Number);
      return isNaN(x + y) ? null : { x: +originX + x * scale, y: originY - y * scale };
    }
    const [place, way] = name.split("/");
    const cell = this.find("place", place);
    if (!cell) return null;
    const { e: x, f: y } = cell.transform.baseVal[0].matrix;
    if (!way) return { x, y };
    const turn = (COMPASS[shape].indexOf(way.toUpperCase()) * 2 * Math.PI) / COMPASS[shape].length;
    const reach = cell.querySelector(".ground").getBBox().height / 2;
    return { x: x + reach * Math.sin(turn), y: y - reach * Math.cos(turn) };
  }
  inPicture(event) {
    return new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM().inverse());
  }
  spot(event) {
    const under = document.elementsFromPoint(event.clientX, event.clientY).filter((e) => this.svg.contains(e));
    under.sort((a, b) => b.matches(".counter, .unit .outline") - a.matches(".counter, .unit .outline")); // before labels
    const top = (key) => under.map((e) => e.closest(`[data-${key}]`)?.dataset[key]).find(Boolean) ?? "";
    const spot = { place: top("place"), unit: top("unit"), figure: top("figure"), feature: top("feature"), edge: "", lit: top("lit") };
    const { shape, scale, originX, originY } = this.svg.dataset;
    const at = this.inPicture(event);
    if (shape === "table" && under.some((element) => element.matches("rect.table"))) {
      spot.place = [at.x - originX, originY - at.y].map((n) => Math.round((n / scale) * 10) / 10).join(",");
    } else if (spot.place) {
      const ways = COMPASS[shape];
      const way = Math.round((bearing(this.locate(spot.place), at) * ways.length) / 360) % ways.length;
      spot.edge = `${spot.place}/${ways[way]}`;
    }
    return { ...spot, finger: event.pointerType === "touch" };
  }

  draw() {
    this.svg = this.element.querySelector("svg");
    if (!this.svg) return;
    const { units = [], places = [], features = [], targets = [], chosen = [], plan = {}, trails = [] } = this.marks;
    const { width, height } = this.svg.viewBox.baseVal;
    this.svg.style.setProperty("--aspect", width / height);
    for (const layer of this.svg.querySelectorAll(".marks")) layer.remove();
    for (const old of this.svg.querySelectorAll(".lit, .target, .chosen")) old.classList.remove("lit", "target", "chosen");
    const below = add(this.svg, "g", { class: "marks" });
    this.svg.querySelector("g.units")?.before(below);
    const above = add(this.svg, "g", { class: "marks" });
    this.tape = add(above, "g", { class: "tape" });
    this.sight = add(above, "circle", { class: "cursor", r: 22, cx: this.cursor?.x ?? -99, cy: this.cursor?.y ?? -99 });

    for (const trail of trails) this.line(below, trail, "trail");
    for (const name of places) {
      const [cell, at] = [this.find("place", name), this.locate(name)];
      if (cell) this.shade(below, cell, "lit");
      else if (at) add(above, "circle", { class: "candidate", cx: at.x, cy: at.y, r: 5, "data-lit": name });
    }
    for (const name of features) this.find("feature", name)?.classList.add("lit");
    for (const name of units) this.ring(below, name, "lit");
    for (const name of targets) this.ring(below, name, "target");
    for (const name of chosen) {
      if (this.ring(below, name, "chosen")) continue;
      const [feature, cell, at] = [this.find("feature", name), this.find("place", name), this.locate(name)];
      if (feature) feature.classList.add("chosen");
      else if (cell) this.shade(below, cell, "chosen");
      else if (at) add(above, "circle", { class: "pin", cx: at.x, cy: at.y, r: 6 });
    }
    if (plan.stops) this.plot(above, plan);
    this.follow();
  }

  // Zooming, for a board in a .pl-window. `scale` is pixels to one of the picture's units, or 0 for the whole board.
  magnify(scale, centre) {
    const { element, svg } = this;
    const { x, y, width, height } = svg.viewBox.baseVal;
    const whole = Math.min(element.offsetWidth / width, element.offsetHeight / height);
    this.scale = scale > 1.05 * whole ? scale : 0;
    element.classList.toggle("zoomed", this.scale > 0);
    element.style.setProperty("--zoomed-width", `${width * this.scale}px`);
    if (this.scale) element.scrollTo((centre.x - x) * scale - element.clientWidth / 2, (centre.y - y) * scale - element.clientHeight / 2);
  }
  // The Zoom button. What it zooms to stays until it is pressed again.
  zoom() {
    if (!this.svg) return;
    const { x, y, width, height } = this.svg.viewBox.baseVal;
    const centre = this.inHand()[0] ?? this.cursor ?? { x: x + width / 2, y: y + height / 2 };
    this.magnify(this.scale ? 0 : 2.5 * this.svg.getScreenCTM().a, centre);
    this.pinned = this.scale > 0;
  }
  where({ dataset }) {
    return this.locate(dataset.at ?? dataset.place ?? dataset.lit ?? "");
  }
  inHand() {
    const { chosen = [], plan = {} } = this.marks;
    const names = [...chosen.map((name) => this.find("unit", name)?.dataset.at ?? name), plan.start, ...(plan.stops ?? []).map((stop) => stop.at)];
    return names.filter(Boolean).map((name) => this.locate(name)).filter(Boolean);
  }
  // The scale at which a square or hex, or else the smallest piece, is as wide as a thumb.
  closest() {
    const cell = this.svg.querySelector("g.place .ground");
    const shapes = cell ? [cell] : [...this.svg.querySelectorAll("g.unit .outline")];
    const widths = shapes.map((shape) => shape.getBBox()).map((box) => Math.min(box.width, box.height));
    return THUMB / Math.max(8, Math.min(...widths));
  }
  // On a narrow screen, go in on the piece in hand and what it can reach, and out again when it is put down.
  follow() {
    if (!this.element.closest(".pl-window") || this.pinned) return;
    if (!matchMedia("(max-width: 900px)").matches) return this.scale && this.magnify(0);
    const { places = [], targets = [], units = [] } = this.marks;
    const held = this.inHand();
    const framed = JSON.stringify([held, places.length, targets, units.length]);
    if (framed === this.framed) return;
    this.framed = framed;
    const table = this.svg.dataset.shape === "table";
    const lit = [...this.svg.querySelectorAll("g.unit.target, g.place.lit, .candidate")].map((thing) => this.where(thing));
    const points = [...held, ...(held.length || (!table && places.length) ? lit.filter(Boolean) : [])];
    if (!points.length) return this.scale && this.magnify(0);
    const [[left, right], [top, bottom]] = ["x", "y"].map((axis) => [Math.min, Math.max].map((end) => end(...points.map((p) => p[axis]))));
    const { clientWidth, clientHeight } = this.element;
    const margin = this.marks.plan?.stops ? 150 : 30;
    const fit = Math.min(clientWidth / (right - left + margin), clientHeight / (bottom - top + margin));
    // Any point of a table will do, so there it matters more to see the whole move.
    const scale = table ? Math.min(fit, clientWidth / (LEAST_IN_SIGHT * this.svg.viewBox.baseVal.width)) : this.closest();
    this.magnify(scale, scale <= fit ? { x: (left + right) / 2, y: (top + bottom) / 2 } : points[0]);
  }
  // A finger takes the lit piece that it nearly touches. Among several, it first zooms in, and null is returned.
  touched(spot, event) {
    if (this.marks.places?.length || !this.element.closest(".pl-window")) return spot;
    const [at, scale] = [this.inPicture(event), this.svg.getScreenCTM().a];
    const gap = (unit) => ((p) => (p ? Math.hypot(p.x - at.x, p.y - at.y) * scale : Infinity))(this.where(unit));
    const near = [...this.svg.querySelectorAll("g.unit:is(.lit, .target)")].filter((unit) => gap(unit) < THUMB / 2 + 2);
    const points = near.map((unit) => this.where(unit));
    const apart = Math.min(...points.flatMap((p, n) => points.slice(n + 1).map((q) => Math.hypot(p.x - q.x, p.y - q.y))));
    const enough = Math.min(THUMB / apart, this.closest());
    if (enough > 1.2 * scale) return this.magnify(1.1 * enough, at) ?? null;
    const [nearest] = near.sort((a, b) => gap(a) - gap(b));
    return nearest && !spot.unit && !this.marks.ruler ? { ...spot, unit: nearest.dataset.unit } : spot;
  }

  shade(layer, cell, kind) {
    cell.classList.add(kind);
    const points = cell.querySelector(".ground").getAttribute("points");
    add(layer, "polygon", { class: `shade-${kind}`, points, transform: `${cell.getAttribute("transform")} scale(.92)` });
  }
  ring(layer, name, kind) {
    const unit = this.find("unit", name) ?? this.find("figure", name);
    if (!unit) return false;
    unit.classList.add(kind);
    // Worked out from attributes: asking the browser would lay the picture out again for every ring.
    let place = new DOMMatrix();
    for (let part = unit.querySelector(".counter"); part !== unit; part = part.parentNode) {
      for (const { matrix } of [...part.transform.baseVal].reverse()) place = DOMMatrix.fromMatrix(matrix).multiply(place);
    }
    const corners = [...(unit.querySelector(".outline")?.points ?? [])];
    const r = Math.max(26 * place.a, ...corners.map((p) => Math.hypot(p.x - place.e, p.y - place.f) + 1));
    add(layer, "circle", { class: `ring-${kind}`, cx: place.e, cy: place.f, r });
    return true;
  }
  line(layer, names, kind) {
    const points = names.map((name) => this.locate(name)).filter(Boolean);
    const steps = points.filter((p, n) => !n || p.x !== points[n - 1].x || p.y !== points[n - 1].y);
    if (steps.length < 2) return;
    const group = add(layer, "g", { class: kind });
    const [before, end] = steps.slice(-2);
    add(group, "polyline", { points: steps.map((p) => `${p.x},${p.y}`).join(" ") });
    for (const p of steps.slice(0, -1)) add(group, "circle", { cx: p.x, cy: p.y, r: 2.5 });
    add(group, "path", { d: "M0-5l6 12h-12z", transform: `translate(${end.x} ${end.y}) rotate(${bearing(before, end)})` });
  }
  // The piece as it will stand at each stop, with its nose and the stop's number.
  plot(layer, { start, size, stops }) {
    const [along, across] = size.map((inches) => inches * (this.svg.dataset.scale ?? 0) || 34);
    const placed = stops.map((stop) => ({ ...stop, point: this.locate(stop.at) })).filter((stop) => stop.point);
    const group = add(layer, "g", { class: "plan" });
    for (const { point, facing, considered } of placed) {
      const transform = `translate(${point.x} ${point.y}) rotate(${facing ?? 0})`;
      const ghost = add(group, "g", { class: considered ? "ghost considered" : "ghost", transform });
      add(ghost, "rect", { x: -across / 2, y: -along / 2, width: across, height: along, rx: 3 });
      if (facing !== null) add(ghost, "path", { d: `M-4 ${10 - along / 2}v-22h-10l14-20l14 20h-10v22z` });
    }
    const points = [start && this.locate(start), ...placed.map((stop) => stop.point)].filter(Boolean);
    add(group, "polyline", { points: points.map((p) => `${p.x},${p.y}`).join(" ") });
    placed.forEach(({ point, considered }, n) => {
      const stop = add(group, "g", { class: considered ? "stop considered" : "stop" });
      add(stop, "circle", { cx: point.x, cy: point.y, r: 13 });
      add(stop, "text", { x: point.x, y: point.y + 6.5 }, `${n + 1}`);
    });
  }
  measure(event, start) {
    this.tape?.replaceChildren();
    const from = start && this.svg.dataset.shape === "table" && this.locate(start);
    if (!from) return;
    const to = this.inPicture(event);
    const inches = Math.hypot(to.x - from.x, to.y - from.y) / this.svg.dataset.scale;
    add(this.tape, "line", { x1: from.x, y1: from.y, x2: to.x, y2: to.y });
    add(this.tape, "text", { x: to.x, y: to.y - 14 }, `${inches.toFixed(1)}″ · ${Math.round(bearing(from, to))}°`);
  }

  press(event) {
    if (!this.svg || event.button) return;
    const spot = this.spot(event);
    const kind = ["unit", "feature"].find((kind) => spot[kind] && this.drags.includes(kind));
    const piece = kind && this.find(kind, spot[kind]);
    this.held = { spot, piece, x: event.clientX, y: event.clientY, from: this.inPicture(event) };
  }
  move(event) {
    if (!this.svg) return;
    const held = this.held;
    if (held && Math.hypot(event.clientX - held.x, event.clientY - held.y) > SLOP) held.moved = true;
    if (held?.piece && held.moved) {
      const at = this.inPicture(event);
      held.piece.classList.add("carried");
      held.piece.style.translate = `${at.x - held.from.x}px ${at.y - held.from.y}px`;
      return this.measure(event, held.piece.dataset.at);
    }
    this.measure(event, this.marks.ruler);
    this.pointAt(this.spot(event));
  }
  pointAt(spot) {
    // On a table every twitch is a new point, so only a change of piece is told.
    const key = [spot.unit, spot.feature, spot.lit, spot.edge ? spot.place : ""].join(" ").trim();
    if (key !== (this.pointed ?? "")) this.tell("point", spot);
    this.pointed = key;
  }
  release(event) {
    const held = this.held;
    const end = held?.piece && held.moved && this.spot(event);
    this.drop();
    if (end) this.tell("carry", held.spot, end);
    else if (held && !held.moved) this.pick(held.spot, event);
  }
  pick(spot, event) {
    if (spot.finger) {
      const [last, { clientX: x, clientY: y, timeStamp: at }] = [this.tapped, event];
      this.tapped = { x, y, at };
      if (last && at - last.at < (window.hulldown?.bounce ?? BOUNCE) && Math.hypot(x - last.x, y - last.y) < THUMB / 4) return;
      spot = this.touched(spot, event);
    }
    if (spot) this.tell("pick", spot);
  }
  drop() {
    this.held?.piece?.classList?.remove("carried");
    this.held?.piece?.style?.removeProperty("translate");
    this.held = null;
  }
  // The keys steer a cursor, and do at it what the pointer would.
  key(event) {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const known = ARROWS[key] || ["n", "p", "m", "Enter", " ", "Escape"].includes(key);
    if (!this.svg || !known || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (key === "Escape") return this.drop();
    const { x, y, width, height } = this.svg.viewBox.baseVal;
    this.cursor ??= (key !== "n" && this.stops()[0]) || { x: x + width / 2, y: y + height / 2 };
    if (ARROWS[key]) this.cursor = this.beside(...ARROWS[key], event.shiftKey ? 5 : 1);
    else if (key === "n" || key === "p") this.cursor = this.nextStop(key === "n" ? 1 : -1);
    else if (event.repeat) return;
    this.sight.setAttribute("cx", this.cursor.x);
    this.sight.setAttribute("cy", this.cursor.y);
    this.sight.scrollIntoView({ block: "nearest", inline: "nearest" });
    const on = new DOMPoint(this.cursor.x, this.cursor.y).matrixTransform(this.svg.getScreenCTM());
    const pointer = { clientX: on.x, clientY: on.y };
    if (!["m", "Enter", " "].includes(key)) return this.move(pointer);
    if (!this.held) this.press(pointer);
    else if (key === "m") return this.release(pointer);
    if (key !== "m") this.release(pointer);
    else if (!this.held.piece) this.drop();
  }
  // Whatever is lit, or else every unit.
  stops() {
    const lit = [...this.svg.querySelectorAll("g.unit:is(.lit, .target), g.place.lit, .candidate")];
    const things = lit.length ? lit : [...this.svg.querySelectorAll("g.unit")];
    return things.map((thing) => this.where(thing)).filter(Boolean);
  }
  nextStop(way) {
    const stops = this.stops();
    const here = stops.findLastIndex(({ x, y }) => x === this.cursor.x && y === this.cursor.y);
    return stops.at(here < 0 ? Math.min(way, 0) : (here + way) % stops.length) ?? this.cursor;
  }
  // So many inches that way on a table, or the nearest square or hex.
  beside(east, south, inches) {
    const [{ x, y }, { shape, scale }] = [this.cursor, this.svg.dataset];
    if (shape === "table") return { x: x + east * inches * scale, y: y + south * inches * scale };
    const [ahead, aside] = [(p) => (p.x - x) * east + (p.y - y) * south, (p) => Math.abs((p.x - x) * south + (p.y - y) * east)];
    const cells = [...this.svg.querySelectorAll("g.place")].map((cell) => this.locate(cell.dataset.place));
    const far = (p) => ahead(p) + 1.5 * aside(p);
    return cells.filter((p) => ahead(p) > 1 && aside(p) < ahead(p)).sort((a, b) => far(a) - far(b))[0] ?? this.cursor;
  }
  leave(event) {
    this.drop();
    this.tape?.replaceChildren();
    if (event.pointerType === "mouse") this.pointAt({});
  }
}
