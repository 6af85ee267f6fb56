/** Those that are connected. */
export function gamepads(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((gamepad) => gamepad !== null);
  } catch {
    // The page's permissions policy, or its lack of HTTPS, may forbid gamepads.
    return [];
  }
}
