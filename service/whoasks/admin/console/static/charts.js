// Draws every element that has data-chart. Colours come from the style sheet, so themes are free.

const signed = (share) => d3.format("+.3~r")(share * 100).replace(/^[+−]0$/, "0");
const exact = (share) => d3.format("+.1f")(share * 100);
const date = (seconds) => new Date(seconds * 1000);
const stamp = (seconds) => d3.utcFormat("%d %b %H:%M:%S UTC")(date(seconds));

const BAND = { fill: "var(--band)" };
const ZERO = { stroke: "var(--axis)" };
const GRID = { stroke: "var(--line)", strokeOpacity: 1 };
const TICKS = { tickSize: 0, color: "var(--quiet)" };
const CLOCK = { ...TICKS, label: null, tickPadding: 8, tickSpacing: 100, tickFormat: clock };

function clock(time) {
  if (d3.utcMinute(time) < time) return d3.utcFormat("%H:%M:%S")(time);
  return d3.utcFormat(d3.utcDay(time) < time ? "%H:%M" : "%-d %b")(time);
}

// A row of a forest plot. Every row and the ruler above them share this frame.
const row = (limit, width, height) => ({
  width,
  height,
  margin: 0,
  marginLeft: 14,
  marginRight: 14,
  x: { domain: [-limit, limit], axis: null },
});

function ruler({ limit }, width) {
  const side = { frameAnchor: "top", x: 0, dy: 2 };
  return Plot.plot({
    ...row(limit, width, 32),
    marks: [
      Plot.text(["← less often"], { ...side, textAnchor: "end", dx: -8 }),
      Plot.text(["more often →"], { ...side, textAnchor: "start", dx: 8 }),
      Plot.text([-1, -0.5, 0, 0.5, 1].map((part) => part * limit), {
        x: Plot.identity,
        text: signed,
        frameAnchor: "bottom",
      }),
    ],
  });
}

function interval({ pairs, estimate, lower, upper, tone, limit, tolerance }, width, height) {
  const open = tone === "undecided" || tone === "part";
  return Plot.plot({
    ...row(limit, width, height),
    marks: [
      Plot.barX([0], { x1: -tolerance, x2: tolerance, ...BAND, insetBottom: -0.3 }),
      Plot.ruleX([0], ZERO),
      Plot.link(pairs ? [0] : [], {
        x1: Math.max(lower, -limit),
        x2: Math.min(upper, limit),
        y1: 0,
        y2: 0,
        strokeWidth: open ? 1.5 : 2.5,
        strokeDasharray: tone === "undecided" ? "3 3" : null,
        markerStart: lower < -limit ? "arrow-reverse" : "none",
        markerEnd: upper > limit ? "arrow" : "none",
      }),
      Plot.dot(pairs && Math.abs(estimate) <= limit ? [estimate] : [], {
        x: Plot.identity,
        y: 0,
        r: 4.5,
        symbol: { alert: "triangle", warn: "diamond2", expected: "square" }[tone] ?? "circle",
        fill: open ? "var(--card)" : "currentColor",
        stroke: "currentColor",
      }),
    ],
    y: { axis: null, domain: [-1, 1] },
  });
}

