// A script of its own, so that only TypeScript pays for it.

import { transform } from "sucrase";

Object.assign(globalThis, { sucrase: { transform } });
