// Small charts, as SVG. Each mark has its figures as a tooltip.

import { svg } from "#dom";

const [WIDTH, HEIGHT] = [420, 210];
const PLOT = { left: 42, right: WIDTH - 12, top: 12, bottom: HEIGHT - 38 };

/** @param {number} share */
export const percent = (share) => `${(100 * share).toFixed(1)}%`;

/** @param {[number, number]} interval */
export const range = (interval) => interval.map(percent).join(" to ");

/**
 * Round numbers from 0 up to `most`, about `count` of them.
 * @param {number} most
 * @param {number} count
 */
function ticks(most, count) {
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(most / count)));
  const step =
    [1, 2, 5, 10].map((times) => times * unit).find((step) => most / step <= count) ?? unit;
  return Array.from({ length: Math.floor(most / step) + 1 }, (_, nth) => nth * step);
}

/**
 * Axes for shares from 0 to `top`, over numbers from `first` to `last`.
 * @param {{label: string, axis: string, first: number, last: number, top?: number, marks?: number[]}} options
 */
function axes({ label, axis, first, last, top = 1, marks = ticks(last, 12) }) {
  const x = (/** @type {number} */ at) =>
    PLOT.left + ((at - first) / (last - first)) * (PLOT.right - PLOT.left);
  const y = (/** @type {number} */ share) => PLOT.bottom - (share / top) * (PLOT.bottom - PLOT.top);
  const chart = svg("svg", {
    class: "chart",
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "img",
    "aria-label": label,
  });
  for (const tick of ticks(100 * top, 5)) {
    chart.append(
      svg("path", { class: "grid", d: `M${PLOT.left} ${y(tick / 100)}H${PLOT.right}` }),
      svg("text", { x: PLOT.left - 6, y: y(tick / 100) + 4, "text-anchor": "end" }, `${tick}%`),
    );
  }
  for (const tick of marks.filter((tick) => tick >= first)) {
    chart.append(
      svg("text", { x: x(tick), y: PLOT.bottom + 16, "text-anchor": "middle" }, String(tick)),
    );
  }
  chart.append(
    svg("text", { x: (PLOT.left + PLOT.right) / 2, y: HEIGHT - 4, "text-anchor": "middle" }, axis),
  );
  return { chart, x, y };
}

/**
 * A pass rate and its interval along an axis. `current` is the point to single out.
 * @param {{at: number, rate: number, interval: [number, number], name: string}[]} points
 * @param {{label: string, axis: string, current?: number}} options
 */
export function rateChart(points, { label, axis, current }) {
  const last = points.at(-1)?.at ?? 1;
  const isOfLevels = current === undefined;
  const { chart, x, y } = axes({
    label,
    axis,
    first: isOfLevels ? 0.5 : 0,
    last: isOfLevels ? last + 0.5 : last,
  });
  /** @param {(point: typeof points[0]) => number} share */
  const along = (share) => points.map((point) => `${x(point.at)},${y(share(point))}`);
  const band = [
    ...along((point) => point.interval[1]),
    ...along((point) => point.interval[0]).reverse(),
  ];
  chart.append(
    svg("polygon", { class: "band", points: band.join(" ") }),
    svg("polyline", { class: "line", points: along((point) => point.rate).join(" ") }),
  );
  if (!isOfLevels) {
    chart.append(
      svg("path", { class: "limit", d: `M${x(current)} ${PLOT.top}V${PLOT.bottom}` }),
      svg(
        "text",
        { x: x(current), y: PLOT.top - 3, "text-anchor": current < 0.9 * last ? "middle" : "end" },
        "limit",
      ),
    );
  }
  for (const { at, rate, interval, name } of points) {
    const tip = svg("title", {}, `${name}: ${percent(rate)} (${range(interval)})`);
    chart.append(
      svg(
        "circle",
        {
          class: isOfLevels || at === current ? "dot" : "dot unseen",
          cx: x(at),
          cy: y(rate),
          r: 4,
        },
        tip,
      ),
    );
  }
  return chart;
}

/**
 * Each count as a share of them all.
 * @param {[at: number, count: number][]} bars
 * @param {{label: string, axis: string, first?: number, step?: number}} options
 */
export function barChart(bars, { label, axis, first = 0, step = 1 }) {
  const total = bars.reduce((sum, [, count]) => sum + count, 0);
  const tallest = bars.reduce((most, [, count]) => Math.max(most, count), 0);
  const last = Math.max(5 * step, bars.at(-1)?.[0] ?? 0);
  const top = Math.min(1, Math.ceil((20 * tallest) / total) / 20);
  const { chart, x, y } = axes({
    label,
    axis,
    first: first - step / 2,
    last: last + step / 2,
    top,
  });
  const width = Math.max(1, 0.8 * (x(step) - x(0)));
  for (const [at, count] of bars) {
    const shape = {
      x: x(at) - width / 2,
      width,
      y: y(count / total),
      height: y(0) - y(count / total),
      rx: 2,
    };
    chart.append(
      svg("rect", { class: "bar", ...shape }, svg("title", {}, `${at}: ${percent(count / total)}`)),
    );
  }
  return chart;
}
