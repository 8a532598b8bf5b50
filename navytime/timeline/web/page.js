const TICK_PIXELS = 58;
const CREATION_TIME = "t0";
const BASES = {
  stated: "date stated in the text",
  inferred: "date inferred from other events and times",
  assumed: "date assumed from the time of writing",
};
// The relations whose names do not read as English.
const RELATIONS = {
  IS_INCLUDED: "during",
  IBEFORE: "just before",
  IAFTER: "just after",
  SIMULTANEOUS: "at the same time as",
  IDENTITY: "the same as",
  DURING: "throughout",
  DURING_INV: "filled by",
};

const byId = (id) => document.getElementById(id);

/** An element. Strings among its children stay text, whatever they hold. */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter(Boolean));
  return element;
}

/** One document. Offsets count code points, as Python does and JavaScript's strings do not. */
class Article {
  constructor({ id, columns, dct, text, events, times, links }) {
    Object.assign(this, { id, columns, dct, text, links });
    this.mentions = new Map([
      ...times.map(([id, start, end, value]) => [id, { id, start, end, value, kind: "time" }]),
      ...events.map(([id, start, end, sentence, evidence]) => [
        id,
        { id, start, end, sentence, evidence: evidence ?? [], kind: "event" },
      ]),
    ]);
  }

  slice(start, end) {
    this.characters ??= Array.from(this.text);
    return this.characters.slice(start, end).join("");
  }
}

class Page {
  constructor(data) {
    this.articles = data.documents.map((own) => new Article(own));
    this.rows = data.rows
      .map((values) => Object.fromEntries(values.map((value, n) => [data.fields[n], value])))
      .map((row) => ({ ...row, days: row.bounds.map(dayNumber) }));
    this.scale = new Scale(this.rows.flatMap((row) => row.days).filter((day) => day !== null));
    this.view = { from: 0, width: 1 };
    for (const [number, row] of this.rows.entries()) {
      for (const [article, id] of row.mentions) this.articles[article].mentions.get(id).row = row;
      this.addRow(row, number);
    }
    this.articles.forEach((own, n) => byId("documents").add(new Option(own.id, n)));
    this.listen();
    this.update();
    byId("detail").append(make("p", {}, "Select an event to see its evidence and links."));
    if (this.articles.length) this.showText(this.articles[0]);
  }

  addRow(row, number) {
    const isPlaced = row.bounds.some(Boolean);
    if (!isPlaced && !this.apart) {
      this.apart = make("h2", { role: "presentation" }, "Events that cannot be placed");
      byId("rows").append(this.apart);
    }
    row.marks = isPlaced ? this.scale.marks(row.days) : [];
    const marks = row.marks.map(({ kind, from, to }) =>
      make("i", { className: kind, style: `--from:${from};--to:${to}` }),
    );
    const isUnreal = row.status && row.status !== "asserted";
    const sources = new Set(row.mentions.map(([article]) => this.articles[article].id));
    const when = make(
      "div",
      { className: "when" },
      row.when,
      isUnreal && [" · ", make("span", { className: "status" }, row.status)],
      sources.size > 1 && ` · ${sources.size} sources`,
    );
    row.element = make(
      "div",
      { id: `row-${number}`, role: "option", onclick: () => this.select(row) },
      make("div", { className: "label" }, when, make("div", {}, factOf(row))),
      make("div", { className: "track" }, marks),
    );
    row.element.classList.add("row", "columns");
    row.element.classList.toggle("unreal", Boolean(isUnreal));
    row.element.classList.toggle("assumed", row.basis === "assumed");
    row.words = [row.when, row.subject, row.event, row.object, row.status, ...sources]
      .join(" ")
      .toLowerCase();
    byId("rows").append(row.element);
  }

