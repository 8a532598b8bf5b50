// A day is a number: the days since 1970.
const DAY = 86_400_000;
const MONTHS =
  "January February March April May June July August September October November December".split(
    " ",
  );

/** Null for an unknown bound. */
const dayNumber = (iso) => (iso ? Date.parse(iso) / DAY : null);

/** Unlike `Date.UTC`, this keeps the year 79 out of the twentieth century. */
const dayOf = (year, month, day) => new Date(0).setUTCFullYear(year, month - 1, day) / DAY;

const CALENDAR = { first: dayOf(1, 1, 1), last: dayOf(9999, 12, 31) };

const isoDay = (day) => new Date(day * DAY).toISOString().slice(0, 10);

function partsOf(day) {
  const date = new Date(day * DAY);
  return { year: date.getUTCFullYear(), month: date.getUTCMonth() + 1, day: date.getUTCDate() };
}

function dayInWords(number) {
  const { year, month, day } = partsOf(number);
  return `${day} ${MONTHS[month - 1]} ${year}`;
}

const PERIOD_FORMS = [
  /^(?<year>\d{4})(?:[-/. ](?<month>\d\d?)(?:[-/. ](?<day>\d\d?))?)?$/,
  /^(?<year>\d{4})-q(?<quarter>[1-4])$/,
  /^(?:(?<day>\d\d?)(?:st|nd|rd|th)?[ -])?(?<month>[a-z]{3,})\.?,?[ -](?<year>\d{4})$/,
  /^(?<month>[a-z]{3,})\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})$/,
  /^(?<day>\d\d?)[-/.](?<month>\d\d?)[-/.](?<year>\d{4})$/,
];

/** The first and last day of a year, a month or a day, as `--from` reads it. Throws a RangeError. */
function readPeriod(typed) {
  const text = typed
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[‐-―−]/g, "-")
    .replace(/\s+/g, " ");
  const form = PERIOD_FORMS.find((form) => form.test(text));
  const parts = form?.exec(text).groups ?? {};
  const named = MONTHS.findIndex((name) => name.toLowerCase().startsWith(parts.month)) + 1;
  let [year, month, day] = [Number(parts.year), named || Number(parts.month), Number(parts.day)];
  if (form === PERIOD_FORMS.at(-1)) {
    if (month > 12) [day, month] = [month, day];
    else if (day <= 12 && day !== month) {
      throw new RangeError(`“${typed}” may be one of two days. Write it as YYYY-MM-DD.`);
    }
  }
  const months = (first, count) => [dayOf(year, first, 1), dayOf(year, first + count, 0)];
  if (year && !parts.month) return parts.quarter ? months(3 * parts.quarter - 2, 3) : months(1, 12);
  if (year && month >= 1 && month <= 12) {
    if (!parts.day) return months(month, 1);
    const only = dayOf(year, month, day);
    if (partsOf(only).day === day) return [only, only];
  }
  throw new RangeError(`“${typed}” is not a date. Try 2024, May 2024 or 2024-05-06.`);
}
