// Linked nodes as boxes and arrows: chains from left to right, and trees from the top.

import {draw, make, say, trace} from "./trace_page.js";
import {scalarText, shortText} from "./trace_text.js";

const MOST_NODES = 80;
const LETTER_WIDTH = 8.5;
const NODE_HEIGHT = 28;
const ROW_HEIGHT = 62;
const ARROW_ROOM = 34;

/** The fields by which a record leads to another of its type, anywhere in the trace. */
function findLinkFields() {
  /** @type {Map<string, Set<string>>} */
  const fields = new Map();
  const types = new Map();
  for (const objects of trace.steps.map((step) => step.objects || [])) {
    for (const object of objects) types.set(object.id, object.kind === "record" && object.type);
    for (const {type, names, items} of objects) {
      names.forEach((name, at) => {
        if (types.get(items[at]) === type) fields.set(type, (fields.get(type) || new Set()).add(name));
      });
    }
  }
  return fields;
}

const linkFields = findLinkFields();

/** @param {TraceObject} object */
export const isNode = (object) => object.kind === "record" && linkFields.has(object.type);

/** @param {TraceObject} node */
function linksOf(node) {
  const fields = linkFields.get(node.type) || new Set();
  return [...node.names.entries()].filter(([, name]) => fields.has(name)).map(([at, name]) => ({
    at, name, to: node.items[at], isBack: fields.size > 1 && /^(prev|pre$|parent|back|up$)/i.test(name),
  }));
}

/** @param {TraceObject} node */
const forwardLinks = (node) => linksOf(node).filter((link) => !link.isBack);

/**
 * What it holds beside its links.
 * @param {TraceState} state
 * @param {TraceObject} node
 */
export function nodeText(state, node) {
  const links = linksOf(node).map((link) => link.at);
  const own = [...node.items.keys()].filter((at) => !links.includes(at) && node.items[at] !== "z");
  return own.map((at) => (own.length > 1 ? node.names[at] + "=" : "") + shortText(state, node.items[at], 12)).join(" ");
}

/**
 * The first nodes that the names reach, with those first that no other leads to.
 * @param {TraceState} state
 * @param {TraceValue[]} named
 */
function nodesFrom(state, named) {
  /** @type {Map<TraceValue, TraceObject>} */
  const nodes = new Map();
  const reached = new Set(named);
  for (const id of reached) {
    const node = state.objects.get(id);
    if (!node || !isNode(node) || nodes.size === MOST_NODES) continue;
    nodes.set(id, node);
    for (const link of linksOf(node)) reached.add(link.to);
  }
  const led = new Set([...nodes.values()].flatMap(forwardLinks).map((link) => link.to));
  return new Map([...nodes].sort(([, one], [, other]) =>
    one.type.localeCompare(other.type) || Number(led.has(one.id)) - Number(led.has(other.id))));
}

/**
 * @param {Map<TraceValue, TraceObject>} nodes
 * @param {number} perRow of a chain
 */
function layOutNodes(nodes, perRow) {
  /** @type {Map<TraceValue, {col: number, row: number}>} */
  const spots = new Map();
  let top = 0;
  let count = 0;
  /** @type {(id: TraceValue, depth: number) => void} */
  const place = (id, depth) => {
    const node = nodes.get(id);
    if (!node || spots.has(id)) return;
    const links = forwardLinks(node);
    const spot = {col: depth % perRow, row: top + Math.floor(depth / perRow)};
    spots.set(id, spot);
    links.forEach((link, at) => {
      if (at === 1) Object.assign(spot, {col: count++ * 0.6, row: top + depth});
      place(link.to, depth + 1);
    });
  };
  for (const id of nodes.keys()) {
    count = 0;
    place(id, 0);
    top = 1 + Math.max(...[...spots.values()].map((spot) => spot.row));
  }
  return spots;
}

/**
 * Between the middles of two boxes. The path starts and ends on their edges.
 * @param {{x: number, y: number}} from
 * @param {{x: number, y: number}} to
 * @param {number} width
 * @param {number} shift to keep the two links of a pair apart
 */
