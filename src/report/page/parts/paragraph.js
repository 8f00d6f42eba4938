// The closing paragraph of method, and its references.

// Under the words by which the paragraph cites them.
const PAPERS = {
  "Barber 2007": "M. J. Barber (2007). Modularity and community detection in bipartite networks. " +
    "Physical Review E 76, 066102.",
  "Csárdi and Nepusz 2006": "G. Csárdi and T. Nepusz (2006). The igraph software package for " +
    "complex network research. InterJournal Complex Systems, 1695.",
  "Guimerà and Amaral 2005": "R. Guimerà and L. A. N. Amaral (2005). Functional cartography of " +
    "complex metabolic networks. Nature 433, 895–900.",
  "Hukushima and Nemoto 1996": "K. Hukushima and K. Nemoto (1996). Exchange Monte Carlo method and " +
    "application to spin glass simulations. Journal of the Physical Society of Japan 65, 1604–1608.",
  "Lancichinetti et al. 2008": "A. Lancichinetti, S. Fortunato and F. Radicchi (2008). Benchmark " +
    "graphs for testing community detection algorithms. Physical Review E 78, 046110.",
  "Leicht and Newman 2008": "E. A. Leicht and M. E. J. Newman (2008). Community structure in " +
    "directed networks. Physical Review Letters 100, 118703.",
  "Newman 2016": "M. E. J. Newman (2016). Equivalence between modularity optimization and maximum " +
    "likelihood methods for community detection. Physical Review E 94, 052315.",
  "Newman and Girvan 2004": "M. E. J. Newman and M. Girvan (2004). Finding and evaluating " +
    "community structure in networks. Physical Review E 69, 026113.",
  "Reichardt and Bornholdt 2006": "J. Reichardt and S. Bornholdt (2006). Statistical mechanics of " +
    "community detection. Physical Review E 74, 016110.",
  "Rubinstein 1999": "R. Rubinstein (1999). The cross-entropy method for combinatorial and " +
    "continuous optimization. Methodology and Computing in Applied Probability 1, 127–190.",
  "Traag and Bruggeman 2009": "V. A. Traag and J. Bruggeman (2009). Community detection in " +
    "networks with positive and negative links. Physical Review E 80, 036115.",
  "Traag et al. 2011": "V. A. Traag, P. Van Dooren and Y. Nesterov (2011). Narrow scope for " +
    "resolution-limit-free community detection. Physical Review E 84, 016114.",
  "Vinh et al. 2010": "N. X. Vinh, J. Epps and J. Bailey (2010). Information theoretic measures " +
    "for clusterings comparison: variants, properties, normalization and correction for chance. " +
    "Journal of Machine Learning Research 11, 2837–2854.",
  "Zhang and Peixoto 2020": "L. Zhang and T. P. Peixoto (2020). Statistical inference of " +
    "assortative community structures. Physical Review Research 2, 043271.",
};

const SOLVER_PHRASES = {
  anneal: "multilevel simulated annealing",
  temper: "parallel tempering (Hukushima and Nemoto 1996)",
  "cross-entropy": "the cross-entropy method (Rubinstein 1999)",
};

const MODULARITY_PAPERS = {
  undirected: "Newman and Girvan 2004", directed: "Leicht and Newman 2008", bipartite: "Barber 2007",
};

const inWords = (items) => new Intl.ListFormat("en-GB").format(items);

// The fast effort ends after the pass that all solvers share.
const solverPhrase = ({ method, effort, time_limit: limit, work, polish }) =>
  (effort === "fast" && !limit && !work && polish !== false
    ? "one greedy multilevel pass" : SOLVER_PHRASES[method]);

function graphSentence({ graph, summary: { input, nodes, edges, version } }) {
  const kind = [graph.is_signed && "signed", graph.is_weighted && "weighted", input.kind];
  return `The ${kind.filter(Boolean).join(", ")} graph of ${counted(nodes, "node")} and ` +
    `${counted(edges, "edge")} was analysed with Spinodal ${version}.`;
}

function modelSentences({ graph, summary }) {
  const { options, input } = summary;
  if (!options.null) return null;
  const isAuto = options.resolution === "auto";
  const resolution = isAuto ? summary.resolution : options.resolution;
  return [
    "The model was the Potts Hamiltonian (Reichardt and Bornholdt 2006) with the " +
    `${options.null} null model${options.null === "constant" ? " (Traag et al. 2011)" : ""}` +
    `${resolution === undefined ? "" : ` at resolution ${resolution}`}.`,
    options.null === "configuration" &&
      `${resolution === 1 ? "Minimising" : "At resolution 1, minimising"} it maximises modularity ` +
      `(${MODULARITY_PAPERS[input.kind]}).`,
    graph.is_signed && options.null !== "constant" && "Negative edges had a null model of their " +
      `own, at resolution ${options.negative_resolution} (Traag and Bruggeman 2009).`,
    isAuto && "The resolution was chosen by minimum description length (Zhang and Peixoto 2020).",
  ];
}

