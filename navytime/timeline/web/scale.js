// Room at each side for marks that run off the axis.
const MARGIN = 0.03;
// Up to this many days, each gets the same room.
const LONGEST_EVEN = 62;
const YEAR_STEPS = [1000, 100, 50, 10, 5, 1];

const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** The value in `to` that answers to `value` in `from`. Both lists rise. */
function interpolate(value, from, to) {
  let [low, high] = [0, from.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (from[middle] <= value) low = middle;
    else high = middle;
  }
  const share = clamp((value - from[low]) / (from[high] - from[low]), 0, 1);
  return to[low] + share * (to[high] - to[low]);
}

/**
 * Places the days from `first` to `last` between 0 and 1. A gap gets room by the logarithm of its
 * length, and a day by how many bounds fall on it, so that one event in 1921 does not crush fifty
 * in this week.
 */
class Scale {
  /** An end that is null is taken from the rows. With no day at all, the scale `isEmpty`. */
  constructor(rows, first = null, last = null) {
    const uses = new Map();
    for (const row of rows) {
      for (const day of row.days) {
        if (day !== null && day >= (first ?? day) && day <= (last ?? day)) {
          uses.set(day, (uses.get(day) ?? 0) + 1);
        }
      }
    }
    this.days = [...uses.keys(), first, last].filter((day) => day !== null).sort((a, b) => a - b);
    this.isEmpty = !this.days.length;
    [this.first, this.last] = [this.days[0], this.days.at(-1)];
    this.isEven = this.last - this.first < LONGEST_EVEN;
    this.edges = [...new Set(this.days.flatMap((day) => [day, day + 1]))];
    const room = (from, to) =>
      this.isEven ? to - from : Math.sqrt(uses.get(from) ?? 0) || Math.log10(1 + to - from);
    let total = 0;
    const sums = this.edges.map((edge, n) => (total += n && room(this.edges[n - 1], edge)));
    this.places = sums.map((sum) => MARGIN + (sum / total) * (1 - 2 * MARGIN));
  }

  /** Where a day starts. Days beyond the ends lie at the very edge. */
  start(day) {
    if (day < this.first || day > this.last + 1) return Number(day > this.last);
    return interpolate(day, this.edges, this.places);
  }

  end(day) {
    return this.start(day + 1);
  }

  dayAt(place) {
    return Math.min(Math.floor(interpolate(place, this.places, this.edges)), this.last);
  }

  /** Labels at least `gap` apart: both ends, then round years, months and days while they fit. */
  ticks(gap) {
    if (this.isEmpty) return [];
    const month = (parts) => MONTHS[parts.month - 1].slice(0, 3);
    const asYear = (parts) => `${parts.year}`;
    const asMonth = (parts) => `${month(parts)}\n${parts.year}`;
    const asDay = (parts) => `${parts.day} ${month(parts)}\n${parts.year}`;
    const ticks = [{ at: MARGIN, label: asDay(partsOf(this.first)) }];
    if (this.first === this.last) return ticks;

    const length = this.last - this.first;
    const every = (step) =>
      Array.from({ length: length / step + 1 }, (_, n) => this.last - n * step);
    const known = (this.isEven ? every(1) : [...this.days, ...every(Math.ceil(length / 40))]).sort(
      (a, b) => a - b,
    );
    const parts = known.map(partsOf);
    const years = [...new Set(parts.map(({ year }) => year))];
    const firstDays = (step) => years.map((year) => dayOf(year - (year % step), 1, 1));
    const offer = (days, name) => {
      for (const day of days) {
        const at = this.start(day);
        // The last label lies to the left of its line, so it needs the room of two.
        const fits = at > MARGIN && at < 1 - MARGIN - 1.8 * gap;
        if (fits && ticks.every((tick) => Math.abs(tick.at - at) >= gap)) {
          ticks.push({ at, label: name(partsOf(day)) });
        }
      }
    };
    if (!this.isEven) {
      for (const step of YEAR_STEPS) offer(firstDays(step), asYear);
      offer(
        parts.map(({ year, month }) => dayOf(year, month, 1)),
        asMonth,
      );
    }
    offer(known, asDay);
    ticks.sort((a, b) => a.at - b.at);
    return [...ticks, { at: 1 - MARGIN, label: asDay(partsOf(this.last)), isLast: true }];
  }

  /** The marks that draw an event's four bounds. Open ones run off the scale. */
  marks([beginFirst, beginLast, endFirst, endLast]) {
    const from = beginFirst === null ? 0 : this.start(beginFirst);
    const to = endLast === null ? 1 : this.end(endLast);
    const uncertain = (from, to) => {
      const open = [
        from === 0 && beginFirst === null && "open-start",
        to === 1 && endLast === null && "open-end",
      ];
      return { kind: ["uncertain", ...open.filter(Boolean)].join(" "), from, to };
    };
    let marks = [uncertain(from, to)];
    if (beginFirst !== null && beginFirst === endLast) marks = [{ kind: "day", from, to }];
    else if (beginLast !== null && endFirst !== null && beginLast <= endFirst) {
      const sure = { kind: "span", from: this.start(beginLast), to: this.end(endFirst) };
      marks = [uncertain(from, sure.from), sure, uncertain(sure.to, to)];
    }
    return marks.filter((mark) => mark.from < mark.to);
  }

  /** The period from `first` to `last`, seen `factor` times closer about the day `pivot`. */
  zoomed(first, last, factor, pivot) {
    const [from, to] = [this.start(first), this.end(last)];
    const centre = pivot === null ? (from + to) / 2 : (this.start(pivot) + this.end(pivot)) / 2;
    const [start, end] = [from, to].map((edge) => this.dayAt(centre + (edge - centre) / factor));
    // By a day at least, however much room that day takes.
    if (factor < 1) return [Math.min(start, first - 1), Math.max(end, last + 1)];
    const middle = this.dayAt(centre);
    return start > first || end < last ? [start, end] : [middle, middle];
  }
}
