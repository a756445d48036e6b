// The libraries that can take the types out of TypeScript, each behind the same call.

/** @typedef {import("./syntax.mjs").StripTypes} StripTypes */

/**
 * @param {any} sucrase
 * @returns {StripTypes}
 */
export const withSucrase = (sucrase) => (text) => {
  const options = {
    disableESTransforms: true,
    production: true,
    filePath: "source",
    sourceMapOptions: { compiledFilename: "code" },
  };
  const transforms = hasMarkup(text) ? ["typescript", "jsx"] : ["typescript"];
  const { code, sourceMap } = sucrase.transform(text, { ...options, transforms });
  return { code, mappings: sourceMap.mappings };
};

/**
 * @param {any} typescript
 * @returns {StripTypes}
 */
export const withTypeScript = (typescript) => (text) => {
  const { outputText, sourceMapText, diagnostics } = typescript.transpileModule(text, {
    fileName: hasMarkup(text) ? "source.tsx" : "source.ts",
    reportDiagnostics: true,
    compilerOptions: { target: "es2022", module: "esnext", jsx: "react", sourceMap: true },
  });
  const fault = diagnostics.find((/** @type {any} */ found) => found.file);
  if (fault) throw Object.assign(new SyntaxError(fault.messageText), { pos: fault.start });
  return { code: outputText, mappings: JSON.parse(sourceMapText).mappings };
};

/**
 * @param {any} esbuild
 * @returns {StripTypes}
 */
export const withEsbuild = (esbuild) => (text) => {
  const options = { loader: hasMarkup(text) ? "tsx" : "ts", sourcemap: true, logLevel: "silent" };
  const { code, map } = esbuild.transformSync(text, options);
  return { code, mappings: JSON.parse(map).mappings };
};

/**
 * Node's own, which leaves blanks where the types were, unless an enum needs more.
 * @param {(text: string, options?: object) => string} strip
 * @returns {StripTypes}
 */
export const withNode = (strip) => (text) => {
  try {
    return { code: strip(text) };
  } catch (/** @type {any} */ error) {
    if (error.code !== "ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX") throw error;
    const code = strip(text, { mode: "transform", sourceMap: true });
    return { code, mappings: JSON.parse(atob(code.slice(code.lastIndexOf(",") + 1))).mappings };
  }
};

/** @param {string} text */
const hasMarkup = (text) => /<\/\w*>|\/>/.test(text);
