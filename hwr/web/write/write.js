export function mountWrite() {}
