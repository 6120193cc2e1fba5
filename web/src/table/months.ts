// The names of the months, in English and in whichever other language a column is written in.

/** A word's month from 1, 0 for any other word of a date such as "Friday" or "de", or undefined. */
export type MonthOf = (word: string) => number | undefined;

type Lexicon = Map<string, number>;

const ENGLISH = "january february march april may june july august september october november december";
const ENGLISH_FILLER =
  /^(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|st|nd|rd|th|of)$/;
/** Spellings that spreadsheets and people use, and Intl does not. */
const UNOFFICIAL: Lexicon = new Map(Object.entries({ mrz: 3, maerz: 3, er: 0 }));
const COMMON_LANGUAGES = "de de-AT fr es pt it nl sv da nb fi pl cs hr hu ro tr el ru uk id".split(" ");
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
/** Twelve months, long and short, and some weekdays. A column with more words holds no dates. */
const MAX_WORDS = 40;

const lexicons = new Map<string, Lexicon>();

/** In lower case and without accents, which people often leave out. */
export function wordsOf(text: string): string[] {
  const plain = text.toLowerCase().normalize("NFD");
  return plain.replace(/[\u0300-\u036f]/g, "").match(/\p{L}[\p{L}\p{M}]*/gu) ?? [];
}

export const englishMonth: MonthOf = (word) => {
  const index = word.length < 3 ? -1 : ENGLISH.split(" ").findIndex((name) => name.startsWith(word));
  return index >= 0 ? index + 1 : ENGLISH_FILLER.test(word) ? 0 : undefined;
};

function lexiconOf(language: string): Lexicon {
  if (lexicons.has(language)) return lexicons.get(language) as Lexicon;
  const lexicon = new Map(UNOFFICIAL);
  const months: Lexicon = new Map();
  // Many languages inflect a month's name when a day goes with it.
  for (const style of [{ month: "long" }, { month: "short" }, { dateStyle: "full" }] as const) {
    const format = new Intl.DateTimeFormat(language, { ...style, calendar: "gregory", timeZone: "UTC" });
    for (let month = 1; month <= 12; month++) {
      const time = Date.UTC(2024, month - 1);
      const names = wordsOf(format.formatToParts(time).find(({ type }) => type === "month")?.value ?? "");
      for (const word of wordsOf(format.format(time))) {
        // Hebrew joins a preposition to the name. A word that several months share names none.
        if (!names.some((name) => word.endsWith(name))) lexicon.set(word, 0);
        else months.set(word, (months.get(word) ?? month) === month ? month : 0);
      }
    }
  }
  for (const [word, month] of months) lexicon.set(word, month);
  lexicons.set(language, lexicon);
  return lexicon;
}

function soleAnswer(answers: (number | undefined)[]): number | undefined {
  const distinct = new Set(answers.filter((answer) => answer !== undefined));
  return distinct.size === 1 ? [...distinct][0] : undefined;
}

/** Three letters or more stand for the one month that begins with them. */
function lookUp(lexicon: Lexicon, word: string): number | undefined {
  const longer = [...lexicon].filter(
    ([name, month]) => month > 0 && word.length >= 3 && name.startsWith(word),
  );
  return lexicon.get(word) ?? soleAnswer(longer.map(([, month]) => month));
}

/** Those of the languages that know the most of the words, if that is at least `share` of them. */
function bestLexicons(languages: string[], words: string[], share: number): Lexicon[] {
  const all = languages.map(lexiconOf);
  const scores = all.map((lexicon) => words.filter((word) => lookUp(lexicon, word) !== undefined).length);
  const best = Math.max(share * words.length, ...scores);
  return all.filter((_, i) => scores[i] === best);
}

function lexiconsFor(words: string[]): Lexicon[] {
  const common = bestLexicons(COMMON_LANGUAGES, words, 1);
  // Among all languages, some one has a month that begins like any two words.
  if (common.length > 0 || words.length < 4) return common;
  const codes = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
  return bestLexicons(Intl.DateTimeFormat.supportedLocalesOf([...codes, ...COMMON_LANGUAGES]), words, 0.75);
}

/**
 * The months of a column, given its cells that hold digits. The whole column picks the language,
 * since "listopad" is November in Polish and October in Croatian.
 */
export function monthsOf(cells: string[]): MonthOf {
  const texts = cells
    .map((cell) => cell.replace(/\d\d?:\d\d.*/, ""))
    .filter((text) => /[\p{L}\p{M}]{3}/u.test(text));
  const words = [...new Set(texts.flatMap(wordsOf))];
  // One word beside one number, as in "Lot 2024", shows no language.
  const isTelling = words.length > 1 || texts.some((text) => /\d\D+\d{4}|\d{4}\D+\d/.test(text));
  if (!isTelling || words.length > MAX_WORDS) return englishMonth;
  let candidates: Lexicon[] | undefined;
  return (word) =>
    englishMonth(word) ??
    soleAnswer((candidates ??= lexiconsFor(words)).map((lexicon) => lookUp(lexicon, word)));
}
