// The built-ins that call code, as the prover runs them. No engine ever does: they are lowered like
// the user's code. A name that starts with $ is an operation of natives.py, or a helper here.

export const library = {
  $toList(source) {
    const items = [];
    for (const item of source) items.push(item);
    return items;
  },
  $construct(maker, values) {
    const made = Object.create(maker.prototype);
    const result = $initialise(maker, made, values);
    return (typeof result === "object" && result) || (typeof result === "function" ? result : made);
  },
  $copyProperties(target, source, left) {
    if (source === undefined || source === null) return target;
    for (const key of Object.keys(source))
      if (!left.includes(key)) $define(target, key, source[key]);
    return target;
  },
  // As `itemsOf` in the engine: the result, unless it is no list or a list of nothing.
  $order(result, deck) {
    if (typeof result !== "object" || result === null || !$isIterable(result)) return deck;
    const items = [...result];
    for (const item of items) if (!$isGap(item)) return items;
    return items.length === 0 ? items : deck;
  },
  $swap(deck, x, y) {
    if (x !== x >>> 0 || y !== y >>> 0 || x >= deck.length || y >= deck.length) {
      throw "swap is given a position outside the deck";
    }
    [deck[x], deck[y]] = [deck[y], deck[x]];
  },

  "Function.prototype.call"(self, ...values) {
    return $apply(this, self, values);
  },
  "Function.prototype.apply"(self, values) {
    return $apply(this, self, values ?? []);
  },
  "Function.prototype.bind"(self, ...first) {
    return (...others) => $apply(this, self, [...first, ...others]);
  },

  "new Object"(...values) {
    return values.length === 0 ? {} : $stop("new Object is given a value");
  },
  "Object.assign"(target, ...sources) {
    for (const source of sources)
      for (const key of Object.keys(source ?? {})) target[key] = source[key];
    return target;
  },
  "Object.values"(source) {
    return Object.keys(source).map((key) => source[key]);
  },
  "Object.entries"(source) {
    return Object.keys(source).map((key) => [key, source[key]]);
  },
  "new Date"() {
    const now = Date.now();
    return { getTime: () => now, __proto__: "Date" };
  },
  "new Error"(message) {
    return { message, __proto__: "Error" };
  },
  "new TypeError"(message) {
    return new Error(message);
  },
  "new RangeError"(message) {
    return new Error(message);
  },

  "Array.from"(source, change, self) {
    const items = [];
    const add = (item) =>
      items.push(change === undefined ? item : $apply(change, self, [item, items.length]));
    if ($isIterable(source)) for (const item of source) add(item);
    else for (let at = 0, size = Math.trunc(source.length); at < size; at++) add(source[at]);
    return items;
  },
  "Array.prototype.at"(index) {
    const at = Math.trunc(index) || 0;
    return this[at < 0 ? this.length + at : at];
  },
  "Array.prototype.forEach"(visit, self) {
    for (let at = 0, size = this.length; at < size; at++) {
      if (at in this) $apply(visit, self, [this[at], at, this]);
    }
  },
  "Array.prototype.map"(change, self) {
    const items = new Array(this.length);
    for (let at = 0; at < items.length; at++) {
      if (at in this) items[at] = $apply(change, self, [this[at], at, this]);
    }
    return items;
  },
  "Array.prototype.filter"(keeps, self) {
    const items = [];
    for (let at = 0, size = this.length; at < size; at++) {
      if (!(at in this)) continue;
      const item = this[at];
      if ($apply(keeps, self, [item, at, this])) items.push(item);
    }
    return items;
  },
  "Array.prototype.flat"(...depth) {
    if (depth.length > 0) $stop("flat is given a depth");
    // biome-ignore lint/complexity/noFlatMapIdentity: this is what defines flat
    return this.flatMap((item) => item);
  },
  "Array.prototype.flatMap"(change, self) {
    const items = [];
    this.forEach((item, at) => {
      const part = $apply(change, self, [item, at, this]);
      if (!Array.isArray(part)) items.push(part);
      else
        for (let inner = 0; inner < part.length; inner++)
          if (inner in part) items.push(part[inner]);
    });
    return items;
  },
  "Array.prototype.reduce"(fold, ...first) {
    if (first.length === 0 && !(0 in this)) $stop("reduce has nothing to start from");
    let total = first.length > 0 ? first[0] : this[0];
    for (let at = first.length > 0 ? 0 : 1, size = this.length; at < size; at++) {
      if (at in this) total = fold(total, this[at], at, this);
    }
    return total;
  },
  "Array.prototype.reduceRight"(fold, ...first) {
    let at = this.length - 1;
    if (first.length === 0 && !(at in this)) $stop("reduceRight has nothing to start from");
    let total = first.length > 0 ? first[0] : this[at--];
    for (; at >= 0; at--) if (at in this) total = fold(total, this[at], at, this);
    return total;
  },
  "Array.prototype.findIndex"(holds, self) {
    for (let at = 0, size = this.length; at < size; at++) {
      if ($apply(holds, self, [this[at], at, this])) return at;
    }
    return -1;
  },
  "Array.prototype.find"(holds, self) {
    for (let at = 0, size = this.length; at < size; at++) {
      const item = this[at];
      if ($apply(holds, self, [item, at, this])) return item;
    }
  },
  "Array.prototype.some"(holds, self) {
    for (let at = 0, size = this.length; at < size; at++) {
      if (at in this && $apply(holds, self, [this[at], at, this])) return true;
    }
    return false;
  },
  "Array.prototype.every"(holds, self) {
    return !this.some((item, at) => !$apply(holds, self, [item, at, this]));
  },
  "Array.prototype.toReversed"() {
    return [...this].reverse();
  },
  "Array.prototype.toSpliced"(...values) {
    const items = [...this];
    items.splice(...values);
    return items;
  },
  "Array.prototype.toSorted"(compare) {
    return [...this].sort(compare);
  },
  // Every stable sort agrees on a consistent comparison. For any other, this makes the comparisons
  // that V8 makes below 64 items, and the replay shows whether the engine at hand does too.
  "Array.prototype.sort"(compare = (a, b) => (`${a}` < `${b}` ? -1 : 0)) {
    if (this.length < 2 || $sortByChance(this, compare)) return this;
    const items = [...this];
    for (const item of items) if ($isGap(item)) $stop("it sorts an array that has gaps");
    const falls = compare(items[1], items[0]) < 0;
    let sorted = 2;
    while (sorted < items.length && compare(items[sorted], items[sorted - 1]) < 0 === falls)
      sorted++;
    if (falls) items.unshift(...items.splice(0, sorted).reverse());
    for (; sorted < items.length; sorted++) {
      let [low, high] = [0, sorted];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (compare(items[sorted], items[middle]) < 0) high = middle;
        else low = middle + 1;
      }
      items.splice(low, 0, items.splice(sorted, 1)[0]);
    }
    for (let at = 0; at < items.length; at++) this[at] = items[at];
    return this;
  },

  $readBytes(buffer, offset, size, isBigEndian) {
    const isInside = offset >= 0 && size >= 1 && size <= 6 && offset + size <= buffer.length;
    if (!isInside || offset !== offset >>> 0 || size !== size >>> 0)
      $stop("it reads past a buffer");
    let value = 0;
    for (let at = 0; at < size; at++) {
      value = value * 256 + buffer[offset + (isBigEndian ? at : size - 1 - at)];
    }
    return value;
  },
  "Buffer.prototype.readUInt8"(offset = 0) {
    return $readBytes(this, offset, 1, true);
  },
  "Buffer.prototype.readUInt16BE"(offset = 0) {
    return $readBytes(this, offset, 2, true);
  },
  "Buffer.prototype.readUInt16LE"(offset = 0) {
    return $readBytes(this, offset, 2, false);
  },
  "Buffer.prototype.readUInt32BE"(offset = 0) {
    return $readBytes(this, offset, 4, true);
  },
  "Buffer.prototype.readUInt32LE"(offset = 0) {
    return $readBytes(this, offset, 4, false);
  },
  "Buffer.prototype.readUIntBE"(offset, size) {
    return $readBytes(this, offset, size, true);
  },
  "Buffer.prototype.readUIntLE"(offset, size) {
    return $readBytes(this, offset, size, false);
  },

  "new Set"(items) {
    const set = $collection("Set");
    for (const item of items ?? []) set.add(item);
    return set;
  },
  "Set.prototype.has"(item) {
    return $part(this, "Set", "keys").includes(item);
  },
  "Set.prototype.add"(item) {
    if (!this.has(item)) $part(this, "Set", "keys").push(item);
    return this;
  },
  "Set.prototype.delete"(item) {
    const at = $part(this, "Set", "keys").indexOf(item);
    if (at >= 0) $part(this, "Set", "keys").splice(at, 1);
    return at >= 0;
  },
  "Set.prototype.forEach"(visit, self) {
    for (const item of this) $apply(visit, self, [item, item, this]);
  },
  "Map.prototype.forEach"(visit, self) {
    for (const entry of this) $apply(visit, self, [entry[1], entry[0], this]);
  },
  "new Map"(entries) {
    const map = $collection("Map");
    for (const entry of entries ?? []) map.set(entry[0], entry[1]);
    return map;
  },
  "Map.prototype.has"(key) {
    return $part(this, "Map", "keys").includes(key);
  },
  "Map.prototype.get"(key) {
    return $part(this, "Map", "values")[$part(this, "Map", "keys").indexOf(key)];
  },
  "Map.prototype.set"(key, value) {
    const keys = $part(this, "Map", "keys");
    const at = keys.indexOf(key);
    $part(this, "Map", "values")[at >= 0 ? at : keys.push(key) - 1] = value;
    return this;
  },

  // A library's shuffle is taken to be the Fisher-Yates that it documents. Each is written in the
  // direction that the library takes, so that the replay can compare the two.
  $shuffleUp(source, name) {
    const items = source.slice();
    for (let at = 0; at < items.length; at++) {
      const other = at + Math.floor($random(name) * (items.length - at));
      [items[at], items[other]] = [items[other], items[at]];
    }
    return items;
  },
  "lodash.shuffle"(source) {
    return $shuffleUp(source, "lodash's shuffle");
  },
  "underscore.shuffle"(source) {
    return $shuffleUp(source, "Underscore's shuffle");
  },
  "d3.shuffle"(items, ...span) {
    if (span.length > 0) $stop("d3's shuffle is given a range");
    for (let at = items.length - 1; at >= 0; at--) {
      const other = Math.floor($random("d3's shuffle") * (at + 1));
      [items[at], items[other]] = [items[other], items[at]];
    }
    return items;
  },
};
