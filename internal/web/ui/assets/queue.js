export function watchQueue() {}
