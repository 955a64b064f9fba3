// What bundling.py puts in place of the imports that name no JavaScript file.

declare module "python:*";

declare module "*.css" {
  const sheet: CSSStyleSheet;
  export default sheet;
}

declare module "exported:model" {
  export const model: import("./runtime/model.js").Model;
  /** Taken for drawings that give none. */
  export const usualHeight: number | null;
}

declare module "exported:languages" {
  export const languages: Record<string, import("./runtime/language/ngrams.js").Language>;
}

declare module "exported:recognizer" {
  export const recognizer: typeof import("./templates/index.js");
}
