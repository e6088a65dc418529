// MathJax without a browser, under QuickJS: see equations.py. It reads a JSON list of texts, and prints them typeset.
globalThis.global = globalThis;
globalThis.MathJax = {
  loader: {
    paths: { mathjax: `${scriptArgs[1]}/es5` },
    require: (file) => std.loadScript(file),
    load: ["adaptors/liteDOM", "input/tex-full", "output/svg", "a11y/assistive-mml"],
  },
  // JupyterLab's delimiters.
  tex: { inlineMath: [["$", "$"], ["\\(", "\\)"]], processEscapes: true },
  svg: { fontCache: "global" },
  startup: { typeset: false },
};

/** An equation on one line of plain text. Throws where that could change its meaning. */
function linear(node) {
  if (node.isToken) return node.getText().replace(/[\u2061-\u2064]/, " ");
  const parts = node.childNodes.map(linear);
  const [a, b] = parts.map((part) => (/^(.|[\d.]+)$/u.test(part) ? part : `(${part})`));
  switch (node.kind) {
    case "math": case "mrow": case "inferredMrow": case "TeXAtom": case "mstyle":
      // Two parts that ran together would read as one: 1½ is not 11/2.
      return parts.map((part, i) => (parts.length > 1 && node.childNodes[i].kind === "mfrac" ? `(${part})` : part)).join("");
    case "msub": return parts[0] + script("_", b, "₀₁₂₃₄₅₆₇₈₉₋");
    case "msup": return parts[0] + script("^", b, "⁰¹²³⁴⁵⁶⁷⁸⁹⁻");
    case "msqrt": return `√${a}`;
    case "mfrac": if (!node.attributes.getExplicit("linethickness")) return `${a}/${b}`;
  }
  throw new RangeError(node.kind);
}

function script(sign, text, small) {
  const digits = text.match(/^\(?(−?\d+)\)?$/)?.[1];
  return digits ? digits.replace(/./g, (digit) => small["0123456789−".indexOf(digit)]) : sign + text;
}

function plain(equation) {
  try {
    return linear(equation.root);
  } catch {
    return `$${equation.math}$`;
  }
}

/** MathJax draws an error in the equation's place, and an unknown command in red. */
function faults(equation) {
  const found = [];
  equation.root.walkTree((node) => {
    if (node.kind === "merror") found.push(`${node.attributes.get("data-mjx-error")} in ${equation.math}`);
    else if (node.kind === "mtext" && node.attributes.get("mathcolor") === "red" && node.getText().startsWith("\\"))
      found.push(`${node.getText()} is unknown`);
    else if (node.attributes?.get("class") === "MathJax_ref" && /\?\?\?/.test(linear(node)))
      found.push(`no equation has the label in ${equation.math}`);
  });
  return found;
}

/** MathJax leaves as text an equation whose end it cannot find. */
function unclosed(text) {
  const start = text.match(/(\\[([]|\\begin\{|\$+[^$]*[\\{]).{0,40}/);
  return start ? [`a brace or the equation is not closed in ${start[0].split("\n")[0].slice(0, 60)}`] : [];
}

async function main() {
  await MathJax.startup.promise;
  const { adaptor, document, output } = MathJax.startup;
  const body = adaptor.body(document.document);
  const texts = JSON.parse(std.in.readAsString());
  const places = texts.map((text) => adaptor.append(body, adaptor.node("div", {}, [adaptor.text(text)])));
  await MathJax.typesetPromise();
  const results = places.map((place) => {
    const equations = new Map(document.getMathItemsWithin([place]).map((item) => [item.typesetRoot, item]));
    const text = (node) => (adaptor.kind(node) === "#text" ? adaptor.value(node) : adaptor.textContent(node));
    const isEquation = (node) => adaptor.kind(node) === "mjx-container";
    const nodes = adaptor.childNodes(place);
    return {
      html: adaptor.innerHTML(place),
      plain: nodes.map((node) => (isEquation(node) ? plain(equations.get(node)) : text(node))).join(""),
      faults: nodes.flatMap((node) => (isEquation(node) ? faults(equations.get(node)) : unclosed(text(node)))),
    };
  });
  const shared = [output.styleSheet(document), adaptor.elementById(adaptor.root(document.document), "MJX-SVG-global-cache")];
  print(JSON.stringify({ texts: results, shared: shared.filter(Boolean).map((node) => adaptor.outerHTML(node)).join("") }));
}

std.loadScript(`${scriptArgs[1]}/es5/startup.js`);
main().catch((fault) => {
  std.err.puts(`MathJax: ${fault.message}\n`);
  std.exit(1);
});
