// All that a user can call, both by name and on the object that ffish.js would give.

export { Board } from "./board.js";
export { Notation, Termination } from "./enums.js";
export { BetzaError } from "./error.js";
export { load } from "./load.js";
export { Game, readGamePGN } from "./pgn.js";
export {
  capturesToHand,
  games,
  info,
  loadVariantConfig,
  setOption,
  setOptionBool,
  setOptionInt,
  startingFen,
  validateFen,
  variants,
} from "./variants.js";
