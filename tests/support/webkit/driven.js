// The page's half of frame.py. ENGINE is the source of Playwright's script for selectors.

const module = {};
new Function("module", ENGINE)(module);
const engine = new (module.exports.InjectedScript())(window, {
  sdkLanguage: "python",
  testIdAttributeName: "data-testid",
  stableRafCount: 1,
  browserName: "webkit",
  customEngines: [],
});
const all = (selector) => engine.querySelectorAll(engine.parseSelector(selector), document);
const one = (selector) => engine.querySelector(engine.parseSelector(selector), document, true);
// biome-ignore lint/security/noGlobalEval: a test's own function arrives as text
const compiled = (source) => window.eval(source);

function usable(selector) {
  const element = one(selector);
  const is = (state) => engine.elementState(element, state, true).matches;
  if (element && is("visible") && is("enabled")) return element;
  throw new Error(`${selector} is missing, hidden or disabled`);
}

window.driven = {
  errors: [],

  onElements: (selector, source, argument) => compiled(source)(all(selector), argument),

  async onElement(selector, source, argument) {
    const element = one(selector);
    if (!element) throw new Error(`${selector} is missing`);
    return [(await compiled(source)(element, argument)) ?? null];
  },

  async expect(selector, json) {
    const options = JSON.parse(json);
    const ofMany = /\.(count|array)$/.test(options.expression);
    if (!ofMany && !one(selector)) {
      const whenMissing = { "to.be.hidden": true, "to.be.visible": false, "to.be.attached": false };
      return { matches: whenMissing[options.expression] ?? options.isNot, received: "no element" };
    }
    const elements = all(selector);
    const { matches, received } = await engine.expect(elements[0], options, elements, true);
    return { matches, received: JSON.stringify(received?.value) ?? null };
  },

  /** Where to click, once the element stands still with nothing in front of it. */
  async aim(selector, force, position) {
    const element = usable(selector);
    element.scrollIntoView({ block: "center", behavior: "instant" });
    const point = () => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return [x + (position?.x ?? width / 2), y + (position?.y ?? height / 2)].map(Math.round);
    };
    const before = point();
    await new Promise((resume) => setTimeout(resume, 30));
    const hit = document.elementFromPoint(...before);
    const clear = force || element.contains(hit) || hit?.closest("label")?.control === element;
    return clear && String(before) === String(point()) && before;
  },

  fill(selector, text) {
    if (engine.fill(usable(selector), text) === "needsinput") {
      document.execCommand(text ? "insertText" : "delete", false, text);
    }
    return true;
  },

  select: (selector, valueOrLabel) =>
    Array.isArray(engine.selectOptions(usable(selector), [{ valueOrLabel }])),

  pickFiles(element, files) {
    const picked = new DataTransfer();
    for (const { name, mimeType, buffer } of files) {
      const bytes = Uint8Array.from(buffer, (character) => character.charCodeAt(0));
      picked.items.add(new File([bytes], name, { type: mimeType }));
    }
    const input = element.control ?? element;
    input.files = picked.files;
    for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
  },

  catchDownload() {
    driven.download = null;
    HTMLAnchorElement.prototype.click = async function () {
      delete HTMLAnchorElement.prototype.click;
      const bytes = await (await fetch(this.href)).arrayBuffer();
      driven.download = [this.download, [...new Uint8Array(bytes)]];
    };
  },
};

addEventListener("error", ({ message }) => driven.errors.push(message));
addEventListener("unhandledrejection", ({ reason }) => driven.errors.push(String(reason)));
