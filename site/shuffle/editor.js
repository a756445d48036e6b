// CodeMirror, in a chunk of its own that loads when someone first edits.

import { defaultKeymap } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { python } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Annotation, Compartment } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { difference } from "../ui/difference.js";
import { isAllOf } from "../ui/typing.js";

const LANGUAGES = {
  python: () => [python(), indentUnit.of("    ")],
  javascript: () => [javascript({ typescript: true }), indentUnit.of("  ")],
};
const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--accent)", fontWeight: "600" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--under)" },
  { tag: tags.string, color: "var(--over)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
]);
const FAULTY = Decoration.line({ class: "faulty" });
const FROM_THE_PAGE = Annotation.define();
const REPLACING = ["input.type", "input.paste", "delete.selection", "delete.cut"];

/**
 * The browser is asked, since the editor may not have heard of a selection yet.
 * @param {EditorView} view
 */
function isAllSelected(view) {
  const { anchorNode, anchorOffset, focusNode, focusOffset } = getSelection() ?? {};
  if (!anchorNode || !focusNode || !view.contentDOM.contains(anchorNode)) return false;
  const ends = [view.posAtDOM(anchorNode, anchorOffset), view.posAtDOM(focusNode, focusOffset)];
  return isAllOf(view.state.doc.toString(), Math.min(...ends), Math.max(...ends));
}

export class Editor {
  #view;
  #marks = new Compartment();
  #source = "";
  /** @type {number | null} */
  #faultyLine = null;

  /**
   * Tab is left to move the focus; lines indent themselves. Undo is the store's.
   * @param {keyof typeof LANGUAGES} language
   * @param {string} label
   * @param {{onEdit: (source: string, isNew: boolean) => void, onRun: () => void}} handlers
   */
  constructor(language, label, { onEdit, onRun }) {
    const run = () => {
      onRun();
      return true;
    };
    let wasAllSelected = false;
    const note = () => {
      wasAllSelected = isAllSelected(this.#view);
    };
    this.#view = new EditorView({
      extensions: [
        LANGUAGES[language](),
        [lineNumbers(), indentOnInput(), bracketMatching(), EditorView.lineWrapping],
        syntaxHighlighting(COLOURS),
        keymap.of([{ key: "Mod-Enter", run }, ...defaultKeymap]),
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        EditorView.domEventObservers({ beforeinput: note, keydown: note, paste: note, cut: note }),
        EditorView.updateListener.of(({ docChanged, state, transactions }) => {
          if (!docChanged || transactions.some((step) => step.annotation(FROM_THE_PAGE))) return;
          this.#source = state.doc.toString();
          const replaces = REPLACING.some((kind) => transactions[0].isUserEvent(kind));
          onEdit(this.#source, replaces && wasAllSelected);
        }),
        this.#marks.of([]),
      ],
    });
  }

  /**
   * @param {string} source
   * @param {number | null} faultyLine
   * @returns {HTMLElement}
   */
  show(source, faultyLine) {
    if (source !== this.#source) {
      this.#source = source;
      const { from, to, inserted } = difference(
        this.#view.state.doc.toString(),
        source.replace(/\r\n?/g, "\n"),
      );
      const changes = { from, to, insert: inserted };
      const selection = this.#view.hasFocus ? { anchor: from + inserted.length } : undefined;
      this.#view.dispatch({ changes, selection, annotations: FROM_THE_PAGE.of(true) });
    }
    if (faultyLine !== this.#faultyLine) this.#mark(faultyLine);
    return this.#view.dom;
  }

  focus() {
    this.#view.dispatch({ selection: { anchor: this.#view.state.doc.length } });
    this.#view.focus();
  }

  /** @param {number | null} line */
  #mark(line) {
    this.#faultyLine = line;
    const marks = EditorView.decorations.compute(["doc"], ({ doc }) =>
      Decoration.set(line && line <= doc.lines ? FAULTY.range(doc.line(line).from) : []),
    );
    this.#view.dispatch({ effects: this.#marks.reconfigure(marks) });
    const { doc } = this.#view.state;
    if (!line || line > doc.lines) return;
    this.#view.dispatch({ effects: EditorView.scrollIntoView(doc.line(line).from) });
  }
}
