const NOUNS = { key: "key fact", all: "event" };
// The rows that the command would not keep, but a reader may want to see after those.
const NEAR_MISSES = {
  columns: "from documents with these words in their id or columns",
  period: "that may fall in this period, or reach beyond it",
};
const WHEEL_STEP = 100;
const DRAG_PIXELS = 8;

/** The form holds the view, and the address is a copy of it. */
class Page {
  constructor(data) {
    this.timeline = new Timeline(data);
    this.form = byId("filters");
    this.list = new RowList((row) => this.selectRow(row));
    this.reader = new Reader(this.timeline.articles, (mention) => this.select(mention));
    byId("events").hidden = !this.timeline.has("all");
    this.listen();
    this.readAddress();
  }

  readAddress() {
    const query = new URLSearchParams(location.hash.slice(1));
    if (
      !Object.keys(NOUNS).includes(query.get("events")) ||
      !this.timeline.has(query.get("events"))
    ) {
      query.set("events", this.form.dataset.events);
    }
    for (const input of [...this.form.elements].filter(({ name }) => name)) {
      if (["checkbox", "radio"].includes(input.type)) {
        input.checked = query.getAll(input.name).includes(input.value);
      } else input.value = query.get(input.name) ?? "";
    }
    const { articles } = this.timeline;
    this.article = articles[Number(query.get("document")) - 1] ?? articles[0];
    this.mention = this.article?.mentions.get(query.get("selected"));
    document.body.classList.toggle("reading", Boolean(this.mention));
    this.update();
  }

  get query() {
    return new URLSearchParams([...new FormData(this.form)].filter(([, value]) => value));
  }

  writeAddress() {
    // In a notebook's frame, the page has no address.
    if (location.protocol === "about:") return;
    const query = this.query;
    if (query.get("events") === this.form.dataset.events) query.delete("events");
    if (this.mention || this.article?.number) query.set("document", this.article.number + 1);
    if (this.mention) query.set("selected", this.mention.id);
    history.replaceState(null, "", query.size ? `#${query}` : location.href.split("#")[0]);
  }

  /** The selected event's row. */
  get row() {
    return this.mention?.rows && this.timeline.rowOf(this.mention, this.filters.events);
  }

  update() {
    const filters = (this.filters = new Filters(this.query));
    const groups = (this.groups = filters.sort(this.timeline.rows(filters.events)));
    this.sections = [
      { rows: groups.exact.filter((row) => row.isPlaced) },
      {
        rows: groups.exact.filter((row) => !row.isPlaced),
        heading: "Events that cannot be placed",
      },
      ...Object.keys(NEAR_MISSES).map((name) => this.nearMisses(name)),
    ];
    this.shown = this.sections.flatMap(({ rows }) => rows);
    this.scale = new Scale(this.shown, filters.from, filters.to);
    this.describe();
    this.showRows();
    this.showSelection();
  }

  /** Offers these rows, and gives their section. */
  nearMisses(name) {
    const rows = this.groups[name];
    const offer = byId(`more-${name}`);
    // A search that finds only a column's words plainly meant those.
    const isImplied = name === "columns" && !this.groups.exact.length;
    offer.hidden = !rows.length || isImplied;
    offer.lastElementChild.textContent = `Add ${figure(rows.length)} ${NEAR_MISSES[name]}`;
    const isShown = isImplied || this.filters.more.includes(name);
    return { rows: isShown ? rows : [], heading: `Events ${NEAR_MISSES[name]}` };
  }

  describe() {
    const { events, conditions, faults } = this.filters;
    const [kept, all] = [this.groups.exact.length, this.timeline.rows(events).length];
    const some = kept < all ? `${figure(kept)} of ` : "";
    const more = this.shown.length > kept ? `, and ${figure(this.shown.length - kept)} more` : "";
    const documents = counted(this.timeline.articles.length, "document");
    byId("count").textContent = `${some}${counted(all, NOUNS[events])} in ${documents}${more}`;
    byId("printed-view").textContent = conditions.length
      ? `Showing: ${conditions.join("; ")}.`
      : "";
    byId("unfold").textContent = conditions.length ? `Filters (${conditions.length})` : "Filters";
    byId("empty").replaceChildren(...(this.shown.length ? [] : this.whyEmpty()));
    byId("fault").textContent = Object.values(faults).join(" ");
    for (const name of ["from", "to"]) this.form.elements[name].ariaInvalid = name in faults;
  }

  whyEmpty() {
    const { events, conditions, about } = this.filters;
    const none = `No ${NOUNS[events]}s`;
    const cause = conditions.length
      ? `${none} pass these filters: ${conditions.join("; ")}.`
      : `${none} were found.`;
    const others = events === "key" ? this.filters.sort(this.timeline.rows("all")).exact.length : 0;
    const onclick = () => this.set({ events: "all" });
    return [
      cause,
      about.length ? " The search looks for whole words. " : " ",
      others ? make("button", { onclick }, `Show ${counted(others, "other event")}`) : "",
    ];
  }