  /** Draw the axis for the view, and hide the rows that it or the search leaves out. */
  update() {
    const { from, width } = this.view;
    const ticks = this.scale.ticks(from, width, TICK_PIXELS / byId("ticks").clientWidth);
    byId("ticks").replaceChildren(
      ...ticks.map(({ at, label }) => make("span", { style: `left:${at * 100}%` }, label)),
    );
    const line = "linear-gradient(var(--rule), var(--rule))";
    const grid = ticks.map(({ at }) => `${line} ${at * 100}% 0 / 1px 100% no-repeat`).join(",");
    byId("rows").style = `--view-from:${from};--view-width:${width};--grid:${grid || "none"}`;

    const words = byId("search").value.toLowerCase().split(/\s+/);
    const isInView = ({ marks }) =>
      !marks.length || (marks.at(-1).to > from && marks[0].from < from + width);
    this.shown = this.rows.filter((row) => {
      row.element.hidden = !(isInView(row) && words.every((word) => row.words.includes(word)));
      return !row.element.hidden;
    });
    if (this.apart) this.apart.hidden = this.shown.every((row) => row.marks.length);
    const some = this.shown.length < this.rows.length ? `${this.shown.length} of ` : "";
    const [events, documents] = [count(this.rows, "event"), count(this.articles, "document")];
    byId("count").textContent = `${some}${events} in ${documents}`;
  }

  look(from, width) {
    this.view = { from: Math.max(0, Math.min(from, 1 - width)), width };
    this.update();
  }

  /** Zoom about a `pivot`: by default the selected event if it is in view, else the middle. */
  zoom(factor, pivot) {
    const { from, width } = this.view;
    const mark = this.selected?.marks[0];
    const own = mark && (mark.from || mark.to);
    pivot ??= own > from && own < from + width ? own : from + width / 2;
    const next = Math.min(1, Math.max(width / factor, 0.2 / (this.scale.days.length + 1)));
    this.look(pivot - ((pivot - from) * next) / width, next);
  }

  pan(share) {
    this.look(this.view.from + share * this.view.width, this.view.width);
  }

  showAll() {
    byId("search").value = "";
    this.look(0, 1);
  }

  /** Select a row, as one of its documents mentions it. */
  select(row, [number, id] = row.mentions[0]) {
    if (row.element.hidden) this.showAll();
    this.selected?.element.removeAttribute("aria-selected");
    this.selected = row;
    row.element.setAttribute("aria-selected", true);
    byId("rows").setAttribute("aria-activedescendant", row.element.id);
    row.element.scrollIntoView({ block: "nearest" });
    const article = this.articles[number];
    // The detail's buttons are about to be replaced.
    if (byId("detail").contains(document.activeElement)) byId("rows").focus();
    this.showDetail(row, article, article.mentions.get(id));
    this.showText(article, article.mentions.get(id));
  }

  selectMention(article, { row, id }) {
    if (row) this.select(row, [this.articles.indexOf(article), id]);
  }

  showDetail(row, article, event) {
    const [start, end] = event.sentence ?? [event.start, event.end];
    const word = () => make("b", {}, article.slice(event.start, event.end));
    const name = (id) => (id === event.id ? word() : this.reference(article, id));
    const links = article.links.filter((link) => link[0] === event.id || link[2] === event.id);
    const source = (mention) =>
      make("button", { onclick: () => this.select(row, mention) }, this.articles[mention[0]].id);
    const parts = {
      Sentence: [article.slice(start, event.start), word(), article.slice(event.end, end)],
      Evidence: listed(event.evidence.map(name)),
      Links: links.map(([from, relation, to]) =>
        make("div", {}, name(from), ` ${inWords(relation)} `, name(to)),
      ),
      Reasons: row.reasons,
      Source: listed(row.mentions.map(source)),
    };
    const terms = Object.entries(parts)
      .filter(([, content]) => content.length)
      .flatMap(([term, content]) => [make("dt", {}, term), make("dd", {}, content)]);
    const summary = [row.status, BASES[row.basis], `confidence ${row.confidence.toFixed(2)}`];
    byId("detail").replaceChildren(
      make("h2", {}, `${row.when}: `, factOf(row)),
      make("p", {}, summary.filter(Boolean).join(" · ")),
      make("dl", {}, terms),
    );
  }

