/**
 * All that the page knows. Anything may read it; changes go through `update`, which tells the
 * watchers of those keys. Values are replaced, never changed in place.
 *
 * @typedef {object} Project
 * @property {string} id
 * @property {string} name
 * @property {string} network
 * @property {string} [design] the last network that the Lab gave it, which stays on offer
 * @property {string | null} starter the ready-made set that it began with
 * @property {number} seed
 * @property {string | null} language that settles doubts: "auto", a code such as "fr", or none
 * @property {number | null} height taken for drawings that give none, as in a project file
 * @property {number} opened when it was last opened
 * @property {boolean} deleted
 * @property {string} [link] the fingerprint of the one that it was opened from
 * @property {import("./project/assignment.js").Assignment} [assignment]
 * @property {string[]} [asked] the last list of labels that was shared from it
 * @property {string} [pseudonym] its own drawings are shared under this
 * @property {string} [signature] or under this, which the user typed
 *
 * @typedef {object} Drawing
 * @property {string} label
 * @property {string} ink its strokes as JSON, which is far lighter to store and send than arrays
 * @property {boolean} [traced] the ink is from a picture, and so has no order or direction
 * @property {number | null} height of the surface that it was drawn on, in the ink's unit
 * @property {string | null} [writer]
 * @property {string | null} [split]
 *
 * @typedef {object} Writing some ink, and what it says
 * @property {string} text
 * @property {string} ink
 * @property {boolean} [traced]
 * @property {string[]} [cutouts] its rows' pixels, if it is on paper, as in a project file
 * @property {number[] | null} [errors] before it was taught: untaught, and as taught until then
 *
 * @typedef {{ id: string, project: string }} Stored ids sort by age
 * @typedef {Drawing & Stored} Example
 * @typedef {Writing & Stored} Line
 * @typedef {{ examples: Example[], lines: Line[] }} Contents all that a project was taught
 * @typedef {import("./project/notes.js").Note} Note
 * @typedef {import("./project/notes.js").Page} Page
 * @typedef {Contents & { notes: Note[], pages: Page[] }} Holdings that, and its notes
 *
 * @typedef {object} Curve the loss over a run of training
 * @property {[epoch: number, loss: number][]} points
 *
 * @typedef {object} Guess
 * @property {string | null} label
 * @property {[label: string, score: number][]} scores
 * @property {boolean} [words] the label is a line of text, and the scores are those of its words
 * @property {import("./pad/path.js").Stroke[]} strokes that it was made of
 *
 * @typedef {object} Notice
 * @property {string} text
 * @property {boolean} [alarming]
 * @property {number} [done] the share of its work, for a progress bar
 * @property {boolean} [lasting] it cannot be dismissed while its cause remains
 * @property {string} [brief] dismissing only shortens it to this, since its cause remains
 * @property {{ name: string, run: () => unknown }[]} [actions]
 */

export const state = {
  /** @type {"teach" | "write" | "lab" | "how" | "build"} */
  view: "teach",
  /** @type {Project[]} */
  projects: [],
  /** @type {Project | null} */
  project: null,
  /** @type {Example[]} The open project's, oldest first. */
  examples: [],
  /** @type {Line[]} The same for its taught lines. */
  lines: [],
  /** @type {Note[]} The same for its notes. */
  notes: [],
  /** @type {Page[]} Their pages, as stored. Read them through notes/pages.js. */
  pages: [],
  /** @type {{ note?: string, page?: string }} What the Write view shows. */
  onShow: {},
  /** How many lots of pictures are being made into pages. */
  adding: 0,
  /** Whether some page waits to be read, or some line to be taught. */
  reading: false,
  /** @type {{ page: string, reached: number } | null} The picture being read, and how far down. */
  scanning: null,
  /** @type {"fine" | "saving" | "failing"} */
  storage: "fine",
  /** @type {"loading" | "running" | "failed"} */
  python: "loading",
  progress: { fraction: 0, words: "Loading Python" },
  /** @type {"opening" | "training" | "stopping" | "idle"} "idle": Python has every example. */
  work: "opening",
  /** @type {string[]} What the network can answer. Replaced whenever its answers may differ. */
  outputs: [],
  /** @type {Record<string, "loaded" | "failed">} Those fetched for Python, by their codes. */
  languages: {},
  /** @type {Curve} */
  curve: { points: [] },
  /** Whether a stroke on the pad is growing just now. */
  penMoves: false,
  /** @type {Guess | null} Of the ink on the pad. */
  guess: null,
  /** @type {import("./pad/path.js").Stroke[]} The example that plays on the empty pad. */
  replayed: [],
  /** @type {import("./project/guide.js").Guide | null} */
  guide: null,
  /** Whether a link is being opened. */
  arriving: false,
  offline: false,
  /** @type {Map<string, Notice>} By topic. */
  notices: new Map(),
};

/** @typedef {keyof typeof state} Key */

/** @type {{ keys: Key[], run: () => void }[]} */
const watchers = [];
/** @type {Set<Key>} */
let changed = new Set();

/** @param {Partial<typeof state>} changes */
export function update(changes) {
  for (const key of /** @type {Key[]} */ (Object.keys(changes))) {
    if (changes[key] === state[key]) continue;
    if (!changed.size) queueMicrotask(tellWatchers);
    changed.add(key);
  }
  Object.assign(state, changes);
}

function tellWatchers() {
  const keys = changed;
  changed = new Set();
  for (const watcher of watchers) if (watcher.keys.some((key) => keys.has(key))) watcher.run();
}

/**
 * Runs `run` now, and after every change to one of `keys`.
 * @param {Key[]} keys
 * @param {() => void} run
 */
export function watch(keys, run) {
  watchers.push({ keys, run });
  run();
}

/**
 * Shows a notice in place of the last one on its topic, or with null takes that one away.
 * @param {string} topic
 * @param {Notice | null} notice
 */
export function notify(topic, notice) {
  const notices = new Map(state.notices);
  if (notice) notices.set(topic, notice);
  else if (!notices.delete(topic)) return;
  update({ notices });
}

let operations = 0;

/**
 * A notice for one operation alone, to tell its progress and then its result. No other operation
 * can replace it.
 * @returns {(notice: Notice | null) => void}
 */
export function newNotice() {
  const topic = `operation ${++operations}`;
  return (notice) => notify(topic, notice);
}
