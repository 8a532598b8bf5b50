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

const wordsOf = ({ article, start, end }) => isolated(article.slice(start, end));

const writtenOn = ({ written }) => written && dayInWords(dayNumber(written));

/** One document's text, under the details of the event or time that is selected in it. */
class Reader {
  constructor(articles, onSelect) {
    this.onSelect = onSelect;
    const uses = new Map();
    for (const { headline } of articles) uses.set(headline, (uses.get(headline) ?? 0) + 1);
    for (const article of articles) {
      const { headline, id } = article;
      article.name = uses.get(headline) > 1 && headline !== id ? `${headline} (${id})` : headline;
      byId("documents").add(new Option(article.name, article.number));
    }
    byId("side").hidden = byId("read").hidden = !articles.length;
    onKeys(byId("text"), {
      ArrowRight: () => this.step(1),
      ArrowLeft: () => this.step(-1),
      End: () => this.step(Infinity),
      Home: () => this.step(-Infinity),
      Enter: ({ target }) => target.click(),
      " ": ({ target }) => target.click(),
    });
  }

  /** `mention` is an event with its `row`, a time, or nothing. */
  show(article, mention, row) {
    if (this.article !== article) this.writeText(article);
    for (const { id, element } of article.mentions.values()) {
      element?.classList.toggle("chosen", id === mention?.id);
      element?.classList.toggle("evidence", Boolean(mention?.evidence?.includes(id)));
    }
    // The detail's buttons are about to be replaced.
    if (byId("detail").contains(document.activeElement)) byId("rows").focus();
    const hint = [
      make("h2", {}, isolated(article.headline)),
      make("p", {}, "Select a row, or a highlighted word, to see where its date comes from."),
    ];
    const detail = row ? this.eventDetail(mention, row) : mention ? this.timeDetail(mention) : hint;
    byId("detail").replaceChildren(...detail);
    if (mention?.element) this.reveal(mention.element);
  }

  reveal(mark) {
    this.makeTabStop(mark);
    const text = byId("text");
    const top = mark.offsetTop - text.scrollTop;
    if (top < 0 || top + mark.offsetHeight > text.clientHeight) {
      text.scrollTop = mark.offsetTop - text.clientHeight / 3;
    }
  }

  eventDetail(event, row) {
    const { article } = event;
    const word = () => make("b", {}, wordsOf(event));
    const name = (id) => (id === event.id ? word() : this.reference(article, id));
    const links = article.links.filter((link) => link[0] === event.id || link[2] === event.id);
    const inWords = (relation) => RELATIONS[relation] ?? relation.toLowerCase().replace("_", " ");
    const source = (mention) => {
      const label = [
        isolated(mention.article.name),
        mention.meaning !== row.when && `: ${mention.meaning}`,
      ];
      return make("div", {}, mention === event ? label : this.button(mention, label));
    };
    const [start, end] = event.sentence;
    const summary = [
      row.status,
      row.isPlaced && BASES[row.basis],
      `confidence ${Number(row.confidence).toFixed(2)}`,
    ];
    return [
      make("h2", {}, `${row.when}: `, factOf(row)),
      make("p", {}, joined(summary, " · ")),
      definitions({
        Sentence: [article.slice(start, event.start), word(), article.slice(event.end, end)],
        Evidence: joined(event.evidence.map(name), ", "),
        [row.mentions.length > 1 ? "Sources" : "Source"]: row.mentions.map(source),
        Links: links.map(([from, relation, to]) =>
          make("div", {}, name(from), ` ${inWords(relation)} `, name(to)),
        ),
        Reasons: row.reasons ?? "",
      }),
    ];
  }

  timeDetail(time) {
    const dated = [...time.article.mentions.values()].filter(({ evidence }) =>
      evidence?.includes(time.id),
    );
    return [
      make("h2", {}, "“", wordsOf(time), `”: ${time.meaning}`),
      definitions({
        Dates: joined(
          dated.map((event) => this.button(event, wordsOf(event))),
          ", ",
        ),
      }),
    ];
  }

  /** How the detail names another event or time. */
  reference(article, id) {
    if (id === CREATION_TIME) return `the time of writing (${writtenOn(article) || "unknown"})`;
    const mention = article.mentions.get(id);
    if (!mention) return "an event that was filtered out";
    const words = wordsOf(mention);
    if (mention.kind === "event") return this.button(mention, words);
    const meaning = mention.meaning !== words.textContent && ` (${mention.meaning})`;
    return make("span", {}, "“", words, "”", meaning);
  }

  button(mention, label) {
    return make("button", { onclick: () => this.onSelect(mention) }, label);
  }

  writeText(article) {
    this.article = article;
    this.marks = [];
    const text = new DocumentFragment();
    let position = 0;
    for (const mention of [...article.mentions.values()].sort((a, b) => a.start - b.start)) {
      if (mention.start < position) continue;
      const { kind, meaning, start, end } = mention;
      const onclick = () => this.onSelect(mention);
      const properties = { className: kind, title: meaning, role: "button", tabIndex: -1, onclick };
      mention.element = make("mark", properties, article.slice(start, end));
      this.marks.push(mention.element);
      text.append(article.slice(position, start), mention.element);
      position = end;
    }
    text.append(article.slice(position));
    byId("text").replaceChildren(text);
    byId("text").scrollTop = 0;
    if (this.marks.length) this.makeTabStop(this.marks[0]);

    byId("documents").value = article.number;
    const columns = Object.entries(article.columns)
      .filter(([, value]) => value && value !== article.headline)
      .map(([name, value]) => [isolated(name), ": ", isolated(value)]);
    const written = article.written ? `written ${writtenOn(article)}` : "no creation date";
    const about = make("span", {}, joined([isolated(article.id), written, ...columns], " · "));
    byId("about").replaceChildren(about);
  }

  /** The highlights share one stop of the Tab key, and the arrows move it. */
  makeTabStop(mark) {
    if (this.tabStop) this.tabStop.tabIndex = -1;
    this.tabStop = mark;
    mark.tabIndex = 0;
  }

  step(offset) {
    const mark =
      this.marks[clamp(this.marks.indexOf(this.tabStop) + offset, 0, this.marks.length - 1)];
    if (!mark) return;
    this.makeTabStop(mark);
    mark.focus();
  }
}

function definitions(terms) {
  const given = Object.entries(terms).filter(([, content]) => content.length);
  return make(
    "dl",
    {},
    given.map(([term, content]) => [make("dt", {}, term), make("dd", {}, content)]),
  );
}
