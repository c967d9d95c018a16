// The page's own texts in the reader's language. They come from the same catalogue as the texts in a frame.
//
// Give t, tn and tc plain string literals, since Babel finds the texts by reading this source. Call them while drawing,
// not while a module loads, since the language can change.

/** @typedef {Record<string, string | number>} Blanks */

const ENGLISH = "en";
// Gettext joins a context to its message with this character, and lists plural forms in this order.
const CONTEXT_SEPARATOR = "\u0004";
const PLURAL_ORDER = ["zero", "one", "two", "few", "many", "other"];

/** @type {Record<string, string[]>} */
let catalogue = {};
let [language, wanted] = [ENGLISH, ENGLISH];

/**
 * Loads a language, such as a frame's. If it cannot be loaded, the texts stay as they are.
 * @param {string} code
 * @returns {Promise<boolean>} Whether the texts have changed, so that the page must be drawn again.
 */
export async function useLanguage(code) {
  if (code === wanted) return false;
  wanted = code;
  const loaded = code === ENGLISH ? {} : await load(code);
  if (code !== wanted) return false;
  if (loaded) [catalogue, language] = [loaded, code];
  wanted = language;
  document.documentElement.lang = language;
  return loaded !== null;
}

/** @param {string} code */
function load(code) {
  return fetch(new URL(`texts.${code}.json`, import.meta.url))
    .then((answer) => (answer.ok ? answer.json() : null))
    .catch(() => null);
}

/**
 * A message with its blanks filled in.
 * @param {string} message
 * @param {Blanks} blanks
 */
export function t(message, blanks = {}) {
  return filled(formsOf(message)[0] ?? message, blanks);
}

/**
 * The form of a message that suits the count, which also fills the blank {count}.
 * @param {string} singular
 * @param {string} plural
 * @param {number} count
 * @param {Blanks} blanks
 */
export function tn(singular, plural, count, blanks = {}) {
  const [rules, forms] = [new Intl.PluralRules(language), formsOf(singular)];
  /** @type {string[]} */
  const categories = rules.resolvedOptions().pluralCategories;
  const place = PLURAL_ORDER.filter((category) => categories.includes(category)).indexOf(rules.select(count));
  const english = Math.abs(count) === 1 ? singular : plural;
  return filled(forms[place] ?? forms.at(-1) ?? english, { count, ...blanks });
}

/**
 * As t, for a word with several meanings. The context tells the translator which is meant.
 * @param {string} context
 * @param {string} message
 * @param {Blanks} blanks
 */
export function tc(context, message, blanks = {}) {
  return filled(formsOf(context + CONTEXT_SEPARATOR + message)[0] ?? message, blanks);
}

/**
 * A rank as it is printed on a card: 10 for T, and in Dutch B for J.
 * @param {string} rank
 */
export function rankText(rank) {
  return tc("rank letters", "JQKA")["JQKA".indexOf(rank)] ?? rank.replace("T", "10");
}

/**
 * The rank, as a record spells it, that rankText printed so.
 * @param {string} text
 */
export function rankOfText(text) {
  return "JQKA"[tc("rank letters", "JQKA").indexOf(text)] ?? text.replace("10", "T");
}

/** @param {string} key */
function formsOf(key) {
  return Object.hasOwn(catalogue, key) ? catalogue[key] : [];
}

/**
 * @param {string} text
 * @param {Blanks} blanks
 */
function filled(text, blanks) {
  return text.replace(/\{(\w+)\}/g, (blank, name) => String(blanks[name] ?? blank));
}