function arrowPath(from, to, width, shift) {
  const half = NODE_HEIGHT / 2;
  const side = Math.sign(to.x - from.x);
  if (from.y === to.y && side && Math.abs(to.x - from.x) <= width + ARROW_ROOM + 1) {
    const y = from.y + (side < 0 ? 7 : -shift);
    return `M${from.x + side * width / 2} ${y}H${to.x - side * width / 2}`;
  }
  if (from.y === to.y) {
    const [y, apart] = [from.y + half, side ? 0 : 10];
    return `M${from.x + apart} ${y}C${from.x + 2 * apart} ${y + 28} ${to.x - 2 * apart} ${y + 28} ${to.x - apart} ${y}`;
  }
  const down = Math.sign(to.y - from.y);
  const inset = width / 2 - (down > 0 ? 6 : 14);
  const [x1, y1, x2, y2] = [from.x + side * inset / 2, from.y + down * half, to.x - side * inset, to.y - down * half];
  return Math.abs(x2 - x1) < width ? `M${x1} ${y1}L${x2} ${y2}`
    : `M${x1} ${y1}C${x1} ${y1 + down * 26} ${x2} ${y2 - down * 36} ${x2} ${y2}`;
}

/**
 * @param {TraceState} state
 * @param {Map<TraceValue, string[]>} names of the nodes that have any
 * @param {number} room in pixels
 */
export function drawNodes(state, names, room) {
  const nodes = nodesFrom(state, [...names.keys()]);
  const longest = Math.max(...[...nodes.values()].map((node) => nodeText(state, node).length));
  const width = Math.max(40, longest * LETTER_WIDTH + 14);
  const pitch = width + ARROW_ROOM;
  const spots = new Map([...layOutNodes(nodes, Math.max(2, Math.floor((room - 50) / pitch)))].map(
    ([id, {col, row}]) => [id, {x: 12 + width / 2 + col * pitch, y: 34 + row * ROW_HEIGHT}]));
  const shapes = [];
  const sentences = [];
  for (const [id, node] of nodes) {
    const {x, y} = spots.get(id) || {x: 0, y: 0};
    const former = state.former.get(id);
    const links = linksOf(node);
    const isChanged = former ? nodeText(state, former) !== nodeText(state, node) : (state.step.objects || []).includes(node);
    const tags = (names.get(id) || []).join(", ");
    shapes.push(
      draw("rect", {class: isChanged ? "node changed" : "node", x: x - width / 2, y: y - NODE_HEIGHT / 2, width, height: NODE_HEIGHT, rx: 5}),
      draw("text", {x, y}, nodeText(state, node)));
    for (const link of links) {
      const look = "link" + (link.isBack ? " back" : "") + (former && former.items[link.at] !== link.to ? " changed" : "");
      const target = spots.get(link.to);
      const next = state.objects.get(link.to);
      sentences.push(`${tags} ${nodeText(state, node)}: ${link.name} → ${next ? nodeText(state, next) : scalarText(link.to)}`);
      if (target) {
        shapes.push(draw("path", {class: look, d: arrowPath({x, y}, target, width, links.length > 1 ? 4 : 0)}));
      } else if (!link.isBack && forwardLinks(node).length === 1) {
        shapes.push(draw("path", {class: look, d: `M${x + width / 2} ${y}h16`}),
          draw("text", {class: link.to === "u" ? "end unset" : "end", x: x + width / 2 + 19, y}, scalarText(link.to)));
      } else if (link.to !== "z" && !link.isBack) {
        shapes.push(draw("text", {class: "unset", x: x + (link === links[0] ? -1 : 1) * width / 3, y: y + 24}, scalarText(link.to)));
      }
    }
    if (tags) shapes.push(draw("text", {class: "tag", x: Math.max(x, tags.length * 4), y: y - 24}, tags));
  }
  const head = draw("marker", {id: "trace-arrow", viewBox: "0 0 8 8", refX: 8, refY: 4, markerWidth: 5, markerHeight: 5, orient: "auto"},
    draw("path", {d: "M0 0L8 4L0 8z"}));
  return make("div", "nodes", draw("svg", {
    role: "img", "aria-label": say("nodes", sentences.join("; ")),
    width: Math.max(...[...spots.values()].map((spot) => spot.x)) + width / 2 + 56,
    height: Math.max(...[...spots.values()].map((spot) => spot.y)) + 40,
  }, head, ...shapes));
}
