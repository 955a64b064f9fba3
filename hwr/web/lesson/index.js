/** "How it works": shows the chapter that the address names, with the contents beside it. */

import { html, render } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { state, watch } from "../state.js";
import { loadStyles } from "../views/view.js";
import { tiny } from "./chapters/tiny.js";
import { CHAPTERS, PARTS } from "./contents.js";
import { course, followProject, onOpen, reopen, showRuns } from "./course.js";
import { material } from "./material.js";
import { part, redrawAll } from "./parts.js";
import { arrive } from "./tiny-network.js";

/** @import { Chapter } from "./contents.js" */

let chapter = CHAPTERS[0];
/** A narrow screen shows the contents only when they are asked for. */
let unfolded = false;

/** @param {Chapter} each */
const numbered = (each) =>
  html`<span class="number">${CHAPTERS.indexOf(each) + 1}</span> ${each.title}`;

/** @param {boolean} wanted */
function unfold(wanted) {
  unfolded = wanted;
  contents.redraw();
}

/** @param {Chapter} each */
function entry(each) {
  return html`<li>
    <a
      href="#${each.id}"
      aria-current=${each === chapter ? "page" : "false"}
      data-once
      @click=${() => unfold(false)}
      >${numbered(each)}</a
    >
  </li>`;
}

const contents = part(
  () => html`<nav class="contents" aria-label="Lesson contents">
    <h2>How it works</h2>
    <button aria-expanded=${unfolded} @click=${() => unfold(!unfolded)}>Contents</button>
    <div class="chapter-lists">
      ${PARTS.map(
        ([name, chapters]) => html`<div>
          <p class="quiet">${name}</p>
          <ol class="plain" aria-label=${name}>${chapters.map(entry)}</ol>
        </div>`,
      )}
    </div>
  </nav>`,
);

const waiting = part(() => html`<p class="waiting" role="status">${waitingWords()}</p>`);

function waitingWords() {
  if (state.python === "failed") return "Python could not start, so the figures cannot run.";
  return state.python === "loading" || !course ? "Python is loading. You can read on." : "";
}

/**
 * @param {"prev" | "next"} rel
 * @param {string} name
 * @param {Chapter | undefined} to
 */
function turn(rel, name, to) {
  if (!to) return "";
  return html`<a href="#${to.id}" rel=${rel} data-once>
    <span class="quiet">${name}</span> ${to.title}
  </a>`;
}

function view() {
  const { id, prompt, figure, text, usesDrawings } = chapter;
  const place = CHAPTERS.indexOf(chapter);
  const section = html`<section id=${id} aria-labelledby="how-title" @click=${leave}>
    <header>
      <h3 id="how-title" tabindex="-1">${numbered(chapter)}</h3>
      <p>${prompt}</p>
    </header>
    <div class="opening-figure">${figure.node} ${waiting.node}</div>
    ${text()} ${usesDrawings ? material.node : ""}
    <nav class="turns" aria-label="Chapters">
      ${turn("prev", "Previous", CHAPTERS[place - 1])} ${turn("next", "Next", CHAPTERS[place + 1])}
    </nav>
  </section>`;
  return html`<div class="lesson">${contents.node} ${keyed(id, section)}</div>`;
}

const lesson = part(view);

function followHash() {
  if (state.view !== "how") return;
  const [id, query] = location.hash.slice(1).split("?");
  chapter = CHAPTERS.find((each) => each.id === id) ?? CHAPTERS[0];
  unfolded = false;
  if (chapter === tiny) arrive(query);
  lesson.redraw();
  redrawAll();
  showRuns(chapter.runs ?? []);
  reopen();

  document.title = `${chapter.title} · How it works · hwr`;
  // So that a visit to another view ends at the chapter where it began.
  document.querySelector("a[data-view=how]")?.setAttribute("href", `#${chapter.id}`);
  scrollTo(0, history.state?.scrolled ?? 0);
  document.getElementById("how-title")?.focus({ preventScroll: true });
}

/**
 * A link leads to the top of what it names, and Back to where the link was.
 * @param {MouseEvent} event
 */
function leave({ target, ctrlKey, metaKey }) {
  if (ctrlKey || metaKey || !(target instanceof Element && target.closest("a"))) return;
  history.replaceState({ ...history.state, scrolled: scrollY }, "");
  scrollTo(0, 0);
}

/** @param {HTMLElement} element */
export async function mountLesson(element) {
  await loadStyles(new URL("./styles/lesson.css", import.meta.url));
  render(lesson.node, element);
  watch(["python"], waiting.redraw);
  watch(["examples"], material.redraw);
  onOpen(() => chapter.enter());
  addEventListener("hashchange", followHash);
  followProject();
  followHash();
}
