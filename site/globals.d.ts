/** Set by the build for the service worker: every file of the site, with its integrity hash. */
declare const RELEASE: { version: string; files: Record<string, string> };
