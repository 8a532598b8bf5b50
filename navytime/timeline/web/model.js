const BOUNDS = ["begin_earliest", "begin_latest", "end_earliest", "end_latest"];
const SHOWN = ["when", "subject", "event", "object", "status", "basis", "confidence", "source"];

/** One document. Offsets count code points, as Python does and JavaScript's strings do not. */
class Article {
  constructor({ events, times, ...rest }, number, strings) {
    Object.assign(this, rest, { number, mentions: new Map() });
    for (const [id, start, end, meaning] of times) {
      this.mentions.set(id, { article: this, kind: "time", id, start, end, meaning });
    }
    for (const [id, start, end, sentence, evidence, when, ...searched] of events) {
      this.mentions.set(id, {
        article: this,
        kind: "event",
        id,
        start,
        end,
        meaning: strings[when],
        sentence: sentence ?? [start, end],
        evidence,
        searched: searched.map((number) => strings[number]),
        // Its row among the key facts, and among all events.
        rows: {},
      });
    }
  }

  slice(start, end) {
    this.characters ??= Array.from(this.text);
    return this.characters.slice(start, end).join("");
  }
}

/** The documents, and the two lists of rows. A row's cells are those of the command's CSV. */
class Timeline {
  constructor({ documents, header, lists, strings }) {
    Object.assign(this, { header, strings, stored: lists, lists: {} });
    this.articles = documents.map((stored, number) => new Article(stored, number, strings));
  }

  has(events) {
    return events in this.stored;
  }

  /** The rows for `key` or for `all`, made on first use. */
  rows(events) {
    return (this.lists[events] ??= this.stored[events]?.map(this.rowMaker(events)) ?? []);
  }

  rowMaker(events) {
    const columns = [...SHOWN, "reasons"].map((name) => [name, this.header.indexOf(name)]);
    const bounds = BOUNDS.map((name) => this.header.indexOf(name));
    const days = [];
    return ([mentions, attribution, ...cells], number) => {
      const row = {
        id: `${events}-${number}`,
        cells,
        attribution: this.strings[attribution],
        days: bounds.map(
          (column) => (days[cells[column]] ??= dayNumber(this.strings[cells[column]])),
        ),
        mentions: mentions.map(([article, id]) => this.articles[article].mentions.get(id)),
      };
      for (const [name, column] of columns) row[name] = this.strings[cells[column]];
      row.isPlaced = row.days.some((day) => day !== null);
      for (const mention of row.mentions) mention.rows[events] = row;
      return row;
    };
  }

  /** The event's row in that list or, if it is not a key fact, among all events. */
  rowOf(mention, events) {
    for (const list of [events, "all", "key"]) {
      this.rows(list);
      if (mention.rows[list]) return mention.rows[list];
    }
  }

  toCsv(rows) {
    const lines = [this.header, ...rows.map(({ cells }) => cells.map((n) => this.strings[n]))];
    return lines.map((cells) => `${cells.map(csvCell).join(",")}\r\n`).join("");
  }
}

/** Quoted, and such that no spreadsheet runs it as a formula: see `inert` in core/cells.py. */
function csvCell(text) {
  const isNumber = /^[-+]\p{Nd}+(?:[.,]\p{Nd}+)?$/u.test(text);
  const inert = isNumber ? text : text.replace(/(^|;)(?=[\s"]*[-=+@＝＋－＠])/g, "$1'");
  return /[",]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
