/** The sandbox has no network, so it asks the page for the TypeScript library with this. */
export const NEEDS_TYPESCRIPT = "the TypeScript library is not loaded";
