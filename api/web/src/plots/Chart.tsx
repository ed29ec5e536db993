// One quantity against time. The cursor is shared by all the charts, so it is drawn here.

import { useLayoutEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import type { Sample } from "./history";
import { CHART_HEIGHT, chartOptions, type Subject } from "./options";
import { columnsOf } from "./quantities";
import "uplot/dist/uPlot.min.css";

interface Props extends Subject {
  /** The one that is read out. */
  sample: Sample;
  onPoint(time: number | null): void;
  onChoose(time: number): void;
}

function placeCursor(chart: uPlot, cursor: HTMLElement, { history, quantity, sample }: Props) {
  const value = quantity.of(sample);
  cursor.hidden = value === undefined;
  cursor.style.left = `${chart.valToPos(sample.time - history.now, "x")}px`;
  cursor.style.setProperty("--top", `${chart.valToPos(value ?? 0, "y")}px`);
}

function openChart(holder: HTMLElement, latest: () => Props) {
  const cursor = Object.assign(document.createElement("div"), { className: "plot-cursor" });
  const options = chartOptions(latest, holder.clientWidth);
  options.hooks?.draw?.push((chart) => placeCursor(chart, cursor, latest()));
  const chart = new uPlot(options, columnsOf(latest().history, latest().quantity), holder);
  const timeAt = (event: MouseEvent) => latest().history.now + chart.posToVal(event.offsetX, "x");
  chart.over.append(cursor);
  chart.over.onpointerdown = chart.over.onpointermove = (event) => latest().onPoint(timeAt(event));
  chart.over.onpointerleave = () => latest().onPoint(null);
  chart.over.onclick = (event) => latest().onChoose(timeAt(event));
  return { chart, cursor };
}

export function Chart(props: Props) {
  const { history, quantity, sample } = props;
  const holder = useRef<HTMLDivElement>(null);
  const opened = useRef<ReturnType<typeof openChart>>(null);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const element = holder.current!;
    const { chart } = (opened.current = openChart(element, () => latest.current));
    const observer = new ResizeObserver(() => {
      chart.setSize({ width: element.clientWidth, height: CHART_HEIGHT });
    });
    observer.observe(element);
    return () => {
      observer.disconnect();
      chart.destroy();
    };
  }, []);
  useLayoutEffect(() => opened.current?.chart.setData(columnsOf(history, quantity)), [quantity]);
  useLayoutEffect(() => {
    if (opened.current) placeCursor(opened.current.chart, opened.current.cursor, props);
  }, [sample]);

  return (
    <figure class="plot">
      <figcaption>
        <span class="caption">{quantity.title}</span>
        <span class="figure">{quantity.write(quantity.of(sample))}</span>
      </figcaption>
      <div ref={holder} aria-hidden="true" />
    </figure>
  );
}