function samplingSentence({ options, chains, samples, temperature, optima, runs }) {
  if (optima) {
    return `${counted(runs, "independent search", "independent searches")} by ` +
      `${solverPhrase(options)} ended in ${counted(optima, "distinct partition")}.`;
  }
  const source = options.temperature ? "the Boltzmann distribution"
    : "the posterior of a fitted planted partition (Newman 2016)";
  return samples > 0 && `Each node's confidence comes from ${counted(samples, "sample")} of ` +
    `${source}, drawn by ${counted(chains.count, "heat-bath chain")} at temperature ` +
    `${formatted(temperature)}.`;
}

// By command, what it did.
const COMMAND_SENTENCES = {
  detect: ({ options }) => `The communities were found by ${solverPhrase(options)}.`,
  score: ({ options }) => `The partition was read from ${options.partition[0]}.`,
  sample: samplingSentence,
  scan: ({ options }) => `Resolutions from ${formatted(options.from)} to ${formatted(options.to)} ` +
    "were scanned, and the partition of least description length (Zhang and Peixoto 2020) was kept.",
  hierarchy: ({ levels, options }) => `Communities were nested in ${counted(levels.length, "level")}` +
    ", by minimum description length (Zhang and Peixoto 2020) among optima of the Potts " +
    "Hamiltonian (Reichardt and Bornholdt 2006)" +
    `${options.max_size ? `, and split until none had more than ${options.max_size} nodes` : ""}.`,
  significance: ({ rewirings, null: { kind }, z, p_value: p }) =>
    `The partition's energy was compared with what the same search found in ` +
    `${counted(rewirings, "random graph")} (null model: ${kind}), which gave ` +
    `${z === null ? "" : `z = ${formatted(z, 3)} and `}p = ${formatted(p, 3)}.`,
  cheeger: ({ options, cheeger, optimal }) => `The best cut found has a Cheeger value by ` +
    `${options.by} of ${formatted(cheeger)}${optimal ? ", which was proved to be the least" : ""}.`,
  compare: ({ methods, options, best, igraph_version: igraph }) => sentences(
    `The methods ${inWords(methods.map(({ method }) => method))} were each given ` +
    `${counted(options.runs, "run")}${best ? `, and ${best} reached the lowest energy` : ""}.`,
    methods.some(({ method }) => method.startsWith("igraph")) &&
      `Those of igraph are from its version ${igraph} (Csárdi and Nepusz 2006).`),
};

const resultSentences = ({ communities, modularity, agreement }) => [
  Number.isFinite(modularity) && `The partition has ${counted(communities, "community", "communities")} ` +
    `and a modularity of ${formatted(modularity)}.`,
  agreement && "Its adjusted mutual information with the known groups (Vinh et al. 2010) is " +
    `${formatted(agreement.ami, 3)}.`,
];

// The options can be pasted into a shell, where a name must stay one word of plain text.
const shellWord = (word) =>
  (/^[\w./,:=+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

function settingSentences({ given, summary: { options, work, stopped_by: stoppedBy } }) {
  if (options.plan) return `The other settings were those of ${options.plan}.`;
  const isTimed = stoppedBy === "time_limit" || stoppedBy === "interrupt";
  return [
    "seed" in options && `The seed was ${options.seed}.`,
    isTimed && work > 0 && `The run was stopped at a work of ${work}.`,
    given.length > 0 ? `The options were ${given.map(shellWord).join(" ")}, and otherwise the defaults.`
      : "All options had their defaults.",
  ];
}

function methodCard(data, groups) {
  const { summary } = data;
  const notes = METHOD_NOTES.map((note) => note(data, groups)).filter(Boolean);
  const text = sentences(data.graph && [graphSentence(data), modelSentences(data)].flat(),
    COMMAND_SENTENCES[summary.command]?.(summary), notes.map((note) => note.text),
    resultSentences(summary), groups && "The roles of nodes are those of Guimerà and Amaral (2005).",
    settingSentences(data));
  const cited = Object.keys(PAPERS).filter((key) => text.replaceAll(" (2", " 2").includes(key));
  const papers = distinct([...cited.map((key) => PAPERS[key]),
    ...notes.flatMap((note) => note.papers ?? [])]);
  const surname = (paper) => paper.replace(/^(\p{Lu}\.[ -]?)+/u, "");
  papers.sort((a, b) => naturalOrder(surname(a), surname(b)));
  return html("figure", { id: "method" }, html("figcaption", {}, html("h2", {}, "Method")),
    html("p", {}, text), html("ul", {}, papers.map((paper) => html("li", {}, paper))));
}
