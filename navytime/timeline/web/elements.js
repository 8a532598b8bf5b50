const byId = (id) => document.getElementById(id);

/** An element. Strings among its children stay text, whatever they hold. */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

/** A document's words, which must not reorder those around them if they run right to left. */
const isolated = (words) => make("bdi", {}, words);

const joined = (items, separator) =>
  items.filter(Boolean).flatMap((item, n) => (n ? [separator, item] : [item]));

const figure = (number) => number.toLocaleString("en");

const counted = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;

function factOf({ subject, event, object, attribution }) {
  // "eBay" and "example.org" keep their spelling.
  const opening = (words) =>
    words && words.replace(/^\p{Ll}(?=\p{Ll}*(\s|$))/u, (letter) => letter.toUpperCase());
  const verb = make("b", {}, isolated(subject ? event : opening(event)));
  const part = (words) => words && isolated(words);
  return joined([part(opening(subject)), verb, part(object), part(attribution)], " ");
}

/** Call the action for the key that was pressed, unless it is one of the browser's shortcuts. */
function onKeys(element, actions) {
  element.onkeydown = (event) => {
    if (!actions[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    actions[event.key](event);
  };
}
