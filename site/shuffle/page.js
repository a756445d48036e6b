// The shuffle lab: the visitor's shuffle, or two side by side under the same settings.

import { Problem } from "../runtime/problem.js";
import { python } from "../runtime/python.js";
import { openFile } from "./edits.js";
import { isLeftOutOfLink, paramsOf } from "./params.js";
import { Side } from "./side.js";
import { pageView } from "./views/lab.js";

export { INPUTS, settingsOfFile, stateIn } from "./params.js";

const LEDE = "Is your shuffle or draw fair? Get a proof, or the faulty line and a fix.";

/** @type {import("../shell/tools.js").Tool["mount"]} */
export function mount(_root, context) {
  const { store } = context;
  let judged = { typed: "", settings: Promise.resolve(context.example.inputs) };

  /** @type {import("./types.js").Lab} */
  const lab = {
    example: context.example,
    store,
    get typed() {
      const { cards, trials, seed } = store.state;
      return { cards, trials, seed };
    },
    get heatmap() {
      return store.state.heatmap;
    },
    get palette() {
      return store.state.palette;
    },
    settings() {
      const typed = JSON.stringify(lab.typed);
      if (typed !== judged.typed) judged = { typed, settings: judge(typed) };
      judged.settings.catch(() => {}); // the page shows the problem, even if no run is waiting
      return judged.settings;
    },
    summary: () =>
      sides.map(({ label, report }) => (report ? `${label}: ${report.sentence}` : "")).join(" "),
    settingsOpen: false,
    draw: context.draw,
  };
  const sides = [new Side(0, lab), new Side(1, lab)];

  /** Both sides wait for one judgement, so that a bad setting is reported once. */
  async function judge(/** @type {string} */ typed) {
    lab.settingsProblem = undefined;
    try {
      return await python.call("shuffle.settings", lab.typed);
    } catch (error) {
      if (typed === judged.typed && error instanceof Problem) {
        Object.assign(lab, { settingsProblem: error, settingsOpen: true });
      }
      lab.draw();
      throw error;
    }
  }

  /** The worked example's answer, if it is the answer to these very inputs. */
  function previewOf(/** @type {Side} */ side) {
    const { inputs, answer } = lab.example;
    const same = Object.entries(lab.typed).every(
      ([name, typed]) => typed === String(Reflect.get(inputs, name)),
    );
    return same ? answer[[inputs.algorithm, inputs.against].indexOf(side.choice)] : undefined;
  }

  return {
    update() {
      lab.settings();
      for (const side of sides) side.update(store.isExample ? previewOf(side) : undefined);
    },
    view: () =>
      pageView(
        lab,
        sides.filter((side) => !side.isAbsent),
        context.header("Shuffle", LEDE),
      ),
    link: () => paramsOf(lab, sides),
    drop(file, place) {
      const side = sides[Number(place.closest("[data-side]")?.getAttribute("data-side") ?? -1)];
      const empty = sides.find(({ isLog, file, log }) => isLog && !file && !log);
      openFile(side ?? empty ?? sides[0], file, { alone: !(side ?? empty) });
    },
    restart() {
      judged.typed = "";
      lab.settingsProblem = undefined;
      for (const side of sides) side.changed();
    },
    leave() {
      for (const side of sides) side.leave();
    },
    linkNote() {
      if (sides.some(isLeftOutOfLink)) return "It does not hold the log: send that separately.";
      return sides.some(({ code }) => code) ? "It holds your code, which runs on a click." : "";
    },
  };
}
