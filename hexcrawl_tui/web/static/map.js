// The map: pan by dragging or with the arrows, and zoom with the wheel, two fingers, + and -.

const HEX = 70; // across, in the map's units
const svg = document.getElementById("map");
const pointers = new Map();
let drawn = null; // the part that the server sent
let wantMore = null;
let camera = null; // { x, y, scale }, or null while it follows the party

// A small map is shown whole, and a large one around the party.
function following() {
  const { width, height } = svg.getBoundingClientRect();
  const [left, top, right, bottom] = drawn.extent;
  const closest = Math.min(width, height) / (4.5 * HEX);
  const furthest = Math.max(0.9, Math.min(width, height) / (12 * HEX));
  const whole = Math.min(width / (right - left + 20), height / (bottom - top + 20), closest);
  if (whole >= furthest) return { x: (left + right) / 2, y: (top + bottom) / 2, scale: whole };
  return { x: drawn.party[0], y: drawn.party[1], scale: furthest };
}

function setViewBox() {
  if (!drawn) return;
  const { width, height } = svg.getBoundingClientRect();
  const { x, y, scale } = camera ?? following();
  const [across, down] = [width / scale, height / scale];
  svg.setAttribute("viewBox", `${x - across / 2} ${y - down / 2} ${across} ${down}`);
  const seen = Math.hypot(x - drawn.party[0], y - drawn.party[1]) + Math.hypot(across, down) / 2;
  if (drawn.more && seen > drawn.covers && wantMore) {
    wantMore();
    wantMore = null;
  }
}

// Moves the map by some pixels, and zooms about a point of the window.
function move(dx, dy, factor = 1, about = null) {
  if (!drawn) return;
  const box = svg.getBoundingClientRect();
  const old = camera ?? following();
  const scale = Math.min(Math.max(old.scale * factor, 0.04), 12);
  const fromX = about ? about.clientX - box.left - box.width / 2 : 0;
  const fromY = about ? about.clientY - box.top - box.height / 2 : 0;
  camera = {
    x: old.x + fromX / old.scale - (fromX + dx) / scale,
    y: old.y + fromY / old.scale - (fromY + dy) / scale,
    scale,
  };
  setViewBox();
}

function follow() {
  camera = null;
  setViewBox();
}

export function drawMap(part, more) {
  // When the party moves, the map goes with it, at the zoom that was chosen.
  if (camera && String(part.party) !== String(drawn.party)) [camera.x, camera.y] = part.party;
  if (part.svg !== drawn?.svg) svg.innerHTML = part.svg; // The exporter has escaped its text.
  [drawn, wantMore] = [part, more];
  setViewBox();
}

export function pointAt([x, y]) {
  camera = { x, y, scale: Math.max((camera ?? following()).scale, 1.5) };
  setViewBox();
  svg.scrollIntoView({ block: "nearest" });
}

svg.addEventListener("pointerdown", (event) => {
  svg.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, event);
});
svg.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId));
svg.addEventListener("pointermove", (event) => {
  const last = pointers.get(event.pointerId);
  if (!last) return;
  pointers.set(event.pointerId, event);
  const other = [...pointers.values()].find((one) => one !== event);
  const gap = (one) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1;
  if (other) move(0, 0, gap(event) / gap(last), other);
  else move(event.clientX - last.clientX, event.clientY - last.clientY);
});
svg.addEventListener("wheel", (event) => {
  event.preventDefault();
  move(0, 0, Math.exp(-event.deltaY / 500), event);
});

const zoomIn = () => move(0, 0, 1.4);
const zoomOut = () => move(0, 0, 1 / 1.4);
const KEYS = {
  ArrowLeft: () => move(80, 0),
  ArrowRight: () => move(-80, 0),
  ArrowUp: () => move(0, 80),
  ArrowDown: () => move(0, -80),
  "+": zoomIn,
  "=": zoomIn,
  "-": zoomOut,
  Home: follow,
};
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || !KEYS[event.key]) return;
  event.preventDefault();
  KEYS[event.key]();
});
document.getElementById("zoom-in").addEventListener("click", zoomIn);
document.getElementById("zoom-out").addEventListener("click", zoomOut);
document.getElementById("to-party").addEventListener("click", follow);
new ResizeObserver(setViewBox).observe(svg);
