// Hypothesis's method of matching a quote. Reads a Job from standard input and prints its answers.
// Run it in a folder where approx-string-match is installed.
import { readFileSync } from "node:fs";
import search from "approx-string-match";

/** @typedef {{Exact: string, Prefix: string, Suffix: string}} Quote */
/** @typedef {{Text: string, Quotes: Quote[]}} Job */

/** @type {(text: string, part: string, errors: number) => {start: number, end: number, errors: number}[]} */
function occurrences(text, part, errors) {
  const exact = [];
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) {
    exact.push({ start: at, end: at + part.length, errors: 0 });
  }
  return exact.length > 0 ? exact : search(text, part, errors);
}

/** @type {(text: string, part: string) => number} */
const likeness = (text, part) => (part ? 1 - (occurrences(text, part, part.length)[0]?.errors ?? part.length) / part.length : 1);

/**
 * Gives the best place, or null. No position is known, so its weight of 2 is the same everywhere.
 * @type {(text: string, quote: Quote) => {start: number, end: number} | null}
 */
function locate(text, { Exact, Prefix, Suffix }) {
  let best = null;
  for (const { start, end, errors } of occurrences(text, Exact, Exact.length / 2)) {
    const score = 50 * (1 - errors / Exact.length) + 2 +
      20 * likeness(text.slice(Math.max(0, start - Prefix.length), start), Prefix) +
      20 * likeness(text.slice(end, end + Suffix.length), Suffix);
    if (!best || score > best.score) best = { start, end, score };
  }
  return best;
}

/** @type {Job} */
const { Text, Quotes } = JSON.parse(readFileSync(0, "utf8"));
const began = performance.now();
const places = Quotes.map((quote) => locate(Text, quote));
const seconds = (performance.now() - began) / 1000;
/** @type {(offset: number) => number} */
const points = (offset) => [...Text.slice(0, offset)].length;
console.log(JSON.stringify({ seconds, answers: places.map((p) => (p ? { found: true, start: points(p.start), end: points(p.end) } : {})) }));
