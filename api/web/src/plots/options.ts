// How a chart looks.

import type uPlot from "uplot";
import { token } from "../stage/token";
import { DAY, duration, HOUR, MINUTE, YEAR } from "../text/units";
import type { History } from "./history";
import type { Quantity } from "./quantities";

/** What a chart draws. It is read afresh each time, so a chart outlives its data. */
export interface Subject {
  history: History;
  quantity: Quantity;
}

export const CHART_HEIGHT = 112;
const AXIS_WIDTH = 68;
const LOSSES = ["impact", "destroyed", "part_destroyed", "joint_broken", "resource_empty"];
/** A level line is given this share of its value above and below, lest round-off fill the chart. */
const LEAST_RANGE = 0.01;

const multiples = (unit: number, counts: number[]) => counts.map((count) => count * unit);
const TIME_STEPS = [
  ...multiples(1, [1, 5, 15, 30]),
  ...multiples(MINUTE, [1, 2, 5, 10, 15, 30]),
  ...multiples(HOUR, [1, 2, 3, 6, 12]),
  ...multiples(DAY, [1, 2, 5, 10, 20, 50, 100, 200]),
  ...multiples(YEAR, [1, 2, 5, 10, 50, 100, 1000]),
];

export const isLoss = (type: string): boolean => LOSSES.includes(type);

export function offset(seconds: number): string {
  return seconds === 0 ? "now" : `${seconds > 0 ? "+" : ""}${duration(seconds)}`;
}

function rangeOf({ capacity }: Quantity, least: number, most: number): uPlot.Range.MinMax {
  if (capacity) return [0, 1.05 * capacity];
  const margin = Math.max(0.08 * (most - least), LEAST_RANGE * Math.abs(most), 1);
  return [least > -1 ? Math.max(0, least - margin) : least - margin, most + margin];
}

/** A line at the present, and a fainter one with a notch at each event. */
function drawMoments(chart: uPlot, { events, now }: History): void {
  const { ctx: pen, bbox } = chart;
  const ratio = devicePixelRatio;
  const rule = (time: number, colour: string, opacity: number) => {
    const x = Math.round(chart.valToPos(time - now, "x", true));
    pen.fillStyle = colour;
    pen.globalAlpha = opacity;
    pen.fillRect(x, bbox.top, ratio, bbox.height);
    pen.globalAlpha = 1;
    return x;
  };
  const [plain, bad] = [token("warn"), token("bad")];
  pen.save();
  for (const { time, type } of events) {
    const x = rule(time, isLoss(type) ? bad : plain, 0.25);
    pen.fillRect(x - ratio, bbox.top - 3 * ratio, 3 * ratio, 4 * ratio);
  }
  rule(now, token("text"), 0.6);
  pen.restore();
}

function line(colour: string, dash?: number[]): uPlot.Series {
  return { stroke: colour, fill: `${colour}1c`, width: 1.5, dash, points: { show: false } };
}

export function chartOptions(subject: () => Subject, width: number): uPlot.Options {
  const axis: uPlot.Axis = {
    stroke: token("muted"),
    font: `11px ${token("sans")}`,
    grid: { stroke: token("line"), width: 1 },
    ticks: { show: false },
  };
  const timeRange = (): uPlot.Range.MinMax => {
    const { from, now, to } = subject().history;
    return [from - now, to - now];
  };
  return {
    width,
    height: CHART_HEIGHT,
    padding: [8, 14, 0, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: {
      x: { time: false, range: timeRange },
      y: { range: (_, least, most) => rangeOf(subject().quantity, least, most) },
    },
    axes: [
      { ...axis, size: 22, space: 56, incrs: TIME_STEPS, values: (_, at) => at.map(offset) },
      {
        ...axis,
        size: AXIS_WIDTH,
        space: 24,
        values: (_, at) => at.map((value) => subject().quantity.write(value)),
      },
    ],
    series: [{}, line(token("accent")), line(token("future"), [5, 3])],
    hooks: { draw: [(chart) => drawMoments(chart, subject().history)] },
  };
}
