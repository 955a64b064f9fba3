/** Input that cannot be used, by Python's rules or the page's. The message is for the user. */
export class Refusal extends Error {}

/** The user's own doing, and so no cause for alarm. */
export class Cancelled extends Refusal {}
