/** Input that cannot be used, by Python's rules or the page's. The message is for the user. */
export class Refusal extends Error {}
