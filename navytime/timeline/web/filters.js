// These must agree with filters.py, and the tests compare the two.
const WORD_CHARACTER = String.raw`[\p{L}\p{N}_]`;
// An open bound reaches further than any known one.
const OPEN_DAYS = 1e7;
const folded = new Map();

/** The same for all the ways to type a name. */
function fold(text) {
  if (!folded.has(text)) {
    const letters = text.normalize("NFKD").replace(/\p{M}/gu, "");
    const straight = letters.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
    // JavaScript has no case folding. Upper case joins "ß" to "ss", but also "ı" to "i".
    const cased = straight.replace(/[^ı]+/g, (part) => part.toLowerCase().toUpperCase());
    folded.set(text, cased.replace(/\s+/g, " ").trim());
  }
  return folded.get(text);
}

/** What the form asks for, in the terms of the address. A date that cannot be read is a `fault`. */
class Filters {
  constructor(query) {
    this.events = query.get("events");
    [this.bases, this.statuses, this.more] = ["basis", "status", "more"].map((name) =>
      query.getAll(name),
    );
    this.about = (query.get("about") ?? "")
      .split(" OR ")
      .map((name) => name.trim())
      .filter(fold);
    const names = this.about.map((name) => fold(name).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
    this.names = RegExp(`(?<!${WORD_CHARACTER})(?:${names.join("|")})(?!${WORD_CHARACTER})`, "u");
    this.faults = {};
    [this.from, this.to] = ["from", "to"].map((name, side) => {
      const typed = query.get(name)?.trim();
      try {
        return typed ? readPeriod(typed)[side] : null;
      } catch (error) {
        this.faults[name] = error.message;
        return null;
      }
    });
    if ((this.from ?? -Infinity) > (this.to ?? Infinity)) {
      this.faults.to = `The period starts on ${dayInWords(this.from)}, after it ends.`;
      this.to = null;
    }
  }

  /**
   * The rows that the command would keep (`exact`); those that only their documents' `columns`
   * tie to the search; those that may fall in the `period`, narrowest first; and, for zooming out,
   * all that pass but for their dates (`anytime`).
   */
  sort(rows) {
    const groups = { exact: [], columns: [], period: [], anytime: [] };
    const inColumns = new Map();
    const hasName = (texts) => texts.some((text) => this.names.test(fold(text)));
    const isInColumns = ({ article }) => {
      const texts = [article.id, ...Object.values(article.columns)];
      if (!inColumns.has(article)) inColumns.set(article, hasName(texts));
      return inColumns.get(article);
    };
    for (const row of rows.filter((row) => this.hasLabels(row))) {
      const isAbout = !this.about.length || row.mentions.some(({ searched }) => hasName(searched));
      if (!isAbout && !row.mentions.some(isInColumns)) continue;
      groups.anytime.push(row);
      if (this.isWithin(row)) groups[isAbout ? "exact" : "columns"].push(row);
      else if (isAbout && this.mayOverlap(row)) groups.period.push(row);
    }
    groups.period.sort((a, b) => this.looseness(a) - this.looseness(b));
    return groups;
  }

  hasLabels({ basis, status }) {
    const allows = (chosen, value) => !chosen.length || chosen.includes(value);
    return allows(this.bases, basis) && allows(this.statuses, status);
  }

  isWithin({ days: [earliest, , , latest] }) {
    return (
      (this.from === null || (earliest !== null && earliest >= this.from)) &&
      (this.to === null || (latest !== null && latest <= this.to))
    );
  }

  mayOverlap({ isPlaced, days: [earliest, , , latest] }) {
    const startsLater = (earliest ?? -Infinity) > (this.to ?? Infinity);
    const endsEarlier = (latest ?? Infinity) < (this.from ?? -Infinity);
    return isPlaced && !startsLater && !endsEarlier;
  }

  /** How many days a row may reach outside the period. */
  looseness({ days: [earliest, , , latest] }) {
    const beyond = (bound, days) => (bound === null ? OPEN_DAYS : Math.max(days, 0));
    return (
      beyond(earliest, (this.from ?? earliest) - earliest) +
      beyond(latest, latest - (this.to ?? latest))
    );
  }

  /** Each condition in words. */
  get conditions() {
    return [
      this.about.map((name) => `about “${name}”`).join(" or "),
      this.from !== null && `from ${dayInWords(this.from)}`,
      this.to !== null && `to ${dayInWords(this.to)}`,
      this.bases.map((basis) => `${basis} dates`).join(" or "),
      this.statuses.join(" or "),
    ].filter(Boolean);
  }
}