  /** How the detail names another event or time. */
  reference(article, id) {
    if (id === CREATION_TIME) return `the time of writing (${article.dct ?? "unknown"})`;
    const mention = article.mentions.get(id);
    if (!mention) return "an event that was filtered out";
    const words = article.slice(mention.start, mention.end);
    return mention.kind === "time"
      ? `“${words}” (${mention.value})`
      : make("button", { onclick: () => this.selectMention(article, mention) }, words);
  }

  showText(article, event) {
    if (this.article !== article) this.writeText(article);
    for (const { id, element } of article.mentions.values()) {
      element?.classList.toggle("chosen", id === event?.id);
      element?.classList.toggle("evidence", Boolean(event?.evidence.includes(id)));
    }
    const text = byId("text");
    text.scrollTop = event?.element ? event.element.offsetTop - text.clientHeight / 3 : 0;
  }

  writeText(article) {
    this.article = article;
    const text = new DocumentFragment();
    let position = 0;
    for (const mention of [...article.mentions.values()].sort((a, b) => a.start - b.start)) {
      if (mention.start < position) continue;
      const title = mention.value ?? mention.row?.when ?? "";
      const onclick = () => this.selectMention(article, mention);
      const words = article.slice(mention.start, mention.end);
      mention.element = make("mark", { className: mention.kind, title, onclick }, words);
      text.append(article.slice(position, mention.start), mention.element);
      position = mention.end;
    }
    text.append(article.slice(position));
    byId("text").replaceChildren(text);
    byId("documents").value = this.articles.indexOf(article);
    const columns = Object.entries(article.columns).filter(([, value]) => value);
    const written = article.dct ? `written ${article.dct}` : "no creation date";
    byId("about").textContent = [written, ...columns.map((own) => own.join(": "))].join(" · ");
  }

  step(offset) {
    const index = this.shown.indexOf(this.selected) + offset;
    const row = this.shown[Math.max(0, Math.min(index, this.shown.length - 1))];
    if (row) this.select(row);
  }

  listen() {
    const buttons = {
      in: () => this.zoom(2),
      out: () => this.zoom(1 / 2),
      earlier: () => this.pan(-1 / 4),
      later: () => this.pan(1 / 4),
      all: () => this.showAll(),
    };
    const keys = {
      ArrowDown: () => this.step(1),
      ArrowUp: () => this.step(-1),
      PageDown: () => this.step(10),
      PageUp: () => this.step(-10),
      End: () => this.step(Infinity),
      Home: () => this.step(-Infinity),
      ArrowLeft: buttons.earlier,
      ArrowRight: buttons.later,
      "+": buttons.in,
      "=": buttons.in,
      "-": buttons.out,
      0: buttons.all,
    };
    for (const [id, action] of Object.entries(buttons)) byId(id).onclick = action;
    byId("rows").onkeydown = (event) => {
      if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      keys[event.key]();
    };
    byId("scroller").onwheel = (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      const { left, width } = byId("ticks").getBoundingClientRect();
      const pivot = this.view.from + Math.max(0, (event.clientX - left) / width) * this.view.width;
      this.zoom(2 ** (-event.deltaY / 200), pivot);
    };
    byId("scroller").onpointermove = ({ buttons, target, movementX }) => {
      if (buttons && target.closest(".track, #ticks")) {
        this.pan(-movementX / byId("ticks").clientWidth);
      }
    };
    byId("documents").onchange = ({ target }) => this.showText(this.articles[target.value]);
    byId("search").oninput = window.onresize = () => this.update();
  }
}

function factOf({ subject, event, object }) {
  return [subject && `${subject} `, make("b", {}, event), object && ` ${object}`];
}

function inWords(relation) {
  return RELATIONS[relation] ?? relation.toLowerCase().replace("_", " ");
}

function listed(items) {
  return items.flatMap((item, n) => (n ? [", ", item] : [item]));
}

function count(items, noun) {
  return `${items.length} ${noun}${items.length === 1 ? "" : "s"}`;
}

new Page(JSON.parse(byId("data").textContent));
