// The shuffle lab: two shuffles side by side, under the same settings.

import { render } from "lit-html";
import { Problem } from "../runtime/problem.js";
import { python } from "../runtime/python.js";
import { batched } from "../ui/redraw.js";
import { acceptDrops } from "../ui/transfer.js";
import { openFile } from "./edits.js";
import { adopt, isLeftOutOfLink, paramsOf } from "./params.js";
import { Side } from "./side.js";
import { pageView } from "./views/lab.js";

/** @type {import("../shell/tools.js").Mount} */
export function mount(root, context) {
  let judged = { typed: "", settings: Promise.resolve(context.example.inputs) };

  /** @type {import("./types.js").Lab} */
  const lab = {
    example: context.example,
    typed: { cards: "", trials: "", seed: "" },
    heatmap: "",
    palette: "",
    settings() {
      const typed = JSON.stringify(lab.typed);
      if (typed !== judged.typed) judged = { typed, settings: judge(typed) };
      judged.settings.catch(() => {}); // the page shows the problem, even if no run is waiting
      return judged.settings;
    },
    summary: () =>
      sides.map(({ label, report }) => (report ? `${label}: ${report.sentence}` : "")).join(" "),
    draw: batched(() => render(pageView(lab, sides), root)),
    save: (history) => context.save(paramsOf(lab, sides), { history }),
  };
  const sides = [new Side("First shuffle", lab), new Side("Second shuffle", lab)];

  /** Both sides wait for one judgement, so that a bad setting is reported once. */
  async function judge(/** @type {string} */ typed) {
    lab.settingsProblem = undefined;
    try {
      return await python.call("shuffle.settings", lab.typed);
    } catch (error) {
      if (typed === judged.typed && error instanceof Problem) lab.settingsProblem = error;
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

  acceptDrops(root, (file) => openFile(sides.find((side) => side.isLog) ?? sides[0], file));

  return {
    open(params) {
      const before = JSON.stringify(paramsOf(lab, sides));
      adopt(params, lab, sides);
      const same = before === JSON.stringify(paramsOf(lab, sides));
      lab.settings();
      const bare = Object.keys(params).length === 0;
      for (const side of sides.filter(({ run }) => !(same && (run.value || run.busy)))) {
        side.changed(bare ? previewOf(side) : undefined);
      }
      lab.draw();
    },
    restart() {
      judged.typed = "";
      lab.settingsProblem = undefined;
      for (const side of sides) side.changed();
    },
    leave() {
      for (const side of sides) side.stop();
    },
    linkNote() {
      if (sides.some(isLeftOutOfLink)) return "It does not hold the log: send that separately.";
      return sides.some(({ code }) => code) ? "It holds your code, which runs on a click." : "";
    },
  };
}
