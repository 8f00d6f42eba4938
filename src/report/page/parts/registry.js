// What the scripts beside main.js add to. Each entry is a function of the page's data and of its
// groups, which are undefined unless the command has a partition.

// By command, the function that gives its {title, figures, cards}.
const PAGES = {};

// Functions that give {figures, cards} to any page whose data calls for them, and nothing to the
// others. Their cards come first.
const SECTIONS = [];

// Functions that add {text, papers} to the paragraph of method, or nothing. The text is whole
// sentences, and each paper is a full reference.
const METHOD_NOTES = [];
