import { read } from "handwriting";
import "handwriting/element";

document.addEventListener("text", ({ detail }) => {
  document.title = read(detail.strokes);
});