  /** A selected row that the filters leave out stays, apart from the others. */
  showRows() {
    const row = this.row;
    this.stray = row && !this.shown.includes(row) ? row : undefined;
    const apart = {
      rows: [this.stray].filter(Boolean),
      heading: "Selected, but not in this view",
      className: "stray",
    };
    this.list.show([apart, ...this.sections], this.scale);
  }

  showSelection() {
    const row = this.row;
    if (row !== this.stray && (this.stray || (row && !this.shown.includes(row)))) this.showRows();
    this.list.select(row);
    if (this.article) this.reader.show(this.article, this.mention, row);
    this.writeAddress();
  }

  select(mention, article = mention.article) {
    Object.assign(this, { mention, article });
    document.body.classList.add("reading");
    this.showSelection();
  }

  selectRow(row) {
    this.select(row === this.row ? this.mention : row.mentions[0]);
  }

  /** The selected happening stays selected if this document tells of it too. */
  open(article) {
    this.select(
      this.row?.mentions.find((mention) => mention.article === article),
      article,
    );
  }

  step(offset) {
    const { rows } = this.list;
    if (rows.length)
      this.selectRow(rows[clamp(rows.indexOf(this.row) + offset, 0, rows.length - 1)]);
  }

  set(values) {
    for (const [name, value] of Object.entries(values)) this.form.elements[name].value = value;
    this.update();
  }

  clear() {
    for (const input of this.form.elements) if (input.type === "checkbox") input.checked = false;
    this.set({ about: "", from: "", to: "" });
  }

  look(first, last) {
    const [from, to] = [first, last].map((day) =>
      isoDay(clamp(day, CALENDAR.first, CALENDAR.last)),
    );
    this.set({ from, to });
  }

  /** Zoom about a day: by default the selected event's, if it is in view. */
  zoom(factor, pivot = this.row?.days.find((day) => day !== null)) {
    const { first, last, isEmpty } = this.scale;
    if (isEmpty) return;
    const whole = new Scale([...this.groups.anytime, { days: [first, last] }]);
    const [from, to] = whole.zoomed(
      first,
      last,
      factor,
      pivot >= first && pivot <= last ? pivot : null,
    );
    if (factor < 1 && from <= whole.first && to >= whole.last) this.set({ from: "", to: "" });
    else this.look(from, to);
  }

  /** Move the period by a share of its length. */
  pan(share) {
    if (this.filters.from === null && this.filters.to === null) return;
    const { first, last } = this.scale;
    const days = Math.sign(share) * Math.ceil(Math.abs(share) * (last - first + 1));
    this.look(first + days, last + days);
  }

  download() {
    // With the mark by which Excel knows UTF-8.
    const file = new Blob(["\ufeff", this.timeline.toCsv(this.shown)], { type: "text/csv" });
    make("a", { href: URL.createObjectURL(file), download: "timeline.csv" }).click();
  }

  listen() {
    const buttons = {
      in: () => this.zoom(2),
      out: () => this.zoom(1 / 2),
      earlier: () => this.pan(-1 / 2),
      later: () => this.pan(1 / 2),
      clear: () => this.clear(),
      download: () => this.download(),
      print: () => print(),
      unfold: () => (byId("unfold").ariaExpanded = document.body.classList.toggle("unfolded")),
      read: () => document.body.classList.toggle("reading"),
      close: () => document.body.classList.remove("reading"),
    };
    for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", action);
    onKeys(byId("rows"), {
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
      0: buttons.clear,
    });
    const isHalfTyped = ({ name }) => name in new Filters(this.query).faults;
    document.oninput = ({ target }) => {
      if (target.form && !isHalfTyped(target)) this.update();
    };
    this.form.onchange = ({ target }) => {
      if (isHalfTyped(target)) this.update();
    };
    this.form.onsubmit = (event) => event.preventDefault();
    byId("documents").onchange = ({ target }) => this.open(this.timeline.articles[target.value]);
    window.onhashchange = () => this.readAddress();
    window.onbeforeprint = () => this.list.drawAll();
    window.onresize = () => this.list.drawAxis();
    this.listenToPointer();
  }

  listenToPointer() {
    const placeOf = ({ clientX }) => {
      const { left, width } = byId("ticks").getBoundingClientRect();
      return (clientX - left) / width;
    };
    let turned = 0;
    byId("scroller").onwheel = (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      turned += event.deltaY;
      if (Math.abs(turned) < WHEEL_STEP) return;
      this.zoom(turned < 0 ? 2 : 1 / 2, this.scale.dayAt(placeOf(event)));
      turned = 0;
    };
    let grip = null;
    byId("scroller").onpointerdown = (event) => {
      grip = event.target.closest(".track, #ticks") && event;
    };
    byId("scroller").onpointerup = (event) => {
      if (grip && Math.abs(event.clientX - grip.clientX) > DRAG_PIXELS) {
        this.pan(placeOf(grip) - placeOf(event));
      }
      grip = null;
    };
  }
}

new Page(JSON.parse(byId("data").textContent));