function timeline({ periods, changes, onset, start, end, tolerance }, width) {
  // Most gaps lean one way, so each side gets only the room that a typical period needs.
  const room = (sign, bound) => {
    const typical = d3.median(periods, (period) => sign * period[bound]);
    const sure = periods.filter((period) => period.lower > 0 || period.upper < 0);
    const wanted = [1.3 * typical, ...sure.map((period) => 1.05 * sign * period[bound])];
    const estimates = periods.map((period) => 1.1 * sign * period.estimate);
    return sign * Math.min(1, Math.max(2 * tolerance, ...wanted, ...estimates));
  };
  const [bottom, top] = [room(-1, "lower"), room(1, "upper")];
  const within = (share) => Math.max(bottom, Math.min(top, share));
  const middle = (period) => date(period.split ?? (period.start + period.end) / 2);
  const point = { x: middle, y: "estimate" };
  // A number moves aside rather than hide the one after it.
  const apart = (20 * (end - start)) / width;
  const numbers = changes.map(({ time }) => time);
  for (let i = numbers.length - 2; i >= 0; i--) numbers[i] = Math.min(numbers[i], numbers[i + 1] - apart);
  const changed = { x: (_, i) => date(numbers[i]), frameAnchor: "top", dy: -12 };
  const line = { x: (change) => date(change.time) };
  const ink = (change) => (change.suspect ? "var(--text)" : "var(--faint)");
  const fill = (period) => (period.split ? "var(--card)" : "var(--accent)");
  const title = (period) =>
    `From ${stamp(period.start)}: ${exact(period.estimate)} points, likely ` +
    `${exact(period.lower)} to ${exact(period.upper)}, in ${period.pairs} pairs`;
  return Plot.plot({
    width,
    height: 280,
    marginTop: 28,
    marginLeft: 36,
    marginRight: 16,
    marginBottom: 30,
    x: { type: "utc", domain: d3.extent([start, end, ...changes.map(({ time }) => time)], date) },
    y: { domain: [bottom, top] },
    marks: [
      Plot.gridY({ ticks: 6, ...GRID }),
      Plot.axisY({ ticks: 6, tickFormat: signed, label: null, ...TICKS }),
      Plot.axisX(CLOCK),
      Plot.rect([0], { y1: -tolerance, y2: tolerance, ...BAND }),
      Plot.ruleY([0], ZERO),
      Plot.ruleY([-tolerance, tolerance], { stroke: "var(--quiet)", strokeDasharray: "4 3" }),
      Plot.rect(periods, {
        x1: (period) => date(period.start),
        x2: (period) => date(period.end),
        y1: (period) => within(period.lower),
        y2: (period) => within(period.upper),
        fill: "var(--accent)",
        fillOpacity: 0.14,
        insetLeft: 0.5,
        insetRight: 0.5,
        title,
      }),
      Plot.rect(onset ? [onset] : [], { x1: ([from]) => date(from), x2: ([, to]) => date(to), fill: "var(--onset)" }),
      Plot.ruleX(changes.filter(({ rollback }) => !rollback), { ...line, stroke: ink }),
      Plot.ruleX(changes.filter(({ rollback }) => rollback), { ...line, stroke: ink, strokeDasharray: "5 3" }),
      Plot.dot(changes, { ...changed, r: 9, fill: ink }),
      Plot.text(changes, { ...changed, text: (_, i) => i + 1, lineAnchor: "middle", fill: "var(--card)" }),
      Plot.dot(periods, { ...point, r: 3.5, stroke: "var(--accent)", fill, title }),
    ],
  });
}

function flips(rates, width) {
  const bars = [
    { name: "Flips", rate: rates.flips, fill: "var(--accent)" },
    { name: "Noise floor", rate: rates.noise, fill: "var(--axis)" },
  ];
  const place = { x: "rate", y: "name" };
  return Plot.plot({
    width,
    height: 64,
    margin: 0,
    marginLeft: 76,
    marginRight: 48,
    x: { axis: null, domain: [0, Math.max(rates.flips, rates.noise, 0.01)] },
    y: { padding: 0.35 },
    marks: [
      Plot.axisY({ label: null, ...TICKS }),
      Plot.barX(bars, { ...place, fill: "fill", r: 2 }),
      Plot.text(bars, { ...place, text: (bar) => d3.format(".1%")(bar.rate), textAnchor: "start", dx: 6 }),
    ],
  });
}

function coverage({ bars, start, end }, width) {
  const period = { x1: (bar) => date(bar.start), x2: (bar) => date(bar.end), insetLeft: 1, insetRight: 1 };
  const title = (bar) => `From ${stamp(bar.start)}: ${bar.probed} probed, ${bar.skipped} skipped`;
  const sampled = (bar) => bar.probed + bar.skipped;
  return Plot.plot({
    width,
    height: 180,
    marginTop: 12,
    marginLeft: 36,
    marginBottom: 30,
    x: { type: "utc", domain: [date(start), date(end)] },
    y: { domain: [0, Math.max(4, ...bars.map(sampled))], nice: 4 },
    marks: [
      Plot.gridY({ ticks: 4, ...GRID }),
      Plot.axisY({ ticks: 4, tickFormat: "~s", label: null, ...TICKS }),
      Plot.axisX(CLOCK),
      Plot.rect(bars, { ...period, y1: 0, y2: "probed", fill: "var(--accent)", title }),
      Plot.rect(bars, { ...period, y1: "probed", y2: sampled, fill: "var(--axis)", title }),
    ],
  });
}

const CHARTS = { ruler, interval, timeline, flips, coverage };
const drawn = new WeakMap();

export function drawCharts() {
  // Every size is read before anything is drawn, so that the page is laid out once.
  const sized = [...document.querySelectorAll("[data-chart]")].map((element) => ({
    element,
    size: [element.clientWidth, element.dataset.chart === "interval" ? element.clientHeight : 0],
  }));
  for (const { element, size } of sized) {
    const { chart, values } = element.dataset;
    const state = [chart, values, ...size].join();
    if (!size[0] || drawn.get(element) === state) continue;
    const svg = CHARTS[chart](JSON.parse(values), ...size);
    svg.querySelector("style").remove(); // the content policy forbids it; parts.css stands in
    element.replaceChildren(svg);
    drawn.set(element, state);
  }
}
