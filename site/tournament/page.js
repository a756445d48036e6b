// The Tournament page. A contest has four faces: the teacher's, the pupil's, a hand-in and results.

import { Lab } from "./lab.js";
import { HandIn } from "./lesson/hand-in.js";
import { Projector } from "./lesson/projector.js";
import { Pupil } from "./lesson/pupil.js";
import { resultsPage } from "./lesson/results.js";
import { Rounds } from "./lesson/rounds.js";
import { contestPage } from "./views/contest.js";

export { migrate } from "./migrate.js";
export { INPUTS, isPassing, stateIn, upgrade } from "./state.js";

/** @typedef {{lab: Lab, rounds: Rounds, projector: Projector}} Contest */

const LEDE = "Strategies meet in rock-paper-scissors, the prisoner's dilemma, or your own game.";

/** @type {import("../shell/tools.js").Tool["mount"]} */
export function mount(root, context) {
  /** @type {Lab} */
  const lab = new Lab(context, () => rounds.update());
  /** @type {Rounds} */
  const rounds = new Rounds(lab);
  const projector = new Projector(lab, rounds, root, context.linkTo);
  const contest = { lab, rounds, projector };
  const scoring = {
    update() {
      lab.update();
      rounds.update();
    },
    link: () => lab.link,
  };
  const faces = {
    contest: { ...scoring, view: () => contestPage(contest, context.header("Tournament", LEDE)) },
    results: { ...scoring, view: () => resultsPage(contest) },
    pupil: new Pupil(lab, context.linkTo),
    "hand-in": new HandIn(lab, context.header),
  };
  const face = () => faces[lab.state.page] ?? faces.contest;

  const setPrinting = (/** @type {boolean} */ printing) => {
    lab.questions.printing = printing;
    lab.draw();
  };
  addEventListener("beforeprint", () => setPrinting(true));
  addEventListener("afterprint", () => setPrinting(false));
  matchMedia("print").addEventListener("change", ({ matches }) => setPrinting(matches));

  return {
    update: () => face().update(),
    view: () => face().view(),
    link: () => face().link(),
    drop: (file) => lab.load(file, file.name),
    restart() {
      for (const part of [lab, rounds, faces.pupil, faces["hand-in"]]) part.restart();
      face().update();
    },
    leave() {
      projector.close();
      lab.questions.stop();
      if (lab.session.overview.progress) lab.session.overview.stop();
    },
    linkNote: () => (Object(face().link()).names ? "The link holds the entrants' names." : ""),
  };
}
