// Links, format 1: `#/tool?name=value&…`, or `#/tool?z=…` with that query compressed.
// Values stay strings here; the Python core judges them.

import { zlibSync } from "fflate";
import { Problem } from "../runtime/problem.js";

/** @typedef {Record<string, string>} Params */

const FORMAT = 1;
const LONGEST_PLAIN = 1500;
const LONGEST_LINK = 200_000;
const LONGEST_QUERY = 1_000_000;
const MOST_PARAMS = 100;
// Deflate expands at most about 1,000 times, so a slice this small cannot run far past the limit.
const SLICE = 1024;

const damaged = () => new Problem("This link is cut off or damaged. Ask for the whole link.");
const tooLarge = () =>
  new Problem(`This link holds more than ${LONGEST_QUERY.toLocaleString("en")} characters.`);

/** @param {string} fragment */
export const toolOf = (fragment) => fragment.replace(/^#?\/?/, "").split(/\/?\?|\/$/, 1)[0];

/**
 * @param {string} fragment
 * @returns {Promise<Params>}
 */
export async function readLink(fragment) {
  if (fragment.length > LONGEST_QUERY) throw tooLarge();
  const mark = fragment.indexOf("?");
  const { z, ...params } = readQuery(mark < 0 ? "" : fragment.slice(mark + 1));
  return z === undefined ? params : { ...readQuery(await unpack(z)), ...params };
}

/**
 * It waits for nothing, so that a click can copy the link in Safari too.
 * @param {string} tool
 * @param {Params} params
 * @returns {string | undefined} the fragment, unless the state is too large for one
 */
export function writeLink(tool, params) {
  const pairs = Object.entries(params);
  if (pairs.some(([, value]) => value.length > LONGEST_QUERY)) return undefined;
  const query = pairs.map(([name, value]) => `${name}=${encode(value)}`).join("&");
  if (query.length > LONGEST_QUERY) return undefined;
  const short = query.length <= LONGEST_PLAIN ? query : `z=${pack(query)}`;
  if (short.length > LONGEST_LINK) return undefined;
  return short ? `#/${tool}?${short}` : `#/${tool}`;
}

/**
 * @param {string} query
 * @returns {Params}
 */
function readQuery(query) {
  const pairs = query ? query.split("&", MOST_PARAMS + 1) : [];
  // A later format may differ in everything else, so its number is judged first.
  checkFormat(pairs.find((pair) => pair.startsWith("v="))?.slice(2) ?? String(FORMAT));
  const entries = pairs.map(readPair);
  if (entries.length > MOST_PARAMS || new Map(entries).size < entries.length) throw damaged();
  return Object.fromEntries(entries.filter(([name]) => name !== "v"));
}

/** @param {string} version */
function checkFormat(version) {
  if (!/^[1-9]\d{0,8}$/.test(version)) throw damaged();
  if (Number(version) > FORMAT) {
    throw new Problem(
      `This link is in format ${version}, from a newer version of Parlour; this version reads ` +
        `format ${FORMAT}. Go online and reload to update.`,
    );
  }
}

/**
 * @param {string} pair
 * @returns {[string, string]}
 */
function readPair(pair) {
  const equals = pair.indexOf("=");
  if (equals < 1) throw damaged();
  const [name, value] = [pair.slice(0, equals), pair.slice(equals + 1)];
  try {
    // Form encoders write a space as "+", but among a board's cells it can only be a peg.
    return [name, decodeURIComponent(name === "cells" ? value : value.replaceAll("+", " "))];
  } catch {
    throw damaged();
  }
}

/**
 * Inner commas stay readable. Punctuation that chat programs take for markup, or for the end of a
 * sentence, is escaped.
 * @param {string} value
 */
function encode(value) {
  return encodeURIComponent(value.replace(/\p{Surrogate}/gu, "\ufffd"))
    .replaceAll("%2C", ",")
    .replace(/[!'()*~]|[.,_-]$/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** @param {string} query */
function pack(query) {
  const bytes = zlibSync(new TextEncoder().encode(query));
  const binary = Array.from(bytes.subarray(0, LONGEST_LINK), (byte) => String.fromCharCode(byte));
  return btoa(binary.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * zlib ends with a checksum, which is what exposes a cut-off link.
 * @param {string} packed
 */
async function unpack(packed) {
  let query = "";
  try {
    const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
    const reader = slicesOf(binary)
      .pipeThrough(new DecompressionStream("deflate"))
      .pipeThrough(new TextDecoderStream("utf-8", { fatal: true }))
      .getReader();
    while (query.length <= LONGEST_QUERY) {
      const { value, done } = await reader.read();
      if (done) return query;
      query += value;
    }
    await reader.cancel();
  } catch {
    throw damaged();
  }
  throw tooLarge();
}

/** @param {string} binary */
function slicesOf(binary) {
  let start = 0;
  return new ReadableStream({
    pull(controller) {
      if (start >= binary.length) return controller.close();
      controller.enqueue(
        Uint8Array.from(binary.slice(start, start + SLICE), (c) => c.charCodeAt(0)),
      );
      start += SLICE;
    },
  });
}
