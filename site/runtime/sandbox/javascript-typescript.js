// A script of its own, so that only TypeScript pays for it.

import { transform } from "sucrase";

// Its first use is slow, and is made here, where the page waits longer.
transform("let a: number = 1;", { transforms: ["typescript"] });
Object.assign(globalThis, { sucrase: { transform } });
