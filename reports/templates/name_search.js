// Finds people by the starts of their words, in any order and with or without accents. The marking screen uses it too.

// Letters that Unicode does not split into a plain letter and an accent.
const PLAIN = { ø: "o", æ: "ae", œ: "oe", ß: "ss", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", ħ: "h" };
const folded = text => text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").replace(/./gu, c => PLAIN[c] ?? c);
// Each character is a word of its own in scripts that are written without spaces.
const wordsOf = text => folded(text).match(/\d+|[\p{sc=Latn}\p{sc=Cyrl}\p{sc=Grek}]+|\p{L}/gu) ?? [];
const knownWords = new Map();

function wordsAbout(who) {
  if (!knownWords.has(who)) knownWords.set(who, wordsOf(`${who} ${who.replace(/['’-]/g, "")}`));
  return knownWords.get(who);
}

// Gives a test for a text that has someone's names, ids and emails.
function searchFor(typed) {
  const starts = wordsOf(typed);
  return who => starts.every(start => wordsAbout(who).some(word => word.startsWith(start)));
}
