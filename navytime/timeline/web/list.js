const TICK_PIXELS = 52;
// Rows are drawn a block at a time, as they come near the screen.
const BLOCK_ROWS = 25;
const USUAL_ROW_PIXELS = 46;

/** The axis and the rows under it. */
class RowList {
  constructor(onSelect) {
    Object.assign(this, { onSelect, blocks: new Map(), elements: new Map() });
    const drawNear = (entries) => {
      for (const { isIntersecting, target } of entries) if (isIntersecting) this.draw(target);
    };
    this.watcher = new IntersectionObserver(drawNear, {
      root: byId("scroller"),
      rootMargin: "600px",
    });
  }

  /** Each section has `rows`, and may have a `heading` and a `className`. */
  show(sections, scale) {
    this.watcher.disconnect();
    this.blocks.clear();
    this.elements.clear();
    this.scale = scale;
    this.rows = sections.flatMap(({ rows }) => rows);
    const groups = sections.filter(({ rows }) => rows.length).map((section) => this.group(section));
    byId("rows").replaceChildren(...groups);
    byId("scroller").scrollTop = 0;
    // At once, so that the list does not flicker.
    for (const block of [...this.blocks.keys()].slice(0, 2)) this.draw(block);
    this.drawAxis();
  }

  group({ rows, heading, className = "" }) {
    const group = make("div", { role: "group", ariaLabel: heading, className });
    if (heading) group.append(make("h2", { ariaHidden: true }, heading));
    for (let start = 0; start < rows.length; start += BLOCK_ROWS) {
      const some = rows.slice(start, start + BLOCK_ROWS);
      const block = make("div", { style: `height:${some.length * USUAL_ROW_PIXELS}px` });
      this.blocks.set(block, some);
      this.watcher.observe(block);
      group.append(block);
    }
    return group;
  }

  draw(block) {
    if (!this.blocks.has(block) || block.firstChild) return;
    block.append(...this.blocks.get(block).map((row) => this.element(row)));
    block.style = "";
  }

  drawAll() {
    for (const block of this.blocks.keys()) this.draw(block);
  }

  element(row) {
    const marks = (row.isPlaced && !this.scale.isEmpty ? this.scale.marks(row.days) : []).map(
      ({ kind, from, to }) =>
        make("i", { className: kind, style: `left:${from * 100}%;width:${(to - from) * 100}%` }),
    );
    const isUnreal = row.status && row.status !== "asserted";
    const sources = new Set(row.mentions.map(({ article }) => article)).size;
    const notes = [
      make("span", { className: "date" }, row.when),
      row.isPlaced && row.basis !== "stated" && !row.when.includes(row.basis) && row.basis,
      isUnreal && make("span", { className: "status" }, row.status),
      sources > 1 && `${sources} sources`,
    ];
    const source = make("span", { className: "source" }, " · ", isolated(row.source));
    const when = make("div", { className: "when" }, joined(notes, " · "), source);
    const element = make(
      "div",
      { id: row.id, role: "option", onclick: () => this.onSelect(row) },
      make("div", { className: "label" }, when, make("div", { className: "fact" }, factOf(row))),
      make("div", { className: "track" }, marks),
    );
    element.className = `row columns ${row.basis}${isUnreal ? " unreal" : ""}`;
    this.elements.set(row, element);
    return element;
  }

  drawAxis() {
    const ticks = this.scale.ticks(TICK_PIXELS / byId("ticks").clientWidth);
    const label = ({ at, label, isLast }) =>
      make("span", { className: isLast ? "last" : "", style: `left:${at * 100}%` }, label);
    byId("ticks").replaceChildren(...ticks.map(label));
    byId("axis").classList.toggle("blank", this.scale.isEmpty);
    byId("axis-note").textContent = this.scale.isEven ? "" : "Long gaps are shortened";
    const line = "linear-gradient(var(--rule), var(--rule))";
    const grid = ticks.map(({ at }) => `${line} ${at * 100}% 0 / 1px 100% no-repeat`).join(",");
    byId("rows").style.setProperty("--grid", grid || "none");
  }

  /** Mark this row, or none, and bring it on screen. */
  select(row) {
    byId("rows").querySelector("[aria-selected]")?.removeAttribute("aria-selected");
    byId("rows").removeAttribute("aria-activedescendant");
    if (!row) return;
    // Its neighbours too, or drawing them would push it off the screen again.
    const blocks = [...this.blocks.keys()];
    const at = blocks.findIndex((block) => this.blocks.get(block).includes(row));
    for (const block of blocks.slice(Math.max(at - 1, 0), at + 2)) this.draw(block);
    const element = this.elements.get(row);
    element.ariaSelected = true;
    byId("rows").setAttribute("aria-activedescendant", element.id);
    element.scrollIntoView({ block: "nearest" });
  }
}
