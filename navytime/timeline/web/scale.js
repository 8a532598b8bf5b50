const DAY = 86_400_000;
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const MARGIN = 0.07;

/** Days since 1970 of an ISO date; null for an unknown bound. */
const dayNumber = (iso) => (iso ? Date.parse(iso) / DAY : null);

/**
 * Places days between 0 and 1. A gap gets room by the logarithm of its length, and a day by how
 * many bounds fall on it, so that one event in 1921 does not crush fifty in this week.
 */
class Scale {
  constructor(knownDays) {
    const uses = new Map();
    for (const day of knownDays) uses.set(day, (uses.get(day) ?? 0) + 1);
    this.days = [...uses.keys()].sort((a, b) => a - b);
    const edges = [...new Set(this.days.flatMap((day) => [day, day + 1]))];
    const room = (from, to) => Math.sqrt(uses.get(from) ?? 0) || Math.log10(1 + to - from);
    let total = 0;
    const sums = edges.map((edge, n) => (total += n && room(edges[n - 1], edge)));
    const place = (sum) => MARGIN + (sum / total) * (1 - 2.5 * MARGIN);
    this.places = new Map(edges.map((edge, n) => [edge, place(sums[n])]));
  }

  start(day) {
    return this.places.get(day);
  }

  end(day) {
    return this.places.get(day + 1);
  }

  /** Known days to label within a view, at least `gap` of its width apart. */
  ticks(from, width, gap) {
    const ticks = [];
    for (const day of this.days) {
      const at = ((this.start(day) + this.end(day)) / 2 - from) / width;
      if (at < 0 || at > 1 - gap * 0.8 || at - ticks.at(-1)?.at < gap) continue;
      const date = new Date(day * DAY);
      const label = `${date.getUTCDate()} ${MONTHS[date.getUTCMonth()]}\n${date.getUTCFullYear()}`;
      ticks.push({ at, label });
    }
    return ticks;
  }

  /** The marks that draw an event's four bounds. Open ones run off the scale. */
  marks([beginFirst, beginLast, endFirst, endLast]) {
    const from = beginFirst === null ? 0 : this.start(beginFirst);
    const to = endLast === null ? 1 : this.end(endLast);
    if (beginFirst !== null && beginFirst === endLast) return [{ kind: "day", from, to }];
    const uncertain = (from, to) => {
      const open = [from === 0 && "open-start", to === 1 && "open-end"].filter(Boolean);
      return { kind: ["uncertain", ...open].join(" "), from, to };
    };
    if (beginLast === null || endFirst === null || beginLast > endFirst) {
      return [uncertain(from, to)];
    }
    const sure = { kind: "span", from: this.start(beginLast), to: this.end(endFirst) };
    const marks = [uncertain(from, sure.from), sure, uncertain(sure.to, to)];
    return marks.filter((mark) => mark.from < mark.to);
  }
}
