/** Set by the build for the service worker: every file of the site, with its integrity hash. */
declare const RELEASE: { version: string; files: Record<string, string> };

/** Only workers have it, and tsc checks them with the page's library. */
declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
  readAsDataURL(blob: Blob): string;
}
