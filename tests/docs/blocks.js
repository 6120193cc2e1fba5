import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import typescript from "typescript";
import { root } from "../../scripts/shell.js";

/** README.md and the manual's pages, as paths from the root. */
export function manualPages() {
  const pages = readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md"));
  return ["README.md", ...pages.map((name) => `docs/${name}`)].filter((page) => existsSync(join(root, page)));
}

/** A page's blocks in the languages that match, in order: `{ code, line }`. */
export function readBlocks(page, languages = "jsx?|javascript") {
  const text = readFileSync(join(root, page), "utf8");
  const block = new RegExp(`^( *)\`{3}(?:${languages})\\n([^]*?)^\\1\`{3}$`, "gm");
  return Array.from(text.matchAll(block), (match) => ({
    code: match[2],
    line: text.slice(0, match.index).split("\n").length,
  }));
}

/** The names that a block declares or imports at its top level. */
export function declaredNames(code) {
  const { statements } = typescript.createSourceFile("block.jsx", code, typescript.ScriptTarget.Latest);
  const namesIn = (node) => {
    if (!node) return [];
    if (typescript.isIdentifier(node)) return [node.text];
    const { declarationList, declarations = [], importClause, namedBindings, name, elements = [] } = node;
    return [declarationList, ...declarations, importClause, name, namedBindings, ...elements].flatMap(
      namesIn,
    );
  };
  return statements.flatMap(namesIn);
}
