/** The three networks, as the page presents them. */

export const NETWORKS = new Map([
  [
    "default",
    "The most accurate, and says ? to shapes it was not taught. It starts from your examples, so its error starts low.",
  ],
  [
    "letters-12x12",
    "A classic, after hwrjs: a 12×12 grid and 144 hidden neurons. Train runs until you stop it.",
  ],
  [
    "digits-14x14",
    "A classic: a 14×14 grid and 32 hidden neurons. Each new example runs 200 more epochs.",
  ],
]);
