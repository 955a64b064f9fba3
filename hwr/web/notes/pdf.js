/** Reads PDFs with pdf.js, which is fetched when the first one comes. Nothing in them is run. */

import { WORKING_PIXELS } from "python:hwr.pictures.picture";
import { Refusal } from "../refusal.js";
import { NotLoaded } from "../runtime/downloads.js";
import { addressOfExtra } from "../runtime/extras.js";
import { collectGarbage } from "../runtime/garbage.js";
import { bytesOfPicture, jpegOf } from "./pictures.js";

const LONGEST_SIDE = 4096;

/** @type {{ id: string, opening: Promise<any> } | null} The one whose pages are being drawn. */
let open = null;

/** @param {ArrayBuffer} bytes */
async function opened(bytes) {
  const names = ["pdf.min.mjs", "pdf.worker.min.mjs", "jbig2.wasm", "openjpeg.wasm"];
  const [library, workerSrc] = await Promise.all(
    names.map((name) => addressOfExtra(`pdfjs/${name}`)),
  );
  const pdfjs = await import(library);
  Object.assign(pdfjs.GlobalWorkerOptions, { workerSrc });
  const settings = { wasmUrl: new URL(".", library).href, isEvalSupported: false, verbosity: 0 };
  const loading = pdfjs.getDocument({ data: bytes.slice(0), ...settings });
  return loading.promise.catch((/** @type {Error} */ { name }) => {
    void loading.destroy();
    const isLocked = name === "PasswordException";
    throw new Refusal(
      isLocked ? "It has a password. Save a copy without one." : "It is a damaged PDF.",
    );
  });
}

/**
 * @param {ArrayBuffer} bytes
 * @returns {Promise<number>}
 */
export async function countPages(bytes) {
  const pdf = await opened(bytes).catch((error) => {
    throw error instanceof NotLoaded ? new Refusal(error.message) : error;
  });
  void pdf.destroy();
  return pdf.numPages;
}

/** Each drawing ends by freeing what pdf.js holds, so they take turns. @type {Promise<unknown>} */
let drawing = Promise.resolve();

/**
 * One page as a JPEG. Rejects with a Refusal if it cannot be drawn, and with NotLoaded if pdf.js is not there.
 * @param {{ id: string, number: number }} source
 */
export function drawn(source) {
  const result = drawing.then(() => draw(source));
  drawing = result.catch(() => {});
  return result;
}

/** @param {{ id: string, number: number }} source */
async function draw({ id, number }) {
  if (open?.id !== id) {
    close();
    const opening = bytesOfPicture(id).then((bytes) => {
      if (!bytes) throw new Refusal("Its PDF was not stored.");
      return opened(bytes);
    });
    open = { id, opening };
  }
  const pdf = await open.opening.catch((error) => {
    open = null;
    throw error;
  });
  const canvas = document.createElement("canvas");
  try {
    const page = await pdf.getPage(number);
    const { width, height } = page.getViewport({ scale: 1 });
    const scale = Math.min(
      Math.sqrt(WORKING_PIXELS / (width * height)),
      LONGEST_SIDE / Math.max(width, height),
    );
    Object.assign(canvas, {
      width: Math.max(width * scale, 1),
      height: Math.max(height * scale, 1),
    });
    // For the screen it would wait for animation frames, which a hidden tab does not get.
    await page.render({ canvas, viewport: page.getViewport({ scale }), intent: "print" }).promise;
    await pdf.cleanup();
    collectGarbage();
  } catch {
    throw new Refusal("This page of the PDF is damaged.");
  }
  return jpegOf(canvas);
}

export function closePdf() {
  drawing = drawing.then(close);
}

function close() {
  open?.opening.then((pdf) => pdf.destroy()).catch(() => {});
  open = null;
}

/**
 * A page's picture, even if it is yet to be drawn.
 * @param {import("../project/notes.js").Page} page
 */
export async function pictureOf({ picture, source }) {
  if (source) return (await drawn(source).catch(() => {}))?.bytes;
  return picture ? bytesOfPicture(picture) : undefined;
}
