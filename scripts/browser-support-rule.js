// An ESLint rule that refuses the built-ins, web APIs and CSS which MDN's data say our oldest browsers lack.
// It goes by types, and so knows `toSorted` on a typed array or `reset` on a canvas's context.
import { createRequire } from "node:module";
import { OLDEST_BROWSERS } from "./browsers.js";

const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

const isAtMost = (version, other) =>
  typeof version === "string" && version.replace("≤", "").localeCompare(other, "en", { numeric: true }) <= 0;

function browsersLacking(feature) {
  const lacks = ([browser, version]) =>
    ![feature.__compat.support[browser]]
      .flat()
      .filter(({ flags, prefix, alternative_name }) => !flags && !prefix && !alternative_name)
      .some((span) => isAtMost(span.version_added, version) && !isAtMost(span.version_removed, version));
  return Object.entries(OLDEST_BROWSERS).filter(lacks);
}

/** MDN's entry for a global, by TypeScript's name for it. */
function globalNamed(name) {
  const listed = name.replace(/^Readonly/, "").replace(/^IteratorObject$/, "Iterator");
  return javascript.builtins[listed] ?? api[listed] ?? api.Window[listed];
}

function memberNamed(owner, name) {
  const entry = globalNamed(owner);
  const inherited = /\d+(Clamped)?Array$/.test(owner) ? javascript.builtins.TypedArray[name] : undefined;
  return [entry?.[name], entry?.[`${name}_static`], inherited].find((feature) => feature?.__compat);
}

/** The names of a type and of all that it extends. */
function lineage(type) {
  if (type.isUnion()) return type.types.flatMap(lineage);
  return [type.symbol?.name ?? [], ...((type.target ?? type).getBaseTypes() ?? []).map(lineage)].flat();
}

const STYLE_SHEET = /\{[^}]*:[^}]*;/;
const CSS_FEATURES = [
  [/[{;]\s*([a-z-]+)\s*:/g, css.properties],
  [/([a-z-]+)\(/g, { ...css.types, ...css.types.color }],
  [/:([a-z-]+)[^;{}]*\{/g, css.selectors],
  [/@([a-z-]+)/g, css["at-rules"]],
];

/** Its option lists the features that the code works without. */
export const browserSupport = {
  meta: { type: "problem", schema: [{ type: "array", items: { type: "string" } }] },
  create(context) {
    const [optional = []] = context.options;
    const { program, getSymbolAtLocation, getTypeAtLocation } = context.sourceCode.parserServices;
    const checker = program.getTypeChecker();

    const isBuiltIn = (node) =>
      getSymbolAtLocation(node)?.declarations?.some((declaration) =>
        program.isSourceFileDefaultLibrary(declaration.getSourceFile()),
      );
    const typeNames = (node) =>
      lineage(checker.getApparentType(getTypeAtLocation(node).getNonNullableType()));

    function check(node, name, feature) {
      const lacking = feature?.__compat && !optional.includes(name) ? browsersLacking(feature) : [];
      const browsers = lacking.map((browser) => browser.join(" ")).join(", ");
      if (browsers) context.report({ node, message: `${name} is not in ${browsers}.` });
    }

    function checkMember(node, owners, name) {
      const owner = owners.find((each) => memberNamed(each, name));
      if (owner) check(node, `${owner}.${name}`, memberNamed(owner, name));
    }

    return {
      Program(node) {
        const { through, variables } = context.sourceCode.getScope(node);
        const references = [...through, ...variables.flatMap((variable) => variable.references)];
        for (const { identifier, isValueReference } of references) {
          if (isValueReference) check(identifier, identifier.name, globalNamed(identifier.name));
        }
      },
      "MemberExpression[computed=false]"({ object, property }) {
        if (!isBuiltIn(property)) return;
        const namespace = object.type === "Identifier" && isBuiltIn(object) ? [object.name] : [];
        checkMember(property, [...namespace, ...typeNames(object)], property.name);
      },
      "ForOfStatement[await=true]"({ right }) {
        checkMember(right, typeNames(right), "@@asyncIterator");
      },
      TemplateElement(node) {
        if (!STYLE_SHEET.test(node.value.raw)) return;
        for (const [pattern, features] of CSS_FEATURES) {
          for (const [, name] of node.value.raw.matchAll(pattern)) check(node, name, features[name]);
        }
      },
    };
  },
};
