/** A way to write moves. */
export enum Notation {
  /** `SHOGI_HODGES_NUMBER` in a variant of the shogi family, and `SAN` in any other. */
  DEFAULT,
  /** `Nf3` */
  SAN,
  /** `Ng1-f3` */
  LAN,
  /** `P76` */
  SHOGI_HOSKING,
  /** `P-7f` */
  SHOGI_HODGES,
  /** `P-76` */
  SHOGI_HODGES_NUMBER,
  /** `H02-83` */
  JANGGI,
  /** `C2=5` */
  XIANGQI_WXF,
  /** `ม-ง๒` */
  THAI_SAN,
  /** `ม ข๑-ง๒` */
  THAI_LAN,
}

/** The ways for a game to end. As in ffish.js, no call gives one. */
export enum Termination {
  ONGOING,
  CHECKMATE,
  STALEMATE,
  INSUFFICIENT_MATERIAL,
  N_MOVE_RULE,
  N_FOLD_REPETITION,
  VARIANT_END,
}
