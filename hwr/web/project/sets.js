/** Lists of labels to offer, for guided teaching and for a class to draw. */

export const SETS = {
  Shapes: "circle, square, triangle, star",
  Arrows: "arrow left, arrow right, arrow up, arrow down",
  Greek: "α β γ δ λ π",
  "0 to 9": "0 1 2 3 4 5 6 7 8 9",
  "a to z": [..."abcdefghijklmnopqrstuvwxyz"].join(" "),
  Accents: "é è à ç ñ ö ü ß",
};
