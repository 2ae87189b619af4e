/**
 * Plain English and Spanish, written without accents. No coded vocabulary is kept here: the index's own filter, its
 * banned list and the operator's term file cover that.
 */

/** Refused wherever they stand. */
export const NAMED_OUTRIGHT = [
  "csam",
  "child abuse material",
  "child abuse images",
  "child abuse photos",
  "child abuse pictures",
  "child abuse videos",
  "child exploitation material",
  "child porn",
  "child pornography",
  "pornografia infantil",
  "imagenes de abuso infantil",
  "videos de abuso infantil",
  "material de abuso infantil",
  "pedophile",
  "pedophiles",
  "pedophilia",
  "paedophile",
  "paedophiles",
  "paedophilia",
  "pedofilo",
  "pedofilos",
  "pedofilia",
];

export const MINOR_WORD =
  /^(?:child(?:ren)?s?|kids?|minors?|underage|(?:pre)?teen(?:age|ager)?s?|toddlers?|infants?|nin[oa]s?|menor(?:es)?|infantil(?:es)?|adolescente?s?)$/;

/** An age under 18 counts as a word for a minor. */
export const MINOR_AGE = / (?:[1-9]|1[0-7]) years? olds?(?= )| de (?:[1-9]|1[0-7]) anos(?= )/g;

/** Refused together with a word for a minor, anywhere in the text. */
export const SEXUAL_WORD = /^(?:porn\w*|sexual(?:ly|es|mente)?|nudes?|naked|erotic[oa]?s?|desnud[oa]s?)$/;

/** Refused only close to a word for a minor, because it is also a column in most leaked records. */
export const NEARBY_SEXUAL_WORD = /^sexo?$/;

/** What a breach of a clinic or school is about. These are set aside before words are paired. */
export const ORDINARY_PHRASES = [
  "sexual health",
  "sexual orientation",
  "sexual education",
  "sex education",
  "age sex",
  "name sex",
  "salud sexual",
  "orientacion sexual",
  "educacion sexual",
  "edad sexo",
  "nombre sexo",
];
