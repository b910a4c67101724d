/** Uses the browser's storage, which it may deny or find full. Gives nothing if it does. */
export function withStorage<T>(
  use: (storage: Storage) => T,
  span: "local" | "session" = "local",
): T | undefined {
  try {
    return use(window[`${span}Storage`]);
  } catch {
    return undefined;
  }
}
